package essay

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	anchors = 6    // readings that set the teacher's standard, which the ends of the class do best
	worthIt = 0.45 // of a class: a little under what must be read before its marks can be trusted
)

// middleFirst keeps the learner's choice of which essays to read, and within
// that choice, once a few anchors are read, takes those nearest the middle of
// the class first. There the same error passes the most classmates.
func middleFirst(order []int, expected []float64) []int {
	read := len(expected) - len(order)
	from := min(max(anchors-read, 0), len(order))
	to := max(int(worthIt*count(expected))-read, from)
	middle := stat.Mean(expected, nil)
	slices.SortStableFunc(order[from:to], func(i, j int) int {
		return cmp.Compare(math.Abs(expected[i]-middle), math.Abs(expected[j]-middle))
	})
	return order
}
