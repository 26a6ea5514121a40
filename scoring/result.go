package scoring

// Span is a part of a text as it was written, in bytes.
type Span struct{ Start, End int }

// Of cuts the span out of its text.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Evidence is words of an answer that bear on its mark.
type Evidence struct {
	Span
	Point string // the Text of a Point, the Name of a Dimension, or the key's words that these match
}

// Point is one point of a scheme, as judged in one answer.
type Point struct {
	Text        string
	Worth       Mark
	Made        bool
	Probability float64
	Lost        Flag // why words that resemble the point do not earn it, if any do
}

// Dimension is one quality of an essay, set against the class.
type Dimension struct {
	Name   string
	Score  float64 // from 0 to 1, where the middle of the class has 0.5
	Effect float64 // marks by which it raised or lowered this essay
	Weak   bool    // the language has no good signal for it, so it is no finding
}

// Result is what a method proposes for one answer. Its slices and maps may be
// shared between calls, so nobody changes them.
type Result struct {
	Mark     Mark
	Withheld bool // no mark can be proposed, and Flags say why

	// Distribution is the probability of each level of the scale, where the method has one.
	Distribution []float64
	// Confidence is the probability that the teacher's mark would Agree with Mark.
	Confidence float64
	// Doubtful asks for a reading whatever the confidence, and Flags say why.
	Doubtful bool

	Flags      []Flag
	Signals    map[string]float64
	Points     []Point
	Dimensions []Dimension
	Evidence   []Evidence
	Method     string // what gave the mark, a fallback included
}

// Expectation is the mean and variance of the mark, as a fraction of the range.
func (r Result) Expectation(scale Scale) (mean, variance float64) {
	if r.Distribution == nil {
		return scale.Fraction(r.Mark), 0
	}
	for level, p := range r.Distribution {
		value := scale.Fraction(scale.Level(level))
		mean, variance = mean+p*value, variance+p*value*value
	}
	return mean, max(variance-mean*mean, 0)
}

// Verdict is the mark that stands for one answer, and whether to read it.
type Verdict struct {
	Result
	ByTeacher bool
	Review    bool
	Rank      int // its place among the question's unread answers, from 1; 0 once the teacher has marked it
}
