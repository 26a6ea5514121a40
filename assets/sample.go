package assets

import _ "embed" // for go:embed

// The sample exam. Its students and their answers are invented.
var (
	//go:embed sample/key.csv
	SampleKey []byte
	//go:embed sample/answers.csv
	SampleAnswers []byte
)
