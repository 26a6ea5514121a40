package judge

import (
	_ "embed"
	"encoding/json/v2"
	"math"
	"sync"
)

// Features describe how a run of an answer's clauses compares with a point.
type Features [featureCount]float64

// Weights turn Features into log odds.
type Weights Features

const (
	bias         = iota
	cosine       // of the clauses and the point
	lead         // of that cosine over the best other point's
	overPrompt   // and over the prompt's
	worded       // share of the point that the lexicons find
	embedded     // share that the encoder finds, word by word
	weakest      // the worst-found of the point's main words
	complete     // every word of it is found
	precision    // share of the clauses that the point accounts for
	length       // logarithm of the point's words
	lengthWorded // a long point is made by less of it
	extent       // logarithm of the answer's clauses, each a chance of a false match
	termMissed   // the point is a name, and is not found
	replaced     // one word of the point is changed for an unrelated one
	agrees       // both go the same way
	undirected   // the point goes one way and the clauses none

	// From here on, reasons to lose a point that is otherwise resembled.
	opposed        // denied or reversed, at the words that match
	looselyOpposed // the directions differ, somewhere
	rivalTerm
	siblingTerm
	otherNumber
	featureCount
)

// FeatureNames are the features' names in weights.json.
var FeatureNames = [featureCount]string{
	"bias", "cosine", "lead", "overPrompt", "worded", "embedded", "weakest", "complete", "precision", "length", "lengthWorded",
	"extent", "termMissed", "replaced", "agrees", "undirected", "opposed", "looselyOpposed", "rivalTerm", "siblingTerm", "otherNumber",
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

// odds gives the log odds from the first so many features.
func (w *Weights) odds(f *Features, features int) (sum float64) {
	for i, weight := range w[:features] {
		sum += weight * f[i]
	}
	return sum
}

// Logistic turns log odds into a probability.
func Logistic(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
