package essay

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// Example is a class with its teacher's marks.
type Example struct {
	*Class
	Marks []scoring.Mark // one for each text of the cohort
	// Fold is equal for classes that are held out together when the models are
	// calibrated: those of one prompt, unless their language has no other.
	Fold string
}

func (e Example) fractions() []float64 {
	return column(e.marked, func(p *paper) float64 { return e.cohort.Question.Fraction(e.Marks[p.index]) })
}

// targets are the marks in standard deviations from the class's mean.
func (e Example) targets() []float64 {
	targets := e.fractions()
	mean, spread := stat.PopMeanStdDev(targets, nil)
	for i := range targets {
		targets[i] = (targets[i] - mean) / (spread + 1e-9)
	}
	return targets
}

// Train learns a Model. The examples must have two folds in each language that they have.
func Train(examples []Example) *Model {
	m := &Model{}
	m.fitPlacing(examples)
	m.fitNorms(examples)
	rows := make([][][]float64, len(examples))
	for e, example := range examples {
		rows[e] = example.standing(m.language(example.Class).Norms)
	}
	unseen := make([][][]float64, len(examples))
	folds := map[string]*Language{}
	for _, example := range examples {
		folds[example.Fold] = m.language(example.Class)
	}
	for _, fold := range slices.Sorted(maps.Keys(folds)) {
		m.fitScorers(folds[fold], examples, rows, fold)
		for e, example := range examples {
			if example.Fold == fold {
				unseen[e] = m.scores(example.Class, rows[e])
			}
		}
	}
	for _, language := range []*Language{&m.English, &m.Chinese} {
		m.fitScorers(language, examples, rows, "")
		m.fitLanguage(language, examples, rows, unseen)
	}
	m.English.borrowIfUnseen(m.Chinese)
	m.Chinese.borrowIfUnseen(m.English)
	return m
}

func (m *Model) fitPlacing(examples []Example) {
	var means, variances, steps []float64
	for _, example := range examples {
		mean, variance := stat.PopMeanVariance(example.fractions(), nil)
		scale := example.cohort.Question.Scale
		means, variances = append(means, mean), append(variances, variance)
		steps = append(steps, math.Pow(float64(scale.Step)/float64(scale.Max-scale.Min), 2))
	}
	m.Centre = stat.Mean(means, nil)
	m.Variance, m.StepShare = stat.LinearRegression(steps, variances, nil, false)
	m.Variance, m.StepShare = max(m.Variance, schoolSpread*schoolSpread), max(m.StepShare, 0)
}

func (m *Model) fitNorms(examples []Example) {
	type sums struct{ mean, variance, classes float64 }
	pooled, own := make([]sums, len(signals)), map[*Language][]sums{}
	for _, example := range examples {
		language := m.language(example.Class)
		if own[language] == nil {
			own[language] = make([]sums, len(signals))
		}
		for k, values := range example.measured() {
			mean, variance, _ := moments(values)
			for _, s := range []*sums{&pooled[k], &own[language][k]} {
				*s = sums{s.mean + mean, s.variance + variance, s.classes + 1}
			}
		}
	}
	for _, language := range []*Language{&m.English, &m.Chinese} {
		for k, s := range pooled {
			// A language whose classes hardly vary in a signal, as selected essays do not in length, takes the spread of all.
			variance := s.variance / s.classes
			if seen := own[language]; seen != nil {
				language.Norms.Means = append(language.Norms.Means, seen[k].mean/seen[k].classes)
				variance = max(variance, seen[k].variance/seen[k].classes)
			}
			language.Norms.Spreads = append(language.Norms.Spreads, math.Sqrt(variance))
		}
	}
}

var priorBoosting = learn.Boosting{Trees: 150, Depth: 3, Rate: 0.04, Penalty: 30, Columns: 0.3}

