package learn

import (
	"github.com/viterin/vek"

	"zhupi/scoring"
)

// Advised is the learner with its prior moved as a language model advises.
func (l *Learner) Advised(advice scoring.Advice) *Learner {
	if advice.Shifts == nil {
		return l
	}
	return l.WithPrior(vek.Add(l.prior, advice.Shifts))
}
