// Package calibrate maps a model's scores to a teacher's marks: by an isotonic
// curve, by a cumulative link, and by cut points searched for QWK.
package calibrate

import (
	"cmp"
	"slices"
)

// Point is one score with the mark, as a fraction of the range, that went with it.
type Point struct{ Score, Mark float64 }

func byScore(a, b Point) int {
	return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(b.Mark, a.Mark))
}

// Curve is a rising map from scores to marks, straight between its points.
type Curve []Point

// Isotonic fits the rising curve of least squared error, by pooling adjacent
// violators. Each pool gives one point, at its mean score.
func Isotonic(points []Point) Curve {
	var curve Curve
	var sizes []float64
	for _, point := range slices.SortedFunc(slices.Values(points), byScore) {
		size := 1.0
		for last := len(curve) - 1; last >= 0 && curve[last].Mark >= point.Mark; last-- {
			part := sizes[last] / (sizes[last] + size)
			point.Score += part * (curve[last].Score - point.Score)
			point.Mark += part * (curve[last].Mark - point.Mark)
			size, curve, sizes = size+sizes[last], curve[:last], sizes[:last]
		}
		curve, sizes = append(curve, point), append(sizes, size)
	}
	return curve
}

// At is the mark for a score. The curve is level beyond its ends.
func (c Curve) At(score float64) float64 {
	next, _ := slices.BinarySearchFunc(c, score, func(p Point, score float64) int { return cmp.Compare(p.Score, score) })
	switch next {
	case 0:
		return c[0].Mark
	case len(c):
		return c[next-1].Mark
	}
	low, high := c[next-1], c[next]
	return low.Mark + (high.Mark-low.Mark)*(score-low.Score)/(high.Score-low.Score)
}
