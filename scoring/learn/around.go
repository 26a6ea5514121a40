package learn

import "zhupi/scoring"

// aroundWeights expect a formula to be off by about a third of the range, some
// of it for the whole class and some for all texts with a like mark.
var aroundWeights = Weights{Kernels: []float64{0.06, 0.2, 0.02}, Noise: 0.12}

// Around gives a formula's marks, one for each text, a distribution, a
// confidence and an order, from how the teacher's marks have compared with
// them. The marks stay as they are.
func Around(cohort scoring.Cohort, marks []scoring.Mark, lessons []scoring.Lesson) scoring.Outcome {
	scale := cohort.Question.Scale
	prior, centred, rows := make([]float64, len(marks)), make([]float64, len(marks)), make([][]float32, len(marks))
	for i, mark := range marks {
		centred[i] = scale.Fraction(mark) - 0.5
		prior[i], rows[i] = 0.55+0.6*centred[i], []float32{float32(centred[i])}
	}
	kernels := []Likeness{Constant, Slope(centred), Smooth(rows, 0.1)}
	belief := New(Problem{scale, cohort.Counts, prior, kernels}, aroundWeights).Learn(lessons)

	results := make([]scoring.Result, len(marks))
	for i, mark := range marks {
		distribution := belief.Distribution(i)
		results[i] = scoring.Result{Mark: mark, Distribution: distribution, Confidence: Confidence(scale, distribution, mark)}
	}
	return scoring.Outcome{Results: results, Order: belief.Order(results)}
}
