package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/viterin/vek"
	"gonum.org/v1/gonum/floats"

	"zhupi/scoring"
)

const (
	// Only so many places are chosen one by one, among so many texts: the queue is made anew long before they run out.
	maxPicks, maxCandidates = 200, 1000
	// foresight is the worth of what a mark teaches, against the error that it
	// mends. It is above 1 because a doubtful text can still be read later.
	foresight = 8
)

// Order lists the untaught texts so that each next mark removes the most
// expected squared error from the proposed results: its own, and that of the
// texts it would teach. Each pick counts as read for the next, so the first
// several are different doubts. A result with no distribution takes the belief's.
func (b *Belief) Order(results []scoring.Result) []int {
	q := b.newQueue(results)
	byGain := func(j, k int) int { return cmp.Or(cmp.Compare(q.gain(k), q.gain(j)), cmp.Compare(j, k)) }
	order := make([]int, len(q.texts))
	for k := range order {
		order[k] = k
	}
	slices.SortFunc(order, byGain)
	candidates := order[:min(len(order), maxCandidates)]
	for range min(len(order), len(results)/3+5, maxPicks) {
		best := slices.Index(candidates, slices.MinFunc(candidates, byGain))
		candidates[0], candidates[best] = candidates[best], candidates[0]
		q.read(candidates[0], candidates[1:])
		candidates = candidates[1:]
	}
	slices.SortFunc(candidates, byGain)
	for place, k := range order {
		order[place] = q.texts[k]
	}
	return order
}

// queue treats each unread mark as linear in its text's quality, so that what a
// reading would teach is known before the mark is.
type queue struct {
	texts    []int
	counts   []float64
	rows     [][]float64 // dot products are the covariances of the marks
	variance []float64   // of each mark
	loss     []float64   // expected squared error of each proposed mark
	reach    []float64   // sum over the class of count × covariance²

	moments [][]float64 // of rows, by counts
	learned [][]float64 // directions that the picks so far have explained
}

func (b *Belief) newQueue(results []scoring.Result) *queue {
	q, scale := &queue{}, b.learner.scale
	for i, result := range results {
		if b.taught[i] {
			continue
		}
		if result.Distribution == nil {
			result.Distribution = b.Distribution(i)
		}
		mean, variance := result.Expectation(scale)
		variance = max(variance, 1e-6)
		proposed, slope := scale.Fraction(result.Mark), 0.0
		for level := range scale.Levels() - 1 {
			rise := scale.Fraction(scale.Level(level+1)) - scale.Fraction(scale.Level(level))
			slope += rise * density((cut(scale, level)-b.Mean[i])/b.Spread[i]) / b.Spread[i]
		}
		slope = min(slope, math.Sqrt(variance)/b.Spread[i])
		q.texts, q.counts = append(q.texts, i), append(q.counts, float64(b.learner.counts[i]))
		q.rows = append(q.rows, vek.MulNumber(b.whitened[i], slope))
		q.variance, q.loss = append(q.variance, variance), append(q.loss, variance+(mean-proposed)*(mean-proposed))
	}
	q.reach = make([]float64, len(q.texts))
	q.moments = moments(q.rows, q.counts, b.learner.rank)
	scratch := make([]float64, b.learner.rank)
	for k, row := range q.rows {
		apply(q.moments, row, scratch)
		q.reach[k] = vek.Dot(row, scratch)
	}
	return q
}

func (q *queue) gain(k int) float64 {
	return q.counts[k]*q.loss[k] + foresight*q.reach[k]/q.variance[k]
}

// read updates the others' variance and reach as if text k had been marked.
func (q *queue) read(k int, others []int) {
	direction := q.unexplained(q.rows[k])
	vek.DivNumber_Inplace(direction, math.Sqrt(q.variance[k]))
	spread := make([]float64, len(direction))
	apply(q.moments, direction, spread)
	total := vek.Dot(direction, spread)
	spread = q.unexplained(spread)
	for _, j := range others {
		row := q.rows[j]
		shared := vek.Dot(row, direction)
		q.reach[j] = max(q.reach[j]-2*shared*vek.Dot(row, spread)+shared*shared*total, 0)
		q.variance[j], q.loss[j] = max(q.variance[j]-shared*shared, 1e-6), q.loss[j]-shared*shared
	}
	q.learned = append(q.learned, direction)
}

func (q *queue) unexplained(v []float64) []float64 {
	rest := slices.Clone(v)
	for _, direction := range q.learned {
		floats.AddScaled(rest, -vek.Dot(direction, v), direction)
	}
	return rest
}
