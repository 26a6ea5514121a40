package essay

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/calibrate"
	"zhupi/scoring/learn"
)

// How many of the teacher's marks each step needs before it does more good than harm.
const (
	marksForCuts     = 10
	marksForLink     = 20
	marksForOwn      = 200
	marksForIsotonic = 300
)

// mostStretch bounds the cut search: marks are spread by 1/(1 − mostStretch) at most.
const mostStretch = 0.25

// propose gives each marked essay its mark, distribution and confidence.
func (m *marker) propose(belief *learn.Belief, lessons []scoring.Lesson) []scoring.Result {
	marks := make([]scoring.Mark, len(lessons))
	for k, lesson := range lessons {
		marks[k] = lesson.Mark
	}
	means, foreseen, distribution := belief.Mean, belief.Foreseen, belief.Distribution
	if len(lessons) >= marksForOwn {
		means, foreseen = m.withOwnModels(belief, lessons)
	}
	var link calibrate.Link
	if len(lessons) >= marksForLink {
		link = calibrate.FitLink(m.scale, foreseen, marks)
		distribution = func(i int) []float64 {
			return link.Distribution(learn.Forecast{Mean: means[i], Spread: belief.Spread[i]})
		}
	}

	results, points, doubt := make([]scoring.Result, len(means)), make([]calibrate.Point, len(means)), 0.0
	for i := range results {
		results[i].Distribution = capped(distribution(i), m.ceilings[i])
		mean, variance := results[i].Expectation(m.scale)
		points[i], doubt = calibrate.Point{Score: mean, Mark: mean}, doubt+variance/count(results)
	}
	if len(lessons) >= marksForIsotonic {
		seen := make([]calibrate.Point, len(lessons))
		for k, forecast := range foreseen {
			mean, _ := scoring.Result{Distribution: link.Distribution(forecast)}.Expectation(m.scale)
			seen[k] = calibrate.Point{Score: mean, Mark: m.scale.Fraction(marks[k])}
		}
		curve := calibrate.Isotonic(seen)
		for i, point := range points {
			points[i].Mark = (point.Mark + curve.At(point.Score)) / 2 // the curve alone is a staircase
		}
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
