package auto

import (
	"cmp"
	"maps"
	"slices"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring/encoder"
)

// idiom is how a class writes: which pieces of text are common, and which words
// recur. Those words stand for the points that the key lacks.
type idiom struct {
	users        pieces // how many texts have each
	texts        float32
	topics       [][]float32 // recurring words, out of context
	topicWeights []float32
	phrases      [][]float32 // a sample of words in their context
}

const (
	maxSample = 200 // so that cost stays linear in the class
	maxTopics = 96
)

// sampleOf spreads at most maxSample picks evenly over a list.
func sampleOf[T any](all []T) []T {
	sample := make([]T, min(len(all), maxSample))
	for k := range sample {
		sample[k] = all[k*len(all)/len(sample)]
	}
	return sample
}

func readIdiom(texts []string, encodings []*encoder.Encoding) *idiom {
	// The empty first topic and phrase serve a class that wrote only punctuation.
	nothing := [][]float32{make([]float32, encoder.Width)}
	d := &idiom{users: pieces{grams{}, grams{}}, texts: float32(len(texts)), topics: nothing, topicWeights: []float32{0}, phrases: nothing}
	users, sums := map[int32]float32{}, map[int32][]float32{}
	for i, written := range texts {
		own := piecesOf(written)
		for piece := range own.spelling {
			d.users.spelling[piece]++
		}
		for piece := range own.phrasing {
			d.users.phrasing[piece]++
		}
		p, seen := newPassage(written, encodings[i]), map[int32]bool{}
		for t, id := range p.IDs {
			if p.weights[t] > 2 {
				d.phrases = append(d.phrases, slices.Clone(p.states[encoder.Middle][t]))
			}
			if p.weights[t] > minRarity && !seen[id] {
				if users[id]++; sums[id] == nil {
					sums[id] = make([]float32, encoder.Width)
				}
				vek32.Add_Inplace(sums[id], p.states[encoder.Shallow][t])
			}
			seen[id] = true
		}
	}
	d.phrases = sampleOf(d.phrases)

	// A word tells most when about half of the class uses it.
	telling := func(id int32) float32 { return rarity(id) * (users[id] - 0.9) * (d.texts - users[id] + 1) }
	ids := slices.SortedFunc(maps.Keys(users), func(a, b int32) int {
		return cmp.Or(cmp.Compare(telling(b), telling(a)), cmp.Compare(a, b))
	})
	for _, id := range ids[:min(len(ids), maxTopics)] {
		d.topics, d.topicWeights = append(d.topics, unit(sums[id])), append(d.topicWeights, rarity(id)*users[id]/d.texts)
	}
	return d
}

// mentions is how far an answer has each of the class's topics and phrases.
func (d *idiom) mentions(answer *passage) (topics, phrases []float32) {
	topics, _ = align(d.topics, answer.states[encoder.Shallow])
	phrases, _ = align(d.phrases, answer.states[encoder.Middle])
	return closely(topics), closely(phrases)
}
