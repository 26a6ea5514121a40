package auto

import (
	"math"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// Example is a surveyed question with the teacher's mark for each text.
type Example struct {
	Exam, Family string
	Survey       *Survey
	Marks        []scoring.Mark
}

// priorSpread is about how far qualities lie from the prior. It sets the scale on which the prior is fitted.
var priorSpread = 0.45

func fitPrior(examples []Example) Prior {
	var rows [][]float64
	var bands []learn.Band
	var weights []float64
	var question []int
	for e, weight := range balance(examples) {
		s := examples[e].Survey
		for i, mark := range examples[e].Marks {
			rows, bands = append(rows, s.signals[i]), append(bands, learn.BandOf(s.cohort.Question.Scale, mark))
			weights, question = append(weights, weight), append(question, e)
		}
	}
	offsets := make([]float64, len(examples))
	spread := knob("spread", 0.45)
	loss := func(i int, guess float64) (float64, float64) {
		_, slope, curvature := bands[i].Likelihood(guess+offsets[question[i]], spread)
		return weights[i] * slope, weights[i] * max(curvature, 1)
	}
	line := learn.Ridge(rows, loss, knob("ridge", 0.1)*float64(len(rows)))
	for range int(knob("mixed", 0)) {
		// Teachers differ in kindness, and questions in difficulty: neither is a signal's doing.
		slopes, curvatures := map[string]float64{}, map[string]float64{}
		qs, qc := make([]float64, len(examples)), make([]float64, len(examples))
		for i, row := range rows {
			slope, curvature := loss(i, line.Predict(row))
			e := question[i]
			slopes[examples[e].Family] += slope
			curvatures[examples[e].Family] += curvature
			qs[e] += slope / weights[i]
			qc[e] += curvature / weights[i]
		}
		mean := 0.0
		for f := range slopes {
			mean += slopes[f] / curvatures[f] / float64(len(slopes))
		}
		for e := range offsets {
			f := examples[e].Family
			offsets[e] += slopes[f]/curvatures[f] - mean
			offsets[e] += knob("perq", 0) * (qs[e] - qc[e]*slopes[f]/curvatures[f]) / (qc[e] + 20)
		}
		line = learn.Ridge(rows, loss, knob("ridge", 0.1)*float64(len(rows)))
	}
	return Prior{
		Line:  line,
		Trees: learn.Boost(rows, loss, learn.Boosting{Start: 0.6, Trees: int(knob("trees", 120)), Depth: int(knob("depth", 4)), Rate: 0.05, Penalty: knob("leaf", 500), Columns: 0.2}),
	}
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
		weights[i] = math.Pow(sizes[e.Exam], -knob("bal", 0.5))
		sum += weights[i] * float64(len(e.Marks))
	}
	for i := range weights {
		weights[i] *= total / sum
	}
	return weights
}

// unseenPriors guesses each example with a prior fitted without its family, as a teacher's new exam will be.
func unseenPriors(examples []Example) [][]float64 {
	priors, guesses := map[string]Prior{}, make([][]float64, len(examples))
	for i, e := range examples {
		if _, fitted := priors[e.Family]; !fitted {
			priors[e.Family] = fitPrior(slices.DeleteFunc(slices.Clone(examples), func(other Example) bool { return other.Family == e.Family }))
		}
		guesses[i] = priors[e.Family].guess(e.Survey)
	}
	return guesses
}

func fitWeights(examples []Example, priors [][]float64) learn.Weights {
	const textsAnExam, textsAQuestion = 600, 80
	var chosen []learn.Example
	taken := map[string]int{}
	for e, example := range examples {
		if taken[example.Exam] >= textsAnExam {
			continue
		}
		c := learn.Example{Problem: example.Survey.problem(priors[e]), Weight: 1}
		n := len(example.Marks)
		for k := range min(n, textsAQuestion) {
			i := k * n / min(n, textsAQuestion)
			c.Lessons = append(c.Lessons, scoring.Lesson{Text: i, Mark: example.Marks[i]})
		}
		chosen, taken[example.Exam] = append(chosen, c), taken[example.Exam]+len(c.Lessons)
	}
	return learn.FitWeights(chosen)
}
