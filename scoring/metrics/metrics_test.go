package metrics

import (
	"math"
	"testing"

	"zhupi/scoring"
)

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-3) {
		t.Errorf("%s = %.4f, want %.4f", name, got, want)
	}
}

func TestCompareOnAWorkedTable(t *testing.T) {
	scale := scoring.Scale{Max: 200, Step: 100}
	a := Compare([]Pair{{scale, 0, 0}, {scale, 100, 100}, {scale, 200, 100}, {scale, 200, 0}})
	near(t, "QWK", a.QWK, 1-5.0/6) // observed squared gaps sum to 5, and by chance to 6
	near(t, "exact", a.Exact, 0.5)
	near(t, "adjacent", a.Adjacent, 0.75)
	near(t, "MAE", a.MAE, 0.375)
	near(t, "RMSE", a.RMSE, math.Sqrt(1.25/4))
	near(t, "Pearson", a.Pearson, 0.125/math.Sqrt(0.6875*0.25))
	near(t, "SMD", a.SMD, -0.75/math.Sqrt((0.6875+0.25)/2))
}

func TestConstantMarksGiveNumbers(t *testing.T) {
	a := Compare([]Pair{{scoring.Scale{Max: 100, Step: 100}, 100, 100}})
	near(t, "QWK", a.QWK, 1)
	near(t, "Pearson and SMD", a.Pearson+a.SMD, 0)
}

func TestAudit(t *testing.T) {
	h := Audit([]Claim{{1, false, true}, {0.9, false, false}, {0.55, true, true}, {0.55, true, false}})
	near(t, "calibration", h.Calibration, (0.9+0.1)/4)
	near(t, "AUROC", h.AUROC, 2.5/4)
	near(t, "passed", h.Passed, 0.5)
	near(t, "passed and right", h.PassedRight, 0.5)
}

func TestWilson(t *testing.T) {
	low, high := Wilson(8, 10)
	near(t, "low", low, 0.490)
	near(t, "high", high, 0.943)
}
