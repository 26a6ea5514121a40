package auto

import (
	"math"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
)

// match is how one answer compares with the key.
type match struct {
	signals      []float64 // each means the same in any class
	cover, exact []float32 // how well each token of the references is matched, loosely and to the letter
	fresh        []float32 // the answer's token weights, less for the prompt's words
	evidence     []scoring.Evidence
}

// Places in match.signals that the crowd's signals build on.
const (
	recallSignal = iota
	cosineSignal
)

// compare takes each signal from the reference that gives it its highest value.
func (k *key) compare(answer *passage, written pieces) match {
	inPrompt := k.inPrompt(answer)
	m := match{fresh: freshWeights(answer, inPrompt)}
	gist, references := answer.pooled(encoder.Shallow, m.fresh), float64(len(k.references))
	var meanRecall, meanCosine float64
	closest := math.Inf(-1)
	for _, r := range k.references {
		shallow, shallowBack := align(r.states[encoder.Shallow], answer.states[encoder.Shallow])
		middle, middleBack := align(r.states[encoder.Middle], answer.states[encoder.Middle])
		deep, deepBack := align(r.states[encoder.Deep], answer.states[encoder.Deep])
		worst, best := r.clauseRecalls(middle)
		missed := lacking(middle, 1.01)
		signals := []float64{
			recallSignal: weightedMean(middle, r.fresh),
			cosineSignal: float64(vek32.Dot(answer.Vector, r.Vector)),
			float64(vek32.Dot(gist, r.gist)),
			r.spelling.foundIn(written.spelling), r.phrasing.foundIn(written.phrasing), written.spelling.foundIn(r.spelling),
			weightedMean(shallow, r.fresh), weightedMean(deep, r.fresh), weightedMean(middle, r.weights),
			weightedMean(closely(shallow), r.fresh), weightedMean(closely(middle), r.fresh),
			weightedMean(shallowBack, m.fresh), weightedMean(middleBack, m.fresh), weightedMean(deepBack, answer.weights),
			worst, best, weightedMean(middle, vek32.Mul(vek32.Mul(missed, missed), r.fresh)),
			weightedMean(exactly(shallow), r.decisive), -math.Log1p(float64(vek32.Dot(lacking(exactly(shallow), 1), r.decisive))),
			truth(answer.negated == r.negated),
		}
		if m.signals == nil {
			m.signals = signals
		}
		m.signals = vek.Maximum(m.signals, signals)
		meanRecall, meanCosine = meanRecall+signals[recallSignal]/references, meanCosine+signals[cosineSignal]/references
		if likeness := signals[recallSignal] + signals[cosineSignal]; likeness > closest && !k.missing {
			closest, m.evidence = likeness, r.evidence(answer, middleBack, m.fresh)
		}
		shares := vek32.DivNumber(r.fresh, vek32.Sum(r.fresh)*float32(references))
		m.cover = append(m.cover, vek32.Mul(shallow, vek32.Sqrt(shares))...)
		m.exact = append(m.exact, vek32.Mul(exactly(shallow), vek32.Sqrt(r.decisive))...)
	}
	shrug := float32(0)
	for _, s := range k.shrugs {
		shrug = max(shrug, vek32.Dot(answer.Vector, s.Vector))
	}
	m.signals = append(m.signals, meanRecall, meanCosine, float64(vek32.Dot(answer.Vector, k.prompt.Vector)),
		weightedMean(closely(inPrompt), answer.weights), float64(shrug), truth(answer.negated))
	return m
}

// clauseRecalls tells an answer that has some of everything from one that has all of a part.
func (r *reference) clauseRecalls(recall []float32) (worst, best float64) {
	worst = weightedMean(recall, r.fresh)
	best = worst
	for _, clause := range r.clauses {
		if first, end := r.within(clause); end-first > 1 {
			found := weightedMean(recall[first:end], r.fresh[first:end])
			worst, best = min(worst, found), max(best, found)
		}
	}
	return worst, best
}
