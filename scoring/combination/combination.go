// Package combination marks by the greatest of three cosines between an answer
// and the reference: Doc2vec's, Word2vec's and TF-IDF's (docs/methods.md).
package combination

import (
	"context"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/formula"
)

// Name is the method's name on the command line and in results.
const Name = "combination"

// The paper's C, the cosine that earns full marks, and its bounds.
const (
	Threshold        = 0.9
	LowestThreshold  = 0.85
	HighestThreshold = 0.99
)

// Method is a scoring.Method.
type Method struct {
	encoder   *encoder.Encoder
	threshold float64
}

// New makes the method. It uses the encoder's word table, and runs no model.
func New(enc *encoder.Encoder) *Method { return &Method{enc, Threshold} }

// WithThreshold is the method with another C to start from.
func (m *Method) WithThreshold(c float64) (*Method, error) {
	if c >= LowestThreshold && c <= HighestThreshold {
		return &Method{m.encoder, c}, nil
	}
	return nil, scoring.Say("the similarity for full marks must be from %v to %v, not %v",
		"得满分的相似度须在 %v 到 %v 之间，不能是 %v", LowestThreshold, HighestThreshold, c)
}

// Signals are one text's cosines, from 0 to 1, each with the reference that gives the greatest.
type Signals struct {
	Doc2vec, Word2vec, TFIDF float64
	Evidence                 []scoring.Evidence // the words that it shares with a reference
}

// Named gives the signals as a result shows them.
func (s Signals) Named() map[string]float64 {
	return map[string]float64{"doc2vec": s.Doc2vec, "word2vec": s.Word2vec, "tfidf": s.TFIDF}
}

// Fraction is the paper's formula.
func (s Signals) Fraction(threshold float64) float64 {
	if greatest := max(s.Doc2vec, s.Word2vec, s.TFIDF); greatest < threshold {
		return greatest
	}
	return 1
}

// Signals trains on a cohort and reads each of its texts, on one core. They are zero where the question has no key.
func (m *Method) Signals(ctx context.Context, cohort scoring.Cohort) ([]Signals, error) {
	signals, references := make([]Signals, len(cohort.Texts)), formula.References(cohort.Question)
	if len(references) == 0 {
		return signals, ctx.Err()
	}
	c, err := newCorpus(ctx, slices.Concat(references, cohort.Texts), cohort.Glossary)
	if err != nil {
		return nil, err
	}
	vectors, err := trainWords(ctx, c, m.encoder)
	if err != nil {
		return nil, err
	}
	type view struct {
		paragraph, mean []float32
		weights         map[int]float64
	}
	var keys []view
	for d, doc := range c.documents {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		v := view{vectors.paragraph(doc.ids), vectors.mean(doc.ids), c.tfidf(doc.ids)}
		if d < len(references) {
			keys = append(keys, v)
			continue
		}
		s := &signals[d-len(references)]
		for _, key := range keys {
			s.Doc2vec = max(s.Doc2vec, cosine(v.paragraph, key.paragraph))
			s.Word2vec = max(s.Word2vec, cosine(v.mean, key.mean))
			s.TFIDF = max(s.TFIDF, sparseCosine(doc.ids, v.weights, key.weights))
		}
		s.Evidence = c.shared(doc, len(references))
	}
	return signals, nil
}

// cosine is of unit vectors.
func cosine(a, b []float32) float64 { return min(float64(vek32.Dot(a, b)), 1) }

// Read implements scoring.Method.
func (m *Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	signals, err := m.Signals(ctx, cohort)
	if err != nil {
		return nil, err
	}
	var readings []scoring.Result
	var settings []formula.Setting
	for _, s := range signals {
		readings = append(readings, scoring.Result{Method: Name, Signals: s.Named(), Evidence: s.Evidence})
	}
	thresholds := []float64{m.threshold}
	for hundredths := 100 * LowestThreshold; hundredths <= 100*HighestThreshold; hundredths++ {
		thresholds = append(thresholds, hundredths/100)
	}
	for _, c := range thresholds {
		settings = append(settings, formula.Setting{
			Fraction: func(i int) float64 { return signals[i].Fraction(c) },
			Distance: math.Abs(c - m.threshold),
		})
	}
	return formula.NewMarker(cohort, readings, settings), nil
}
