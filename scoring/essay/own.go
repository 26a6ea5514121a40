package essay

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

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
