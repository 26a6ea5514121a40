package essay

import (
	"slices"

	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
	"zhupi/scoring/rubric"
)

// marker holds all that does not depend on the teacher. Its slices, but for
// found and place, have one entry for each essay that passed the gate.
type marker struct {
	scale    scoring.Scale
	found    []scoring.Result // for each text: everything but its mark
	place    []int            // of each text among the marked; -1 if it was stopped
	texts    []int
	warnings []scoring.Message

	rows     [][]float64
	profile  profile
	prior    []float64
	spread   float64 // of the class's marks, as expected
	ceilings []int   // the highest level that the word-count rule allows
	learner  *learn.Learner
}

// The share of a draft that is the key points made, where the key has any.
// A third is what Chinese examinations give to content.
const essayPoints, shortPoints = 1.0 / 3, 0.7

func newMarker(model *Model, c *Class, judged []scoring.Result) *marker {
	_, hasPoints := pointsOf(c.cohort.Question)
	m := &marker{scale: c.cohort.Question.Scale, place: slices.Repeat([]int{-1}, len(c.papers))}
	m.warnings = c.warnings(hasPoints && judged == nil && len(c.marked) > 0)
	usualToClass := median(c.marked, func(p *paper) float64 { return p.toClass })
	for _, p := range c.papers {
		m.found = append(m.found, c.findings(p, usualToClass))
	}
	if len(c.marked) == 0 {
		return m
	}

	language := model.language(c)
	m.rows = c.standing(language.Norms)
	m.profile = c.profile(m.rows)
	problem := model.problem(c, m.rows, language.fuse(model.scores(c, m.rows)))
	_, m.spread = model.placing(m.scale)
	weights := c.weights(language.Weights, m.spread)
	if judged != nil {
		problem.Kernels, weights.Kernels = append(problem.Kernels, c.weighPoints(problem.Prior, judged)), append(weights.Kernels, 0.02)
	}
	for i, p := range c.marked {
		m.place[p.index], m.texts = i, append(m.texts, p.index)
		result := &m.found[p.index]
		result.Evidence = append(result.Evidence, p.grounds(m.profile.places[i])...)
		if judged != nil {
			result.Points, result.Evidence = judged[i].Points, append(result.Evidence, judged[i].Evidence...)
		}
		length := rubric.Count(p.Text)
		if c.rule.Breaks(length) {
			result.Flags = append(result.Flags, scoring.FlagWordCount)
		}
		problem.Prior[i] -= m.scale.Fraction(m.scale.Min + c.rule.Penalty(length))
		m.ceilings = append(m.ceilings, m.scale.Nearest(m.scale.Fraction(c.rule.Ceiling(length, m.scale))))
	}
	m.prior, m.learner = problem.Prior, learn.New(problem, weights)
	return m
}

// findings is what is known of an essay without any model.
func (c *Class) findings(p *paper, usualToClass float64) scoring.Result {
	result := scoring.Result{Method: Name, Mark: c.cohort.Question.Min}
	if p.stopped != "" {
		result.Withheld, result.Doubtful, result.Flags = true, true, []scoring.Flag{p.stopped}
	}
	c.suspect(p, usualToClass, &result)
	if c.foreign {
		result.Method, result.Doubtful = NameRules, true
	} else if !c.encoded {
		result.Method = NameFeatures
	}
	if result.Method != Name {
		result.Flags = append(result.Flags, scoring.FlagFallback)
	}
	return result
}

// weights suits the learned variances to this class, adding doubt wherever it is unlike those that they came from.
func (c *Class) weights(learned learn.Weights, spread float64) learn.Weights {
	w := learn.Weights{Kernels: slices.Clone(learned.Kernels)}
	unexplained := w.Kernels[alone]
	if !c.encoded {
		unexplained += w.Kernels[nearShallow] + w.Kernels[nearMiddle] + w.Kernels[nearDeep]
	}
	if c.foreign || c.cohort.Question.Type != scoring.Essay {
		unexplained += 0.5
		w.Kernels[strictness] *= 4
	}
	w.Kernels[strictness] += spread * spread / count(c.marked) // a small class may be all good or all poor
	w.Noise, w.Kernels[alone] = learned.Noise+unexplained*spread*spread, 0
	return w
}

// weighPoints mixes the share of key points made into the prior, and gives the
// kernel by which the teacher's marks can change what each point is worth.
func (c *Class) weighPoints(prior []float64, judged []scoring.Result) learn.Likeness {
	question, _ := pointsOf(c.cohort.Question)
	share := essayPoints
	if c.cohort.Question.Type != scoring.Essay {
		share = shortPoints
	}
	rows := make([][]float32, len(judged))
	for i, result := range judged {
		made, _ := result.Expectation(question.Scale)
		prior[i] += share * (made - prior[i])
		rows[i] = []float32{float32(2 * (made - 0.5))}
		for _, point := range result.Points {
			rows[i] = append(rows[i], float32(point.Probability-0.5))
		}
	}
	return learn.Linear(rows)
}

// Mark implements scoring.Marker.
func (m *marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	outcome := scoring.Outcome{Results: slices.Clone(m.found), Warnings: m.warnings}
	taught := make([]bool, len(m.found))
	var lessons []scoring.Lesson
	for _, lesson := range teaching.Lessons {
		// What a teacher gives to gibberish says nothing of how they mark essays.
		if taught[lesson.Text] = true; m.place[lesson.Text] >= 0 {
			lessons = append(lessons, scoring.Lesson{Text: m.place[lesson.Text], Mark: lesson.Mark})
		}
	}
	for text, place := range m.place {
		if place < 0 && !taught[text] {
			outcome.Order = append(outcome.Order, text)
		}
	}
	if m.learner == nil {
		return outcome
	}

	m = m.advised(teaching.Advice)
	belief := m.believe(lessons, teaching.Comparisons)
	proposed := m.propose(belief, lessons)
	expected := make([]float64, len(proposed))
	for i, result := range proposed {
		expected[i], _ = result.Expectation(m.scale)
	}
	for i, explained := range m.profile.explain(vek.MulNumber(expected, (m.scale.Max - m.scale.Min).Float())) {
		result := &outcome.Results[m.texts[i]]
		result.Mark, result.Distribution, result.Confidence = proposed[i].Mark, proposed[i].Distribution, proposed[i].Confidence
		if result.Dimensions = explained; result.Method == NameRules {
			result.Signals = interval(m.scale, result.Distribution)
		}
	}
	for _, i := range belief.Order(proposed) {
		outcome.Order = append(outcome.Order, m.texts[i])
	}
	return outcome
}

// interval is the fractions of the range between which the mark lies nine times in ten.
func interval(scale scoring.Scale, distribution []float64) map[string]float64 {
	ends, below := map[string]float64{}, 0.0
	for level, p := range distribution {
		for name, share := range map[string]float64{"low": 0.05, "high": 0.95} {
			if below <= share {
				ends[name] = scale.Fraction(scale.Level(level))
			}
		}
		below += p
	}
	return ends
}
