package auto

import (
	"math"
	"slices"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/stat"
)

// setAgainstClass completes the signals with what only the class can tell: right
// answers resemble each other, and the best of them say what the key leaves out.
func (s *Survey) setAgainstClass(k *key, d *idiom) {
	recalls := column(s.answers, func(a *surveyed) float64 { return a.signals[recallSignal] })
	cosines := column(s.answers, func(a *surveyed) float64 { return a.signals[cosineSignal] })
	promise := vek.Add(standardised(recalls), standardised(cosines))
	sample := sampleOf(len(s.answers))

	rows := make([][]float64, len(s.answers))
	for i, a := range s.answers {
		// The answer counts a little among its own peers, so that a class of one has some.
		var all, good, near tally
		all.add(0.1, 0.2, 0.6)
		good.add(0.1, 0.2, 0.6)
		near.add(1e-3, recalls[i], cosines[i])
		for _, j := range sample {
			if j == i {
				continue
			}
			spelling, meaning := float64(vek32.Dot(a.spelled, s.answers[j].spelled)), float64(vek32.Dot(a.meaning, s.answers[j].meaning))
			all.add(1, spelling, meaning)
			good.add(math.Exp(min(promise[j], 3)), spelling, meaning)
			near.add(math.Pow(max(spelling, 0), 3), recalls[j], cosines[j])
		}
		rows[i] = slices.Concat(a.signals, all.means(), good.means(), near.means(), []float64{
			weightedMean(a.mentions, d.topicWeights), math.Log1p(float64(s.cohort.Counts[i] - 1)),
		})
	}
	s.addConsensus(rows, promise)

	s.relative = make([][]float32, len(rows))
	for c := range rows[0] {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = row[c]
		}
		for i, z := range standardised(values) {
			s.relative[i] = append(s.relative[i], float32(z))
		}
	}
	question := []float64{
		truth(k.missing),
	}
	for i, row := range rows {
		s.signals = append(s.signals, slices.Concat(row, vek.FromFloat32(s.relative[i]), question))
	}
}

// addConsensus adds how far each answer has the topics that go with promising
// answers, and the parts of the key that some of the class did find.
func (s *Survey) addConsensus(rows [][]float64, promise []float64) {
	topics, found := make([]float32, len(s.answers[0].mentions)), make([]float32, len(s.answers[0].cover))
	for i, a := range s.answers {
		vek32.Add_Inplace(topics, vek32.MulNumber(a.mentions, float32(promise[i])))
		vek32.Maximum_Inplace(found, a.cover)
	}
	vek32.AddNumber_Inplace(topics, 1e-3)
	vek32.MaximumNumber_Inplace(topics, 0)
	for i, a := range s.answers {
		rows[i] = append(rows[i], weightedMean(a.mentions, topics), float64(vek32.Dot(a.cover, found)/(vek32.Dot(found, found)+1e-6)))
	}
}

// tally is a weighted mean of two numbers.
type tally struct{ weight, first, second float64 }

func (t *tally) add(weight, first, second float64) {
	t.weight, t.first, t.second = t.weight+weight, t.first+weight*first, t.second+weight*second
}

func (t *tally) means() []float64 { return []float64{t.first / t.weight, t.second / t.weight} }

// standardised gives z-scores. The floor under the spread keeps a class whose
// answers are all alike from being drawn out along a curve.
func standardised(values []float64) []float64 {
	mean, variance := stat.PopMeanVariance(values, nil)
	scores := make([]float64, len(values))
	for i, value := range values {
		scores[i] = min(max((value-mean)/math.Sqrt(variance+0.03*0.03), -3), 3)
	}
	return scores
}
