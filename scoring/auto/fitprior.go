package auto

import (
	"math"
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring/learn"
)

const (
	priorSpread  = 0.45 // about how far qualities lie from the prior
	priorPenalty = 0.3  // for each answer
)

// lesson is one marked text, as the prior learns from it.
type lesson struct {
	row    []float64
	band   learn.Band
	weight float64
	family int
}

// pull is the likelihood's slope and curvature in something that moves the quality by lever.
func (l lesson) pull(quality, lever float64) (slope, curvature float64) {
	_, slope, curvature = l.band.Likelihood(quality, priorSpread)
	return l.weight * slope * lever, l.weight * max(curvature, 1) * lever * lever
}

func lessonsOf(examples []Example, families []string) (lessons []lesson) {
	for e, weight := range balance(examples) {
		example := examples[e]
		for i := range example.Marks {
			lessons = append(lessons, lesson{example.Survey.answers[i].row(), example.band(i), weight, slices.Index(families, example.Family)})
		}
	}
	return lessons
}

// fitPrior gives each family a kindness of its own, so that the signals are not made to explain who marked.
func fitPrior(examples []Example) Prior {
	families, whole := familiesOf(examples), slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.Staged })
	lessons, kindness := lessonsOf(whole, families), make([]float64, len(families))
	var rows [][]float64
	for _, l := range lessons {
		rows = append(rows, l.row)
	}
	loss := func(i int, guess float64) (float64, float64) {
		return lessons[i].pull(kindly(guess, kindness[lessons[i].family]), 1-kindness[lessons[i].family])
	}
	line := learn.Ridge(rows, loss, priorPenalty*float64(len(rows)))
	for range 3 {
		slopes, curvatures := make([]float64, len(families)), make([]float64, len(families))
		for _, l := range lessons {
			guess := line.Predict(l.row)
			slope, curvature := l.pull(kindly(guess, kindness[l.family]), flawless-guess)
			slopes[l.family] += slope
			curvatures[l.family] += curvature
		}
		vek.Add_Inplace(kindness, vek.Div(slopes, curvatures))
		vek.SubNumber_Inplace(kindness, vek.Mean(kindness))
		line = learn.Ridge(rows, loss, priorPenalty*float64(len(rows)))
	}
	return Prior{line, fitExtremes(examples, families, line, kindness), fitKindness(whole, families, kindness)}
}

// fitExtremes learns from the staged classes too, what the line gets wrong of them.
func fitExtremes(examples []Example, families []string, line learn.Line, kindness []float64) learn.Line {
	var rows [][]float64
	for _, e := range examples {
		rows = append(rows, slices.Repeat([][]float64{e.Survey.extremes()}, len(e.Marks))...)
	}
	lessons := lessonsOf(examples, families)
	extremes := learn.Ridge(rows, func(i int, shift float64) (float64, float64) {
		return lessons[i].pull(kindly(line.Predict(lessons[i].row), kindness[lessons[i].family])+shift, 1)
	}, priorPenalty*float64(len(rows)))
	return learn.Line{Slopes: extremes.Slopes}
}

func fitKindness(examples []Example, families []string, kindness []float64) learn.Line {
	var rows [][]float64
	for _, family := range families {
		var values []float64
		for _, e := range examples {
			if e.Family == family {
				values = append(values, coarseness(e.Survey.cohort.Question.Scale))
			}
		}
		rows = append(rows, []float64{vek.Mean(values)})
	}
	return learn.Ridge(rows, learn.Squared(kindness, nil), 2)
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
