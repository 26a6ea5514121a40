package auto

import (
	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/text"
)

// How like the reference's a clause's tokens must be for it to be shown: always, or for want of a better.
const (
	clearLikeness = 0.6
	faintLikeness = 0.45
)

// evidence is the clauses of an answer that match the reference, each with the clause that it is most like.
func (r *reference) evidence(answer *passage, likenesses, weights []float32) []scoring.Evidence {
	var evident, faint []scoring.Evidence
	strongest := faintLikeness
	for _, clause := range text.Clauses(answer.text) {
		first, end := answer.within(clause)
		if first == end {
			continue
		}
		if likeness := weightedMean(likenesses[first:end], weights[first:end]); likeness >= clearLikeness {
			evident = append(evident, r.matching(answer, clause))
		} else if likeness > strongest {
			faint, strongest = []scoring.Evidence{r.matching(answer, clause)}, likeness
		}
	}
	if evident == nil {
		return faint
	}
	return evident
}

func (r *reference) matching(answer *passage, clause scoring.Span) scoring.Evidence {
	evidence, vector, closest := scoring.Evidence{Span: clause}, answer.Pool(encoder.Middle, clause), float32(-1)
	for c, own := range r.clauses {
		if likeness := vek32.Dot(vector, r.clauseVectors[c]); likeness > closest {
			closest, evidence.Point = likeness, own.Of(r.text)
		}
	}
	return evidence
}
