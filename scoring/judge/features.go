package judge

import (
	_ "embed"
	"encoding/json/v2"
	"math"
	"sync"

	"github.com/viterin/vek"
)

// Features describe how a run of an answer's clauses compares with a point.
type Features [featureCount]float64

// Weights turn Features into a probability.
type Weights Features

const (
	bias         = iota
	cosine       // of the clauses and the point
	lead         // of that cosine over the best of the unlike points
	overOthers   // and over their mean
	overPrompt   // and over the prompt's
	worded       // share of the point that the lexicons find
	embedded     // share that the encoder finds, word by word
	weakest      // the worst-found of the point's main words
	complete     // every word of it is found
	precision    // share of the clauses that the point accounts for
	length       // logarithm of the point's words
	lengthWorded // a long point is made by less of it
	adrift       // a long answer on another topic has many chances of a false match
	agrees       // both go the same way
	undirected   // the point goes one way and the clauses none
	beyondPrompt // the cosine, with what both share with the prompt taken out
	fresh        // share of the clauses that is not in the prompt
	telling      // the best-found word that only this point has
	chinese      // the encoder's cosines run higher
	pooled       // the clause was read within its answer, which blurs it
	joined       // the passage has more clauses than the point
	onTopic      // the whole answer's cosine with the whole key

	// From here on, the log odds that a resembled point is not lost.
	kept
	opposed        // denied or reversed, at the words that match
	opposedWorded  // and the rest of the point is there, so that the difference is no paraphrase
	looselyOpposed // the directions differ, somewhere
	overContrary   // the cosine's lead over that with the point turned round
	rivalTerm
	siblingTerm
	otherNumber
	termMissed // the point is a name, and is not found
	replaced   // one word of the point is changed for an unrelated one
	featureCount
)

// FeatureNames are the features' names in weights.json.
var FeatureNames = [featureCount]string{
	"bias", "cosine", "lead", "overOthers", "overPrompt", "worded", "embedded", "weakest", "complete", "precision", "length", "lengthWorded",
	"adrift", "agrees", "undirected", "beyondPrompt", "fresh", "telling", "chinese", "pooled", "joined", "onTopic",
	"kept", "opposed", "opposedWorded", "looselyOpposed", "overContrary", "rivalTerm", "siblingTerm", "otherNumber", "termMissed", "replaced",
}

//go:embed weights.json
var weightsFile []byte

var trained = sync.OnceValue(func() (w Weights) {
	var named map[string]float64
	if err := json.Unmarshal(weightsFile, &named); err != nil {
		panic(err)
	}
	for i, name := range FeatureNames {
		w[i] = named[name]
	}
	return w
})

// Chances are the probability that the clauses resemble the point enough, and
// that nothing in them then loses it. The point is made if both hold.
func (w *Weights) Chances(f *Features) (resembles, keeps float64) {
	return Logistic(vek.Dot(w[:kept], f[:kept])), Logistic(vek.Dot(w[kept:], f[kept:]))
}

// Slope is the gradient in the weights of the log-likelihood of a label, which may lie between 0 and 1.
func (w *Weights) Slope(f *Features, label float64) (slope Weights) {
	resembles, keeps := w.Chances(f)
	pull := (label - resembles*keeps) / (1 - resembles*keeps + 1e-12)
	vek.MulNumber_Into(slope[:kept], f[:kept], pull*(1-resembles))
	vek.MulNumber_Into(slope[kept:], f[kept:], pull*(1-keeps))
	return slope
}

// Logistic turns log odds into a probability.
func Logistic(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
