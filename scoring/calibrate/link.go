package calibrate

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

const (
	imagined = 4    // marks on each level that hold the thresholds to an even spacing
	slips    = 0.01 // share of marks that may fall anywhere
)

// Link is a cumulative probit link: the chance of level k or lower is
// Φ((threshold k − mean) / (width · spread)). Unlike the learner's own, its
// thresholds are uneven, as they are for a teacher with favourite marks.
type Link struct {
	thresholds []float64
	width      float64
}

// FitLink fits a link to forecasts that were made without the marks they foresee.
func FitLink(scale scoring.Scale, forecasts []learn.Forecast, marks []scoring.Mark) Link {
	levels, counts := make([]int, len(marks)), make([]float64, scale.Levels())
	for i, mark := range marks {
		levels[i] = scale.Nearest(scale.Fraction(mark))
		counts[levels[i]]++
	}
	var best Link
	bestFit := math.Inf(-1)
	for _, width := range []float64{0.75, 0.87, 1, 1.15, 1.33} {
		link := Link{thresholdsFor(scale, forecasts, counts, width), width}
		fit := -20 * math.Pow(math.Log(width), 2)
		for i, forecast := range forecasts {
			fit += math.Log(link.chance(forecast, levels[i]))
		}
		if fit > bestFit {
			best, bestFit = link, fit
		}
	}
	return best
}

// thresholdsFor puts each threshold where as many marks are expected below it as fell there.
func thresholdsFor(scale scoring.Scale, forecasts []learn.Forecast, counts []float64, width float64) []float64 {
	thresholds, pull, found := make([]float64, len(counts)-1), imagined*float64(len(counts)), 0.0
	for k := range thresholds {
		found += counts[k]
		even := (scale.Fraction(scale.Level(k)) + scale.Fraction(scale.Level(k+1))) / 2
		at := even
		for range 12 {
			excess, slope := pull*(at-even)-found, pull
			for _, f := range forecasts {
				belief := distuv.Normal{Mu: f.Mean, Sigma: width * f.Spread}
				excess, slope = excess+belief.CDF(at), slope+belief.Prob(at)
			}
			step := min(max(excess/slope, -0.1), 0.1)
			if at -= step; math.Abs(step) < 2e-3 {
				break
			}
		}
		if thresholds[k] = at; k > 0 {
			thresholds[k] = max(at, thresholds[k-1])
		}
	}
	return thresholds
}

func (l Link) chance(forecast learn.Forecast, level int) float64 {
	belief, low, high := distuv.Normal{Mu: forecast.Mean, Sigma: l.width * forecast.Spread}, 0.0, 1.0
	if level > 0 {
		low = belief.CDF(l.thresholds[level-1])
	}
	if level < len(l.thresholds) {
		high = belief.CDF(l.thresholds[level])
	}
	return (1-slips)*(high-low) + slips/float64(len(l.thresholds)+1)
}

// Distribution is the probability of each level.
func (l Link) Distribution(forecast learn.Forecast) []float64 {
	distribution := make([]float64, len(l.thresholds)+1)
	for level := range distribution {
		distribution[level] = l.chance(forecast, level)
	}
	return distribution
}
