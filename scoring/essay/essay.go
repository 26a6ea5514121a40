// Package essay marks essays in Chinese and English, in four layers: a gate,
// signals in six dimensions, three models fused into a draft, and calibration
// to the teacher's marks. docs/essays.md describes it.
package essay

import (
	"context"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/rubric"
)

// The values of Result.Method: the whole system, and its two fallbacks.
const (
	Name         = "essay"
	NameFeatures = "essay-features" // without the encoder
	NameRules    = "essay-rules"    // for a language that the word lists do not know
)

// Method is the essay system.
type Method struct {
	encoder *encoder.Encoder
	judge   scoring.Method
	model   func() *Model
}

// New makes the method. judge finds a rubric's key points, and gives
// Result.Points. Either may be nil, as when set-up cannot finish, and the marks
// are then labelled as a fallback's. Nothing else causes a fallback: an encoder
// that is slow is waited for, and one that fails is an error.
func New(enc *encoder.Encoder, judge scoring.Method) *Method { return &Method{enc, judge, shipped} }

// With is the method under another model, such as one that never saw a prompt.
func (m *Method) With(model *Model) *Method {
	return &Method{m.encoder, m.judge, func() *Model { return model }}
}

// Read implements scoring.Method.
func (m *Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	class, err := ReadClass(ctx, m.encoder, cohort)
	if err != nil {
		return nil, err
	}
	judged, err := m.judgePoints(ctx, class)
	if err != nil {
		return nil, err
	}
	return newMarker(m.model(), class, judged), nil
}

// pointsOf is the question for the judge: an essay's key points, or a short question's whole key.
func pointsOf(question scoring.Question) (scoring.Question, bool) {
	if question.Type != scoring.Essay {
		return question, question.Scheme != "" || len(question.References) > 0
	}
	points := rubric.Points(question.Scheme)
	var scheme strings.Builder
	for _, point := range points {
		scheme.WriteString(point + " (1分)\n")
	}
	return scoring.Question{
		Name: question.Name, Type: scoring.Short, Scheme: scheme.String(),
		Max: scoring.Mark(len(points)) * scoring.One, Step: scoring.One,
	}, len(points) > 0
}

// judgePoints gives the judge's result for each essay that passed the gate, or nil without points or a judge.
func (m *Method) judgePoints(ctx context.Context, c *Class) ([]scoring.Result, error) {
	question, some := pointsOf(c.cohort.Question)
	if !some || m.judge == nil || len(c.marked) == 0 {
		return nil, nil
	}
	texts := make([]string, len(c.marked))
	for i, p := range c.marked {
		texts[i] = p.Text
		if strings.TrimSpace(p.Text) == "" {
			texts[i] = c.cohort.Texts[p.index] // only a short answer gets here with nothing but padding
		}
	}
	cohort := scoring.Cohort{Question: question, Glossary: c.cohort.Glossary, Texts: distinct(texts)}
	cohort.Counts = slices.Repeat([]int{1}, len(cohort.Texts))
	marker, err := m.judge.Read(ctx, cohort)
	if err != nil {
		return nil, err
	}
	results, judged := marker.Mark(scoring.Teaching{}).Results, make([]scoring.Result, len(texts))
	for i, written := range texts {
		at, _ := slices.BinarySearch(cohort.Texts, written)
		judged[i] = results[at]
	}
	return judged, nil
}
