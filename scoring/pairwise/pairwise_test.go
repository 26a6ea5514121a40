package pairwise_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
	"zhupi/scoring/pairwise"
)

func flat(variance float64) func(int) pairwise.Belief {
	return func(int) pairwise.Belief { return pairwise.Belief{Variance: variance} }
}

func TestThreeWinsInFourAreOddsOfThree(t *testing.T) {
	comparisons := append(slices.Repeat([]scoring.Comparison{{Better: 4, Worse: 7}}, 3), scoring.Comparison{Better: 7, Worse: 4})
	scores := pairwise.Fit(flat(1e6), comparisons, 1)
	if gap := scores[0].Strength - scores[1].Strength; math.Abs(gap-math.Log(3)) > 1e-3 {
		t.Errorf("got %+v, want a gap of log 3", scores)
	}
}

func TestFitRecoversAnOrderWhateverTheOrderOfComparisons(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	truth := make([]float64, 30)
	for i := range truth {
		truth[i] = random.NormFloat64()
	}
	var comparisons []scoring.Comparison
	for range 300 {
		a, b := random.IntN(30), random.IntN(30)
		if random.Float64() > 1/(1+math.Exp((truth[b]-truth[a])/0.4)) {
			a, b = b, a
		}
		comparisons = append(comparisons, scoring.Comparison{Better: a, Worse: b})
	}
	scores := pairwise.Fit(flat(1), comparisons, 0.4)
	var strengths []float64
	for _, score := range scores {
		strengths = append(strengths, score.Strength)
	}
	if r := stat.Correlation(truth, strengths, nil); r < 0.9 {
		t.Errorf("correlation with the truth is %.2f", r)
	}
	slices.Reverse(comparisons)
	if !slices.Equal(scores, pairwise.Fit(flat(1), comparisons, 0.4)) {
		t.Error("the order of comparisons changed the scores")
	}
}

func TestSuggestOffersEachUsefulPairOnceAndTheClosestFirst(t *testing.T) {
	scale := scoring.Scale{Max: 200, Step: 100}
	candidates := []pairwise.Candidate{
		{Index: 0, Result: scoring.Result{Mark: 0}, Read: true},
		{Index: 1, Result: scoring.Result{Distribution: []float64{0, 0.5, 0.5}}},
		{Index: 2, Result: scoring.Result{Withheld: true}},
		{Index: 3, Result: scoring.Result{Distribution: []float64{0, 0.4, 0.6}}},
		{Index: 4, Result: scoring.Result{Mark: 200}, Read: true},
	}
	var asked []scoring.Comparison
	for len(asked) < 10 {
		a, b, found := pairwise.Suggest(scale, candidates, asked)
		if !found {
			break
		}
		asked = append(asked, scoring.Comparison{Better: b, Worse: a})
	}
	if len(asked) != 5 || asked[0] != (scoring.Comparison{Better: 3, Worse: 1}) {
		t.Errorf("offered %v, want 1 and 3 first, then each of them with 0 and with 4", asked)
	}
}
