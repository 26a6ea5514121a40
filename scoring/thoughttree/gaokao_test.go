package thoughttree

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"zhupi/internal/testkit"
	"zhupi/scoring"
	"zhupi/scoring/scheme"
	"zhupi/storage/sheet"
)

var (
	numbering = regexp.MustCompile(`[(（] ?\d+ ?[)）]|[①-⑳]`)
	toMarker  = regexp.MustCompile(`\d ?分|[给得评]分|即可|亦可|任答|示例`)
)

// renumberings are ways in which a student might write a scheme's own content.
var renumberings = map[string]func(n int) string{
	"no numbers":      func(int) string { return " " },
	"run together":    func(int) string { return "" },
	"running numbers": func(n int) string { return "\n" + strconv.Itoa(n) + "." },
	"running (1)":     func(n int) string { return "(" + strconv.Itoa(n) + ")" },
}

func rewritten(content string, number func(int) string) string {
	n := 0
	return numbering.ReplaceAllStringFunc(strings.ReplaceAll(content, "\n", ""), func(string) string { n++; return number(n) })
}

func gaokao(t *testing.T) []scoring.Question {
	t.Helper()
	key, err := sheet.ReadKey(testkit.Shared(t, "schemes/gaokao.csv"))
	if err != nil {
		t.Fatal(err)
	}
	return key.Questions
}

func TestEveryGaokaoSchemeLoadsAndPrintsBack(t *testing.T) {
	for i, q := range gaokao(t) {
		rule := scheme.Parse(q).Rule
		if len(rule.Groups) > 0 && i%10 > 0 && !*slow {
			continue
		}
		q.Scheme = rule.Print(scoring.Chinese)
		if again := scheme.Parse(q).Rule.Print(scoring.Chinese); len(rule.Groups) == 0 || again != q.Scheme {
			t.Errorf("%s: printed\n%s\nand then\n%s", q.Name, q.Scheme, again)
		}
	}
}

func TestGaokaoSchemesMarkTheirOwnContent(t *testing.T) {
	if !*slow {
		t.Skip("takes minutes; run with -slow")
	}
	questions := gaokao(t)
	passed, asked := map[string]int{}, 0
	for i, q := range questions {
		if toMarker.MatchString(q.Scheme) {
			continue
		}
		asked++
		subject, _, _ := strings.Cut(q.Name, "-")
		other := questions[(i+1)%len(questions)]
		if !strings.HasPrefix(other.Name, subject) {
			other = questions[i-1]
		}
		check := func(name, answer string, ok func(fraction float64) bool) {
			if fraction := q.Fraction(study(t, q, answer).Results(nil)[0].Mark); ok(fraction) {
				passed[name]++
			} else {
				t.Logf("%s, %s: %.2f", q.Name, name, fraction)
			}
		}
		for name, number := range renumberings {
			check(name, rewritten(q.Scheme, number), func(f float64) bool { return f == 1 })
		}
		content := []rune(rewritten(q.Scheme, renumberings["no numbers"]))
		check("first half", string(content[:len(content)/2]), func(f float64) bool { return f > 0 && f < 1 })
		check("another's", other.Scheme, func(f float64) bool { return f < 0.25 })
	}
	t.Logf("of %d: %v", asked, passed)
	for name, n := range passed {
		if 100*n < 90*asked && (name != "first half" || 100*n < 80*asked) {
			t.Errorf("%s: only %d of %d", name, n, asked)
		}
	}
}
