package learn

import (
	"slices"

	"github.com/viterin/vek"
	"gonum.org/v1/gonum/floats"

	"zhupi/scoring"
)

// Habits sums up what the lessons say of a departure from the prior that is
// linear in traits, a row for each text, and common to a whole exam. It is that
// line's pull and then its precision, less what the question's own kernels explain.
func (l *Learner) Habits(lessons []scoring.Lesson, traits [][]float64) scoring.Habits {
	if len(lessons) == 0 {
		return nil
	}
	// Until the habits are known the prior may be far out, and a mark must not pass for a slip.
	loose := *l
	loose.noise = vek.AddNumber(l.noise, 0.04)
	s := loose.propagate(lessons)
	posterior, width := l.posterior(lessons, s), len(traits[0])
	habits, explained, whitened := make(scoring.Habits, width), matrix(width, l.rank), make([]float64, l.rank)
	rows := make([][]float64, len(lessons))
	for k, lesson := range lessons {
		rows[k] = traits[lesson.Text]
		mean, _ := posterior.at(l.features[lesson.Text], whitened)
		floats.AddScaled(habits, s.pull[k]-s.precision[k]*mean, rows[k])
		for t, trait := range rows[k] {
			floats.AddScaled(explained[t], s.precision[k]*trait, whitened)
		}
	}
	for t, row := range moments(rows, s.precision, width) {
		for u := range row {
			habits = append(habits, row[u]-vek.Dot(explained[t], explained[u]))
		}
	}
	return habits
}

// Following is the learner with its prior moved as the habits say. Each trait's
// coefficient is taken to have variance 1 before any mark, so scale them to suit.
func (l *Learner) Following(habits scoring.Habits, traits [][]float64) *Learner {
	if len(habits) == 0 {
		return l
	}
	width := len(traits[0])
	line, precision := slices.Clone(habits[:width]), matrix(width, width)
	for t, row := range precision {
		copy(row, habits[(t+1)*width:])
		row[t]++
	}
	solve(precision, line)
	prior := make([]float64, len(l.prior))
	apply(traits, line, prior)
	vek.Add_Inplace(prior, l.prior)
	return l.WithPrior(prior)
}
