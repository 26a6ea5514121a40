package report

import (
	"cmp"
	"io"
	"slices"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
	"zhupi/storage/sheet"
)

// FillTemplate writes a copy of a school's .xlsx with each student's marks under
// the questions and the total that it has columns for. It changes no format, and
// no cell that has a formula.
func FillTemplate(path, template string, book *scoring.Gradebook, language scoring.Language) ([]scoring.Message, error) {
	source, err := sheet.Open(template)
	if err != nil {
		return nil, err
	}
	layouts, err := source.Lists(book.Questions)
	if err != nil {
		return nil, err
	}
	file, err := excelize.OpenFile(template)
	if err != nil {
		return nil, scoring.Say("%s: only an .xlsx template can be filled with its formats whole; save it as one",
			"%s：只有 .xlsx 模板才能保留格式填写，请先另存为 .xlsx", template)
	}
	defer file.Close()
	f := newFiller(file, book, language)
	for _, l := range layouts {
		f.fill(l)
	}
	if !f.hasColumns {
		return nil, scoring.Say("%s: no column is clearly for this exam's marks; head one Total, or head one for each question",
			"%s：找不到明确用于填分的列，请把表头写成“总分”或各题的题号", template)
	}
	if len(f.filled) == 0 {
		return nil, scoring.Say("%s: none of its students has a paper in this exam", "%s：模板里的学生都不在这场考试中", template)
	}
	// The formulas' stored results are now stale, so the spreadsheet must work them out again.
	if err := cmp.Or(f.err, file.UpdateLinkedValue()); err != nil {
		return nil, err
	}
	return f.warnings(), Replace(path, func(w io.Writer) error { return file.Write(w) })
}

type filler struct {
	file      *excelize.File
	book      *scoring.Gradebook
	language  scoring.Language
	totals    []scoring.Total
	directory sheet.Directory
	papers    map[scoring.Student]int

	hasColumns         bool
	filled             map[scoring.Student]bool
	unmatched, waiting []scoring.Student
	notes              []scoring.Message
	err                error
}

func newFiller(file *excelize.File, book *scoring.Gradebook, language scoring.Language) *filler {
	f := &filler{file: file, book: book, language: language, totals: book.Totals(), papers: map[scoring.Student]int{}, filled: map[scoring.Student]bool{}}
	var students []scoring.Student
	for i, p := range book.Papers {
		f.papers[p.Student], students = i, append(students, p.Student)
	}
	f.directory = sheet.NewDirectory(students)
	return f
}

// questionColumns gives each question's column in a layout, or -1. A question
// that the template splits into parts has none, since its mark is one number.
func (f *filler) questionColumns(l sheet.Layout) []int {
	columns := make([]int, len(f.book.Questions))
	for i, q := range f.book.Questions {
		isFor := func(c sheet.Column) bool { return c.Role == sheet.Mark && c.Question == q.Name }
		if columns[i] = slices.IndexFunc(l.Columns, isFor); slices.ContainsFunc(l.Columns[columns[i]+1:], isFor) {
			columns[i] = -1
		}
	}
	return columns
}

func (f *filler) fill(l sheet.Layout) {
	columns, totalColumn := f.questionColumns(l), l.TotalColumn()
	byQuestion := slices.ContainsFunc(columns, func(c int) bool { return c >= 0 })
	if !byQuestion && totalColumn < 0 {
		return
	}
	f.hasColumns = true
	if missing := slices.Index(columns, -1); byQuestion && missing >= 0 {
		f.notes = append(f.notes, scoring.Say("%v: some questions, such as %s, have no one column there, and were not filled in",
			"%v：有的题目（如 %s）没有唯一对应的列，未填写", l.Sheet, f.book.Questions[missing].Name))
	} else if !byQuestion {
		f.notes = append(f.notes, scoring.Say("%v: the totals went into the column %q", "%v：总分已填入“%s”列", l.Sheet, l.Columns[totalColumn].Header))
	}
	for row, student := range l.Students() {
		found := f.directory.Find(student)
		if len(found) != 1 {
			if student.ID != "" || student.Name != "" {
				f.unmatched = append(f.unmatched, student)
			}
			continue
		}
		p := f.papers[found[0]]
		f.filled[found[0]] = true
		for i, e := range f.book.Papers[p].Entries {
			if e == nil {
				continue // the school may have this mark from elsewhere
			}
			s := entryStanding(e)
			s.marked = f.totals[p].Counted[i] // so that the school's own SUM agrees with the total
			f.set(l.Sheet.Name, row, columns[i], s)
		}
		total := totalStanding(f.totals[p])
		if lacksAReading(f.totals[p]) {
			total.marked, f.waiting = false, append(f.waiting, found[0])
		}
		f.set(l.Sheet.Name, row, totalColumn, total)
	}
}

func (f *filler) set(worksheet string, row, column int, s standing) {
	if column < 0 {
		return
	}
	name, _ := excelize.CoordinatesToCellName(column+1, row+1)
	if formula, _ := f.file.GetCellFormula(worksheet, name); formula != "" {
		return
	}
	var value any
	if s.marked {
		value = s.mark.Float()
	} else if s.absent {
		value = sayAbsent.In(f.language)
	}
	f.err = cmp.Or(f.err, f.file.SetCellValue(worksheet, name, value))
}

func (f *filler) warnings() []scoring.Message {
	warnings := f.notes
	if f.unmatched != nil {
		warnings = append(warnings, scoring.Say("%d rows of the template match no one paper by ID, name and class, and were left as they were: %s",
			"模板中有 %d 行按学号、姓名和班级找不到唯一的答卷，保持原样：%s", len(f.unmatched), some(f.unmatched)))
	}
	var unlisted []scoring.Student
	for _, p := range f.book.Papers {
		if !f.filled[p.Student] {
			unlisted = append(unlisted, p.Student)
		}
	}
	if unlisted != nil {
		warnings = append(warnings, scoring.Say("%d students are not in the template: %s", "%d 位学生不在模板中：%s", len(unlisted), some(unlisted)))
	}
	return slices.Concat(warnings, waitingWarning(f.waiting), provisionalWarning(f.book))
}
