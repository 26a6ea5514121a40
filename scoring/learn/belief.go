package learn

import (
	"zhupi/scoring"
)

// Belief is what a learner makes of a class after some marks.
type Belief struct {
	Mean, Spread []float64  // of each text's quality as the teacher would judge it
	Foreseen     []Forecast // for each lesson

	learner  *Learner
	taught   []bool
	whitened [][]float64
}

// Distribution is the probability of each level for one text.
func (b *Belief) Distribution(i int) []float64 {
	return Forecast{b.Mean[i], b.Spread[i]}.Distribution(b.learner.scale)
}

// Distribution is the probability of each level.
func (f Forecast) Distribution(scale scoring.Scale) []float64 {
	distribution, lower := make([]float64, scale.Levels()), 0.0
	for level := range distribution {
		upTo := 1.0
		if level < len(distribution)-1 {
			upTo = below((cut(scale, level) - f.Mean) / f.Spread)
		}
		distribution[level] = (1-slips)*(upTo-lower) + slips/float64(len(distribution))
		lower = upTo
	}
	return distribution
}

// Result proposes the median mark for one text, with its distribution and confidence.
func (b *Belief) Result(i int) scoring.Result {
	scale, distribution := b.learner.scale, b.Distribution(i)
	mark := scale.Snap(b.Mean[i])
	return scoring.Result{Mark: mark, Distribution: distribution, Confidence: Confidence(scale, distribution, mark)}
}

// Outcome is every text's Result, and the Order.
func (b *Belief) Outcome() scoring.Outcome {
	outcome := scoring.Outcome{Results: make([]scoring.Result, len(b.Mean))}
	for i := range outcome.Results {
		outcome.Results[i] = b.Result(i)
	}
	outcome.Order = b.Order(outcome.Results)
	return outcome
}
