package gui

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"zhupi/scoring"
	"zhupi/ui/gui/keys"
)

func percent(fraction float64) string { return fmt.Sprintf("%.0f%%", 100*fraction) }

func signed(marks float64) string {
	if marks > -0.05 && marks < 0.05 {
		return "0"
	}
	return strings.Replace(fmt.Sprintf("%+.1f", marks), "-", "−", 1)
}

func fraction(part, whole int) float64 { return float64(part) / float64(max(1, whole)) }

// dotted joins what is not empty, with dots between.
func dotted(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}

// count says a number of things; English has a singular.
func (w *window) count(n int, one, many, chinese string) string {
	if n == 1 {
		many = one
	}
	return w.Say(many, chinese, n)
}

func (w *window) students(n int) string {
	return w.count(n, "%d student", "%d students", "%d 名学生")
}

func (w *window) questions(n int) string {
	return w.count(n, "%d question", "%d questions", "%d 道题")
}

func (w *window) moment(at time.Time) string {
	return at.Local().Format(w.Say("2 Jan 2006, 15:04", "2006年1月2日 15:04"))
}

// questionName puts a bare number into words, and leaves any other name as the teacher wrote it.
func (w *window) questionName(name string) string {
	if name != "" && name[0] >= '0' && name[0] <= '9' && !strings.Contains(name, "题") {
		return w.Say("Question %s", "第 %s 题", name)
	}
	return name
}

func studentName(student scoring.Student) string {
	if student.Name == student.ID {
		return dotted(student.Name, student.Class)
	}
	return dotted(student.Name, student.ID, student.Class)
}

func (w *window) marks(mark scoring.Mark) string {
	if mark == scoring.One {
		return w.Say("1 mark", "1 分")
	}
	return w.Say("%v marks", "%v 分", mark)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// parseMark reads a number as it is typed through any input method.
func parseMark(text string) (scoring.Mark, bool) {
	marks, err := strconv.ParseFloat(strings.Replace(strings.Map(keys.Plain, strings.TrimSpace(text)), ",", ".", 1), 64)
	return scoring.MarkOf(marks), err == nil && math.Abs(marks) < 1e6
}

// words splits a list that the teacher typed, at any of the usual separators.
func words(text string) []string { return split(text, ",，、;；=") }

func lines(text string) []string { return split(text, "\n") }

func split(text, separators string) (list []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if word = strings.TrimSpace(word); word != "" {
			list = append(list, word)
		}
	}
	return list
}

func orDash(text string) string { return cmp.Or(text, "–") }

// phrases quotes spans of a text, with those that only spaces part run together.
func phrases(text string, spans []scoring.Span) (quoted []string) {
	for i := 0; i < len(spans); i++ {
		run := spans[i]
		for ; i+1 < len(spans) && strings.TrimSpace(text[run.End:spans[i+1].Start]) == ""; i++ {
			run.End = spans[i+1].End
		}
		quoted = append(quoted, run.Of(text))
	}
	return quoted
}

// when is a text, or nothing unless something holds.
func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}
