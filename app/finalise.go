package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"zhupi/scoring"
	"zhupi/storage"
)

// finished waits until every answer has been marked, by the machine or by the teacher.
func (e *Exam) finished(ctx context.Context) (*Snapshot, error) {
	if e.Snapshot().Paused {
		e.Resume()
	}
	snapshot, err := e.Wait(ctx)
	if err != nil || snapshot.Blind {
		return snapshot, err
	}
	return snapshot, snapshot.unfinished()
}

var errUnfinished = scoring.Say("Marking has not finished. Try again when it has", "评分尚未完成，请完成后重试")

func (s *Snapshot) unfinished() error {
	if !s.Idle() {
		return errUnfinished
	}
	for _, question := range s.Questions {
		if slices.ContainsFunc(question.Answers, func(a Answer) bool { return a.Pending }) {
			return cmp.Or[error](question.Err, errUnfinished)
		}
	}
	return nil
}

// Finalise waits for the marking, and fixes the marks as issued. From then on
// only the teacher changes one, and [Snapshot.Changes] lists those. Finalising
// again issues the changes and the late papers. It cannot be undone.
func (e *Exam) Finalise(ctx context.Context) error {
	if _, err := e.finished(ctx); err != nil {
		return err
	}
	return e.update(func(record *storage.Exam) (*storage.Exam, error) {
		snapshot := e.Snapshot()
		if err := snapshot.unfinished(); err != nil {
			return nil, err
		}
		next := record.Record(storage.Finalised, nil)
		next.Finalised = time.Now()
		for _, question := range snapshot.Questions {
			issued := *record.Questions[question.ID]
			issued.Answers = slices.Clone(issued.Answers)
			for i, answer := range issued.Answers {
				verdict := question.Answers[question.roll.index[answer.Student]].Verdict
				issued.Answers[i].Issued = &storage.Issued{Verdict: verdict, Status: answer.Status, Text: answer.Text}
			}
			next.Questions[question.ID] = &issued
		}
		return next, nil
	})
}

// Changes lists the answers whose mark is not as issued, late papers included.
func (s *Snapshot) Changes() []*Answer {
	var changed []*Answer
	for _, question := range s.Questions {
		for i := range question.Answers {
			if a := &question.Answers[i]; !s.Finalised.IsZero() && !a.Withheld && (a.Issued == nil || *a.Issued != a.Mark) {
				changed = append(changed, a)
			}
		}
	}
	return changed
}
