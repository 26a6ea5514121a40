package thoughttree

import (
	"testing"

	"zhupi/scoring"
)

func TestAdviceMovesWhatTheRuleDoesNotSettle(t *testing.T) {
	s := study(t, outOf(2, "Why did the town grow?", "a railway was built (1); coal was found nearby (1)"), "a railway was built", "the iron horse arrived")
	points := [][]float64{{0, 0}, {1, 0}}
	for share, want := range map[float64]scoring.Mark{0: 0, 0.1: 0, 1: scoring.One} {
		results := s.Mark(scoring.Teaching{Advice: scoring.Advice{Points: points, Share: share}}).Results
		if results[0].Mark != scoring.One || results[1].Mark != want {
			t.Errorf("with a share of %v: %v and %v", share, results[0].Mark, results[1].Mark)
		}
	}
}
