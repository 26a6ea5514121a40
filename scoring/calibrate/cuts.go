package calibrate

import (
	"math"
	"slices"

	"zhupi/scoring"
)

// Cuts are the scores at which each level gives way to the next.
type Cuts []float64

// Level is the level for a score.
func (c Cuts) Level(score float64) int {
	level, _ := slices.BinarySearch(c, score)
	return level
}

// SearchCuts finds the cuts with the greatest QWK on the points. Where a point's
// Mark is only expected, doubt is the mean variance of the true marks about it.
//
// 1 − QWK is a ratio of two sums over the points, so for a fixed trial ratio
// dynamic programming finds the best levels, and these give the next trial
// (Dinkelbach's method). QWK pays for spreading marks out, by 1/(1 − ratio), so
// the ratio is held to most, lest weak scores be stretched into wrong marks.
func SearchCuts(scale scoring.Scale, points []Point, doubt, most float64) Cuts {
	points = slices.SortedFunc(slices.Values(points), byScore)
	values := make([]float64, scale.Levels())
	for level := range values {
		values[level] = scale.Fraction(scale.Level(level))
	}
	mean := 0.0
	for _, p := range points {
		mean += p.Mark / float64(len(points))
	}
	var levels []int
	for trial, ratio := 0, 0.0; trial < 10; trial++ {
		levels = cheapestRising(len(points), len(values), func(i, level int) float64 {
			return square(values[level]-points[i].Mark) - ratio*square(values[level]-mean)
		})
		var errors, chance float64
		for i, p := range points {
			errors += square(values[levels[i]]-p.Mark) + doubt
			chance += square(values[levels[i]]-mean) + square(p.Mark-mean) + doubt
		}
		if chance == 0 || math.Abs(min(errors/chance, most)-ratio) < 1e-4 {
			break
		}
		ratio = min(errors/chance, most)
	}

	cuts := make(Cuts, len(values)-1)
	for k := range cuts {
		switch above, _ := slices.BinarySearch(levels, k+1); above {
		case 0:
			cuts[k] = math.Inf(-1)
		case len(points):
			cuts[k] = math.Inf(1)
		default:
			cuts[k] = (points[above-1].Score + points[above].Score) / 2
		}
	}
	return cuts
}

func square(x float64) float64 { return x * x }

// cheapestRising gives each of n items a level, none below the one before, at the least total cost.
func cheapestRising(n, count int, cost func(item, level int) float64) []int {
	totals, came := make([]float64, count), make([]int32, n*count)
	for i := range n {
		least, from := math.Inf(1), 0
		for level, total := range totals {
			if total < least {
				least, from = total, level
			}
			totals[level], came[i*count+level] = least+cost(i, level), int32(from)
		}
	}
	levels, level := make([]int, n), slices.Index(totals, slices.Min(totals))
	for i := n - 1; i >= 0; i-- {
		levels[i], level = level, int(came[i*count+level])
	}
	return levels
}
