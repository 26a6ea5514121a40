package learn

import (
	"math"

	"github.com/viterin/vek"
	"gonum.org/v1/gonum/floats"

	"zhupi/scoring"
)

// sites replace each mark's band by a Gaussian in the text's departure from the prior.
type sites struct {
	precision, pull []float64
	foreseen        []Forecast
}

// Forecast is the quality that a taught text was expected to have, from the other lessons alone.
type Forecast struct{ Mean, Spread float64 }

const (
	maxSweeps = 10
	damping   = 0.7 // all sites move at once, and alike ones would overshoot
	settled   = 3e-3
)

// propagate finds the sites by parallel expectation propagation.
func (l *Learner) propagate(lessons []scoring.Lesson) sites {
	s := sites{make([]float64, len(lessons)), make([]float64, len(lessons)), make([]Forecast, len(lessons))}
	means, scratch := make([]float64, len(lessons)), make([]float64, l.rank)
	for sweep := 0; sweep < maxSweeps && len(lessons) > 0; sweep++ {
		posterior, moved := l.posterior(lessons, s), 0.0
		for k, lesson := range lessons {
			mean, variance := posterior.at(l.features[lesson.Text], scratch)
			moved, means[k] = max(moved, math.Abs(mean-means[k])), mean

			// What the other lessons say of this text.
			others := 1 - s.precision[k]*variance
			mean, variance = (mean-s.pull[k]*variance)/others, variance/others
			s.foreseen[k] = Forecast{l.prior[lesson.Text] + mean, math.Sqrt(variance + l.noise[lesson.Text])}

			_, slope, curvature := BandOf(l.scale, lesson.Mark).Likelihood(s.foreseen[k].Mean, s.foreseen[k].Spread)
			shrink := 1 - curvature*variance
			s.precision[k] += damping * (curvature/shrink - s.precision[k])
			s.pull[k] += damping * ((slope+curvature*mean)/shrink - s.pull[k])
		}
		if sweep > 0 && moved < settled {
			break
		}
	}
	return s
}

// posterior is the belief about the features' coefficients.
type posterior struct {
	lower [][]float64 // Cholesky factor of the precision
	mean  []float64   // whitened by it
}

func (l *Learner) posterior(lessons []scoring.Lesson, s sites) posterior {
	rows, pull := make([][]float64, len(lessons)), make([]float64, l.rank)
	for k, lesson := range lessons {
		rows[k] = l.features[lesson.Text]
		floats.AddScaled(pull, s.pull[k], rows[k])
	}
	p := posterior{moments(rows, s.precision, l.rank), make([]float64, l.rank)}
	for k := range p.lower {
		p.lower[k][k]++
	}
	factorise(p.lower)
	solveLower(p.lower, pull, p.mean)
	return p
}

// at gives a text's departure from the prior, and leaves in whitened a row
// whose dot products with others are their posterior covariances.
func (p posterior) at(features, whitened []float64) (mean, variance float64) {
	solveLower(p.lower, features, whitened)
	return vek.Dot(whitened, p.mean), vek.Dot(whitened, whitened)
}
