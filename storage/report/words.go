package report

import (
	"cmp"
	"slices"
	"strings"

	"zhupi/scoring"
)

// Words that several exports share.
var (
	sayID             = scoring.Say("Student ID", "学号")
	sayName           = scoring.Say("Name", "姓名")
	sayClass          = scoring.Say("Class", "班级")
	sayQuestion       = scoring.Say("Question", "题号")
	sayMax            = scoring.Say("Max", "满分")
	sayTotal          = scoring.Say("Total", "总分")
	sayAbsent         = scoring.Say("absent", "缺考")
	sayToRead         = scoring.Say("to read", "待阅")
	sayMean           = scoring.Say("Mean", "平均分")
	sayDifficulty     = scoring.Say("Difficulty (share earned)", "难度（得分率）")
	sayDiscrimination = scoring.Say("Discrimination", "区分度")
	sayMissed         = scoring.Say("Points most missed", "失分最多的要点")
	sayWrong          = scoring.Say("Common wrong answers", "常见错误答案")
)

// standing is a mark, or why there is none, as every export shows it.
type standing struct {
	mark                        scoring.Mark
	marked, absent, provisional bool
}

func entryStanding(e *scoring.Entry) standing {
	if e == nil {
		return standing{}
	}
	return standing{e.Mark, e.HasMark(), e.IsAbsent(), e.Provisional()}
}

func totalStanding(t scoring.Total) standing {
	return standing{t.Mark, t.Marked, t.Absent, t.Provisional}
}

func wrongStanding(a scoring.WrongAnswer) standing {
	return standing{mark: a.Mark, marked: true, provisional: a.Provisional}
}

// provisionalSign follows a provisional mark, so that it shows without colour.
const provisionalSign = "?"

func (s standing) in(language scoring.Language) string {
	switch {
	case s.marked && s.provisional:
		return s.mark.String() + provisionalSign
	case s.marked:
		return s.mark.String()
	case s.absent:
		return sayAbsent.In(language)
	case s.provisional:
		return sayToRead.In(language)
	default:
		return ""
	}
}

// provisionalWarning is for the exports in which a provisional mark looks like any other.
func provisionalWarning(g *scoring.Gradebook) []scoring.Message {
	if count := g.Provisional(); count > 0 {
		return []scoring.Message{scoring.Say("%d doubtful answers are still unread, and this file cannot show that their marks are provisional",
			"还有 %d 份存疑的作答未阅，而这个文件无法标明其分数是暂定的", count)}
	}
	return nil
}

// some names the first few students of a list, for a warning.
func some(students []scoring.Student) string {
	const shown = 8
	var labels []string
	for _, s := range students[:min(len(students), shown)] {
		labels = append(labels, s.Label())
	}
	if len(students) > shown {
		labels = append(labels, "…")
	}
	return strings.Join(labels, ", ")
}

// plain is the hue of words that are no evidence.
const plain = -1

// passage is a stretch of an answer, and the point that it bears on.
type passage struct {
	text string
	hue  int // plain, or an index in the legend
}

// passages cuts an answer at its evidence, and names the hues. Where evidence
// overlaps, the earlier keeps the words. A point has one hue in every answer.
func passages(e *scoring.Entry) (cut []passage, legend []string) {
	for _, point := range e.Points {
		legend = append(legend, point.Text)
	}
	done := 0
	for _, evidence := range slices.SortedStableFunc(slices.Values(e.Evidence), func(a, b scoring.Evidence) int { return cmp.Compare(a.Start, b.Start) }) {
		start, end := max(evidence.Start, done), min(evidence.End, len(e.Text))
		if start >= end {
			continue
		}
		if !slices.Contains(legend, evidence.Point) {
			legend = append(legend, evidence.Point)
		}
		if start > done {
			cut = append(cut, passage{e.Text[done:start], plain})
		}
		cut, done = append(cut, passage{e.Text[start:end], slices.Index(legend, evidence.Point)}), end
	}
	if done < len(e.Text) {
		cut = append(cut, passage{e.Text[done:], plain})
	}
	return cut, legend
}

// traitMarks writes "Content 18 / 20; Language 8 / 10", where the teacher marked by traits.
func traitMarks(e *scoring.Entry, q scoring.Question) string {
	var parts []string
	for i, mark := range e.Traits[:min(len(e.Traits), len(q.Traits))] {
		parts = append(parts, q.Traits[i].Name+" "+mark.String()+" / "+q.Traits[i].Max.String())
	}
	return strings.Join(parts, "; ")
}
