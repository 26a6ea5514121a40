package auto

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/text"
)

// key is a question as answers are compared with it.
type key struct {
	prompt     *passage
	references []*reference
	shrugs     []*encoder.Encoding
	missing    bool // there is only the prompt to go by
}

// reference is one right answer.
type reference struct {
	*passage
	fresh         []float32 // token weights, less for what the prompt gives away
	clauses       []scoring.Span
	clauseVectors [][]float32
	spelled       grams // without the prompt's pieces
	phrased       grams
	pooledAt      []float32
}

var shrugs = []string{"I do not know.", "No answer.", "不知道", "不会"}

func readKey(ctx context.Context, enc *encoder.Encoder, question scoring.Question) (*key, error) {
	texts := slices.DeleteFunc(slices.Clone(question.References), func(s string) bool { return strings.TrimSpace(s) == "" })
	k := &key{missing: len(texts) == 0 && strings.TrimSpace(question.Scheme) == ""}
	if len(texts) == 0 {
		texts = []string{cmp.Or(strings.TrimSpace(question.Scheme), question.Prompt)}
	}
	encodings, err := enc.Encode(ctx, slices.Concat([]string{question.Prompt}, texts, shrugs))
	if err != nil {
		return nil, err
	}
	k.prompt, k.shrugs = newPassage(question.Prompt, encodings[0]), encodings[1+len(texts):]
	given := k.prompt.spelling()
	for i, written := range texts {
		p := newPassage(written, encodings[1+i])
		r := &reference{passage: p, clauses: text.Clauses(written), spelled: p.spelling(), phrased: p.phrasing()}
		r.fresh, _ = k.fresh(p)
		for _, clause := range r.clauses {
			r.clauseVectors = append(r.clauseVectors, p.Pool(depths[1], clause))
		}
		r.pooledAt = p.pooled(0, r.fresh)
		maps.DeleteFunc(r.spelled, func(piece uint32, _ float32) bool { return given[piece] > 0 })
		k.references = append(k.references, r)
	}
	return k, nil
}

// fresh lowers the weight of each token that the prompt has too, and gives the share of the weight that is such.
func (k *key) fresh(p *passage) (weights []float32, echoed float64) {
	inPrompt, _ := align(p.states[0], k.prompt.states[0])
	inPrompt = sharpened(inPrompt)
	weights = vek32.AddNumber(vek32.Neg(inPrompt), 1.2)
	vek32.Mul_Inplace(weights, p.weights)
	return weights, weightedMean(inPrompt, p.weights)
}

// within is the range of a passage's tokens that overlap a span.
func (p *passage) within(span scoring.Span) (first, end int) {
	first, _ = slices.BinarySearchFunc(p.Spans, span.Start+1, func(s scoring.Span, at int) int { return cmp.Compare(s.End, at) })
	end, _ = slices.BinarySearchFunc(p.Spans, span.End, func(s scoring.Span, at int) int { return cmp.Compare(s.Start, at) })
	return first, max(first, end)
}
