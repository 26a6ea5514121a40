package main

import (
	"math"
	"slices"

	"github.com/viterin/vek"
	"gonum.org/v1/gonum/optimize"

	"zhupi/scoring/judge"
)

const (
	pairWeight = 0.15 // pairs are many, and unlike exam answers
	penalty    = 0.08 // on the squared distance from the start
	wall       = 100  // on a weight of the wrong sign
)

// signs hold each weight to the side that its feature plainly means, where the cases are too few to.
var signs = map[string]float64{
	"cosine": 1, "lead": 1, "overOthers": 1, "overPrompt": 1, "worded": 1, "embedded": 1, "weakest": 1, "complete": 1, "precision": 1, "lengthWorded": 1,
	"onTopic": 1, "agrees": 1, "undirected": -1, "opposed": -1, "looselyOpposed": -1, "siblingTerm": -1, "replaced": -1,
}

// trespass is how far each weight is on its wrong side.
func trespass(x []float64) []float64 {
	over := make([]float64, len(x))
	for i, name := range judge.FeatureNames {
		if signs[name]*x[i] < 0 {
			over[i] = x[i]
		}
	}
	return over
}

// start is where the fit begins and what it is drawn towards: plain resemblance, lost to any contradiction.
func start() (w judge.Weights) {
	for name, weight := range map[string]float64{
		"bias": -6, "cosine": 5, "lead": 3, "worded": 2, "embedded": 2, "complete": 2,
		"kept": 4, "opposed": -3, "opposedWorded": -4, "rivalTerm": -7, "otherNumber": -8, "termMissed": -4,
	} {
		w[slices.Index(judge.FeatureNames[:], name)] = weight
	}
	return w
}

func loss(w *judge.Weights, e example) float64 {
	resembles, keeps := w.Chances(e.features)
	p := min(max(resembles*keeps, 1e-12), 1-1e-12)
	return -e.label*math.Log(p) - (1-e.label)*math.Log(1-p)
}

// fit finds the likeliest weights. Each file of pairs has a bias of its own, which is then dropped.
func fit(examples []example) judge.Weights {
	const size = len(judge.Weights{})
	from := start()
	origin := slices.Concat(from[:], make([]float64, len(pairFiles)))
	each := func(x []float64, visit func(w *judge.Weights, e example, weight float64)) {
		for _, e := range examples {
			w, weight := judge.Weights(x[:size]), 1.0
			if e.source > 0 {
				w[0], weight = w[0]+x[size+e.source-1], pairWeight
			}
			visit(&w, e, weight)
		}
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			total := penalty/2*math.Pow(vek.Distance(x, origin), 2) + wall/2*math.Pow(vek.Norm(trespass(x)), 2)
			each(x, func(w *judge.Weights, e example, weight float64) { total += weight * loss(w, e) })
			return total
		},
		Grad: func(gradient, x []float64) {
			copy(gradient, vek.Add(vek.MulNumber(vek.Sub(x, origin), penalty), vek.MulNumber(trespass(x), wall)))
			each(x, func(w *judge.Weights, e example, weight float64) {
				slope := w.Slope(e.features, e.label)
				vek.Sub_Inplace(gradient[:size], vek.MulNumber(slope[:], weight))
				if e.source > 0 {
					gradient[size+e.source-1] -= weight * slope[0]
				}
			})
		},
	}
	// A line search that stalls at the optimum is reported as an error, with the optimum.
	result, _ := optimize.Minimize(problem, origin, &optimize.Settings{GradientThreshold: 1e-2}, &optimize.BFGS{})
	return judge.Weights(result.X[:size])
}

// crossValidate is the mean loss on the cases, each under weights fitted without its question.
func crossValidate(examples []example) float64 {
	const folds = 5
	total, cases := 0.0, 0.0
	for fold := range folds {
		left := func(e example) bool { return e.source == 0 && e.question%folds == fold }
		w := fit(slices.DeleteFunc(slices.Clone(examples), left))
		for _, e := range examples {
			if left(e) {
				total, cases = total+loss(&w, e), cases+1
			}
		}
	}
	return total / cases
}