// fitScorers fits a language's three models on all but one fold. If it has
// fewer than two prompts, the other language's signals help to teach it.
func (m *Model) fitScorers(language *Language, examples []Example, rows [][][]float64, without string) {
	prompts := map[string]bool{}
	for _, example := range examples {
		if m.language(example.Class) == language {
			prompts[example.cohort.Question.Prompt] = true
		}
	}
	var all, vectors [][]float64
	var targets, vectorTargets []float64
	for e, example := range examples {
		own := m.language(example.Class) == language
		if example.Fold != without && (own || len(prompts) < 2) {
			all, targets = append(all, rows[e]...), append(targets, example.targets()...)
		}
		if example.Fold != without && own {
			vectors, vectorTargets = append(vectors, example.meaningRows()...), append(vectorTargets, example.targets()...)
		}
	}
	language.Line = learn.Ridge(all, learn.Squared(targets, nil), count(all)/15)
	language.Trees = learn.Boost(all, learn.Squared(targets, nil), priorBoosting)
	if vectors != nil {
		language.Meaning = learn.Ridge(vectors, learn.Squared(vectorTargets, nil), 2000)
	}
}

// What a few prompts cannot show: how far teachers differ, in strictness as a
// fraction of the range, and in how widely they spread their marks.
const (
	leastStrictness = 0.1 * 0.1
	leastSteepness  = 0.3 * 0.3
)

func (m *Model) fitLanguage(language *Language, examples []Example, rows, unseen [][][]float64) {
	var scores [][]float64
	var targets []float64
	for e, example := range examples {
		if m.language(example.Class) == language {
			scores, targets = append(scores, unseen[e]...), append(targets, example.targets()...)
		}
	}
	if scores == nil {
		return
	}
	for k, weight := range fusion(scores, targets).Slopes {
		language.Fusion[k] = weight
	}
	var problems []learn.Example
	for e, example := range examples {
		if m.language(example.Class) != language {
			continue
		}
		problem := learn.Example{Problem: m.problem(example.Class, rows[e], language.fuse(unseen[e]))}
		for i, p := range example.marked[:min(len(example.marked), 100)] {
			problem.Lessons = append(problem.Lessons, scoring.Lesson{Text: i, Mark: example.Marks[p.index]})
		}
		problems = append(problems, problem)
	}
	language.Weights = learn.FitWeights(problems)
	weights := language.Weights.Kernels
	// With only one scale, nothing tells noise that grows with the spread of marks from noise that does not.
	if scale := problems[0].Scale; !slices.ContainsFunc(problems, func(p learn.Example) bool { return p.Scale != scale }) {
		_, spread := m.placing(scale)
		weights[alone], language.Weights.Noise = weights[alone]+language.Weights.Noise/(spread*spread), 0
	}
	weights[strictness], weights[steepness] = max(weights[strictness], leastStrictness), max(weights[steepness], leastSteepness)
}

// fusion weighs models by their scores for essays that they had not seen. Each
// is first calibrated by its own line; then they are mixed, none with a
// negative share; and the mixture is calibrated again.
func fusion(scores [][]float64, targets []float64) learn.Line {
	shares := learn.Ridge(scores, learn.Squared(targets, nil), count(scores)/20) // which standardises each
	for k, share := range shares.Slopes {
		shares.Slopes[k] = max(share, 0)
	}
	mixed := make([][]float64, len(scores))
	for i, row := range scores {
		mixed[i] = []float64{shares.Predict(row)}
	}
	line := learn.Ridge(mixed, learn.Squared(targets, nil), 1)
	for k := range shares.Slopes {
		shares.Slopes[k] *= line.Slopes[0]
	}
	shares.Intercept = line.Predict([]float64{shares.Intercept})
	return shares
}

// borrowIfUnseen has a language with no examples trust the other's models half
// as much, and doubt every mark by as much as they would have explained.
func (l *Language) borrowIfUnseen(other Language) {
	if l.Weights.Kernels != nil {
		return
	}
	l.Fusion = [3]float64{other.Fusion[0] / 2, other.Fusion[1] / 2, 0}
	l.Weights = learn.Weights{Kernels: slices.Clone(other.Weights.Kernels), Noise: other.Weights.Noise}
	l.Weights.Kernels[steepness] = 1
	l.Weights.Kernels[alone] += 0.5
}
