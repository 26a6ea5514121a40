package auto

import (
	_ "embed"
	"encoding/json/v2"
	"sync"

	"zhupi/scoring/learn"
)

// Model is all that auto learns ahead of time. `go run ./scoring/auto/train` rebuilds the shipped one.
type Model struct {
	Prior   Prior
	Weights learn.Weights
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
