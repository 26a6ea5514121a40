package metrics

import (
	"math"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"
)

// Claim is the confidence that was shown for a mark, and how it turned out.
type Claim struct {
	Confidence    float64
	Review, Right bool
}

// Honesty measures a set of claims.
type Honesty struct {
	// Calibration is the mean gap between confidence and the share right, over ten equal bins.
	Calibration float64 `json:"calibration"`
	// AUROC is the chance that a right mark has more confidence than a wrong one; 0.5 without both.
	AUROC       float64 `json:"auroc"`
	Passed      float64 `json:"passed"`       // share not sent to review
	PassedRight float64 `json:"passed_right"` // share of those that are right; 1 where none passed
}

// Audit measures how honest the claims were.
func Audit(claims []Claim) Honesty {
	var gaps [10]float64
	var passed, passedWrong, right float64
	confidences, rights := make([]float64, len(claims)), make([]bool, len(claims))
	for i, c := range claims {
		confidences[i], rights[i] = c.Confidence, c.Right
		gaps[min(int(c.Confidence*10), 9)] += c.Confidence - count(c.Right)
		right += count(c.Right)
		passed += count(!c.Review)
		passedWrong += count(!c.Review && !c.Right)
	}
	n := float64(len(claims))
	h := Honesty{AUROC: 0.5, Passed: ratio(passed, n), PassedRight: 1 - ratio(passedWrong, passed)}
	for _, gap := range gaps {
		h.Calibration += ratio(math.Abs(gap), n)
	}
	if 0 < right && right < n {
		stat.SortWeightedLabeled(confidences, rights, nil)
		truePositives, falsePositives, _ := stat.ROC(nil, confidences, rights, nil)
		h.AUROC = integrate.Trapezoidal(falsePositives, truePositives)
	}
	return h
}

// Wilson is the 95% interval for a share, from hits in a random sample.
func Wilson(hits, trials int) (low, high float64) {
	if trials == 0 {
		return 0, 1
	}
	const z = 1.96
	n, share := float64(trials), float64(hits)/float64(trials)
	centre := (share + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(share*(1-share)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return max(centre-half, 0), min(centre+half, 1)
}
