package thoughttree

import (
	"slices"
	"sync"

	"zhupi/scoring"
)

// Advised is the study with a language model's probabilities mixed into the
// judge's. What the rule itself settles, such as the scheme's own words, stands.
func (s *Study) Advised(advice scoring.Advice) *Study {
	if advice.Share == 0 {
		return s
	}
	mixed := *s
	mixed.Judgements = slices.Clone(s.Judgements)
	mixed.untaught = sync.OnceValue(func() []scoring.Result { return mixed.results(nil) })
	for i, probabilities := range advice.Points {
		if probabilities == nil {
			continue
		}
		findings := slices.Clone(s.Judgements[i].Findings)
		for point, p := range probabilities {
			found := &findings[point]
			if found.Features == nil {
				continue
			}
			// A few samples that agree are no certainty.
			blend := found.Probability + advice.Share*(0.1+0.8*p-found.Probability)
			if found.Probability < 0.5 && blend > 0.5 {
				found.Span = scoring.Span{} // the model's quotation is the evidence
			}
			found.Probability = blend
		}
		mixed.Judgements[i].Findings = findings
	}
	return &mixed
}
