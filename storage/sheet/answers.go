package sheet

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"zhupi/scoring"
)

// Submission is an answer, and when it was handed in.
type Submission struct {
	scoring.Answer
	Time time.Time // zero where the sheet does not say
}

// Import is what some sheets add to an exam.
type Import struct {
	// Answers are by class, ID and question, which together are unique. Each is
	// new, or replaces the saved one with the same three.
	Answers []Submission
	// Questions are the key's. With no key, they are the headers', and have no scale yet.
	Questions []scoring.Question
	Warnings  []scoring.Message
}

// ReadLayouts reads the answers on some sheets. saved are those that the exam has
// already, if any. It changes nothing, so it also lists the problems of a preview.
func ReadLayouts(layouts []Layout, questions []scoring.Question, saved []Submission) (Import, error) {
	r := newReading(questions)
	for _, s := range saved {
		if s.Time.After(r.latest) {
			r.latest = s.Time
		}
	}
	for _, l := range layouts {
		if err := r.read(l); err != nil {
			return Import{}, err
		}
	}
	if len(r.records) == 0 {
		if len(layouts) == 0 {
			return Import{}, scoring.Say("no sheet of answers was chosen", "没有选择作答表")
		}
		return Import{}, at(layouts[0].Sheet, scoring.Say("there are no answers below the header", "表头下面没有作答"))
	}
	answers := r.identify(saved)
	r.warnOfUnanswered(saved)
	return Import{answers, r.questions, r.warnings}, nil
}

// record is an answer as a row gave it, before its student is known for sure.
type record struct {
	Submission
	place
	wholeRow bool // the row has all of the student's answers
}

// reading gathers the records of several sheets.
type reading struct {
	key       *catalogue
	questions []scoring.Question
	order     map[string]int
	latest    time.Time
	records   []record
	warnings  []scoring.Message
}

func newReading(questions []scoring.Question) *reading {
	r := &reading{key: newCatalogue(questions), questions: slices.Clone(questions), order: map[string]int{}}
	for i, q := range questions {
		r.order[q.Name] = i
	}
	return r
}

// question finds the one that a cell or a column names; with no key, it adds it.
func (r *reading) question(name string, p place) (scoring.Question, error) {
	if i, ok := r.order[name]; ok {
		return r.questions[i], nil
	}
	written := short(p.sheet.Text(p.row, p.column))
	switch {
	case name == "" && written == "":
		return scoring.Question{}, p.say("the question is missing", "缺少题号")
	case name != "" && len(r.key.questions) == 0:
		r.order[name] = len(r.questions)
		q := scoring.Question{Name: name, Type: scoring.Short}
		if written := p.sheet.Text(p.row, p.column); written != name {
			q.Prompt = readTitle(written).wording
		}
		r.questions = append(r.questions, q)
	case name != "" && r.key.find(name) != none:
		r.order[name] = r.key.find(name)
	default:
		return scoring.Question{}, p.say("the key has no question %q; add it to the key, or take it out of this sheet",
			"答案表里没有题目“%s”，请把它加入答案表，或从本表中删去", cmp.Or(written, name))
	}
	return r.questions[r.order[name]], nil
}

// slot is where a row holds something for one question. A question with several
// blanks may have a column for each.
type slot struct {
	question scoring.Question
	columns  []int
}

// slots gives a function that finds the slots of a role in any row of a layout.
func (r *reading) slots(l Layout, role Role) (func(row int) ([]slot, error), error) {
	if !l.usable(role) {
		return nil, l.header(0).say("a column is needed for the student, and one for %v", "需要有学生列和“%v”列", role.Label())
	}
	if named := l.Column(QuestionName); named != none {
		column := []int{l.Column(role)}
		return func(row int) ([]slot, error) {
			name := l.Sheet.cell(row, named).label()
			if name == "" && l.Sheet.Text(row, column[0]) == "" {
				return nil, nil
			}
			q, err := r.question(name, place{l.Sheet, row, named})
			return []slot{{q, column}}, err
		}, nil
	}
	var slots []slot
	for c, column := range l.Columns {
		if column.Role != role {
			continue
		}
		header := l.header(c)
		if !strings.HasPrefix(column.Header, l.Sheet.Text(l.HeaderRow, c)) || l.Sheet.Text(l.HeaderRow, c) == "" {
			header.row = l.FirstRow - 1
		}
		q, err := r.question(column.Question, header)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(slots, func(s slot) bool { return s.question.Name == q.Name }); i >= 0 {
			slots[i].columns = append(slots[i].columns, c)
			r.warnings = append(r.warnings, header.say("another column for question %s; they were joined", "第 %s 题有多列，已合并", q.Name))
		} else {
			slots = append(slots, slot{q, []int{c}})
		}
	}
	return func(int) ([]slot, error) { return slots, nil }, nil
}

func (r *reading) read(l Layout) error {
	slotsOf, err := r.slots(l, Answer)
	if err != nil {
		return err
	}
	if err := r.checkColumns(l); err != nil {
		return err
	}
	times, wholeRow := l.times(r.latest), !l.has(QuestionName)
	for row, student := range l.Students() {
		slots, err := slotsOf(row)
		if err != nil {
			return err
		}
		start := len(r.records)
		for _, s := range slots {
			answer, where := l.answer(row, s), place{l.Sheet, row, s.columns[0]}
			if len(answer.Text) > MaxAnswerRunes && utf8.RuneCountInString(answer.Text) > MaxAnswerRunes {
				return where.say("the answer is longer than %d characters", "作答超过 %d 个字符", MaxAnswerRunes)
			}
			answer.Student = student
			r.records = append(r.records, record{Submission{answer, times[row]}, where, wholeRow})
		}
		added := r.records[start:]
		if student.ID == "" && student.Name == "" && !slices.ContainsFunc(added, record.wasWritten) {
			r.records = r.records[:start]
			continue
		}
		spreadAbsence(added, l.saysAbsent(row))
		if len(r.records) > MaxAnswers {
			return at(l.Sheet, scoring.Say("there are more than %d answers; split the exam", "作答超过 %d 份，请拆分考试", MaxAnswers))
		}
	}
	return nil
}

func (l Layout) answer(row int, s slot) scoring.Answer {
	answer := scoring.Answer{Question: s.question.Name, Status: scoring.Blank}
	var parts []string
	for _, c := range s.columns {
		text := l.Sheet.Text(row, c)
		status := statusOf(text, s.question)
		if l.Sheet.cell(row, c).linked && status == scoring.Answered && !isAddress(text) {
			status = scoring.Unreadable // such as 查看附件
		}
		if status == scoring.Unreadable || status != scoring.Blank && (answer.Status == scoring.Blank || answer.Status == scoring.Absent) {
			answer.Status = status
		}
		if status == scoring.Answered || status == scoring.Unreadable {
			parts = append(parts, text)
		}
	}
	answer.Text = strings.Join(parts, "\n")
	return answer
}

func (s Submission) wasWritten() bool {
	return s.Status == scoring.Answered || s.Status == scoring.Unreadable
}

// spreadAbsence makes a whole row absent where it says so once and has no answer.
func spreadAbsence(row []record, remarked bool) {
	if slices.ContainsFunc(row, record.wasWritten) {
		return
	}
	if remarked || slices.ContainsFunc(row, func(r record) bool { return r.Status == scoring.Absent }) {
		for i := range row {
			row[i].Status = scoring.Absent
		}
	}
}
