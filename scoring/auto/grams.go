package auto

import (
	"hash/crc32"
	"maps"
	"math"
	"slices"

	"zhupi/scoring/text"
)

// grams counts hashed pieces of a text.
type grams map[uint32]float32

func (g grams) add(piece string) { g[crc32.ChecksumIEEE([]byte(piece))]++ }

// pieces is a text with no model's help.
type pieces struct {
	spelling grams // what survives a typing mistake: Chinese characters and their pairs, and runs of four letters
	phrasing grams // pairs of units at most three apart, which tell "A is in B" from "B is in A"
}

func piecesOf(written string) pieces {
	p, units := pieces{grams{}, grams{}}, text.Units(written)
	for i, unit := range units {
		letters := []rune(" " + unit.Folded + " ")
		if text.IsHan(letters[1]) && i > 0 {
			p.spelling.add(units[i-1].Folded + unit.Folded)
		}
		for start := range max(len(letters)-3, 1) {
			p.spelling.add(string(letters[start:min(start+4, len(letters))]))
		}
		for _, before := range units[max(i-3, 0):i] {
			p.phrasing.add(before.Folded + " " + unit.Folded)
		}
	}
	return p
}

// foundIn is the share of g's pieces that other has too.
func (g grams) foundIn(other grams) float64 {
	shared := 0
	for piece := range g {
		if other[piece] > 0 {
			shared++
		}
	}
	return float64(shared) / float64(max(len(g), 1))
}

const hashedWidth = 1024

// tfidf folds the pieces into a unit vector, with signs so that collisions
// cancel. users says how many texts, of so many, have each piece.
func (g grams) tfidf(users grams, texts float32) []float32 {
	vector := make([]float32, hashedWidth)
	for _, piece := range slices.Sorted(maps.Keys(g)) {
		weight := (1 + math.Log(float64(g[piece]))) * (1 + math.Log(float64((1+texts)/(1+users[piece]))))
		if piece>>31 == 1 {
			weight = -weight
		}
		vector[piece%hashedWidth] += float32(weight)
	}
	return unit(vector)
}
