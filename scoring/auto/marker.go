package auto

import (
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// marker is a scoring.Marker and a scoring.Observer. It keeps none of the survey's vectors.
type marker struct {
	question scoring.Question
	learner  *learn.Learner
	traits   [][]float64
	rule     *rule            // nil where the key lists no points
	notes    []scoring.Result // what is said of each text whatever its mark
	warnings []scoring.Message
	noKey    bool
}

// lessonsForAKey is how many marks must stand in for a missing key before any other passes unread.
const lessonsForAKey = 10

// strangeness is the chance that a question is unlike any that the prior knows,
// so that even its surest mark is wrong. Each lesson makes it less.
const strangeness = 0.12

// Marker weighs a survey.
func (m *Model) Marker(s *Survey) scoring.Marker { return m.newMarker(s, m.Prior.guess(s)) }

func (m *Model) newMarker(s *Survey, prior []float64) *marker {
	question := s.cohort.Question
	k := &marker{question: question, noKey: s.noKey}
	if s.study.Stated || question.Scheme != "" {
		k.warnings = s.study.Messages()
	}
	if k.rule = ruleOf(question, s.study); k.rule != nil {
		prior = k.rule.blend(prior, column(s.answers, func(a *surveyed) float64 { return a.ruled }))
	}
	// Marks on a coarse scale hide more of the quality than the fitted weights allow for.
	breadth := 1.7 + 1.1*coarseness(question.Scale)
	k.learner = learn.New(s.problem(prior), learn.Weights{Kernels: vek.MulNumber(m.Weights.Kernels, breadth), Noise: breadth * m.Weights.Noise})
	for i, ruled := range s.study.Results(nil) {
		a := &s.answers[i]
		k.traits, k.notes = append(k.traits, traitsOf(prior[i], a)), append(k.notes, s.note(i, ruled))
	}
	return k
}

// traitsOf is what a teacher's habits may turn on, each scaled by how much teachers differ in it:
// kindness, the cost of a flaw, the spread of marks, and the worth of each signal.
func traitsOf(prior float64, a *surveyed) []float64 {
	return append([]float64{0.2, 0.5 * (prior - flawless), 0.3 * (prior - 0.6)}, vek.MulNumber(a.relative, 0.02)...)
}

func (s *Survey) note(i int, ruled scoring.Result) scoring.Result {
	note := scoring.Result{Method: Name, Signals: s.answers[i].shown, Evidence: s.answers[i].evidence, Flags: slices.Clone(ruled.Flags)}
	if s.copies[i].Flag == scoring.FlagNearCopy {
		note.Flags = append(note.Flags, scoring.FlagNearCopy)
	}
	return note
}

func (m *marker) Habits(teaching scoring.Teaching) scoring.Habits {
	return m.learner.Advised(teaching.Advice).Habits(teaching.Lessons, m.traits)
}

func (m *marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	scale, lessons := m.question.Scale, teaching.Lessons
	belief := m.learner.Advised(teaching.Advice).Following(teaching.Elsewhere, m.traits).Learn(lessons)
	usage, results, centre := usageOf(scale, lessons, belief.Foreseen), slices.Clone(m.notes), 0.0
	for i := range results {
		results[i].Distribution = withUsage(belief.Distribution(i), usage)
		mean, _ := results[i].Expectation(scale)
		centre += mean / float64(len(results))
	}
	for i := range results {
		r := &results[i]
		r.Mark = choose(scale, r.Distribution, centre)
		sureness := learn.Confidence(scale, r.Distribution, r.Mark)
		r.Confidence = sureness * (1 - sureness*strangeness/float64(1+len(lessons)))
		r.Doubtful = m.noKey && len(lessons) < lessonsForAKey
	}
	if m.rule != nil {
		m.rule.advised(teaching.Advice).apply(results, lessons, belief.Foreseen, centre)
	}
	return scoring.Outcome{Results: results, Order: belief.Order(results), Warnings: m.warnings}
}
