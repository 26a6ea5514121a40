package sheet

import (
	"cmp"
	"slices"

	"zhupi/scoring"
)

// Given is a mark that the teacher has given.
type Given struct {
	Student  scoring.Student
	Question string
	Mark     scoring.Mark
}

// ReadMarks reads the teacher's marks for some of an exam's students, one row a
// mark or one row a student. Any fault in one is an error for all.
func ReadMarks(path string, questions []scoring.Question, students []scoring.Student) ([]Given, []scoring.Message, error) {
	book, err := Open(path)
	if err != nil {
		return nil, nil, err
	}
	m := marking{reading: newReading(questions), directory: NewDirectory(students), seen: map[Given]seenMark{}}
	layouts := book.layouts(m.key, Mark)
	if len(layouts) == 0 {
		return nil, nil, at(path, scoring.Say("no header was found with columns for the student, the question and the mark",
			"找不到表头：需要有“学号”“题号”和“得分”列"))
	}
	layouts, _ = prefer(layouts, func(l Layout) bool { return l.allNumbers(Mark) })
	for _, l := range layouts {
		if err := m.read(l); err != nil {
			return nil, nil, err
		}
	}
	slices.SortFunc(m.marks, func(a, b Given) int {
		return cmp.Or(a.Student.Compare(b.Student), m.order[a.Question]-m.order[b.Question])
	})
	return m.marks, m.warnings, nil
}

type marking struct {
	*reading
	directory Directory
	marks     []Given
	seen      map[Given]seenMark // by student and question
}

type seenMark struct {
	mark scoring.Mark
	at   place
}

func (m *marking) read(l Layout) error {
	l.Class = "" // a title or a file's name is too little to rule a student out
	slotsOf, err := m.slots(l, Mark)
	if err != nil {
		return err
	}
	if err := m.checkColumns(l); err != nil {
		return err
	}
	for row, student := range l.Students() {
		slots, err := slotsOf(row)
		if err != nil {
			return err
		}
		for _, s := range slots {
			if len(s.columns) > 1 {
				return l.header(s.columns[1]).say("a second column of marks for question %s", "第 %s 题有两列分数", s.question.Name)
			}
			if err := m.add(student, s.question, place{l.Sheet, row, s.columns[0]}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *marking) add(row scoring.Student, q scoring.Question, p place) error {
	mark, given, err := p.markFor(q)
	if err != nil || !given {
		return err
	}
	found := m.directory.Find(row)
	if len(found) == 0 {
		return p.say("no answers are from the student %q", "作答表里没有学生“%s”", row.Label())
	}
	if len(found) > 1 {
		return p.say("%q could be %s or %s; add a column for the class or the name",
			"“%s”可能是 %s，也可能是 %s；请加上“班级”或“姓名”列", row.Label(), found[0].Label(), found[1].Label())
	}
	answer := Given{Student: found[0], Question: q.Name}
	if before, ok := m.seen[answer]; !ok {
		m.seen[answer] = seenMark{mark, p}
		m.marks = append(m.marks, Given{found[0], q.Name, mark})
	} else if before.mark != mark {
		return p.say("the mark is %v here, but %v for the same answer at %v", "这里是 %v 分，同一份作答却另记为 %v 分（%v）", mark, before.mark, before.at)
	}
	return nil
}

// markFor reads a mark within a question's range, if the cell has one.
func (p place) markFor(q scoring.Question) (mark scoring.Mark, given bool, err error) {
	if text := p.sheet.Text(p.row, p.column); text == "" || blankWords[fold(text)] || absentWords.has(text) {
		return 0, false, nil
	}
	if mark, err = p.mark(); err == nil && !q.Contains(mark) {
		err = p.say("the mark %v is outside question %s's range of %v to %v", "%v 分超出第 %s 题的范围（%v 至 %v）", mark, q.Name, q.Min, q.Max)
	}
	return mark, err == nil, err
}

// Marked is an answer that a teacher has marked already, to measure or train against.
type Marked struct {
	scoring.Answer
	Mark   scoring.Mark
	Raters []scoring.Mark // the separate raters' marks, where the row has them all
}

// ReadMarked reads answers together with their marks, in the order of the file.
// Answers with no mark are left out, with a warning.
func ReadMarked(path string, questions []scoring.Question) ([]Marked, []scoring.Message, error) {
	book, err := Open(path)
	if err != nil {
		return nil, nil, err
	}
	layouts, err := book.Layouts(questions)
	if err != nil {
		return nil, nil, err
	}
	r := newReading(questions)
	var marked []Marked
	for _, l := range layouts {
		start := len(r.records)
		if err := r.read(l); err != nil {
			return nil, nil, err
		}
		more, err := r.marksBeside(l, r.records[start:])
		if err != nil {
			return nil, nil, err
		}
		marked = append(marked, more...)
	}
	if len(marked) == 0 {
		return nil, nil, at(path, scoring.Say("no answer has a mark beside it, in a column such as Mark", "作答旁边没有分数（如“得分”列）"))
	}
	if unmarked := len(r.records) - len(marked); unmarked > 0 {
		r.warnings = append(r.warnings, at(path, scoring.Say("%d answers have no mark, and were left out", "%d 份作答没有分数，未计入", unmarked)))
	}
	return marked, r.warnings, nil
}

func (r *reading) marksBeside(l Layout, records []record) ([]Marked, error) {
	columns := map[string]int{}
	for c, column := range l.Sheet.layout(l.HeaderRow, r.key, Mark).Columns {
		if column.Role == Mark && l.Columns[c].Role != Answer {
			columns[column.Question] = c + 1
		}
	}
	var marked []Marked
	for _, record := range records {
		q := r.questions[r.order[record.Question]]
		mark, given, err := place{l.Sheet, record.row, cmp.Or(columns[q.Name], columns[""]) - 1}.markFor(q)
		if err != nil {
			return nil, err
		}
		if given {
			record.Student.ID = cmp.Or(record.Student.ID, record.Student.Name, nobody)
			marked = append(marked, Marked{record.Answer, mark, l.raters(record.row)})
		}
	}
	return marked, nil
}

func (l Layout) raters(row int) []scoring.Mark {
	var marks []scoring.Mark
	for c, column := range l.Columns {
		if column.Role != Rater {
			continue
		}
		if l.Sheet.Text(row, c) == "" {
			return nil
		}
		mark, ok := l.Sheet.cell(row, c).quantity()
		if !ok {
			return nil
		}
		marks = append(marks, scoring.MarkOf(mark))
	}
	return marks
}
