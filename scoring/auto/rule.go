package auto

import (
	"math"
	"slices"
	"strings"

	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/judge"
	"zhupi/scoring/learn"
	"zhupi/scoring/scheme"
	"zhupi/scoring/text"
	"zhupi/scoring/thoughttree"
)

// rule is a question's scheme, or a reference that lists points, set beside the learner.
type rule struct {
	*thoughttree.Study
	standing
}

// standing is how far a rule counts before the teacher has marked anything.
type standing struct {
	inPrior float64 // its share of the learner's prior
	// Log odds that the teacher marks by it: for a text that needs judgement, and one that the rule alone decides.
	judged, decided float64
	blindness       float64 // how much of that trust a text loses by saying what no point accounts for
	literal         bool    // a text that only resembles the key is always read
}

// ruleOf is nil where the key lists no points.
func ruleOf(question scoring.Question, study *thoughttree.Study) *rule {
	switch {
	case study.Judgements == nil:
		return nil
	case asksForValues(question, study.Rule.Points()): // likeness would give 3 the marks of −3
		return &rule{study, standing{inPrior: 0.3, judged: 4, decided: 6, literal: true}}
	case study.Stated:
		return &rule{study, standing{inPrior: 0.3, judged: 3, decided: 6, blindness: 0.8}}
	case !slices.ContainsFunc(question.References, scheme.IsList):
		return nil
	case listsTerms(study.Rule.Points()): // marked by counting them
		return &rule{study, standing{inPrior: 0.4, decided: 2, blindness: 0.8}}
	default: // a list of sentences is a model answer, of which few students give all
		return &rule{study, standing{judged: -3, blindness: 0.8}}
	}
}

// asksForValues reports whether the answer is blanks, exact words, or one term or number with few part marks.
func asksForValues(question scoring.Question, points []scheme.Point) bool {
	if scheme.HasBlanks(question.Prompt) && listsTerms(points) || !slices.ContainsFunc(points, func(p scheme.Point) bool { return !p.Exact }) {
		return true
	}
	points = slices.DeleteFunc(slices.Clone(points), func(p scheme.Point) bool { return p.Unit })
	if len(points) != 1 || question.Levels() > 7 {
		return false
	}
	words := len(text.Units(points[0].Text))
	return words <= 2 || words <= 6 && (text.IsChinese(points[0].Text) || strings.ContainsAny(points[0].Text, "0123456789=<>"))
}

func listsTerms(points []scheme.Point) bool {
	units := 0
	for _, point := range points {
		units += len(text.Units(point.Text))
	}
	if text.IsChinese(points[0].Text) {
		return units <= 10*len(points)
	}
	return units <= 4*len(points)
}

// advised is the rule with its points judged as a language model advises.
func (r *rule) advised(advice scoring.Advice) *rule {
	moved := *r
	moved.Study = r.Advised(advice)
	return &moved
}

// blend moves the prior toward the fractions that the rule expects.
func (r *rule) blend(prior, ruled []float64) []float64 {
	blended := make([]float64, len(prior))
	for i := range blended {
		quality := 1.4*ruled[i] - 0.2 // the ends of the scale are open
		blended[i] = prior[i] + r.inPrior*(quality-prior[i])
	}
	return blended
}

// trust weighs the rule against the learner, by which of them foresaw the teacher's marks.
func (r *rule) trust(lessons []scoring.Lesson, foreseen []learn.Forecast) (judged, decided float64) {
	judged, decided = r.judged, r.decided
	scale, untaught := r.Rule.Scale, r.Results(nil)
	for k, lesson := range lessons {
		evidence := math.Log((learn.Confidence(scale, untaught[lesson.Text].Distribution, lesson.Mark) + 0.02) /
			(learn.Confidence(scale, foreseen[k].Distribution(scale), lesson.Mark) + 0.02))
		if r.Judgements[lesson.Text].Decided {
			decided += evidence
		} else {
			judged += evidence
		}
	}
	return judge.Logistic(judged), judge.Logistic(decided)
}

// resemblance caps the confidence in a near miss of a value, below what any care lets pass.
const resemblance = 0.65

// apply mixes the rule's results into the learner's, and gives each its points.
func (r *rule) apply(results []scoring.Result, lessons []scoring.Lesson, foreseen []learn.Forecast, centre float64) {
	scale := r.Rule.Scale
	judged, decided := r.trust(lessons, foreseen)
	for i, ruled := range r.Results(lessons) {
		trust := judged * (1 - r.blindness*r.Judgements[i].Unexplained)
		if r.Judgements[i].Decided {
			trust = decided
		}
		learned, result := results[i], &results[i]
		result.Distribution = vek.Add(vek.MulNumber(ruled.Distribution, trust), vek.MulNumber(learned.Distribution, 1-trust))
		if result.Mark = ruled.Mark; trust < 0.8 {
			result.Mark = choose(scale, result.Distribution, centre)
		}
		if result.Mark != ruled.Mark && r.Stated && judged > 0.5 { // the points shown must add up to the mark
			ruled = r.At(ruled, i, result.Mark)
			result.Mark = r.Rule.Mark(ticksOf(ruled.Points))
		}
		if result.Mark != learned.Mark {
			learned.Confidence = learn.Confidence(scale, learned.Distribution, result.Mark)
		}
		result.Confidence = trust*learn.Confidence(scale, ruled.Distribution, result.Mark) + (1-trust)*learned.Confidence
		result.Points, result.Doubtful = ruled.Points, result.Doubtful || ruled.Doubtful && trust > 0.5
		if r.literal && !r.Judgements[i].Decided && result.Mark > scale.Min {
			result.Confidence = min(result.Confidence, resemblance)
		}
		if r.Stated || ruled.Evidence != nil {
			result.Evidence = ruled.Evidence
		}
	}
}

func ticksOf(points []scoring.Point) []bool {
	ticks := make([]bool, len(points))
	for p, point := range points {
		ticks[p] = point.Made
	}
	return ticks
}
