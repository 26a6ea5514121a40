package app

import (
	"cmp"
	"slices"
	"strings"

	"zhupi/app/setup"
	"zhupi/scoring"
	"zhupi/scoring/auto"
	"zhupi/scoring/encoder"
)

// Method is a way of marking that a teacher can choose.
type Method struct {
	Name  string
	Label scoring.Message
	build func(*parts) (scoring.Method, error)
}

// DefaultMethod is the name of the method that an empty name means.
const DefaultMethod = auto.Name

// Methods lists every method, the default first.
var Methods = []Method{
	{auto.Name, scoring.Say("Automatic (recommended)", "自动（推荐）"), func(p *parts) (scoring.Method, error) { return auto.New(p.encoder), nil }},
}

func findMethod(name string) (Method, error) {
	if i := slices.IndexFunc(Methods, func(m Method) bool { return m.Name == cmp.Or(name, DefaultMethod) }); i >= 0 {
		return Methods[i], nil
	}
	return Method{}, scoring.Say("There is no method %q. Choose one of: %s", "没有名为“%s”的评分方法，可选：%s", name, strings.Join(MethodNames(), ", "))
}

func checkMethod(name string) (err error) {
	if name != "" {
		_, err = findMethod(name)
	}
	return err
}

// MethodNames lists the names of [Methods].
func MethodNames() (names []string) {
	for _, method := range Methods {
		names = append(names, method.Name)
	}
	return names
}

// parts is what methods are made of.
type parts struct {
	choices ModelChoices
	files   setup.Files
	encoder *encoder.Encoder
}

func newParts(choices ModelChoices, files setup.Files, enc *encoder.Encoder) *parts {
	return &parts{choices: choices, files: files, encoder: enc}
}

func (p *parts) close() { _ = p.encoder.Close() }
