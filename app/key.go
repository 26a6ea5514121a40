package app

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/text"
	"zhupi/storage"
	"zhupi/storage/sheet"
)

// Key is a key for the teacher to edit. A question that is left out is only
// retired: its answers and marks come back with a new row of the same name.
type Key struct {
	Rows     []KeyRow
	Glossary scoring.Glossary
}

// KeyRow is one question. An empty Type is Short, and a zero Step is 1, or 0.5 where the key has halves.
type KeyRow struct {
	ID int // NewQuestion, for one that the exam does not have
	scoring.Question
}

// NewQuestion is the ID of a row that has not been saved.
const NewQuestion = -1

var errNoQuestion = scoring.Say("That question is no longer in this exam", "这道题已不在本场考试中")

// Key gives a copy of the exam's key. Replace the slices within a row, rather than change them.
func (s *Snapshot) Key() Key { return keyOf(s.record) }

func keyOf(record *storage.Exam) Key {
	key := Key{Glossary: record.Glossary}
	for _, id := range record.Order {
		key.Rows = append(key.Rows, KeyRow{id, record.Questions[id].Question})
	}
	return key
}

func (k Key) questions() (questions []scoring.Question) {
	for _, row := range k.Rows {
		questions = append(questions, row.Question)
	}
	return questions
}

// ReadKey reads a key from a spreadsheet, to take the place of this one. It saves nothing.
func (s *Snapshot) ReadKey(path string) (Key, []scoring.Message, error) {
	read, err := sheet.ReadKey(path)
	return keyOf(s.record).replacedBy(read), read.Warnings, err
}

// replacedBy keeps the glossary unless the sheet has one.
func (k Key) replacedBy(read sheet.Key) Key {
	if len(read.Glossary.Synonyms)+len(read.Glossary.Terms) > 0 {
		k.Glossary = read.Glossary
	}
	return Key{k.matching(read.Questions), k.Glossary}
}

// matching knows a question again by a prompt that only it has, since a key may
// be renumbered, and else by its name.
func (k Key) matching(questions []scoring.Question) (rows []KeyRow) {
	byPrompt, byName, prompts := map[string][]int{}, map[string]int{}, map[string]int{}
	for _, row := range k.Rows {
		byPrompt[text.Identity(row.Prompt)], byName[row.Name] = append(byPrompt[text.Identity(row.Prompt)], row.ID), row.ID
	}
	for _, question := range questions {
		prompts[text.Identity(question.Prompt)]++
	}
	taken := map[int]bool{}
	for _, question := range questions {
		row := KeyRow{NewQuestion, question}
		if prompt := text.Identity(question.Prompt); prompt != "" && prompts[prompt] == 1 && len(byPrompt[prompt]) == 1 {
			row.ID, taken[byPrompt[prompt][0]] = byPrompt[prompt][0], true
		}
		rows = append(rows, row)
	}
	for i, row := range rows {
		if id, found := byName[row.Name]; found && row.ID == NewQuestion && !taken[id] {
			rows[i].ID = id
		}
	}
	return rows
}

// SetKey saves a key, and marks again the questions that changed. The teacher's
// marks are kept. Once a question is Ready, it lists what Moved, and its Misfits.
func (e *Exam) SetKey(key Key) error { return e.update(key.apply) }

func (k Key) apply(record *storage.Exam) (*storage.Exam, error) {
	next := record.Edit()
	next.Order, next.Glossary = nil, k.Glossary
	names := map[string]bool{}
	for _, row := range k.Rows {
		question := withDefaults(row.Question)
		if err := CheckQuestion(question); err != nil {
			return nil, err
		}
		if names[question.Name] {
			return nil, scoring.Say("Two questions are named %s", "有两道题的题号都是 %s", question.Name)
		}
		names[question.Name] = true
		id := row.ID
		if id < 0 || id >= len(record.Questions) || slices.Contains(next.Order, id) {
			id = retired(record, question.Name)
		}
		if id == NewQuestion || id != row.ID && slices.ContainsFunc(k.Rows, func(r KeyRow) bool { return r.ID == id }) {
			id, next.Questions = len(next.Questions), append(next.Questions, new(storage.Question))
		}
		if !reflect.DeepEqual(question, next.Questions[id].Question) {
			next.Questions[id] = new(*next.Questions[id])
			next.Questions[id].Question = question
		}
		next.Order = append(next.Order, id)
	}
	return next, checkIssued(record, next)
}

func retired(record *storage.Exam, name string) int {
	for id, question := range slices.Backward(record.Questions) {
		if question.Name == name && !slices.Contains(record.Order, id) {
			return id
		}
	}
	return NewQuestion
}

// checkIssued refuses a key that would take an issued mark away.
func checkIssued(before, after *storage.Exam) error {
	for _, id := range before.Order {
		question, kept := after.Questions[id], slices.Contains(after.Order, id)
		if slices.ContainsFunc(question.Answers, func(a storage.Answer) bool {
			return a.Issued != nil && !a.Issued.Withheld && (!kept || !question.Contains(a.Issued.Mark))
		}) {
			return scoring.Say("The marks of question %s have been issued, so it must stay, with a range that holds them",
				"第 %s 题的成绩已经定稿，不能删除该题，分值范围也必须容纳已发布的分数", question.Name)
		}
	}
	return nil
}

// withDefaults also gives equal questions one form, however they were typed, read or stored.
func withDefaults(q scoring.Question) scoring.Question {
	q.Name, q.Type = strings.TrimSpace(q.Name), cmp.Or(q.Type, scoring.Short)
	if q.Step == 0 {
		q.Step = sheet.DefaultStep(q.Min, q.Max, append([]string{q.Scheme}, q.References...)...)
	}
	q.References = slices.DeleteFunc(slices.Clone(q.References), func(r string) bool { return strings.TrimSpace(r) == "" })
	q.References, q.Traits = append([]string(nil), q.References...), append([]scoring.Trait(nil), q.Traits...)
	return q
}

// CheckQuestion says what SetKey would refuse in a question.
func CheckQuestion(question scoring.Question) error {
	question = withDefaults(question)
	var traits scoring.Mark
	for _, trait := range question.Traits {
		traits += trait.Max
	}
	switch {
	case question.Name == "":
		return scoring.Say("Each question needs a name or a number", "每道题都需要题号")
	case !slices.Contains([]scoring.Type{scoring.Short, scoring.Essay, scoring.Choice}, question.Type):
		return scoring.Say("Question %s is not short, essay or choice", "第 %s 题的题型应为简答、作文或选择", question.Name)
	case len(question.Traits) > 0 && traits != question.Max:
		return scoring.Say("The traits of question %s add up to %v, not to its %v", "第 %s 题各分项合计 %v 分，与满分 %v 不符", question.Name, traits, question.Max)
	}
	return checkScale(question)
}

func checkScale(q scoring.Question) error {
	const mostLevels, largest = 1001, 100_000 * scoring.One
	if q.Max <= q.Min || q.Max > largest || q.Min < -largest {
		return scoring.Say("Question %s needs a max above its min, and at most 100,000", "第 %s 题的满分必须高于最低分，且不超过 100000", q.Name)
	}
	if q.Step <= 0 || q.Step > q.Max-q.Min || q.Levels() > mostLevels {
		return scoring.Say("The step of question %s must divide its range into 1 to 1,000 steps", "第 %s 题的步长须把分值分成 1 至 1000 档", q.Name)
	}
	return nil
}
