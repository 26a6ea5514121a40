package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/albertcilin"
	"zhupi/scoring/auto"
	"zhupi/scoring/choice"
	"zhupi/scoring/combination"
	"zhupi/scoring/essay"
	"zhupi/scoring/judge"
	"zhupi/scoring/thoughttree"
)

// Method is a way of marking that a teacher can choose.
type Method struct {
	Name  string
	Label scoring.Message
	build func(context.Context, *parts) (scoring.Method, error)
}

// DefaultMethod is the name of the method that an empty name means.
const DefaultMethod = auto.Name

// Methods lists every method, the default first.
var Methods = []Method{
	{auto.Name, scoring.Say("Automatic (recommended)", "自动（推荐）"), buildAuto},
	{albertcilin.Name, scoring.Say("ALBERT with Cilin", "ALBERT 与同义词词林"), buildAlbertCilin},
	{combination.Name, scoring.Say("Similarity combination", "相似度组合"), buildCombination},
	{thoughttree.Name, scoring.Say("By the scheme's points", "按得分点评分"), buildThoughtTree},
	{essay.Name, scoring.Say("Essay", "作文评分"), buildEssay},
}

func buildAuto(_ context.Context, p *parts) (scoring.Method, error) {
	pairs, err := p.shippedAlbert()
	if err != nil {
		return nil, err
	}
	lexicon, err := p.lexicon()
	return auto.New(p.encoder, pairs, lexicon), err
}

func buildAlbertCilin(ctx context.Context, p *parts) (scoring.Method, error) {
	model, err := p.chosenAlbert(ctx)
	if err != nil {
		return nil, err
	}
	lexicon, err := p.lexicon()
	return exactChoices{albertcilin.New(model, lexicon)}, err
}

func buildCombination(_ context.Context, p *parts) (scoring.Method, error) {
	method, err := combination.New(p.encoder).WithThreshold(cmp.Or(p.choices.Threshold, combination.Threshold))
	return exactChoices{method}, err
}

func buildThoughtTree(_ context.Context, p *parts) (scoring.Method, error) {
	method, err := p.thoughtTree()
	return exactChoices{method}, err
}

func (p *parts) thoughtTree() (*thoughttree.Method, error) {
	lexicon, err := p.lexicon()
	return thoughttree.New(judge.New(p.encoder, lexicon)), err
}

func buildEssay(ctx context.Context, p *parts) (scoring.Method, error) {
	keyPoints, err := buildThoughtTree(ctx, p)
	return exactChoices{essay.New(p.encoder, keyPoints)}, err
}

// withoutModels gives what marks in a method's place before set-up, and says so in each result. It is nil for most.
func withoutModels(name string) scoring.Method {
	if name == essay.Name {
		return exactChoices{essay.New(nil, nil)}
	}
	return nil
}

// exactChoices keeps a method for written answers away from choices, where likeness means nothing.
type exactChoices struct{ written scoring.Method }

func (m exactChoices) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	if cohort.Question.Type == scoring.Choice {
		return choice.New().Read(ctx, cohort)
	}
	return m.written.Read(ctx, cohort)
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
