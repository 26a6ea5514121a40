package auto

import (
	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// Name is the method's name.
const Name = "auto"

type marker struct {
	survey  *Survey
	learner *learn.Learner
	traits  [][]float64
}

// Marker weighs a survey.
func (m *Model) Marker(s *Survey) scoring.Marker {
	return newMarker(s, m.Prior.guess(s), m.Weights)
}

func newMarker(s *Survey, prior []float64, weights learn.Weights) *marker {
	if s.cohort.Question.Levels() == 2 {
		weights = learn.Weights{Kernels: vek.MulNumber(weights.Kernels, knob("bin", 1)), Noise: weights.Noise * knob("bin", 1)}
	} else {
		weights = learn.Weights{Kernels: vek.MulNumber(weights.Kernels, knob("amp", 1)), Noise: weights.Noise * knob("amp", 1)}
	}
	weights.Noise += knob("noise", 0)
	weights.Kernels[0] *= knob("const", 1)
	if k := int(knob("drop", -1)); k >= 0 {
		for j := k; j < k+int(knob("n", 1)); j++ {
			weights.Kernels[j] *= knob("by", 0)
		}
	}
	m := &marker{survey: s, learner: learn.New(s.problem(prior), weights)}
	for i, guess := range prior {
		row := []float64{knob("h0", 0.3), knob("h1", 0.4) * (guess - 0.6)}
		row = append(row, vek.MulNumber(vek.FromFloat32(s.relative[i]), knob("h2", 0.02))...)
		row = append(row, vek.MulNumber(s.signals[i][:len(s.relative[i])], knob("h3", 0.1))...)
		m.traits = append(m.traits, row)
	}
	return m
}

func (m *marker) Habits(teaching scoring.Teaching) scoring.Habits {
	if knob("habits", 1) == 0 {
		return nil
	}
	return m.learner.Habits(teaching.Lessons, m.traits)
}

func (m *marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	outcome := m.learner.Following(teaching.Elsewhere, m.traits).Learn(teaching.Lessons).Outcome()
	for i := range outcome.Results {
		r := &outcome.Results[i]
		r.Method, r.Evidence = Name, m.survey.answers[i].evidence
	}
	return outcome
}
