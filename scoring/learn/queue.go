package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/viterin/vek"
	"gonum.org/v1/gonum/floats"

	"zhupi/scoring"
)

// maxPicks bounds the places that are chosen one by one; the queue is made anew long before they run out.
const maxPicks = 200

// Order lists the untaught texts so that each next mark removes the most
// expected squared error from the proposed results: its own, and that of the
// texts it would teach. Each pick counts as read for the next, so the first
// several are different doubts. A result with no distribution takes the belief's.
func (b *Belief) Order(results []scoring.Result) []int {
	q := b.newQueue(results)
	var order []int
	for range min(len(q.texts), len(results)/3+5, maxPicks) {
		best := vek.ArgMax(q.gains())
		order = append(order, q.texts[best])
		q.read(best)
	}
	gains := q.gains()
	var rest []int
	for k := range q.texts {
		if !q.picked[k] {
			rest = append(rest, k)
		}
	}
	slices.SortStableFunc(rest, func(j, k int) int { return cmp.Compare(gains[k], gains[j]) })
	for _, k := range rest {
		order = append(order, q.texts[k])
	}
	return order
}

// queue treats each unread mark as linear in its text's quality, so that what a
// reading would teach is known before the mark is.
type queue struct {
	far      float64
	texts    []int
	counts   []float64
	rows     [][]float64 // dot products are the covariances of the marks
	variance []float64   // of each mark
	loss     []float64   // expected squared error of each proposed mark
	reach    []float64   // sum over the class of count × covariance²
	picked   []bool

	moments [][]float64 // of rows, by counts
	learned [][]float64 // directions that the picks so far have explained
}

func (b *Belief) newQueue(results []scoring.Result) *queue {
	q, scale := &queue{far: max(Knob("far", 8)*(1-Knob("decay", 0)*float64(len(b.Foreseen))/float64(len(results))), Knob("floor", 0.5))}, b.learner.scale
	for i, result := range results {
		if b.taught[i] {
			continue
		}
		distribution, proposed := result.Distribution, scale.Fraction(result.Mark)
		if distribution == nil {
			distribution = b.Distribution(i)
		}
		var mean, square, slope float64
		for level, p := range distribution {
			value := scale.Fraction(scale.Level(level))
			mean, square = mean+p*value, square+p*value*value
			if level > 0 {
				rise := value - scale.Fraction(scale.Level(level-1))
				slope += rise * density((cut(scale, level-1)-b.Mean[i])/b.Spread[i]) / b.Spread[i]
			}
		}
		variance := max(square-mean*mean, 1e-6)
		slope = min(slope, math.Sqrt(variance)/b.Spread[i])
		q.texts, q.counts = append(q.texts, i), append(q.counts, float64(b.learner.counts[i]))
		q.rows = append(q.rows, vek.MulNumber(b.whitened[i], slope))
		q.variance, q.loss = append(q.variance, variance), append(q.loss, variance+(mean-proposed)*(mean-proposed))
	}
	q.picked, q.reach = make([]bool, len(q.texts)), make([]float64, len(q.texts))
	q.moments = moments(q.rows, q.counts, b.learner.rank)
	scratch := make([]float64, b.learner.rank)
	for k, row := range q.rows {
		apply(q.moments, row, scratch)
		q.reach[k] = vek.Dot(row, scratch)
	}
	return q
}

func (q *queue) gains() []float64 {
	gains := make([]float64, len(q.texts))
	for k := range gains {
		gains[k] = q.counts[k]*q.loss[k] + q.far*q.reach[k]/q.variance[k]
		if q.picked[k] {
			gains[k] = math.Inf(-1)
		}
	}
	return gains
}

// read updates every text's variance and reach as if text k had been marked.
func (q *queue) read(k int) {
	q.picked[k] = true
	direction := q.unexplained(q.rows[k])
	vek.DivNumber_Inplace(direction, math.Sqrt(q.variance[k]))
	spread := make([]float64, len(direction))
	apply(q.moments, direction, spread)
	total := vek.Dot(direction, spread)
	spread = q.unexplained(spread)
	for j, row := range q.rows {
		if q.picked[j] {
			continue
		}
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
