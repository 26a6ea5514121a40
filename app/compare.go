package app

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/pairwise"
	"zhupi/storage"
)

// NextPair chooses the two answers to a question that are most worth comparing.
func (s *Snapshot) NextPair(question int) (a, b AnswerID, found bool) {
	q := s.Question(question)
	if q == nil {
		return a, b, false
	}
	var candidates []pairwise.Candidate
	seen := map[string]bool{}
	for i := range q.Answers {
		if answer := &q.Answers[i]; answer.Status == scoring.Answered && !answer.Withheld && !seen[answer.Text] {
			seen[answer.Text] = true
			candidates = append(candidates, pairwise.Candidate{Index: i, Result: answer.Result, Read: answer.ByTeacher})
		}
	}
	i, j, found := pairwise.Suggest(q.Scale, candidates, teaching(s.record.Questions[question], q.roll, q.Rule).Comparisons)
	if !found {
		return a, b, false
	}
	return q.Answers[i].ID, q.Answers[j].ID, true
}

// Compare records which of two answers to one question is the better, in place
// of any earlier choice between them.
func (e *Exam) Compare(better, worse AnswerID) error {
	if better.Question != worse.Question || better == worse {
		return scoring.Say("Compare two different answers to one question", "请比较同一道题的两份不同答案")
	}
	return e.annotate(storage.Compared, []AnswerID{better, worse}, func(id AnswerID, note *storage.Note) error {
		note.Beats = slices.DeleteFunc(slices.Clone(note.Beats), func(s int) bool { return s == better.Student || s == worse.Student })
		if id == better {
			note.Beats = append(note.Beats, worse.Student)
		}
		return nil
	})
}
