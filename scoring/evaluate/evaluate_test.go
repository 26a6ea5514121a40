package evaluate_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/evaluate"
)

// zeros gives every text nothing, and has them read in order.
type zeros int

func (zeros) Read(_ context.Context, c scoring.Cohort) (scoring.Marker, error) {
	return zeros(len(c.Texts)), nil
}

func (n zeros) Mark(scoring.Teaching) scoring.Outcome {
	o := scoring.Outcome{Results: make([]scoring.Result, n)}
	for i := range int(n) {
		o.Order = append(o.Order, i)
	}
	return o
}

func TestRunOnAWorkedClass(t *testing.T) {
	question := evaluate.Marked{Question: scoring.Question{Scale: scoring.Scale{Max: 100, Step: 100}}}
	for i := range 10 {
		question.Answers = append(question.Answers, scoring.Answer{Status: scoring.Answered, Text: fmt.Sprint(i)})
		question.Marks = append(question.Marks, scoring.Mark(100*(1-i/5)))
	}
	report, err := evaluate.Run(t.Context(), zeros(0), scoring.Glossary{}, []evaluate.Marked{question}, 0.2)
	if err != nil {
		t.Fatal(err)
	}
	// The five right answers come first, and each one read adds 0.2 to the QWK.
	for name, figures := range map[string][2]float64{
		"cold": {report.Cold, 0}, "unread": {report.Unread, 0}, "final": {report.Final, 0.4},
		"share": {report.Share, 0.45}, "error": {report.PartRead.Agreement.MAE, 3.0 / 8},
	} {
		if math.Abs(figures[0]-figures[1]) > 1e-9 {
			t.Errorf("%s = %v, want %v", name, figures[0], figures[1])
		}
	}
}
