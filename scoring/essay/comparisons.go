package essay

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/learn"
	"zhupi/scoring/pairwise"
)

// believe takes in the teacher's marks and comparisons.
func (m *marker) believe(lessons []scoring.Lesson, comparisons []scoring.Comparison) *learn.Belief {
	belief := m.learner.Learn(lessons)
	var compared []scoring.Comparison
	for _, c := range comparisons {
		if better, worse := m.place[c.Better], m.place[c.Worse]; better >= 0 && worse >= 0 && better != worse {
			compared = append(compared, scoring.Comparison{Better: better, Worse: worse})
		}
	}
	if compared == nil {
		return belief
	}
	return m.learner.WithPrior(m.moved(belief, lessons, compared)).Learn(lessons)
}

// moved is the prior after the comparisons. A compared essay moves to its
// Bradley-Terry score, and the others a little, as far as their signals are like those that moved.
func (m *marker) moved(belief *learn.Belief, lessons []scoring.Lesson, comparisons []scoring.Comparison) []float64 {
	given := map[int]float64{}
	for _, lesson := range lessons {
		given[lesson.Text] = m.scale.Fraction(lesson.Mark)
	}
	before := func(i int) pairwise.Belief {
		if mark, read := given[i]; read {
			return pairwise.Belief{Mean: mark, Variance: 1e-6}
		}
		return pairwise.Belief{Mean: belief.Mean[i], Variance: belief.Spread[i] * belief.Spread[i]}
	}
	scores := pairwise.Fit(before, comparisons, m.spread/4)
	shifts, rows := make([]float64, len(scores)), make([][]float64, len(scores))
	for k, score := range scores {
		shifts[k], rows[k] = score.Strength-before(score.Text).Mean, m.rows[score.Text]
	}
	// The whole class is given too, with no weight, so that Ridge standardises by it and not by a pair.
	none := make([]float64, len(m.rows))
	loss := learn.Squared(slices.Concat(shifts, none), slices.Concat(slices.Repeat([]float64{1}, len(rows)), none))
	line := learn.Ridge(slices.Concat(rows, m.rows), loss, 3*count(signals))
	prior := slices.Clone(m.prior)
	for i, row := range m.rows {
		prior[i] += line.Predict(row) - line.Intercept
	}
	for k, score := range scores {
		prior[score.Text] = m.prior[score.Text] + shifts[k]
	}
	return prior
}
