package essay

import (
	"slices"

	"zhupi/scoring"
)

// advised is the marker with its draft moved as a language model advises.
func (m *marker) advised(advice scoring.Advice) *marker {
	if advice.Shifts == nil {
		return m
	}
	moved := *m
	moved.prior = slices.Clone(m.prior)
	for i, text := range m.texts {
		moved.prior[i] += advice.Shifts[text]
	}
	moved.learner = m.learner.WithPrior(moved.prior)
	return &moved
}
