package auto

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/text"
)

// passage is a text, an answer or part of the key, in the forms that signals compare.
type passage struct {
	*encoder.Encoding
	text    string
	states  [encoder.Deep + 1][][]float32
	weights []float32 // how much each token says
	negated bool
}

var negation = regexp.MustCompile(`(?i)\b(not|no|never|cannot|neither|without|(is|are|do|does|did|ca|wo)nt)\b|n['’]t|不|没|无|非|未`)

func newPassage(written string, encoding *encoder.Encoding) *passage {
	p := &passage{Encoding: encoding, text: written, negated: negation.MatchString(written)}
	for depth := range p.states {
		p.states[depth] = encoding.Tokens(encoder.Depth(depth))
	}
	p.weights = make([]float32, len(p.IDs))
	for t, id := range p.IDs {
		p.weights[t] = minRarity
		if p.isWord(t) {
			p.weights[t] = rarity(id)
		}
	}
	return p
}

func (p *passage) isWord(token int) bool {
	return strings.ContainsFunc(p.Spans[token].Of(p.text), text.IsWordRune)
}

const minRarity = 0.3

// rarity stands in for inverse document frequency. The vocabulary is sorted by
// frequency, so by Zipf's law it grows as the logarithm of the id.
func rarity(id int32) float32 {
	return float32(min(max(math.Log(float64(id)+1)-3.5, minRarity), 6.5))
}

// within is the range of the tokens that overlap a span.
func (p *passage) within(span scoring.Span) (first, end int) {
	first, _ = slices.BinarySearchFunc(p.Spans, span.Start+1, func(s scoring.Span, at int) int { return cmp.Compare(s.End, at) })
	end, _ = slices.BinarySearchFunc(p.Spans, span.End, func(s scoring.Span, at int) int { return cmp.Compare(s.Start, at) })
	return first, max(first, end)
}

// pooled is the weighted sum of the token states at one depth, as a unit vector.
func (p *passage) pooled(depth encoder.Depth, weights []float32) []float32 {
	sum, scaled := make([]float32, encoder.Width), make([]float32, encoder.Width)
	for t, state := range p.states[depth] {
		vek32.Add_Inplace(sum, vek32.MulNumber_Into(scaled, state, weights[t]))
	}
	return unit(sum)
}

// align gives each token of a its best likeness among b's, and each of b its best among a's.
func align(a, b [][]float32) (ofA, ofB []float32) {
	ofA, ofB = make([]float32, len(a)), make([]float32, len(b))
	for i, x := range a {
		for j, y := range b {
			likeness := vek32.Dot(x, y)
			ofA[i], ofB[j] = max(ofA[i], likeness), max(ofB[j], likeness)
		}
	}
	return ofA, ofB
}

// closely keeps only near likenesses, since any two tokens have about 0.4.
func closely(likenesses []float32) []float32 { return ramp(likenesses, 0.45, 0.85) }

// exactly keeps only the likeness of a word to itself in another place.
func exactly(likenesses []float32) []float32 { return ramp(likenesses, 0.65, 0.85) }

func ramp(values []float32, low, high float32) []float32 {
	ramped := make([]float32, len(values))
	for i, value := range values {
		ramped[i] = min(max((value-low)/(high-low), 0), 1)
	}
	return ramped
}

// lacking is how far each value falls short of a whole.
func lacking(values []float32, whole float32) []float32 {
	return vek32.AddNumber(vek32.Neg(values), whole)
}

func unit(v []float32) []float32 {
	vek32.DivNumber_Inplace(v, vek32.Norm(v)+1e-6)
	return v
}

func weightedMean(values, weights []float32) float64 {
	return float64(vek32.Dot(values, weights) / (vek32.Sum(weights) + 1e-6))
}

func truth(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
