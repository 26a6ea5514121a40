package scheme

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Style is a way of numbering a list.
type Style int

// The styles, each with an example.
const (
	Bullet    Style = iota // •
	Circled                // ①
	Bracketed              // (1)
	Dotted                 // 1.
	Lettered               // (a)
	Roman                  // (i)
	Ordinal                // 第一问
)

// Marker is the number or bullet before an item of a list.
type Marker struct {
	scoring.Span
	Style  Style
	Number int
}

var markerForms = regexp.MustCompile(`([①-⑳❶-❿])|([⑴-⒇]|[(（] ?(?:\d{1,2}|[１-９一二三四五六七八九]) ?[)）][.．、]?)|` +
	`(\(?\b(?:i{1,3}|iv|vi{0,3})\))|([(（][a-h][)）]|\b[a-h][.)）])|([⒈-⒛]|(?:\d{1,2}|[１-９])[.．、)）]|[一二三四五六七八九]、)|` +
	`(第[一二三四五六\d]小?[问空][:：]?|第[一二三四五六][，,、]|其[一二三四五六][，,、])|([•●○▪■◆◇➢►·*–—-])`)

var formStyles = [...]Style{Circled, Bracketed, Roman, Lettered, Dotted, Ordinal, Bullet}

// Markers finds a text's list markers. One inside a line must start or continue a sequence.
func Markers(written string) []Marker {
	var markers []Marker
	last := map[Style]int{}
	for _, at := range markerForms.FindAllStringSubmatchIndex(written, -1) {
		form := slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 }) / 2
		m := Marker{Span: scoring.Span{Start: at[0], End: at[1]}, Style: formStyles[form]}
		m.Number = numberOf(m.Of(written), m.Style)
		from := 0
		if len(markers) > 0 {
			from = markers[len(markers)-1].End
		}
		if m.standsIn(written, from, last[m.Style]) {
			markers, last[m.Style] = append(markers, m), m.Number
		}
	}
	return markers
}

func (m Marker) standsIn(written string, from, last int) bool {
	before := strings.TrimRight(written[from:m.Start], " \t")
	leads := before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "答案】")
	touching, _ := utf8.DecodeLastRuneInString(written[:m.Start])
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(written[m.End:])
	afterBreak := leads || strings.ContainsRune("；;。．.：:，,）)】]", previous) || unicode.IsSpace(touching)
	follows := m.Number == last+1 && last > 0
	switch m.Style {
	case Bullet:
		return !strings.ContainsAny(m.Of(written), "·*–—-") || leads && (from == 0 || before != "") && !strings.ContainsRune("0123456789*–—-", next)
	case Circled:
		return !strings.ContainsRune("①②③④⑤⑥⑦⑧⑨×、", next) && (leads || follows && previous != '×' || afterBreak && (m.Number <= 2 || last > 0 && m.Number > last))
	case Dotted:
		if unicode.IsDigit(next) && !strings.HasSuffix(m.Of(written), ")") || unicode.IsDigit(touching) || touching == '.' && !leads && !follows {
			return false
		}
		inList := strings.HasSuffix(m.Of(written), "、") && previous == '、'
		return leads || !inList && next != utf8.RuneError && (follows && (afterBreak || !unicode.IsLower(touching)) ||
			m.Number == 1 && strings.ContainsRune("；;。.：:）)", previous))
	case Bracketed, Lettered, Roman:
		if touching < utf8.RuneSelf && text.IsWordRune(touching) && !follows { // O(1), f(a)
			return false
		}
	}
	return leads || follows || m.Number == 1 && afterBreak
}

func numberOf(marker string, style Style) int {
	core := strings.Trim(text.Normalise(marker, nil).Text, "(). 、,:第其小问空")
	switch r, _ := utf8.DecodeRuneInString(core); {
	case style == Bullet:
		return 0
	case style == Roman:
		return slices.Index([]string{"i", "ii", "iii", "iv", "v", "vi", "vii", "viii"}, core) + 1
	case style == Lettered:
		return int(r-'a') + 1
	case r >= '❶' && r <= '❿':
		return int(r-'❶') + 1
	}
	return int(ValueOf(core))
}

// Numeral is a pattern for a small number, in digits or in either language.
const Numeral = `(?:\d{1,4}(?:\.\d{1,2})?|[零一二两三四五六七八九十半½]|\b(?:zero|no|one|two|three|four|five|six|seven|eight|nine|ten|half(?: a)?)\b)`

var numerals = map[string]float64{
	"一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9, "十": 10, "半": 0.5, "½": 0.5,
	"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"half": 0.5, "half a": 0.5,
}

// ValueOf reads a Numeral.
func ValueOf(written string) float64 {
	if value, err := strconv.ParseFloat(written, 64); err == nil {
		return value
	}
	return numerals[strings.ToLower(written)]
}
