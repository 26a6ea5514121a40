package auto

import (
	"hash/fnv"
	"math"
	"regexp"
	"slices"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring/encoder"
	"zhupi/scoring/text"
)

// passage is a text, an answer or part of the key, in the forms that signals compare.
type passage struct {
	*encoder.Encoding
	text    string
	states  [len(depths)][][]float32
	weights []float32 // how much each token says
	units   []text.Unit
	negated bool
}

var depths = [...]encoder.Depth{encoder.Shallow, encoder.Middle, encoder.Deep}

var negation = regexp.MustCompile(`(?i)\b(not|no|never|cannot|neither|without|(is|are|do|does|did|ca|wo)nt)\b|n['’]t|不|没|无|非|未`)

func newPassage(written string, encoding *encoder.Encoding) *passage {
	p := &passage{Encoding: encoding, text: written, units: text.Units(written), negated: negation.MatchString(written)}
	for d, depth := range depths {
		p.states[d] = encoding.Tokens(depth)
	}
	p.weights = make([]float32, len(p.IDs))
	for i, id := range p.IDs {
		p.weights[i] = rarity(id)
		if !slices.ContainsFunc([]rune(p.Spans[i].Of(written)), text.IsWordRune) {
			p.weights[i] = minRarity
		}
	}
	return p
}

const minRarity = 0.3

// rarity stands in for inverse document frequency. The vocabulary is sorted by
// frequency, so by Zipf's law it grows as the logarithm of the id.
func rarity(id int32) float32 {
	return float32(min(max(math.Log(float64(id)+1)-3.5, minRarity), 6.5))
}

// pooled is the weighted sum of the token states at one depth, as a unit vector.
func (p *passage) pooled(depth int, weights []float32) []float32 {
	sum, scaled := make([]float32, encoder.Width), make([]float32, encoder.Width)
	for i, state := range p.states[depth] {
		vek32.Add_Inplace(sum, vek32.MulNumber_Into(scaled, state, weights[i]))
	}
	return unit(sum)
}

// align gives each token of a its best likeness among b's, and each of b its best among a's.
func align(a, b [][]float32) (ofA, ofB []float32) {
	ofA, ofB = make([]float32, len(a)), make([]float32, len(b))
	for i, x := range a {
		for j, y := range b {
			likeness := vek32.Dot(x, y)
			if likeness > ofA[i] {
				ofA[i] = likeness
			}
			if likeness > ofB[j] {
				ofB[j] = likeness
			}
		}
	}
	return ofA, ofB
}

// grams counts hashed pieces of a text.
type grams map[uint32]float32

func (g grams) add(pieces ...string) {
	hash := fnv.New32a()
	for _, piece := range pieces {
		_, _ = hash.Write([]byte(piece)) // a hash cannot fail
	}
	g[hash.Sum32()]++
}

// spelling is the pieces that survive a typing mistake: Chinese characters and
// their pairs, and runs of four letters.
func (p *passage) spelling() grams {
	g := grams{}
	for i, unit := range p.units {
		letters := []rune(" " + unit.Folded + " ")
		if text.IsHan(letters[1]) && i > 0 {
			g.add(p.units[i-1].Folded, unit.Folded)
		}
		for start := range max(len(letters)-3, 1) {
			g.add(string(letters[start:min(start+4, len(letters))]))
		}
	}
	return g
}

// phrasing is the pairs of units at most three apart, which tell "A is in B" from "B is in A".
func (p *passage) phrasing() grams {
	g := grams{}
	for i, unit := range p.units {
		for _, before := range p.units[max(i-3, 0):i] {
			g.add(before.Folded, " ", unit.Folded)
		}
	}
	return g
}

// found is the share of g's pieces that other has too.
func (g grams) found(other grams) float64 {
	shared := 0
	for piece := range g {
		if other[piece] > 0 {
			shared++
		}
	}
	return float64(shared) / float64(max(len(g), 1))
}

func unit(v []float32) []float32 {
	vek32.DivNumber_Inplace(v, vek32.Norm(v)+1e-6)
	return v
}

func weightedMean(values, weights []float32) float64 {
	return float64(vek32.Dot(values, weights) / (vek32.Sum(weights) + 1e-6))
}

// sharpened keeps only close likenesses, since any two tokens have about 0.4.
func sharpened(likenesses []float32) []float32 {
	sharp := make([]float32, len(likenesses))
	for i, likeness := range likenesses {
		sharp[i] = min(max((likeness-0.45)/0.4, 0), 1)
	}
	return sharp
}
