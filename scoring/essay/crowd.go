package essay

import (
	"hash/fnv"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring/encoder"
)

// crowd is how an essay stands to its prompt and to the rest of the class.
type crowd struct {
	tfidf  []float32 // sublinear, hashed, of unit length
	shared float64   // words that some others use but most do not: the topic's own vocabulary

	toPrompt, toClass float64 // cosines
	drift             float64 // how much further the second half is from the class than the first
	nearest, furthest int     // its sentences most and least on the topic
}

// tfidfWidth is wide enough that words of one class seldom collide.
const tfidfWidth = 2048

func (c *Class) compareWithCrowd() {
	writers := writersOfTerms(c.marked)
	for _, p := range c.marked {
		p.weighTerms(writers, len(c.marked))
	}
	if !c.encoded {
		return
	}
	sum := make([]float32, encoder.Width)
	for _, p := range c.marked {
		vek32.Add_Inplace(sum, p.vectors[encoder.Deep])
	}
	for _, p := range c.marked {
		own := p.vectors[encoder.Deep]
		topic := vek32.Sub(sum, own)
		if c.subject != nil {
			p.toPrompt = cosine(own, c.subject)
			vek32.Add_Inplace(topic, c.subject) // the prompt counts as one more essay
		} else if len(c.marked) == 1 {
			topic = own
		}
		p.toClass = cosine(own, topic)
		p.followTopic(topic)
		p.sentences = nil
	}
}

func writersOfTerms(papers []*paper) map[string]int {
	writers := map[string]int{}
	for _, p := range papers {
		for _, term := range distinct(p.Terms) {
			writers[term]++
		}
	}
	return writers
}

func (p *paper) weighTerms(writers map[string]int, class int) {
	uses := map[string]float64{}
	for _, term := range p.Terms {
		uses[term]++
	}
	p.tfidf = make([]float32, tfidfWidth)
	for _, term := range distinct(p.Terms) {
		if writers[term] < 2 {
			continue
		}
		if others := float64(writers[term]-1) / float64(class); 0.02 < others && others < 0.3 {
			p.shared++
		}
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(term))
		weight := (1 + math.Log(uses[term])) * (1 + math.Log(float64(class)/float64(writers[term])))
		p.tfidf[hash.Sum32()%tfidfWidth] += float32(math.Copysign(weight, float64(int32(hash.Sum32()))))
	}
	vek32.DivNumber_Inplace(p.tfidf, vek32.Norm(p.tfidf)+1e-6)
}

func (p *paper) followTopic(topic []float32) {
	if len(p.sentences) < 2 {
		return
	}
	halves := [2][]float32{make([]float32, encoder.Width), make([]float32, encoder.Width)}
	nearness := make([]float64, len(p.sentences))
	for i, sentence := range p.sentences {
		nearness[i] = cosine(sentence, topic)
		vek32.Add_Inplace(halves[2*i/len(p.sentences)], sentence)
	}
	p.drift = cosine(halves[0], topic) - cosine(halves[1], topic)
	p.nearest, p.furthest = slices.Index(nearness, slices.Max(nearness)), slices.Index(nearness, slices.Min(nearness))
}
