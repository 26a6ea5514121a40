package combination

import (
	"context"
	"math"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/cilin"
	"zhupi/scoring/formula"
	"zhupi/scoring/segment"
)

// corpus is the keywords of a question's references and then of its answers.
type corpus struct {
	documents []document
	terms     []term
}

type document struct {
	ids   []int // in terms
	spans []scoring.Span
}

// term is a keyword in all its forms, and with the teacher's synonyms for it.
type term struct {
	written, folded  string // where it first stands
	first            int    // that document
	count, documents int
}

func newCorpus(ctx context.Context, texts []string, glossary scoring.Glossary) (*corpus, error) {
	c, byStem := &corpus{}, map[string]int{}
	segmenter, synonyms := segment.New(glossary), new(cilin.Lexicon).With(glossary)
	for d, written := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var doc document
		for _, word := range formula.Keywords(segmenter, written) {
			id, met := byStem[word.Stem]
			if !met && word.Tag == segment.Glossary {
				id = slices.IndexFunc(c.terms, func(t term) bool { return synonyms.Relation(t.folded, word.Text) == cilin.Synonyms })
				met = id >= 0
			}
			if !met {
				id, c.terms = len(c.terms), append(c.terms, term{written: word.Of(written), folded: word.Text, first: d})
			}
			byStem[word.Stem] = id
			c.terms[id].count++
			doc.ids, doc.spans = append(doc.ids, id), append(doc.spans, word.Span)
		}
		for _, id := range distinct(doc.ids) {
			c.terms[id].documents++
		}
		c.documents = append(c.documents, doc)
	}
	return c, nil
}

func distinct(ids []int) []int { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// tfidf is a document's unit vector of count × (1 + ln((1 + documents) / (1 + those with the term))).
func (c *corpus) tfidf(ids []int) map[int]float64 {
	weights, squares := map[int]float64{}, 0.0
	for _, id := range ids {
		weights[id] += 1 + math.Log(float64(1+len(c.documents))/float64(1+c.terms[id].documents))
	}
	for _, id := range distinct(ids) {
		squares += weights[id] * weights[id]
	}
	for id := range weights {
		weights[id] /= math.Sqrt(squares)
	}
	return weights
}

// sparseCosine is of unit vectors. It sums over the ids of a, since a map's order would vary the rounding.
func sparseCosine(ids []int, a, b map[int]float64) float64 {
	sum := 0.0
	for _, id := range distinct(ids) {
		sum += a[id] * b[id]
	}
	return min(sum, 1)
}

// shared finds a document's words that are in one of the first documents.
func (c *corpus) shared(doc document, references int) []scoring.Evidence {
	var evidence []scoring.Evidence
	for i, id := range doc.ids {
		if t := c.terms[id]; t.first < references {
			evidence = append(evidence, scoring.Evidence{Span: doc.spans[i], Point: t.written})
		}
	}
	return evidence
}
