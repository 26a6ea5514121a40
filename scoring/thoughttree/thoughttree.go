// Package thoughttree marks by a scheme, point by point. A path is a yes or no
// for every point; the paths, summed by their mark, give each mark's probability.
package thoughttree

import (
	"context"
	"sync"

	"zhupi/scoring"
	"zhupi/scoring/judge"
	"zhupi/scoring/learn"
	"zhupi/scoring/scheme"
)

// Name is the method's name on the command line and in a result.
const Name = "thought-tree"

// Judge gives, for every text of a cohort, the probability of each point of a rule.
type Judge interface {
	Judge(ctx context.Context, cohort scoring.Cohort, reading scheme.Reading) ([]judge.Judgement, error)
}

// Method is a scoring.Method.
type Method struct{ judge Judge }

// New makes the method over a judge, such as judge.New's.
func New(judge Judge) *Method { return &Method{judge} }

// Study is a cohort judged against its question's rule. It is a
// scoring.Marker, does not change, and is safe for concurrent use.
type Study struct {
	scheme.Reading
	Judgements []judge.Judgement // for each text; nil where the key gives nothing to look for

	cohort   scoring.Cohort
	points   []scheme.Point
	tree     *scheme.Tree
	untaught func() []scoring.Result
	gists    func() [][][]float32
	queue    func() *learn.Learner
}

// Read implements scoring.Method.
func (m *Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	return m.Study(ctx, cohort)
}

// Study is Read, for a caller that wants the judge's findings as well as the marks.
func (m *Method) Study(ctx context.Context, cohort scoring.Cohort) (*Study, error) {
	s := &Study{Reading: scheme.For(cohort.Question), cohort: cohort}
	s.points = s.Rule.Points()
	s.untaught = sync.OnceValue(func() []scoring.Result { return s.results(nil) })
	s.gists, s.queue = sync.OnceValue(s.centreGists), sync.OnceValue(s.newQueue)
	if len(s.points) == 0 {
		return s, ctx.Err()
	}
	var err error
	if s.tree, err = s.Rule.Tree(); err != nil {
		return nil, err
	}
	if s.Judgements, err = m.judge.Judge(ctx, cohort, s.Reading); err != nil {
		return nil, err
	}
	return s, nil
}

// Results are every text's result after the teacher's lessons, which may be none.
// Signals has "expected", the mean mark as a fraction of the range, and "contradiction".
func (s *Study) Results(lessons []scoring.Lesson) []scoring.Result {
	if len(lessons) == 0 {
		return s.untaught()
	}
	return s.results(lessons)
}

// Mark implements scoring.Marker.
func (s *Study) Mark(teaching scoring.Teaching) scoring.Outcome {
	results := s.Advised(teaching.Advice).Results(teaching.Lessons)
	return scoring.Outcome{Results: results, Order: s.queue().Learn(teaching.Lessons).Order(results), Warnings: s.Messages()}
}

// newQueue makes a learner whose only use is to put unlike doubts first.
func (s *Study) newQueue() *learn.Learner {
	prior, rows := make([]float64, len(s.cohort.Texts)), make([][]float32, len(s.cohort.Texts))
	for i, result := range s.untaught() {
		prior[i], rows[i] = result.Signals[SignalExpected], []float32{0}
		for _, p := range result.Points {
			rows[i] = append(rows[i], float32(p.Probability))
		}
	}
	problem := learn.Problem{Scale: s.cohort.Question.Scale, Counts: s.cohort.Counts, Prior: prior, Kernels: []learn.Likeness{learn.Constant, learn.Smooth(rows, 0.5)}}
	return learn.New(problem, learn.Weights{Kernels: []float64{0.01, 0.03}, Noise: 0.08})
}
