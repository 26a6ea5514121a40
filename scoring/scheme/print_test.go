package scheme

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"zhupi/scoring"
)

var phrasesOfPoints = []string{
	"涵养水源", "heart rate rises", "温度过高，气孔关闭", "a; b", "①和②", "O(1)", "2 marks", "任答两点", "比例为3：1",
	"allow air in", "x / y", "他说“好”", "because", "(unclosed", "甲、乙、丙", "示例一", "1. first", "or else", "e.g. this.",
}

func randomRule(random *rand.Rand) Rule {
	phrase := func() string { return phrasesOfPoints[random.IntN(len(phrasesOfPoints))] }
	sometimes := func() bool { return random.IntN(4) == 0 }
	rule := Rule{Scale: scoring.Scale{Max: 100 * scoring.One, Step: scoring.One / 2}, Open: sometimes()}
	part, version := random.IntN(2), 0
	for range 1 + random.IntN(3) {
		g := Group{Part: part, Version: version}
		for range 2 + random.IntN(3) {
			point := Point{Text: phrase(), Worth: scoring.Mark(25 * (1 + random.IntN(12))), Exact: sometimes(), Gate: sometimes()}
			if also := phrase(); sometimes() && also != point.Text {
				point.Also = []string{also, "另一种说法"}
			}
			g.Points = append(g.Points, point)
		}
		if sometimes() {
			g.Points = append(g.Points, Point{Text: "-1.5 m/s", Worth: 50, Range: &Range{-1.75, 2}}, Point{Text: "m/s", Worth: 50, Unit: true})
		}
		switch random.IntN(5) {
		case 0:
			g.Any = 1 + random.IntN(len(g.Points)-1)
		case 1:
			g.Cap = g.Points[0].Worth
		case 2:
			g.Levels = []Level{{len(g.Points), 300}, {1, 50}}
			for i := range g.Points {
				g.Points[i].Worth = 0
			}
		case 3:
			g.First, g.Ordered = 1+random.IntN(3), sometimes()
		}
		if sometimes() {
			g.Heading, g.Rejected = phrase(), []string{phrase(), "a wrong one"}
		}
		rule.Groups = append(rule.Groups, g)
		if part > 0 && sometimes() {
			part, version = part+1, 0
		} else if sometimes() {
			version++
		}
	}
	return rule
}

func checkPrintsBack(t *testing.T, prompt string, rule Rule) {
	t.Helper()
	for _, language := range []scoring.Language{scoring.English, scoring.Chinese} {
		printed := rule.Print(language)
		back := Parse(scoring.Question{Prompt: prompt, Scheme: printed, Scale: rule.Scale})
		if !reflect.DeepEqual(back.Rule, rule) || len(back.Unread) > 0 {
			t.Fatalf("printed\n%s\n got %s %v\nwant %s", printed, brief(back.Rule), back.Unread, brief(rule))
		}
	}
}

func TestAnyRulePrintsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		checkPrintsBack(t, twoBlanks, randomRule(random))
	}
}

func FuzzParse(f *testing.F) {
	for _, form := range forms {
		f.Add(form.prompt, form.scheme, uint8(form.most))
	}
	f.Fuzz(func(t *testing.T, prompt, scheme string, most uint8) {
		rule := Parse(question(prompt, scheme, float64(max(most, 1)))).Rule
		if len(rule.Groups) > 0 {
			checkPrintsBack(t, prompt, rule)
		}
	})
}
