package auto

import (
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// Prior guesses an answer's quality from its signals, with nothing read.
type Prior struct {
	Signals learn.Line
	// Extremes overrule the class's curve where it is far from the key, or very near it.
	Extremes learn.Line
	// Kindness is from the coarseness of the scale: where there are no part marks, half right is wrong.
	Kindness learn.Line
}

// flawless is the quality of an answer on which all teachers agree. They differ in how much a flaw costs.
const flawless = 1.4

func kindly(quality, kindness float64) float64 { return quality + kindness*(flawless-quality) }

func coarseness(scale scoring.Scale) float64 { return 1 / float64(scale.Levels()-1) }

func (a *surveyed) row() []float64 { return slices.Concat(a.signals, a.relative) }

// extremes are all 0 for an ordinary class.
func (s *Survey) extremes() []float64 {
	recalls := column(s.answers, func(a *surveyed) float64 { return a.signals[recallSignal] })
	cosines := column(s.answers, func(a *surveyed) float64 { return a.signals[cosineSignal] })
	if s.noKey {
		return make([]float64, 5)
	}
	return []float64{
		max(0.3-vek.Mean(cosines), 0), max(0.45-vek.Max(cosines), 0), max(0.4-vek.Max(recalls), 0),
		max(vek.Min(cosines)-0.75, 0), max(vek.Min(recalls)-0.7, 0),
	}
}

func (p Prior) guess(s *Survey) []float64 {
	kindness, shift := p.Kindness.Predict([]float64{coarseness(s.cohort.Question.Scale)}), p.Extremes.Predict(s.extremes())
	return column(s.answers, func(a *surveyed) float64 { return kindly(p.Signals.Predict(a.row()), kindness) + shift })
}
