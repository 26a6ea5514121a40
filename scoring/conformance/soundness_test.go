package conformance

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"zhupi/scoring"
)

// audited checks all that a method gives, before any rule is put over it.
type audited struct {
	scoring.Method
	t *testing.T
}

type markerFunc func(scoring.Teaching) scoring.Outcome

func (f markerFunc) Mark(teaching scoring.Teaching) scoring.Outcome { return f(teaching) }

func (a audited) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	marker, err := a.Method.Read(ctx, cohort)
	return markerFunc(func(teaching scoring.Teaching) scoring.Outcome {
		outcome := marker.Mark(teaching)
		if len(outcome.Results) != len(cohort.Texts) {
			a.t.Fatalf("%d results for %d texts", len(outcome.Results), len(cohort.Texts))
		}
		var untaught []int
		for i, result := range outcome.Results {
			for _, fault := range faults(result, cohort.Question, cohort.Texts[i]) {
				a.t.Errorf("%.40q, with %d lessons: %s: %+v", cohort.Texts[i], len(teaching.Lessons), fault, result)
			}
			if !slices.ContainsFunc(teaching.Lessons, func(l scoring.Lesson) bool { return l.Text == i }) {
				untaught = append(untaught, i)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(outcome.Order)), untaught) {
			a.t.Errorf("the order %v is not of the untaught texts %v", outcome.Order, untaught)
		}
		return outcome
	}), err
}

func isProbability(p float64) bool { return p >= 0 && p <= 1+1e-9 }

func faults(r scoring.Result, q scoring.Question, written string) (found []string) {
	demand := func(sound bool, fault string) {
		if !sound {
			found = append(found, fault)
		}
	}
	demand(r.Withheld || r.Mark == q.Snap(q.Fraction(r.Mark)), "the mark is no level of the scale")
	demand(!r.Withheld && !r.Doubtful || len(r.Flags) > 0, "no flag says why it needs reading")
	demand(isProbability(r.Confidence), "the confidence is no probability")
	demand(r.Method != "", "no method is named")
	sum := 0.0
	for _, p := range r.Distribution {
		demand(isProbability(p), "a level has no probability")
		sum += p
	}
	demand(r.Distribution == nil || len(r.Distribution) == q.Levels() && math.Abs(sum-1) < 1e-6, "the distribution is not over the levels")
	for _, flag := range r.Flags {
		demand(flag.Reason().In(scoring.Chinese) != "", "a flag has no reason")
	}
	for _, signal := range r.Signals {
		demand(!math.IsNaN(signal) && !math.IsInf(signal, 0), "a signal is no number")
	}
	for _, point := range r.Points {
		demand(isProbability(point.Probability), "a point has no probability")
	}
	for _, e := range r.Evidence {
		demand(liesIn(e.Span, written), "evidence is not whole characters of the text")
	}
	return found
}

func liesIn(span scoring.Span, written string) bool {
	return 0 <= span.Start && span.Start < span.End && span.End <= len(written) &&
		utf8.RuneStart(written[span.Start]) && (span.End == len(written) || utf8.RuneStart(written[span.End]))
}

func TestResultsAreSound(t *testing.T) {
	forEach(t, func(t *testing.T, _ string, method scoring.Method, p paper) {
		t.Helper()
		answers := p.answers()
		for marking, class := range mustMark(t, audited{method, t}, p, answers) {
			for _, answer := range answers {
				v := class[answer.Student.ID]
				given, read := p.markings()[marking][answer.Student.ID]
				sound := !v.ByTeacher && v.Rank > 0
				switch {
				case read:
					sound = v.ByTeacher && v.Mark == given && v.Rank == 0
				case answer.Status == scoring.Absent || answer.Status == scoring.Unreadable:
					sound = sound && v.Withheld
				case strings.TrimSpace(answer.Text) == "":
					sound = sound && !v.Withheld && v.Mark == p.Min
				case v.Withheld:
					sound = sound && v.Review
				}
				if !sound || slices.ContainsFunc(v.Evidence, func(e scoring.Evidence) bool { return !liesIn(e.Span, answer.Text) }) {
					t.Errorf("%s %.40q under marking %d: %+v", answer.Status, answer.Text, marking, v)
				}
			}
		}
	})
}
