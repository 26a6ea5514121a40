package learn

import (
	"math"

	"zhupi/scoring"
)

// slips is the share of a teacher's marks that say nothing of the answer, as a mistyped one does.
const slips = 0.01

// Band is the qualities that round to one mark.
type Band struct{ Low, High float64 }

// BandOf gives the band of a mark, which need not be a level of the scale.
func BandOf(scale scoring.Scale, mark scoring.Mark) Band {
	half := float64(scale.Step) / float64(scale.Max-scale.Min) / 2
	band := Band{scale.Fraction(mark) - half, scale.Fraction(mark) + half}
	if mark <= scale.Min {
		band.Low = -endless
	}
	if mark >= scale.Max {
		band.High = endless
	}
	return band
}

// endless stands for infinity, without making 0·∞ of the density there.
const endless = 1e3

// Likelihood is the probability of the band's mark for a quality of this mean
// and spread, with the slope of its logarithm in the mean and the negated
// curvature, which is kept from going below 0.
func (b Band) Likelihood(mean, spread float64) (probability, slope, curvature float64) {
	low, high := (b.Low-mean)/spread, (b.High-mean)/spread
	probability = (1-slips)*(below(high)-below(low)) + slips*(min(b.High, 1)-max(b.Low, 0))
	slope = (1 - slips) * (density(low) - density(high)) / (spread * probability)
	curvature = slope*slope + (1-slips)*(high*density(high)-low*density(low))/(spread*spread*probability)
	return probability, slope, max(curvature, 0)
}

func below(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

func density(z float64) float64 { return math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) }

// cut is the quality that parts a level from the next.
func cut(scale scoring.Scale, level int) float64 {
	return (scale.Fraction(scale.Level(level)) + scale.Fraction(scale.Level(level+1))) / 2
}

// Confidence is the probability, under a distribution over the levels, that the teacher agrees with mark.
func Confidence(scale scoring.Scale, distribution []float64, mark scoring.Mark) float64 {
	sum := 0.0
	for level, p := range distribution {
		if scale.Agree(scale.Level(level), mark) {
			sum += p
		}
	}
	return min(sum, 1)
}
