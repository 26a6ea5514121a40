package sheet

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// Directory finds the student whom another sheet means.
type Directory struct {
	byID, byNumber, byName map[string][]scoring.Student
}

// NewDirectory indexes students. One may be listed more than once.
func NewDirectory(students []scoring.Student) Directory {
	d := Directory{map[string][]scoring.Student{}, map[string][]scoring.Student{}, map[string][]scoring.Student{}}
	seen := map[scoring.Student]bool{}
	for _, s := range students {
		if seen[s] {
			continue
		}
		seen[s] = true
		d.byID[fold(s.ID)] = append(d.byID[fold(s.ID)], s)
		d.byNumber[number(s.Number())] = append(d.byNumber[number(s.Number())], s)
		if s.Name != "" {
			d.byName[fold(s.Name)] = append(d.byName[fold(s.Name)], s)
		}
	}
	return d
}

// number is an ID without the leading zeros that a spreadsheet may have dropped.
func number(id string) string { return unpadded(fold(id)) }

// Find gives the students that a row may mean: one, unless it is unknown or
// unclear. A name that contradicts the ID rules a student out.
func (d Directory) Find(row scoring.Student) []scoring.Student {
	var found []scoring.Student
	if row.ID != "" {
		if found = d.byID[fold(row.ID)]; found == nil {
			found = d.byNumber[number(row.ID)]
		}
	}
	if found == nil {
		// The name serves where one side has no ID, or has it only as an e-mail address.
		found = slices.DeleteFunc(slices.Clone(d.byName[fold(cmp.Or(row.Name, row.ID))]), func(s scoring.Student) bool {
			return row.ID != "" && row.Name != "" && s.Number() != s.Name && strings.Contains(s.ID, "@") == strings.Contains(row.ID, "@")
		})
	}
	found = slices.DeleteFunc(slices.Clone(found), func(s scoring.Student) bool { return !sameName(s.Name, row.Name) })
	// Classes are spelt in many ways, so one decides nothing where an ID and a name, or a long ID, have.
	if len(found) == 1 && number(found[0].ID) == number(row.ID) && (len(row.ID) > seatDigits || row.Name != "" && found[0].Name != "") {
		return found
	}
	found = slices.DeleteFunc(found, func(s scoring.Student) bool { return !sameClass(s.Class, row.Class) })
	if exact := slices.DeleteFunc(slices.Clone(found), func(s scoring.Student) bool { return s.Class != row.Class }); row.Class != "" && len(exact) > 0 {
		return exact
	}
	return found
}

// sameClass lets 3, 3班 and 高一(3)班 be one class.
func sameClass(a, b string) bool {
	if a == b || a == "" || b == "" {
		return true
	}
	a, b = strings.TrimSuffix(letters(a), "班"), strings.TrimSuffix(letters(b), "班")
	if len(a) < len(b) {
		a, b = b, a
	}
	rest, ok := strings.CutSuffix(a, b)
	return ok && (rest == "" || !isDigits(rest[len(rest)-1:]))
}

// Lists gives the layout of each sheet that lists students: a roster, or a
// school's template. Columns for questions have the role Mark.
func (b *Book) Lists(questions []scoring.Question) ([]Layout, error) {
	key := newCatalogue(questions)
	layouts := b.layouts(key, Ignored)
	if len(layouts) == 0 {
		return nil, at(b.Path, scoring.Say("no header was found with a column for the student, such as Student ID or Name",
			"找不到表头：需要有学生列（如“学号”或“姓名”）"))
	}
	for i, l := range layouts {
		layouts[i] = l.Sheet.layout(l.HeaderRow, key, Mark)
	}
	return layouts, nil
}

// ReadRoster reads a list of the students who should have sat the exam.
func ReadRoster(path string) ([]scoring.Student, error) {
	book, err := Open(path)
	if err != nil {
		return nil, err
	}
	return book.Roster()
}

// Roster is ReadRoster for a file that is open.
func (b *Book) Roster() ([]scoring.Student, error) {
	layouts, err := b.Lists(nil)
	if err != nil {
		return nil, err
	}
	var roster []scoring.Student
	for _, l := range layouts {
		for _, s := range l.Students() {
			if s.ID = cmp.Or(s.ID, s.Name); s.ID != "" {
				roster = append(roster, s)
			}
		}
	}
	slices.SortFunc(roster, scoring.Student.Compare)
	return slices.Compact(roster), nil
}

// CheckRoster gives those on the roster who have no paper, and those with a paper who are not on it.
func CheckRoster(roster, students []scoring.Student) (missing, unknown []scoring.Student) {
	directory, listed := NewDirectory(students), map[scoring.Student]bool{}
	for _, s := range roster {
		found := directory.Find(s)
		if len(found) == 0 {
			missing = append(missing, s)
		}
		for _, student := range found {
			listed[student] = true
		}
	}
	for _, s := range students {
		if !listed[s] {
			unknown, listed[s] = append(unknown, s), true
		}
	}
	return missing, unknown
}

var totalWords = wordsOf("总分|總分|总得分|总成绩|合计|卷面分|卷面总分|total|total score|total points|total mark|total marks")

// TotalColumn is the column of a template that is clearly for an exam's total, or -1.
// Among several, such as 平时成绩 and 期末成绩, it is the only one that is still empty.
func (l Layout) TotalColumn() int {
	byQuestion := slices.ContainsFunc(l.Columns, func(c Column) bool { return c.Question != "" })
	var candidates, empty []int
	for c, column := range l.Columns {
		h, _ := recognise(column.Header)
		header := hint.ReplaceAllString(norm.NFKC.String(column.Header), "")
		if column.Question == "" && (totalWords.has(header) || h.role == Mark || !byQuestion && scoreHeader.MatchString(header)) {
			if candidates = append(candidates, c); column.Sample == "" {
				empty = append(empty, c)
			}
		}
	}
	return max(only(candidates), only(empty))
}
