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
	"zhupi/scoring/scheme"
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
	pieces                  // without the prompt's spelling
	fresh         []float32 // token weights, less for what the prompt gives away
	decisive      []float32 // token weights that keep only what is said once, and not by the prompt
	gist          []float32
	clauses       []scoring.Span
	clauseVectors [][]float32
}

var shrugs = []string{"I do not know.", "No answer.", "不知道", "不会"}

func readKey(ctx context.Context, enc *encoder.Encoder, question scoring.Question) (*key, error) {
	texts := rightAnswers(question)
	k := &key{missing: len(texts) == 0}
	if k.missing {
		texts = []string{question.Prompt}
	}
	encodings, err := enc.Encode(ctx, slices.Concat([]string{question.Prompt}, texts, shrugs))
	if err != nil {
		return nil, err
	}
	k.prompt, k.shrugs = newPassage(question.Prompt, encodings[0]), encodings[1+len(texts):]
	for i, written := range texts {
		k.references = append(k.references, k.newReference(newPassage(written, encodings[1+i])))
	}
	return k, nil
}

// rightAnswers are the references or, with none, the scheme's points without its directions.
func rightAnswers(question scoring.Question) []string {
	isBlank := func(s string) bool { return strings.TrimSpace(s) == "" }
	if references := slices.DeleteFunc(slices.Clone(question.References), isBlank); len(references) > 0 {
		return references
	}
	var points []string
	for _, point := range scheme.For(question).Rule.Points() {
		points = append(points, point.Text)
	}
	return slices.DeleteFunc([]string{cmp.Or(strings.Join(points, "; "), question.Scheme)}, isBlank)
}

func (k *key) newReference(p *passage) *reference {
	r := &reference{passage: p, pieces: piecesOf(p.text), clauses: text.Clauses(p.text)}
	given := piecesOf(k.prompt.text).spelling
	maps.DeleteFunc(r.spelling, func(piece uint32, _ float32) bool { return given[piece] > 0 })
	for _, clause := range r.clauses {
		r.clauseVectors = append(r.clauseVectors, p.Pool(encoder.Middle, clause))
	}

	inPrompt := k.inPrompt(p)
	r.fresh, r.decisive = freshWeights(p, inPrompt), lacking(exactly(inPrompt), 1.03)
	r.gist = p.pooled(encoder.Shallow, r.fresh)
	times := map[int32]float32{}
	for _, id := range p.IDs {
		times[id]++
	}
	for t, id := range p.IDs {
		// A common word, such as a digit or "not", can decide as much as a rare one.
		r.decisive[t] *= max(p.weights[t], 2*float32(truth(p.isWord(t)))) / (times[id] * times[id])
	}
	return r
}

func (k *key) inPrompt(p *passage) []float32 {
	likenesses, _ := align(p.states[encoder.Shallow], k.prompt.states[encoder.Shallow])
	return likenesses
}

func freshWeights(p *passage, inPrompt []float32) []float32 {
	return vek32.Mul(p.weights, lacking(closely(inPrompt), 1.2))
}
