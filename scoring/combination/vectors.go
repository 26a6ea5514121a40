package combination

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"

	"zhupi/scoring/encoder"
)

// Both models learn by negative sampling (Mikolov et al. 2013), at a rate that falls to nothing.
const (
	negatives       = 5
	window          = 5
	wordEpochs      = 2
	wordRate        = 0.025
	paragraphEpochs = 3
	paragraphRate   = 0.025
	// startLength makes two unrelated words' product about 1, where the logistic function has a slope to learn from.
	startLength = 3
	// fewestWords keeps the centre of a tiny vocabulary from being those very words.
	fewestWords = 100
)

// vectors are a Word2vec model: each term's vector as a context, and as the word to be predicted.
type vectors struct {
	input, output [][]float32
	noise         []int // terms, each as often as its count to the power of 3/4
	centre        []float32
}

// trainWords runs continuous bag-of-words over the corpus, from the encoder's word table.
func trainWords(ctx context.Context, c *corpus, enc *encoder.Encoder) (*vectors, error) {
	v, random := &vectors{}, rand.New(rand.NewPCG(1, 1))
	for id, t := range c.terms {
		start := wordVector(enc, t.folded, random)
		v.input, v.output = append(v.input, start), append(v.output, slices.Clone(start))
		for range int(math.Round(4 * math.Pow(float64(t.count), 0.75))) {
			v.noise = append(v.noise, id)
		}
	}
	around, change := make([]float32, encoder.Width), make([]float32, encoder.Width)
	for epoch := range wordEpochs {
		for n, d := range random.Perm(len(c.documents)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			rate := wordRate * (1 - (float32(epoch)+float32(n)/float32(len(c.documents)))/wordEpochs)
			v.learnDocument(c.documents[d].ids, rate, random, around, change)
		}
	}
	v.centre = make([]float32, encoder.Width)
	for _, vector := range v.input {
		addScaled(v.centre, 1/float32(len(v.input)+fewestWords), vector)
	}
	return v, nil
}

// bareStart is the token "▁", which opens most Chinese words and means nothing.
const bareStart = 6

// wordVector is the sum of a word's tokens in the encoder's table. A word that
// the table lacks gets a random vector, so that it is like itself and no other.
func wordVector(enc *encoder.Encoder, word string, random *rand.Rand) []float32 {
	vector := make([]float32, encoder.Width)
	ids, _ := enc.Tokenise(word)
	for _, id := range ids {
		if id != bareStart && id != encoder.UnknownID {
			vek32.Add_Inplace(vector, enc.Word(id))
		}
	}
	if vek32.Norm(vector) == 0 {
		for i := range vector {
			vector[i] = float32(random.NormFloat64())
		}
	}
	vek32.MulNumber_Inplace(unit(vector), startLength)
	return vector
}

func (v *vectors) learnDocument(ids []int, rate float32, random *rand.Rand, around, change []float32) {
	if len(ids) < 2 {
		return
	}
	for at, id := range ids {
		reach := 1 + random.IntN(window)
		neighbours := [][]int{ids[max(at-reach, 0):at], ids[at+1 : min(at+1+reach, len(ids))]}
		clear(around)
		for _, side := range neighbours {
			for _, neighbour := range side {
				vek32.Add_Inplace(around, v.input[neighbour])
			}
		}
		share := 1 / float32(len(neighbours[0])+len(neighbours[1]))
		vek32.MulNumber_Inplace(around, share)
		clear(change)
		v.predict(around, id, random, func(output []float32, miss float32) {
			addScaled(change, rate*miss, output)
			addScaled(output, rate*miss, around)
		})
		for _, side := range neighbours {
			for _, neighbour := range side {
				vek32.Add_Inplace(v.input[neighbour], change)
			}
		}
	}
}

// predict asks a vector to tell a word from some drawn at random, and reports how far it misses each.
func (v *vectors) predict(from []float32, id int, random *rand.Rand, missed func(output []float32, miss float32)) {
	// The odds start at one to the number of negatives. From even odds, every vector would first learn to
	// say no to every word, and in a corpus this small that shared direction makes all texts alike.
	chance := func(id int) float32 {
		return float32(1 / (1 + negatives*math.Exp(-float64(vek32.Dot(from, v.output[id])))))
	}
	missed(v.output[id], 1-chance(id))
	for range negatives {
		if other := v.noise[random.IntN(len(v.noise))]; other != id {
			missed(v.output[other], -chance(other))
		}
	}
}

// mean is the unit mean of a document's word vectors, less what all words share.
func (v *vectors) mean(ids []int) []float32 {
	sum := make([]float32, encoder.Width)
	for _, id := range ids {
		vek32.Add_Inplace(sum, v.input[id])
	}
	addScaled(sum, -float32(len(ids)), v.centre)
	return unit(sum)
}

// paragraph is a document's unit Doc2vec vector (PV-DBOW; Le and Mikolov 2014): the one that best predicts
// its words through Word2vec's output layer. The seed is the words, so equal documents have equal vectors.
func (v *vectors) paragraph(ids []int) []float32 {
	var seed uint64
	for _, id := range ids {
		seed = seed*1_000_003 + uint64(id)
	}
	random, vector := rand.New(rand.NewPCG(seed, 1)), make([]float32, encoder.Width)
	steps := paragraphEpochs * len(ids)
	for step := range steps {
		rate := paragraphRate * (1 - float32(step)/float32(steps))
		v.predict(vector, ids[step%len(ids)], random, func(output []float32, miss float32) { addScaled(vector, rate*miss, output) })
	}
	return unit(vector)
}

func addScaled(to []float32, scale float32, from []float32) {
	blas32.Implementation().Saxpy(len(to), scale, from, 1, to, 1)
}

// unit scales a vector, in place, unless it is zero.
func unit(vector []float32) []float32 {
	if length := vek32.Norm(vector); length > 0 {
		vek32.MulNumber_Inplace(vector, 1/length)
	}
	return vector
}
