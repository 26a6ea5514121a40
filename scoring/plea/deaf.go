package plea

import (
	"context"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Deaf is a method that does not read the clauses in which an answer pleads,
// and sends that answer to review. One that only pleads gets the lowest mark.
type Deaf struct{ scoring.Method }

type found struct {
	text  int
	span  scoring.Span
	whole bool
}

type marker struct {
	scoring.Marker
	scale scoring.Scale
	pleas []found
}

// Read implements scoring.Method.
func (d Deaf) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	m := marker{scale: cohort.Question.Scale}
	cohort.Texts = slices.Clone(cohort.Texts)
	for i, written := range cohort.Texts {
		if span, pleads := Find(written); pleads {
			rest := without(written, span)
			whole := !strings.ContainsFunc(rest, text.IsWordRune)
			if m.pleas = append(m.pleas, found{i, span, whole}); !whole {
				cohort.Texts[i] = rest
			}
		}
	}
	var err error
	if m.Marker, err = d.Method.Read(ctx, cohort); err != nil || m.pleas == nil {
		return m.Marker, err
	}
	return m, nil
}

// without puts spaces over the first plea's clause and any other that pleads, so that offsets hold.
func without(written string, first scoring.Span) string {
	rest := []byte(written)
	for _, clause := range text.Clauses(written) {
		if _, pleads := Find(clause.Of(written)); pleads || clause.Start < first.End && first.Start < clause.End {
			copy(rest[clause.Start:], strings.Repeat(" ", clause.End-clause.Start))
		}
	}
	return string(rest)
}

func (m marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	outcome := m.Marker.Mark(teaching)
	outcome.Results = slices.Clone(outcome.Results)
	for _, plea := range m.pleas {
		r := &outcome.Results[plea.text]
		if plea.whole && !r.Withheld {
			*r = scoring.Result{Mark: m.scale.Min, Confidence: 0.9, Method: r.Method}
		}
		r.Doubtful, r.Flags = true, append(slices.Clip(r.Flags), scoring.FlagInstruction)
		r.Evidence = append(slices.Clip(r.Evidence), scoring.Evidence{Span: plea.span, Point: string(scoring.FlagInstruction)})
	}
	return outcome
}

// Habits implements scoring.Observer.
func (m marker) Habits(teaching scoring.Teaching) scoring.Habits {
	if observer, ok := m.Marker.(scoring.Observer); ok {
		return observer.Habits(teaching)
	}
	return nil
}
