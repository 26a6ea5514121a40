package essay

import (
	_ "embed"
	"encoding/json/v2"
	"math"
	"sync"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/learn"
)

// Model is what is learned ahead of time, across prompts. Its scores are in
// standard deviations of a class's marks.
type Model struct {
	// A class's marks lie about Centre, with a variance of Variance + StepShare·step², all in fractions of the range.
	Centre, Variance, StepShare float64

	English, Chinese Language
}

// Language is the part of a Model that one language has to itself.
type Language struct {
	Norms   Norms
	Line    learn.Line  // on the signals
	Trees   learn.Trees // likewise
	Meaning learn.Line  // on the encoder's vector of the whole essay; empty if the language was never seen
	Fusion  [3]float64  // weights of Line, Trees and Meaning, each calibrated on prompts that it had not seen
	Weights learn.Weights
}

//go:embed model.json
var shippedJSON []byte

var shipped = sync.OnceValue(func() *Model {
	var m Model
	if err := json.Unmarshal(shippedJSON, &m); err != nil {
		panic(err)
	}
	return &m
})

func (m *Model) language(c *Class) *Language {
	if c.chinese {
		return &m.Chinese
	}
	return &m.English
}

// scores gives each essay's score from each of the three models.
func (m *Model) scores(c *Class, rows [][]float64) [][]float64 {
	scores, l := make([][]float64, len(rows)), m.language(c)
	for i, row := range rows {
		scores[i] = []float64{l.Line.Predict(row), l.Trees.Predict(row), 0}
	}
	if c.encoded && !c.foreign && len(l.Meaning.Slopes) > 0 {
		for i, row := range c.meaningRows() {
			scores[i][2] = l.Meaning.Predict(row) * (count(rows) - 1) / (count(rows) + 4) // a small class's centre is mostly chance
		}
	}
	return scores
}

func (l *Language) fuse(scores [][]float64) []float64 {
	fused := make([]float64, len(scores))
	for i, three := range scores {
		for k, score := range three {
			fused[i] += l.Fusion[k] * score
		}
	}
	return fused
}

func (c *Class) centred(depth encoder.Depth) [][]float32 {
	vectors := make([][]float32, len(c.marked))
	for i, p := range c.marked {
		vectors[i] = p.vectors[depth]
	}
	return learn.Centred(vectors)
}

func (c *Class) centredWords() [][]float32 {
	words := make([][]float32, len(c.marked))
	for i, p := range c.marked {
		words[i] = p.tfidf
	}
	return learn.Centred(words)
}

func (c *Class) meaningRows() [][]float64 { return convert[float64](c.centred(encoder.Shallow)) }

func convert[To, From float32 | float64](rows [][]From) [][]To {
	converted := make([][]To, len(rows))
	for i, row := range rows {
		converted[i] = make([]To, len(row))
		for k, value := range row {
			converted[i][k] = To(value)
		}
	}
	return converted
}

// On a scale like 60 or 100 a pass is three fifths, and teachers keep to the
// upper half. No public set shows this; it is the schools' custom.
const (
	schoolCentre, schoolSpread = 0.72, 0.11
	fewMarks, manyMarks        = 15.0, 50.0 // between which a range goes from a rubric's bands to that custom
)

// placing gives the expected mean and standard deviation of a class's marks, as fractions of the range.
func (m *Model) placing(scale scoring.Scale) (centre, spread float64) {
	step := float64(scale.Step) / float64(scale.Max-scale.Min)
	centre, spread = m.Centre, math.Sqrt(m.Variance+m.StepShare*step*step)
	school := min(max(math.Log((scale.Max-scale.Min).Float()/fewMarks)/math.Log(manyMarks/fewMarks), 0), 1)
	return centre + school*(schoolCentre-centre), spread + school*min(schoolSpread-math.Sqrt(m.Variance), 0)
}

// The learner's kernels, in the order of Weights.Kernels.
const (
	strictness = iota // of the teacher, with everyone
	steepness         // of marks along the draft
	bend
	bySignals
	nearSignals
	byWords
	nearShallow
	nearMiddle
	nearDeep
	alone // what nothing explains; it is moved into the noise once the scale is known
	kernels
)

// problem is a class as the learner sees it. All but strictness scale with the spread of the marks.
func (m *Model) problem(c *Class, rows [][]float64, draft []float64) learn.Problem {
	centre, spread := m.placing(c.cohort.Question.Scale)
	problem := learn.Problem{Scale: c.cohort.Question.Scale}
	for i, p := range c.marked {
		problem.Counts, problem.Prior = append(problem.Counts, c.cohort.Counts[p.index]), append(problem.Prior, centre+spread*draft[i])
	}
	standing, along := convert[float32](rows), make([][]float32, len(rows))
	for i, score := range draft {
		along[i] = []float32{float32(score)}
	}
	scaled := func(likeness learn.Likeness, by float64) learn.Likeness {
		return func(i, j int) float64 { return by * spread * spread * likeness(i, j) }
	}
	nothing := func(_, _ int) float64 { return 0 }
	problem.Kernels = []learn.Likeness{
		strictness:  learn.Constant,
		steepness:   scaled(learn.Slope(draft), 1),
		bend:        scaled(learn.Smooth(along, 2), 1),
		bySignals:   scaled(learn.Linear(standing), 1/count(signals)),
		nearSignals: scaled(learn.Smooth(standing, 2*count(signals)), 1),
		byWords:     scaled(learn.Linear(c.centredWords()), 1),
		nearShallow: nothing, nearMiddle: nothing, nearDeep: nothing,
		alone: scaled(func(i, j int) float64 { return float64(1 - min(max(i-j, j-i), 1)) }, 1),
	}
	for depth := encoder.Shallow; c.encoded && depth <= encoder.Deep; depth++ {
		problem.Kernels[nearShallow+int(depth)] = scaled(learn.Smooth(c.centred(depth), 1), 1)
	}
	return problem
}
