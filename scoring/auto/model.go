package auto

import (
	_ "embed"
	"encoding/json/v2"
	"sync"

	"zhupi/scoring/learn"
)

// Model is all that auto learns ahead of time.
type Model struct {
	Prior   Prior
	Weights learn.Weights
}

// Prior guesses an answer's quality from its signals, with nothing read.
type Prior struct {
	Line  learn.Line
	Trees learn.Trees
}

//go:embed model.json
var modelJSON []byte

var shipped = sync.OnceValue(func() *Model {
	var model Model
	if err := json.Unmarshal(modelJSON, &model); err != nil {
		panic(err) // embedded, and read by the tests
	}
	return &model
})

func (p Prior) guess(s *Survey) []float64 {
	guesses := make([]float64, len(s.signals))
	for i, row := range s.signals {
		guesses[i] = knob("mix", 0.5)*p.Line.Predict(row) + (1-knob("mix", 0.5))*p.Trees.Predict(row)
	}
	return guesses
}
