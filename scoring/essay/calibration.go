package essay

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/calibrate"
	"zhupi/scoring/learn"
)

// How many of the teacher's marks each step needs before it does more good than harm.
var (
	marksForCuts     = 10
	marksForLink     = 40
	marksForOwn      = 200
	marksForIsotonic = 300
)

// mostStretch bounds the cut search: marks are spread by 1/(1 − mostStretch) at most.
var mostStretch = 0.35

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
		mean, variance := expectation(m.scale, results[i])
		points[i], doubt = calibrate.Point{Score: mean, Mark: mean}, doubt+variance/count(results)
	}
	if len(lessons) >= marksForIsotonic {
		seen := make([]calibrate.Point, len(lessons))
		for k, forecast := range foreseen {
			mean, _ := expectation(m.scale, scoring.Result{Distribution: link.Distribution(forecast)})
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

var ownBoosting = learn.Boosting{Trees: 50, Depth: 3, Rate: 0.06, Penalty: 30, Columns: 0.3}

// withOwnModels corrects the learner's means by a ridge and by boosted trees,
// fitted to what it failed to foresee in this teacher's marks. Each is trusted
// only as far as it helped on marks that it had not seen.
func (m *marker) withOwnModels(belief *learn.Belief, lessons []scoring.Lesson) ([]float64, []learn.Forecast) {
	const folds = 3
	rowOf := func(i int, mean float64) []float64 { return append(slices.Clone(m.rows[i]), mean) }
	rows, missed := make([][]float64, len(lessons)), make([]float64, len(lessons))
	for k, lesson := range lessons {
		forecast := belief.Foreseen[k]
		_, slope, _ := learn.BandOf(m.scale, lesson.Mark).Likelihood(forecast.Mean, forecast.Spread)
		rows[k], missed[k] = rowOf(lesson.Text, forecast.Mean), slope*forecast.Spread*forecast.Spread
	}
	unseen, all := make([][]float64, len(lessons)), make([][]float64, len(m.rows))
	for i := range all {
		all[i] = make([]float64, 2)
	}
	for fold := range folds {
		weights := slices.Repeat([]float64{1}, len(lessons))
		for k := fold; k < len(weights); k += folds {
			weights[k] = 0
		}
		loss := learn.Squared(missed, weights)
		line, trees := learn.Ridge(rows, loss, 300), learn.Boost(rows, loss, ownBoosting)
		for k := fold; k < len(rows); k += folds {
			unseen[k] = []float64{line.Predict(rows[k]), trees.Predict(rows[k])}
		}
		for i, scores := range all {
			row := rowOf(i, belief.Mean[i])
			scores[0], scores[1] = scores[0]+line.Predict(row)/folds, scores[1]+trees.Predict(row)/folds
		}
	}
	fused, means, foreseen := fusion(unseen, missed), slices.Clone(belief.Mean), slices.Clone(belief.Foreseen)
	for i, scores := range all {
		means[i] += fused.Predict(scores)
	}
	for k, scores := range unseen {
		foreseen[k].Mean += fused.Predict(scores)
	}
	return means, foreseen
}
