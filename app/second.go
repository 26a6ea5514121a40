package app

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"zhupi/scoring"
	"zhupi/scoring/quality"
	"zhupi/storage"
)

// SaveBlindCopy writes a file for a second marker: the key and a random share
// of each question's written answers, with no name, mark or comment. The share
// is drawn first from what the teacher has read, since those give two readings.
// With no questions named it takes all that are not choices.
func (e *Exam) SaveBlindCopy(path string, share float64, questions ...int) error {
	snapshot := e.Snapshot()
	record := snapshot.record
	blind := copyOf(record, record.Title)
	blind.About = storage.About{UUID: blind.UUID, Family: record.Family, Title: record.Title, Created: record.Created, Glossary: record.Glossary, Blind: true}
	blind.Log, blind.Students = nil, make([]scoring.Student, len(record.Students))
	for i, number := range rand.Perm(len(blind.Students)) {
		blind.Students[i].ID = strconv.Itoa(number + 1)
	}
	for id, question := range record.Questions {
		blind.Questions[id] = &storage.Question{Question: question.Question}
	}
	for _, q := range snapshot.Questions {
		if slices.Contains(questions, q.ID) || len(questions) == 0 && q.Type != scoring.Choice {
			if blind.Questions[q.ID].Answers = q.sample(share); len(blind.Questions[q.ID].Answers) > 0 {
				blind.Order = append(blind.Order, q.ID)
			}
		}
	}
	if len(blind.Order) == 0 {
		return scoring.Say("There are no written answers to give a second marker", "没有可供第二位阅卷人批改的答案")
	}
	return e.service.writeExamFile(path, storage.Copy{Exam: blind, Progress: progressOf(blind, nil)})
}

func (q *Question) sample(share float64) []storage.Answer {
	var read, unread []storage.Answer
	for _, i := range rand.Perm(len(q.Answers)) {
		a := &q.Answers[i]
		if answer := (storage.Answer{Student: a.ID.Student, Status: a.Status, Text: a.Text}); a.Status == scoring.Answered && a.ByTeacher {
			read = append(read, answer)
		} else if a.Status == scoring.Answered {
			unread = append(unread, answer)
		}
	}
	all := slices.Concat(read, unread)
	drawn := all[:int(math.Ceil(min(max(share, 0), 1)*float64(len(all))))]
	slices.SortFunc(drawn, func(a, b storage.Answer) int { return a.Student - b.Student })
	return drawn
}

// Merged is what a second marker's file did.
type Merged struct {
	Pairs    int // answers that both read
	Averaged int // of the pairs: those with a small gap, which now have the mean
	Disputed int // of the pairs: those that now head their queue, until the teacher marks them again
	Taken    int // read by the second marker alone, whose mark now stands
	Skipped  int // changed since the copy was made, or merged before
	Sections []Section
}

// DisputedShare is the share of the pairs that go to arbitration.
func (m Merged) DisputedShare() float64 { return float64(m.Disputed) / float64(max(m.Pairs, 1)) }

// Merge takes in the marks of a blind copy that a colleague has marked and saved, as one action.
func (e *Exam) Merge(path string) (merged Merged, err error) {
	copies, err := storage.ReadFile(path)
	if err != nil {
		return merged, err
	}
	theirs := copies[0].Exam
	if !theirs.Blind || theirs.Family != e.Snapshot().record.Family {
		return merged, scoring.Say("%s is not a second marker's copy of this exam", "%s 不是本场考试的双评副本", path)
	}
	if progressOf(theirs, nil).Read == 0 {
		return merged, scoring.Say("%s has no marks yet. The second marker saves it again after marking", "%s 中还没有分数。第二位阅卷人批改后，需要重新保存这个文件", path)
	}
	err = e.update(func(record *storage.Exam) (*storage.Exam, error) {
		merged = Merged{}
		notes := map[AnswerID]storage.Note{}
		for _, question := range e.Snapshot().Questions {
			if slices.Contains(theirs.Order, question.ID) {
				merged.take(question, record.Questions[question.ID], theirs.Questions[question.ID], notes)
			}
		}
		return record.Record(storage.Merged, notes), nil
	})
	e.letLearn()
	return merged, err
}

func (m *Merged) take(q *Question, ours, theirs *storage.Question, notes map[AnswerID]storage.Note) {
	var pairs []quality.Pair
	for i := range q.Answers {
		a := &q.Answers[i]
		second, note := theirs.Notes[a.ID.Student], ours.Notes[a.ID.Student]
		if second.Given == nil {
			continue
		}
		saved, _ := ours.Find(a.ID.Student)
		if !stands(second.Given, saved, q.Scale) || second.Given.Scale != q.Scale || a.Second != nil && a.Second.Mark == second.Given.Mark {
			m.Skipped++
			continue
		}
		given, _ := q.given(Marking{Mark: second.Given.Mark}, a, note.Given)
		given.Second = &storage.Second{Mark: second.Given.Mark, First: a.firstMark()}
		if first := given.Second.First; first == nil {
			given.Ticks, given.Traits = second.Given.Ticks, second.Given.Traits
			m.Taken++
		} else {
			pair := quality.Pair{First: *first, Second: second.Given.Mark}
			settled := quality.Merge(q.Scale, []quality.Pair{pair}).Marks[0]
			given.Mark, given.Second.Disputed = settled.Mark, settled.Disputed
			if note.Given != nil && given.Mark == note.Given.Mark {
				given.Ticks, given.Traits = note.Given.Ticks, note.Given.Traits
			}
			if !settled.Disputed && pair.First != pair.Second {
				m.Averaged++
			}
			pairs = append(pairs, pair)
		}
		note.Given = given
		if note.Comment == "" {
			note.Comment = second.Comment
		}
		notes[a.ID] = note
	}
	if len(pairs) > 0 {
		merger := quality.Merge(q.Scale, pairs)
		section := merger.Section()
		section.Title = scoring.Say("Question %s", "第 %s 题", q.Name)
		m.Pairs, m.Disputed, m.Sections = m.Pairs+len(pairs), m.Disputed+merger.Disputed, append(m.Sections, section)
	}
}

// firstMark is the teacher's own reading, before any averaging, or nil.
func (a *Answer) firstMark() *scoring.Mark {
	switch {
	case a.Second != nil:
		return a.Second.First
	case a.ByTeacher:
		return new(a.Mark)
	}
	return nil
}
