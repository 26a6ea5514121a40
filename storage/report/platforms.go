package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"strings"

	"zhupi/scoring"
)

// Moodle writes the totals for Moodle's "Import grades from CSV file", which finds
// a student by ID number or e-mail address, and takes "-" for no grade. Its
// headers are Moodle's own, in any language.
func Moodle(path string, book *scoring.Gradebook, language scoring.Language) ([]scoring.Message, error) {
	grades, warnings := gradesOf(book, func(g grade) bool { return g.id != "" || g.email != "" })
	if len(grades) == 0 {
		return nil, scoring.Say("Moodle needs each student's own ID or e-mail address, and this exam has none",
			"Moodle 需要每位学生唯一的学号或邮箱，而这场考试没有")
	}
	rows := [][]string{{"Name", "ID number", "Email address", itemName(book, language)}}
	for _, g := range grades {
		rows = append(rows, []string{asText(g.student.Name), asText(g.id), asText(g.email), cmp.Or(g.total, "-")})
	}
	return warnings, writeCSV(path, rows)
}

// Canvas writes the totals for the Canvas gradebook's Import, which wants its five
// student columns in this order, and tries the SIS user ID, the login, then the name.
func Canvas(path string, book *scoring.Gradebook, language scoring.Language) ([]scoring.Message, error) {
	grades, warnings := gradesOf(book, func(grade) bool { return true })
	rows := [][]string{
		{"Student", "ID", "SIS User ID", "SIS Login ID", "Section", itemName(book, language)},
		{"Points Possible", "", "", "", "", book.FullMark().String()},
	}
	for _, g := range grades {
		rows = append(rows, []string{asText(g.student.Name), "", asText(g.id), asText(g.email), asText(g.student.Class), g.total})
	}
	return warnings, writeCSV(path, rows)
}

func itemName(book *scoring.Gradebook, language scoring.Language) string {
	return asText(cmp.Or(book.Title, sayTotal.In(language)))
}

// grade is a student's total as a platform takes it.
type grade struct {
	student   scoring.Student
	id, email string
	total     string // empty for none
}

// gradesOf leaves out students whom a platform could not find, or would take for another.
func gradesOf(book *scoring.Gradebook, findable func(grade) bool) (grades []grade, warnings []scoring.Message) {
	holders := map[string]int{}
	for _, p := range book.Papers {
		holders[p.Student.Number()]++
	}
	var unclear, waiting []scoring.Student
	for i, total := range book.Totals() {
		g := grade{student: book.Papers[i].Student}
		if id := g.student.Number(); strings.Contains(id, "@") {
			g.email = id
		} else if id != g.student.Name {
			g.id = id
		}
		if holders[g.student.Number()] > 1 || !findable(g) {
			unclear = append(unclear, g.student)
			continue
		}
		if lacksAReading(total) {
			waiting = append(waiting, g.student)
		} else if total.Marked {
			g.total = total.Mark.String()
		}
		grades = append(grades, g)
	}
	if unclear != nil {
		warnings = append(warnings, scoring.Say("%d students have no ID of their own, and were left out: %s",
			"%d 位学生没有唯一的学号，未导出：%s", len(unclear), some(unclear)))
	}
	return grades, append(append(warnings, waitingWarning(waiting)...), provisionalWarning(book)...)
}

// lacksAReading reports whether a total is short of a mark that only the teacher can give.
func lacksAReading(t scoring.Total) bool { return t.Provisional && !t.Complete }

func waitingWarning(waiting []scoring.Student) []scoring.Message {
	if waiting == nil {
		return nil
	}
	return []scoring.Message{scoring.Say("%d students were given no total, since their papers are incomplete and have answers to read: %s",
		"%d 位学生成绩不全且有作答待阅，未填总分：%s", len(waiting), some(waiting))}
}

func startsFormula(text string) bool {
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

// asText keeps a spreadsheet that opens a CSV from taking a text for a formula.
func asText(text string) string {
	if startsFormula(text) {
		return "'" + text
	}
	return text
}

func writeCSV(path string, rows [][]string) error {
	return Replace(path, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}
