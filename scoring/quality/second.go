// Package quality holds the checks that make marking defensible: the merging
// of a second marker's marks, and the report on agreement, bias and drift.
package quality

import (
	"zhupi/scoring"
	"zhupi/scoring/metrics"
)

// mostDisputed is the share of disputes above which a scheme is unclear.
const mostDisputed = 0.15

// Pair is the marks that two markers gave one answer, neither seeing the other's.
type Pair struct{ First, Second scoring.Mark }

// Settled is what becomes of a Pair.
type Settled struct {
	Mark     scoring.Mark // the mean; the first marker's while it is disputed
	Disputed bool         // a third reading must decide
}

// Merger is two markers' work on one question, put together.
type Merger struct {
	Marks     []Settled // one for each Pair
	Disputed  int
	Share     float64 // that is disputed
	Unclear   bool    // so many are disputed that the scheme needs another look
	Agreement metrics.Agreement
}

// Band is the widest gap that is averaged: one step, or a sixth of the range
// on a finer scale, such as 10 marks of an essay's 60.
func Band(scale scoring.Scale) scoring.Mark { return max(scale.Step, (scale.Max-scale.Min)/6) }

// Merge averages each gap of up to one Band and disputes the rest. Nothing
// against full marks is always disputed. Half a hundredth goes to the student.
func Merge(scale scoring.Scale, pairs []Pair) Merger {
	merger := Merger{Marks: make([]Settled, len(pairs))}
	compared := make([]metrics.Pair, len(pairs))
	for i, pair := range pairs {
		low, high := min(pair.First, pair.Second), max(pair.First, pair.Second)
		if gap := high - low; gap > Band(scale) || gap == scale.Max-scale.Min {
			merger.Marks[i] = Settled{pair.First, true}
			merger.Disputed++
		} else {
			merger.Marks[i] = Settled{Mark: high - gap/2}
		}
		compared[i] = metrics.Pair{Scale: scale, Human: pair.First, Machine: pair.Second}
	}
	merger.Share = share(merger.Disputed, len(pairs))
	merger.Unclear = merger.Share > mostDisputed
	merger.Agreement = metrics.Compare(compared)
	return merger
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
