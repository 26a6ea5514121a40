// Package learn turns a prior guess and the teacher's marks into marks for the
// rest of a class, with their probabilities and the best order to read them.
//
// Each text has a hidden quality, as a fraction of the question's range, under
// a Gaussian process. The teacher's mark is that quality, with noise, rounded
// to a level of the scale; the lowest and highest levels are open-ended.
package learn

import (
	"math"

	"github.com/viterin/vek"

	"zhupi/scoring"
)

// Problem is a cohort as the learner sees it.
type Problem struct {
	Scale   scoring.Scale
	Counts  []int
	Prior   []float64 // each text's expected quality; below 0 or above 1 where it is surely at an end
	Kernels []Likeness
}

// Weights are variances, in squared fractions of the range. FitWeights learns them.
type Weights struct {
	Kernels []float64
	Noise   float64 // of one mark, beyond all that the kernels explain
}

// maxRank bounds the factorisation, so that cost grows only in step with the class.
const maxRank = 256

// Learner is a problem made ready for fast learning. It does not change, and is safe for concurrent use.
type Learner struct {
	scale    scoring.Scale
	counts   []int
	prior    []float64
	features [][]float64 // their dot products are the covariance
	noise    []float64   // for each text, with the variance that its features leave out
	rank     int
}

// New factorises the covariance by pivoted Cholesky, which is exact up to maxRank texts.
func New(p Problem, w Weights) *Learner {
	covariance := func(i, j int) float64 {
		sum := 0.0
		for k, kernel := range p.Kernels {
			if w.Kernels[k] > 0 {
				sum += w.Kernels[k] * kernel(i, j)
			}
		}
		return sum
	}
	n := len(p.Prior)
	l := &Learner{scale: p.Scale, counts: p.Counts, prior: p.Prior, features: matrix(n, min(n, maxRank)), noise: make([]float64, n)}
	left := make([]float64, n)
	for i := range left {
		left[i] = covariance(i, i)
	}
	// Pivots come a batch at a time, so that a text's vectors are fetched from memory once for all of them.
	const batch = 16
	columns, enough := matrix(batch, n), 1e-3*w.Noise
	for l.rank < min(n, maxRank) && (l.rank == 0 || vek.Max(left) > enough) {
		pivots := descending(left)[:min(batch, min(n, maxRank)-l.rank)]
		for i := range n {
			for k, pivot := range pivots {
				if left[i] > 0 {
					columns[k][i] = covariance(i, pivot)
				}
			}
		}
		for k, pivot := range pivots {
			if k == 0 || left[pivot] > max(enough, vek.Max(left)/4) { // else an earlier one has explained it
				l.addFeature(pivot, columns[k], left)
			}
		}
	}
	for i := range l.features {
		l.features[i], l.noise[i] = l.features[i][:l.rank], w.Noise+left[i]
	}
	return l
}

// addFeature takes one step of the factorisation. left is each text's variance that is still unexplained.
func (l *Learner) addFeature(pivot int, covariances, left []float64) {
	root := math.Sqrt(max(left[pivot], 1e-12))
	for i, row := range l.features {
		if left[i] > 0 {
			row[l.rank] = (covariances[i] - prefixDot(row, l.features[pivot], l.rank)) / root
			left[i] = max(left[i]-row[l.rank]*row[l.rank], 0)
		}
	}
	left[pivot] = 0
	l.rank++
}

// WithPrior is the same learner from another prior, at no cost.
func (l *Learner) WithPrior(prior []float64) *Learner {
	changed := *l
	changed.prior = prior
	return &changed
}

// Learn takes in the teacher's marks.
func (l *Learner) Learn(lessons []scoring.Lesson) *Belief {
	sites := l.propagate(lessons)
	posterior := l.posterior(lessons, sites)
	b := &Belief{
		Foreseen: sites.foreseen,
		learner:  l, taught: make([]bool, len(l.prior)), whitened: matrix(len(l.prior), l.rank),
		Mean: make([]float64, len(l.prior)), Spread: make([]float64, len(l.prior)),
	}
	for _, lesson := range lessons {
		b.taught[lesson.Text] = true
	}
	for i, row := range l.features {
		mean, variance := posterior.at(row, b.whitened[i])
		b.Mean[i], b.Spread[i] = l.prior[i]+mean, math.Sqrt(variance+l.noise[i])
	}
	return b
}
