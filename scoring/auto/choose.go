package auto

import (
	"math"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// The mark of least squared error draws strong and weak answers alike to the
// class's middle, and may be one that the teacher would never give.
const (
	forSpread    = 0.3
	forAgreement = 0.05
)

// choose picks the level to propose. centre is the class's expected fraction.
func choose(scale scoring.Scale, distribution []float64, centre float64) scoring.Mark {
	mean, _ := scoring.Result{Distribution: distribution}.Expectation(scale)
	best, least := scale.Min, math.Inf(1)
	for level := range distribution {
		mark := scale.Level(level)
		f := scale.Fraction(mark)
		loss := (f-mean)*(f-mean) - forSpread*(f-centre)*(f-centre)
		if loss-forAgreement > least {
			continue
		}
		if loss -= forAgreement * learn.Confidence(scale, distribution, mark); loss < least {
			best, least = mark, loss
		}
	}
	return best
}
