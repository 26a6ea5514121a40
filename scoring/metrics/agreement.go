// Package metrics measures how well two sets of marks agree, and how honest a confidence is.
package metrics

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
)

// QWK is quadratic weighted kappa in its covariance form, which equals the
// table form on a shared scale: 1 − mean((a−b)²) / (var a + var b + (mean a − mean b)²).
// It is 1 where there is nothing to disagree on.
func QWK(a, b []float64) float64 {
	if len(a) == 0 {
		return 1
	}
	meanA, varA := stat.PopMeanVariance(a, nil)
	meanB, varB := stat.PopMeanVariance(b, nil)
	spread := varA + varB + (meanA-meanB)*(meanA-meanB)
	if spread < 1e-18 {
		return 1
	}
	squares := 0.0
	for i := range a {
		squares += (a[i] - b[i]) * (a[i] - b[i])
	}
	return 1 - squares/float64(len(a))/spread
}

// Pair is two marks for one answer.
type Pair struct {
	Scale          scoring.Scale
	Human, Machine scoring.Mark
}

// Agreement compares marks pooled over questions, each taken as a fraction of its range.
// A figure that is undefined, such as a correlation with a constant, is 0.
type Agreement struct {
	Count     int     `json:"count"`
	QWK       float64 `json:"qwk"`
	Exact     float64 `json:"exact"`    // share of equal marks
	Adjacent  float64 `json:"adjacent"` // share within one step
	Pearson   float64 `json:"pearson"`
	MAE       float64 `json:"mae"`
	RMSE      float64 `json:"rmse"`
	SMD       float64 `json:"smd"`       // (machine mean − human mean) / pooled standard deviation
	Deviation float64 `json:"deviation"` // mean(|human − machine| / max)
}

// Compare measures the agreement of pairs.
func Compare(pairs []Pair) Agreement {
	a := Agreement{Count: len(pairs)}
	if len(pairs) == 0 {
		return a
	}
	human, machine := make([]float64, len(pairs)), make([]float64, len(pairs))
	for i, p := range pairs {
		human[i], machine[i] = p.Scale.Fraction(p.Human), p.Scale.Fraction(p.Machine)
		gap := max(p.Human-p.Machine, p.Machine-p.Human)
		a.Exact += count(gap == 0)
		a.Adjacent += count(gap <= p.Scale.Step)
		a.MAE += math.Abs(human[i] - machine[i])
		a.RMSE += (human[i] - machine[i]) * (human[i] - machine[i])
		a.Deviation += ratio(gap.Float(), p.Scale.Max.Float())
	}
	n := float64(len(pairs))
	a.Exact, a.Adjacent, a.MAE, a.RMSE, a.Deviation = a.Exact/n, a.Adjacent/n, a.MAE/n, math.Sqrt(a.RMSE/n), a.Deviation/n
	a.QWK = QWK(human, machine)
	humanMean, humanVar := stat.PopMeanVariance(human, nil)
	machineMean, machineVar := stat.PopMeanVariance(machine, nil)
	a.SMD = ratio(machineMean-humanMean, math.Sqrt((humanVar+machineVar)/2))
	if humanVar > 1e-18 && machineVar > 1e-18 {
		a.Pearson = stat.Correlation(human, machine, nil)
	}
	return a
}

func count(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

func ratio(part, whole float64) float64 {
	if !(whole > 1e-9) {
		return 0
	}
	return part / whole
}
