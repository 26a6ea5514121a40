package auto

import (
	"math"
	"slices"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/stat"

	"zhupi/scoring/learn"
)

// setAgainstClass completes the signals with what only the class can tell: right
// answers resemble each other, and the best of them say what the key leaves out.
func (s *Survey) setAgainstClass() {
	promise := vek.Add(
		standardised(column(s.answers, func(a *surveyed) float64 { return a.signals[recallSignal] })),
		standardised(column(s.answers, func(a *surveyed) float64 { return a.signals[cosineSignal] })))
	s.addPeers(promise)
	s.addConsensus(promise)

	rows := column(s.answers, func(a *surveyed) []float64 { return slices.Concat(a.signals, a.local) })
	values := make([]float64, len(rows))
	for c := range rows[0] {
		for i, row := range rows {
			values[i] = row[c]
		}
		for i, z := range standardised(values) {
			s.answers[i].relative = append(s.answers[i].relative, z)
		}
	}
}

// addPeers adds each answer's likeness to the class and to its promising
// answers, and how well the answers most like it match the key.
func (s *Survey) addPeers(promise []float64) {
	everyone := make([]int, len(s.answers))
	for i := range everyone {
		everyone[i] = i
	}
	peers := sampleOf(everyone)
	for i := range s.answers {
		a := &s.answers[i]
		var all, good, near tally
		near.add(1e-3, a.signals[recallSignal], a.signals[cosineSignal])
		for _, j := range peers {
			if peer := &s.answers[j]; j != i {
				spelling, meaning := float64(vek32.Dot(a.spelling, peer.spelling)), float64(vek32.Dot(a.meaning, peer.meaning))
				all.add(1, spelling, meaning)
				good.add(math.Exp(min(promise[j], 3)), spelling, meaning)
				closeness := max(spelling, 0)
				near.add(closeness*closeness*closeness, peer.signals[recallSignal], peer.signals[cosineSignal])
			}
		}
		a.local = slices.Concat(a.local, all.means(), good.means(), near.means())
	}
}

// addConsensus adds how far each answer has the topics that go with promising
// answers, and the words of the key on which the class is divided.
func (s *Survey) addConsensus(promise []float64) {
	topics, contested := make([]float32, len(s.answers[0].topics)), make([]float32, len(s.answers[0].exact))
	for i, row := range learn.AboutMean(column(s.answers, func(a *surveyed) []float32 { return a.exact })) {
		vek32.Add_Inplace(topics, vek32.MulNumber(s.answers[i].topics, float32(promise[i])))
		vek32.Add_Inplace(contested, vek32.Abs(row))
	}
	vek32.MaximumNumber_Inplace(topics, 0)
	for i := range s.answers {
		a := &s.answers[i]
		a.local = append(a.local, weightedMean(a.topics, topics), weightedMean(a.exact, contested))
	}
}

// tally is a weighted mean of two numbers.
type tally struct{ weight, first, second float64 }

func (t *tally) add(weight, first, second float64) {
	t.weight, t.first, t.second = t.weight+weight, t.first+weight*first, t.second+weight*second
}

func (t *tally) means() []float64 {
	return []float64{t.first / (t.weight + 1e-9), t.second / (t.weight + 1e-9)}
}

// standardised gives z-scores. The floor under the spread keeps a class whose
// answers are all alike from being drawn out along a curve.
func standardised(values []float64) []float64 {
	const floor = 0.03
	mean, variance := stat.PopMeanVariance(values, nil)
	scores := make([]float64, len(values))
	for i, value := range values {
		scores[i] = min(max((value-mean)/math.Sqrt(variance+floor*floor), -3), 3)
	}
	return scores
}
