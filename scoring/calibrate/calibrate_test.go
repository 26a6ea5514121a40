package calibrate_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/calibrate"
	"zhupi/scoring/learn"
	"zhupi/scoring/metrics"
)

func TestIsotonicPoolsViolatorsAndInterpolates(t *testing.T) {
	curve := calibrate.Isotonic([]calibrate.Point{{4, 1}, {1, 0}, {2, 0.75}, {3, 0.25}})
	if want := (calibrate.Curve{{1, 0}, {2.5, 0.5}, {4, 1}}); !slices.Equal(curve, want) {
		t.Errorf("got %v, want %v", curve, want)
	}
	for score, want := range map[float64]float64{0: 0, 1.75: 0.25, 9: 1} {
		if got := curve.At(score); got != want {
			t.Errorf("at %v: got %v, want %v", score, got, want)
		}
	}
}

func TestCutsEqualTheBestOfAllCuts(t *testing.T) {
	scale, random := scoring.Scale{Max: 200, Step: 100}, rand.New(rand.NewPCG(7, 8))
	for range 20 {
		points, truth := make([]calibrate.Point, 24), make([]float64, 24)
		for i := range points {
			truth[i] = scale.Fraction(scale.Snap(float64(i)/24 + 0.3*random.NormFloat64()))
			points[i] = calibrate.Point{Score: float64(i), Mark: truth[i]}
		}
		kappa := func(cuts calibrate.Cuts) float64 {
			marks := make([]float64, len(points))
			for i, p := range points {
				marks[i] = float64(cuts.Level(p.Score)) / 2
			}
			return metrics.QWK(truth, marks)
		}
		best := 0.0
		for low := -0.5; low < 24; low++ {
			for high := low; high < 24; high++ {
				best = max(best, kappa(calibrate.Cuts{low, high}))
			}
		}
		if got := kappa(calibrate.SearchCuts(scale, points, 0, 1)); got < best-1e-4 {
			t.Errorf("QWK %.4f, where %.4f can be had", got, best)
		}
	}
}

func TestLinkLearnsAFavouriteMark(t *testing.T) {
	scale, random := scoring.Scale{Max: 1000, Step: 100}, rand.New(rand.NewPCG(9, 10))
	forecasts, marks := make([]learn.Forecast, 600), make([]scoring.Mark, 600)
	for i := range marks {
		forecasts[i] = learn.Forecast{Mean: 0.3 + 0.5*random.Float64(), Spread: 0.1}
		if marks[i] = scale.Snap(forecasts[i].Mean + 0.1*random.NormFloat64()); marks[i] == 500 {
			marks[i] = 600 // this teacher fails nobody by one mark
		}
	}
	distribution := calibrate.FitLink(scale, forecasts, marks).Distribution(learn.Forecast{Mean: 0.55, Spread: 0.1})
	sum := 0.0
	for _, p := range distribution {
		sum += p
	}
	if distribution[5] > 0.05 || math.Abs(distribution[6]-0.68) > 0.08 || math.Abs(sum-1) > 1e-9 {
		t.Errorf("got %.2f, want about 0 for a 5 and 0.68 for a 6", distribution)
	}
}
