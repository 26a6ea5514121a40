package app

import (
	"zhupi/scoring"
	"zhupi/scoring/quality"
)

// Quality reports on one question: agreement, bias, the four monitors and the
// second marker. It takes about a second for 3,000 answers.
func (e *Exam) Quality(question int) ([]Section, error) {
	q := e.Snapshot().Question(question)
	if q == nil {
		return nil, errNoQuestion
	}
	return q.quality(e.marking.reader.past)
}

func (q *Question) quality(past *past) ([]Section, error) {
	var cases, earlier []quality.Case
	var pairs []quality.Pair
	for i := range q.Answers {
		a := &q.Answers[i]
		if a.Status == scoring.Answered && !a.Withheld {
			cases = append(cases, quality.Case{Text: a.Text, Batch: a.Student.Class, Mark: a.Mark, Proposed: a.Proposed, Flags: a.Flags})
		}
		if a.Second != nil && a.Second.First != nil {
			pairs = append(pairs, quality.Pair{First: *a.Second.First, Second: a.Second.Mark})
		}
	}
	uses, err := past.uses(q.Question)
	for _, use := range uses {
		// What a teacher chose to read is no fair sample, so only a finalised exam's marks serve.
		for _, answer := range use.Answers {
			if answer.Status == scoring.Answered && answer.Issued != nil && !answer.Issued.Withheld {
				earlier = append(earlier, quality.Case{Text: answer.Text, Mark: answer.Issued.Mark})
			}
		}
	}
	return quality.Assess(q.Question, cases, earlier, pairs).Sections(), err
}
