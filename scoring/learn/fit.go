package learn

import (
	"math"
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring"
)

// Example is a problem with the teacher's marks for some of its texts, to learn Weights from.
type Example struct {
	Problem
	Lessons []scoring.Lesson
}

// minNoise keeps any mark from being taken as exact, however well the kernels fit.
const minNoise = 0.002

// FitWeights finds the weights under which the examples' marks are likeliest.
// Its cost is cubic in each example's lessons, so give each about a hundred.
func FitWeights(examples []Example) Weights {
	grams := make([][][]float64, len(examples))
	for e, example := range examples {
		grams[e] = example.grams()
	}
	// The noise is the last weight, and its kernel the identity.
	weights := slices.Repeat([]float64{0.01}, len(examples[0].Kernels)+1)
	for range 25 {
		found, expected := make([]float64, len(weights)), make([]float64, len(weights))
		for e, example := range examples {
			example.accumulate(grams[e], weights, found, expected)
		}
		// At the optimum each kernel explains as much as it is expected to (MacKay's update).
		for k := range weights {
			weights[k] *= min(max((found[k]+1e-9)/(expected[k]+1e-9), 0.4), 2.5)
		}
		weights[len(weights)-1] = max(weights[len(weights)-1], minNoise)
	}
	return split(weights)
}

func split(weights []float64) Weights {
	return Weights{weights[:len(weights)-1], weights[len(weights)-1]}
}

// grams holds each kernel between the lessons, row after row.
func (e Example) grams() [][]float64 {
	n := len(e.Lessons)
	grams := matrix(len(e.Kernels)+1, n*n)
	for i, a := range e.Lessons {
		for j, b := range e.Lessons[:i+1] {
			for k, kernel := range e.Kernels {
				grams[k][i*n+j] = kernel(a.Text, b.Text)
				grams[k][j*n+i] = grams[k][i*n+j]
			}
		}
		grams[len(e.Kernels)][i*n+i] = 1
	}
	return grams
}

// accumulate adds the two halves of the marginal likelihood's gradient: aᵀKa and tr(C⁻¹K).
func (e Example) accumulate(grams [][]float64, weights, found, expected []float64) {
	n := len(e.Lessons)
	taught := Problem{Scale: e.Scale, Prior: make([]float64, n)}
	lessons := make([]scoring.Lesson, n)
	for i, lesson := range e.Lessons {
		taught.Prior[i], lessons[i] = e.Prior[lesson.Text], scoring.Lesson{Text: i, Mark: lesson.Mark}
	}
	for _, gram := range grams[:len(e.Kernels)] {
		taught.Kernels = append(taught.Kernels, func(i, j int) float64 { return gram[i*n+j] })
	}
	l := New(taught, split(weights))
	s := l.propagate(lessons)
	posterior, whitened, residual := l.posterior(lessons, s), matrix(n, l.rank), make([]float64, n)
	for i, row := range l.features {
		mean, _ := posterior.at(row, whitened[i])
		residual[i] = s.pull[i] - s.precision[i]*mean
	}
	outer, inverse := make([]float64, n*n), make([]float64, n*n)
	for i := range n {
		for j := range n {
			outer[i*n+j] = residual[i] * residual[j]
			inverse[i*n+j] = -s.precision[i] * s.precision[j] * vek.Dot(whitened[i], whitened[j])
		}
		inverse[i*n+i] += s.precision[i]
	}
	for k, gram := range grams {
		found[k] += vek.Dot(outer, gram)
		expected[k] += math.Abs(vek.Dot(inverse, gram))
	}
}
