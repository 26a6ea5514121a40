package auto

import (
	"math"
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// Prior guesses an answer's quality from its signals, with nothing read.
type Prior struct {
	Signals learn.Line
	// Kindness is from the manner of marking: half right is wrong where there are
	// no part marks, and earns least where points are counted.
	Kindness learn.Line
}

// flawless is the quality of an answer on which all teachers agree. They differ in how much a flaw costs.
const flawless = 1.4

func kindly(quality, kindness float64) float64 { return quality + kindness*(flawless-quality) }

func coarseness(scale scoring.Scale) float64 { return 1 / float64(scale.Levels()-1) }

func (s *Survey) manner() []float64 {
	rule := ruleOf(s.cohort.Question, s.study)
	return []float64{coarseness(s.cohort.Question.Scale), knob("counted", 1) * truth(rule != nil && rule.inPrior > 0)}
}

func (a *surveyed) row() []float64 { return slices.Concat(a.signals, a.relative) }

func (p Prior) guess(s *Survey) []float64 {
	kindness := p.Kindness.Predict(s.manner())
	return column(s.answers, func(a *surveyed) float64 {
		if knob("add", 0) > 0 {
			return p.Signals.Predict(a.row()) + knob("add", 0)*kindness
		}
		return kindly(p.Signals.Predict(a.row()), kindness)
	})
}

const (
	priorSpread  = 0.45 // about how far qualities lie from the prior
	priorPenalty = 0.3  // for each answer
)

// fitPrior gives each family a kindness of its own, so that the signals are not made to explain who marked.
func fitPrior(examples []Example) Prior {
	var rows [][]float64
	var bands []learn.Band
	var weights []float64
	var families []int
	names := familiesOf(examples)
	for e, weight := range balance(examples) {
		example := examples[e]
		for i := range example.Marks {
			rows, bands = append(rows, example.Survey.answers[i].row()), append(bands, example.band(i))
			weights, families = append(weights, weight), append(families, slices.Index(names, example.Family))
		}
	}
	kindness := make([]float64, len(names))
	// pull is the likelihood's slope and curvature in something that moves the quality by lever.
	pull := func(i int, guess, lever float64) (float64, float64) {
		_, slope, curvature := bands[i].Likelihood(kindly(guess, kindness[families[i]]), priorSpread)
		return weights[i] * slope * lever, weights[i] * max(curvature, 1) * lever * lever
	}
	loss := func(i int, guess float64) (float64, float64) { return pull(i, guess, 1-kindness[families[i]]) }

	line := learn.Ridge(rows, loss, knob("ridge", priorPenalty)*float64(len(rows)))
	for range 3 {
		slopes, curvatures := make([]float64, len(names)), make([]float64, len(names))
		for i, row := range rows {
			guess := line.Predict(row)
			slope, curvature := pull(i, guess, flawless-guess)
			slopes[families[i]] += slope
			curvatures[families[i]] += curvature
		}
		vek.Add_Inplace(kindness, vek.Div(slopes, curvatures))
		vek.SubNumber_Inplace(kindness, vek.Mean(kindness))
		line = learn.Ridge(rows, loss, knob("ridge", priorPenalty)*float64(len(rows)))
	}
	return Prior{line, fitKindness(examples, names, kindness)}
}

func fitKindness(examples []Example, families []string, kindness []float64) learn.Line {
	rows, questions := make([][]float64, len(families)), make([]float64, len(families))
	for _, e := range examples {
		f, manner := slices.Index(families, e.Family), e.Survey.manner()
		if questions[f]++; rows[f] != nil {
			vek.Add_Inplace(manner, rows[f])
		}
		rows[f] = manner
	}
	for f, row := range rows {
		vek.DivNumber_Inplace(row, questions[f])
	}
	return learn.Ridge(rows, learn.Squared(kindness, nil), knob("kr", 2))
}

// balance weighs each example's texts, about 1 on average, so that a large exam counts only as the root of its size.
func balance(examples []Example) []float64 {
	sizes, total := map[string]float64{}, 0.0
	for _, e := range examples {
		sizes[e.Exam] += float64(len(e.Marks))
		total += float64(len(e.Marks))
	}
	weights, sum := make([]float64, len(examples)), 0.0
	for i, e := range examples {
		weights[i] = 1 / math.Sqrt(sizes[e.Exam])
		sum += weights[i] * float64(len(e.Marks))
	}
	return vek.MulNumber(weights, total/sum)
}
