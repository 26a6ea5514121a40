package auto

import (
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// Example is a surveyed question with the teacher's mark for each text.
type Example struct {
	Exam, Family, Question string
	Staged                 bool // a class made up for the prior, which the kernels do not learn from
	Survey                 *Survey
	Marks                  []scoring.Mark
}

// Fit learns a model. The kernels' weights are fitted under priors that never
// saw the family at hand, as a teacher's new exam will be.
func Fit(examples []Example) *Model {
	return &Model{fitPrior(examples), fitWeights(examples, unseenPriors(examples))}
}

// Without leaves a family out.
func Without(examples []Example, family string) []Example {
	return slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.Family == family })
}

func familiesOf(examples []Example) (names []string) {
	for _, e := range examples {
		if !slices.Contains(names, e.Family) {
			names = append(names, e.Family)
		}
	}
	return names
}

func unseenPriors(examples []Example) [][]float64 {
	priors, guesses := map[string]Prior{}, make([][]float64, len(examples))
	for _, family := range familiesOf(examples) {
		priors[family] = fitPrior(Without(examples, family))
	}
	for i, e := range examples {
		guesses[i] = priors[e.Family].guess(e.Survey)
	}
	return guesses
}

func fitWeights(examples []Example, priors [][]float64) learn.Weights {
	const textsAnExam, textsAQuestion = 600, 80
	toEachTeacher(examples, priors)
	var chosen []learn.Example
	taken := map[string]int{}
	for e, example := range examples {
		if example.Staged || taken[example.Exam] >= textsAnExam {
			continue
		}
		c, n := learn.Example{Problem: example.Survey.problem(priors[e])}, len(example.Marks)
		for k := range min(n, textsAQuestion) {
			i := k * n / min(n, textsAQuestion)
			c.Lessons = append(c.Lessons, scoring.Lesson{Text: i, Mark: example.Marks[i]})
		}
		chosen, taken[example.Exam] = append(chosen, c), taken[example.Exam]+len(c.Lessons)
	}
	weights := learn.FitWeights(chosen)
	// A question can be harder than its exam, which the few large classes here hardly show.
	weights.Kernels[offsetKernel] += 0.02
	return weights
}

// toEachTeacher moves each exam's priors by its teacher's kindness. Habits learn
// that once for an exam, so the kernels should not be weighted to explain it.
func toEachTeacher(examples []Example, priors [][]float64) {
	for range 4 {
		slopes, curvatures := map[string]float64{}, map[string]float64{}
		for e, example := range examples {
			for i, prior := range priors[e] {
				if example.Staged {
					break
				}
				_, slope, curvature := example.band(i).Likelihood(prior, priorSpread)
				slopes[example.Exam] += slope
				curvatures[example.Exam] += max(curvature, 1)
			}
		}
		for e, example := range examples {
			vek.AddNumber_Inplace(priors[e], slopes[example.Exam]/curvatures[example.Exam])
		}
	}
}

func (e Example) band(i int) learn.Band {
	return learn.BandOf(e.Survey.cohort.Question.Scale, e.Marks[i])
}
