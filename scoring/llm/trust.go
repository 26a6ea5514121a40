package llm

import (
	"math"

	"zhupi/scoring"
)

// record is what the teacher's marks say of the model: the pull and precision
// of a line from what it adds to the draft, to what the teacher adds. Records of several questions add up.
type record struct{ pull, precision float64 }

// news is what each opinion says that the draft does not: its residual on a line
// through the drafts. That takes out a model's habit of marking high, and its echo of the draft.
func news(opinions []*opinion, drafts []float64) []float64 {
	var n, meanDraft, meanOpinion float64
	for i, o := range opinions {
		if o != nil {
			n, meanDraft, meanOpinion = n+1, meanDraft+drafts[i], meanOpinion+o.fraction
		}
	}
	meanDraft, meanOpinion = meanDraft/n, meanOpinion/n
	together, spread := 0.0, 0.02 // a ridge, for drafts that are all alike
	for i, o := range opinions {
		if o != nil {
			together, spread = together+(drafts[i]-meanDraft)*(o.fraction-meanOpinion), spread+(drafts[i]-meanDraft)*(drafts[i]-meanDraft)
		}
	}
	residuals := make([]float64, len(opinions))
	for i, o := range opinions {
		if o != nil {
			residuals[i] = o.fraction - meanOpinion - together/spread*(drafts[i]-meanDraft)
		}
	}
	return residuals
}

// record tests the model on the lessons that it gave an opinion of.
func (m *marker) record(lessons []scoring.Lesson) record {
	// Both beliefs count as two marks: that the teacher is no stricter than the draft, and how far they stray from it.
	const priorMarks, priorVariance = 2, 0.06
	var n, x, y, xx, xy, yy float64
	for _, lesson := range lessons {
		if m.opinions[lesson.Text] != nil {
			said, meant := m.news[lesson.Text], m.scale.Fraction(lesson.Mark)-m.drafts[lesson.Text]
			n, x, y, xx, xy, yy = n+1, x+said, y+meant, xx+said*said, xy+said*meant, yy+meant*meant
		}
	}
	n += priorMarks
	variance := (yy - y*y/n + priorMarks*priorVariance) / n
	return record{(xy - x*y/n) / variance, (xx - x*x/n) / variance}
}

// trust is the weight of the model's news. A model is taken to be useless or
// else to have a half-normal weight, and has none until the marks favour the second.
func (r record) trust() float64 {
	const priorVariance, priorOdds = 0.5, 0.5
	if r.pull <= 0 {
		return 0
	}
	precision := r.precision + 1/priorVariance
	z := r.pull / math.Sqrt(precision)
	logOdds := math.Log(priorOdds*math.Erfc(-z/math.Sqrt2)/math.Sqrt(priorVariance*precision)) + z*z/2
	return max(math.Tanh(logOdds/2), 0) * r.pull / precision
}
