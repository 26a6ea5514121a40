package auto

import (
	"math"
	"slices"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// overlap is how one answer compares with the key.
type overlap struct {
	signals  []float64
	cover    []float32 // how well each token of the references is matched, scaled by its weight
	fresh    []float32
	echoed   float64 // share of the answer that is the prompt's words
	evidence []scoring.Evidence
}

// Places in overlap.signals that the crowd's signals build on.
const (
	recallSignal = 0
	cosineSignal = 1
)

func (k *key) compare(answer *passage, spelled, phrased grams) overlap {
	var o overlap
	o.fresh, o.echoed = k.fresh(answer)
	pooled := answer.pooled(0, o.fresh)
	var best, total []float64
	closest := math.Inf(-1)
	for _, r := range k.references {
		var recalls, precisions [len(depths)][]float32
		for d := range depths {
			recalls[d], precisions[d] = align(r.states[d], answer.states[d])
		}
		signals := []float64{
			recallSignal: weightedMean(recalls[1], r.fresh),
			cosineSignal: float64(vek32.Dot(answer.Vector, r.Vector)),
			float64(vek32.Dot(pooled, r.pooledAt)),
			r.spelled.found(spelled), r.phrased.found(phrased), spelled.found(r.spelled),
			weightedMean(recalls[0], r.fresh), weightedMean(recalls[2], r.fresh), weightedMean(recalls[1], r.weights),
			weightedMean(sharpened(recalls[0]), r.fresh), weightedMean(sharpened(recalls[1]), r.fresh),
			weightedMean(precisions[0], o.fresh), weightedMean(precisions[1], o.fresh), weightedMean(precisions[2], answer.weights),
			math.Log1p(float64(vek32.Dot(sharpened(recalls[0]), r.fresh))),
			math.Log(float64(len(answer.IDs)) / float64(len(r.IDs))),
			truth(answer.negated == r.negated),
		}
		signals = append(signals, r.spread(recalls[1])...)
		if best == nil {
			best, total = signals, make([]float64, len(signals))
		}
		vek.Add_Inplace(total, signals)
		if likeness := signals[recallSignal] + signals[cosineSignal]; likeness > closest {
			closest, o.evidence = likeness, r.evidence(answer, precisions[1], o.fresh)
		}
		best = vek.Maximum(best, signals)
		scale := vek32.Sqrt(vek32.DivNumber(r.fresh, vek32.Sum(r.fresh)*float32(len(k.references))))
		o.cover = append(o.cover, vek32.Mul(recalls[0], scale)...)
	}
	shrug := float32(0)
	for _, s := range k.shrugs {
		shrug = max(shrug, vek32.Dot(answer.Vector, s.Vector))
	}
	references := float64(len(k.references))
	o.signals = append(best, total[recallSignal]/references, total[cosineSignal]/references,
		math.Log(float64(len(answer.IDs))), math.Log1p(float64(vek32.Sum(o.fresh))),
		math.Log(float64(len(slices.Compact(slices.Sorted(slices.Values(answer.IDs)))))),
		float64(vek32.Dot(answer.Vector, k.prompt.Vector)), o.echoed, float64(shrug), truth(answer.negated))
	return o
}

// spread tells an answer that has some of everything from one that has all of a part:
// the recall of the worst and the best clause, and of the worst fifth of the weight.
func (r *reference) spread(recall []float32) []float64 {
	whole := weightedMean(recall, r.fresh)
	worst, best := whole, whole
	for _, clause := range r.clauses {
		if first, end := r.within(clause); end-first > 1 {
			found := weightedMean(recall[first:end], r.fresh[first:end])
			worst, best = min(worst, found), max(best, found)
		}
	}
	missed := vek32.AddNumber(vek32.Neg(recall), 1.01)
	missed = vek32.Mul(missed, missed)
	return []float64{worst, best, weightedMean(recall, vek32.Mul(missed, r.fresh))}
}

// evidenceLikeness is how close a clause's tokens must be to the reference's to be shown.
const evidenceLikeness = 0.6

// evidence is the clauses of an answer that match the reference, each with the clause that it is most like.
func (r *reference) evidence(answer *passage, precision, weights []float32) []scoring.Evidence {
	var evidence []scoring.Evidence
	var strongest scoring.Span
	strength := 0.0
	for _, clause := range text.Clauses(answer.text) {
		first, end := answer.within(clause)
		if first == end {
			continue
		}
		likeness := weightedMean(precision[first:end], weights[first:end])
		if likeness >= evidenceLikeness {
			evidence = append(evidence, scoring.Evidence{Span: clause})
		} else if likeness > strength {
			strongest, strength = clause, likeness
		}
	}
	if evidence == nil && strength > 0.45 {
		evidence = []scoring.Evidence{{Span: strongest}}
	}
	for e := range evidence {
		vector, closest := answer.Pool(depths[1], evidence[e].Span), float32(-1)
		for c, clause := range r.clauses {
			if likeness := vek32.Dot(vector, r.clauseVectors[c]); likeness > closest {
				closest, evidence[e].Point = likeness, clause.Of(r.text)
			}
		}
	}
	return evidence
}

func truth(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
