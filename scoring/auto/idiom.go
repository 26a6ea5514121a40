package auto

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring/encoder"
)

// idiom is how a class writes: which pieces of text are common, and which words
// recur. Those words stand for the points that the key lacks.
type idiom struct {
	spelled, phrased grams // in how many of the sample
	size             float32
	topics           [][]float32
	topicWeights     []float32
}

const (
	maxSample = 200 // answers that the class's habits are taken from, so that cost stays linear
	maxTopics = 96
)

// sampleOf spreads at most maxSample indices evenly over n.
func sampleOf(n int) []int {
	sample := make([]int, min(n, maxSample))
	for k := range sample {
		sample[k] = k * n / len(sample)
	}
	return sample
}

func readIdiom(texts []string, encodings []*encoder.Encoding) *idiom {
	d := &idiom{spelled: grams{}, phrased: grams{}, size: float32(len(texts))}
	users, sums := map[int32]float32{}, map[int32][]float32{}
	for i, written := range texts {
		p := newPassage(written, encodings[i])
		for piece := range p.spelling() {
			d.spelled[piece]++
		}
		for piece := range p.phrasing() {
			d.phrased[piece]++
		}
		for t, id := range p.IDs {
			if p.weights[t] <= minRarity || slices.Index(p.IDs, id) < t {
				continue
			}
			if users[id]++; sums[id] == nil {
				sums[id] = make([]float32, encoder.Width)
			}
			vek32.Add_Inplace(sums[id], p.states[0][t])
		}
	}
	// A word tells most when about half of the class uses it.
	telling := func(id int32) float32 { return rarity(id) * (users[id] - 0.9) * (d.size - users[id] + 1) }
	ids := slices.SortedFunc(maps.Keys(users), func(a, b int32) int {
		return cmp.Or(cmp.Compare(telling(b), telling(a)), cmp.Compare(a, b))
	})
	for _, id := range ids[:min(len(ids), maxTopics)] {
		d.topics, d.topicWeights = append(d.topics, unit(sums[id])), append(d.topicWeights, rarity(id)*users[id]/d.size)
	}
	if d.topics == nil {
		d.topics, d.topicWeights = [][]float32{make([]float32, encoder.Width)}, []float32{1}
	}
	return d
}

// mentions is how far an answer has each of the class's topics.
func (d *idiom) mentions(answer *passage) []float32 {
	found, _ := align(d.topics, answer.states[0])
	return sharpened(found)
}

const hashedWidth = 1024

// tfidf folds weighted pieces into a unit vector, with signs so that collisions cancel.
func (d *idiom) tfidf(pieces, users grams) []float32 {
	vector := make([]float32, hashedWidth)
	for _, piece := range slices.Sorted(maps.Keys(pieces)) {
		weight := (1 + math.Log(float64(pieces[piece]))) * (1 + math.Log(float64((1+d.size)/(1+users[piece]))))
		if piece>>31 == 1 {
			weight = -weight
		}
		vector[piece>>8%hashedWidth] += float32(weight)
	}
	return unit(vector)
}
