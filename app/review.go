package app

import (
	"context"
	"slices"
	"strings"
	"time"

	"zhupi/scoring"
	"zhupi/storage"
)

// Marking is a teacher's judgement: a total, or else ticks, or else traits.
type Marking struct {
	Mark   scoring.Mark
	Ticks  []bool         // one for each of the Rule's Points; the rule gives the mark
	Traits []scoring.Mark // one for each of the question's Traits; they add up
	Spot   bool           // for an answer from [Question.SpotCheck], whose proposed mark was hidden
}

// Give marks one answer, or a group, as one action.
func (e *Exam) Give(marking Marking, answers ...AnswerID) error {
	return e.mark(answers, func(*Answer) (Marking, error) { return marking, nil })
}

// Accept makes each answer's proposed mark the teacher's own.
func (e *Exam) Accept(answers ...AnswerID) error {
	return e.mark(answers, func(a *Answer) (Marking, error) {
		if a.Withheld {
			return Marking{}, scoring.Say("This answer has no proposed mark. Give one", "这份答案没有建议分数，请直接给分")
		}
		marking := Marking{Mark: a.Mark, Traits: a.Traits}
		if a.Ticked {
			for _, point := range a.Points {
				marking.Ticks = append(marking.Ticks, point.Made)
			}
		}
		return marking, nil
	})
}

var errNoAnswer = scoring.Say("That answer is no longer in this exam", "这份答案已不在本场考试中")

// mark records each answer as the teacher sees it now, so that a text which
// another process changes meanwhile comes back to review.
func (e *Exam) mark(answers []AnswerID, judge func(*Answer) (Marking, error)) error {
	seen := e.Snapshot()
	return e.annotate(storage.Marked, answers, func(id AnswerID, note *storage.Note) error {
		answer := seen.Answer(id)
		if answer == nil {
			return errNoAnswer
		}
		marking, err := judge(answer)
		if err == nil {
			note.Given, err = seen.Question(id.Question).given(marking, answer, note.Given)
		}
		return err
	})
}

// given checks a marking, and keeps with it what the audits need.
func (q *Question) given(marking Marking, answer *Answer, former *storage.Given) (*storage.Given, error) {
	given := &storage.Given{Mark: marking.Mark, Status: answer.Status, Text: answer.Text, Scale: q.Scale, Spot: marking.Spot}
	var err error
	if marking.Ticks != nil {
		given.Mark, given.Ticks, err = q.Rule.byTicks(marking.Ticks)
	} else if marking.Traits != nil {
		given.Traits = slices.Clone(marking.Traits)
		given.Mark, err = sumOfTraits(q.Traits, marking.Traits)
	}
	if err == nil {
		err = checkMark(q.Question, given.Mark)
	}
	if answer.ByTeacher && former != nil {
		given.Proposed, given.Spot = former.Proposed, former.Spot
		if former.Second != nil {
			given.Second = &storage.Second{First: former.Second.First, Mark: former.Second.Mark}
		}
	} else if !answer.Withheld && !answer.ByTeacher {
		given.Proposed = new(answer.Mark)
	}
	return given, err
}

func checkMark(question scoring.Question, mark scoring.Mark) error {
	if question.Contains(mark) {
		return nil
	}
	return scoring.Say("%v is outside the range of question %s, which is %v to %v", "%v 分超出了第 %s 题的分值范围（%v 至 %v）",
		mark, question.Name, question.Min, question.Max)
}

func sumOfTraits(traits []scoring.Trait, marks []scoring.Mark) (sum scoring.Mark, err error) {
	if len(marks) != len(traits) {
		return 0, scoring.Say("This question has %d traits, and each needs a mark", "本题有 %d 个评分项，每项都要给分", len(traits))
	}
	for i, trait := range traits {
		if marks[i] < 0 || marks[i] > trait.Max {
			return 0, scoring.Say("%s is out of %v", "“%s”的满分是 %v 分", trait.Name, trait.Max)
		}
		sum += marks[i]
	}
	return sum, nil
}

// Clear takes the teacher's marks away, so that the machine's stand again.
func (e *Exam) Clear(answers ...AnswerID) error {
	return e.annotate(storage.Cleared, answers, func(_ AnswerID, note *storage.Note) error {
		note.Given = nil
		return nil
	})
}

// Comment sets, or with an empty one removes, the comment on some answers.
func (e *Exam) Comment(comment string, answers ...AnswerID) error {
	return e.annotate(storage.Commented, answers, func(_ AnswerID, note *storage.Note) error {
		note.Comment = strings.TrimSpace(comment)
		return nil
	})
}

func (e *Exam) annotate(kind ActionKind, answers []AnswerID, change func(AnswerID, *storage.Note) error) error {
	err := e.update(func(record *storage.Exam) (*storage.Exam, error) {
		notes := make(map[AnswerID]storage.Note, len(answers))
		for _, id := range answers {
			if !record.Has(id) {
				return nil, errNoAnswer
			}
			note := record.Questions[id.Question].Notes[id.Student]
			if err := change(id, &note); err != nil {
				return nil, err
			}
			notes[id] = note
		}
		return record.Record(kind, notes), nil
	})
	e.letLearn()
	return err
}

// An action waits a moment for a class of usual size to be marked again, so that
// the next answer comes from the new queue. A larger one would not be done in time.
const (
	learningPause = 20 * time.Millisecond
	usualClass    = 300
)

func (e *Exam) letLearn() {
	ctx, cancel := context.WithTimeout(context.Background(), learningPause)
	defer cancel()
	_, _ = e.marking.until(ctx, func(s *Snapshot) bool {
		return !slices.ContainsFunc(s.Questions, func(q *Question) bool { return q.State == Learning && len(q.Answers) <= usualClass })
	})
}

// Undo takes back the teacher's last action, and gives the answers that it had
// touched: none if there was nothing to undo. Every other mark returns too.
func (e *Exam) Undo() ([]AnswerID, error) { return e.step((*storage.Exam).Undo) }

// Redo repeats the action that was last undone.
func (e *Exam) Redo() ([]AnswerID, error) { return e.step((*storage.Exam).Redo) }

func (e *Exam) step(replay func(*storage.Exam) *storage.Exam) (touched []AnswerID, err error) {
	err = e.update(func(record *storage.Exam) (*storage.Exam, error) {
		if touched != nil { // a second try would take back what the teacher has not seen
			return nil, scoring.Say("Another window or command changed this exam. Look, and try again", "另一个窗口或命令修改了这场考试，请查看后重试")
		}
		next := replay(record)
		if next != record {
			for _, change := range next.Log[len(record.Log)].Changes {
				touched = append(touched, change.Answer)
			}
		}
		return next, nil
	})
	if err != nil {
		return nil, err
	}
	e.letLearn()
	return touched, nil
}
