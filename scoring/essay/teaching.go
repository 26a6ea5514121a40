package essay

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/calibrate"
	"zhupi/scoring/learn"
	"zhupi/scoring/pairwise"
)

// How many of the teacher's marks each step of calibration needs.
var (
	marksForCuts = 10
	marksForLink = 40
	mostStretch  = 0.25
)

// believe takes in the teacher's marks and comparisons.
func (m *marker) believe(lessons []scoring.Lesson, comparisons []scoring.Comparison) *learn.Belief {
	belief := m.learner.Learn(lessons)
	var compared []scoring.Comparison
	for _, c := range comparisons {
		if better, worse := m.place[c.Better], m.place[c.Worse]; better >= 0 && worse >= 0 && better != worse {
			compared = append(compared, scoring.Comparison{Better: better, Worse: worse})
		}
	}
	if compared == nil {
		return belief
	}
	return m.learner.WithPrior(m.moved(belief, lessons, compared)).Learn(lessons)
}

// moved is the prior after the comparisons. A compared essay moves to its
// Bradley-Terry score, and the others a little, as far as their signals are like those that moved.
func (m *marker) moved(belief *learn.Belief, lessons []scoring.Lesson, comparisons []scoring.Comparison) []float64 {
	given := map[int]float64{}
	for _, lesson := range lessons {
		given[lesson.Text] = m.scale.Fraction(lesson.Mark)
	}
	before := func(i int) pairwise.Belief {
		if mark, read := given[i]; read {
			return pairwise.Belief{Mean: mark, Variance: 1e-6}
		}
		return pairwise.Belief{Mean: belief.Mean[i], Variance: belief.Spread[i] * belief.Spread[i]}
	}
	scores := pairwise.Fit(before, comparisons, m.spread/4)
	shifts, rows := make([]float64, len(scores)), make([][]float64, len(scores))
	for k, score := range scores {
		shifts[k], rows[k] = score.Strength-before(score.Text).Mean, m.rows[score.Text]
	}
	// The whole class is given too, with no weight, so that Ridge standardises by it and not by a pair.
	none := make([]float64, len(m.rows))
	loss := learn.Squared(slices.Concat(shifts, none), slices.Concat(slices.Repeat([]float64{1}, len(rows)), none))
	line := learn.Ridge(slices.Concat(rows, m.rows), loss, 3*count(signals))
	prior := slices.Clone(m.prior)
	for i, row := range m.rows {
		prior[i] += line.Predict(row) - line.Intercept
	}
	for k, score := range scores {
		prior[score.Text] = m.prior[score.Text] + shifts[k]
	}
	return prior
}

// propose gives each marked essay its mark, distribution and confidence.
func (m *marker) propose(belief *learn.Belief, lessons []scoring.Lesson) []scoring.Result {
	marks := make([]scoring.Mark, len(lessons))
	for k, lesson := range lessons {
		marks[k] = lesson.Mark
	}
	distribution := belief.Distribution
	if len(lessons) >= marksForLink {
		link := calibrate.FitLink(m.scale, belief.Foreseen, marks)
		distribution = func(i int) []float64 {
			return link.Distribution(learn.Forecast{Mean: belief.Mean[i], Spread: belief.Spread[i]})
		}
	}
	results, points, doubt := make([]scoring.Result, len(m.texts)), make([]calibrate.Point, len(m.texts)), 0.0
	for i := range results {
		results[i].Distribution = capped(distribution(i), m.ceilings[i])
		mean, variance := expectation(m.scale, results[i])
		points[i], doubt = calibrate.Point{Score: mean, Mark: mean}, doubt+variance/count(results)
	}
	level := m.scale.Nearest
	if len(lessons) >= marksForCuts {
		level = calibrate.SearchCuts(m.scale, points, doubt, mostStretch).Level
	}
	for i := range results {
		result := &results[i]
		result.Mark = m.scale.Level(min(level(points[i].Score), m.ceilings[i]))
		result.Confidence = learn.Confidence(m.scale, result.Distribution, result.Mark)
		if slices.Contains(m.found[m.texts[i]].Flags, scoring.FlagOffTopic) {
			result.Confidence /= 2 // the models judge the writing, and a teacher may give nothing for it
		}
	}
	return results
}

// capped moves the probability of the levels above a ceiling onto it.
func capped(distribution []float64, ceiling int) []float64 {
	for level := ceiling + 1; level < len(distribution); level++ {
		distribution[ceiling], distribution[level] = distribution[ceiling]+distribution[level], 0
	}
	return distribution
}
