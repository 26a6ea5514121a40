package llm

import (
	"maps"
	"slices"

	"zhupi/scoring"
)

// The signals of an answer that the model gave an opinion of. An essay also has SignalOpinion-DIMENSION.
const (
	SignalOpinion = "judge"       // the model's own mark, as a fraction of the range
	SignalTrust   = "judge-trust" // the weight that it has earned, capped at 1
)

// boldest is the most that the model may add to a mark, as a fraction of the
// range, without the teacher seeing it. It is the net under a plea that no pattern catches.
const boldest = 0.4

type marker struct {
	*hearing
	local  scoring.Marker
	scale  scoring.Scale
	drafts []float64 // the local method's expected fractions, with nothing read
	news   []float64
	points [][]float64
	heard  int
}

func newMarker(local scoring.Marker, scale scoring.Scale, drafts []scoring.Result, h *hearing) *marker {
	m := &marker{hearing: h, local: local, scale: scale, drafts: make([]float64, len(drafts)), points: make([][]float64, len(drafts))}
	for i, o := range h.opinions {
		if o != nil {
			m.drafts[i], _ = drafts[i].Expectation(scale)
			m.points[i] = o.points
			m.heard++
		}
	}
	m.news = news(h.opinions, m.drafts)
	return m
}

// advised is the teaching for the local method. The exam's habits begin with the model's record, and the rest are that method's.
func (m *marker) advised(teaching scoring.Teaching) (advised scoring.Teaching, here record) {
	here = m.record(teaching.Lessons)
	whole := here
	if habits := teaching.Elsewhere; len(habits) > 0 {
		whole, teaching.Elsewhere = record{here.pull + habits[0], here.precision + habits[1]}, habits[2:]
	}
	if trust := whole.trust(); trust > 0 && m.heard > 0 {
		teaching.Advice = scoring.Advice{Shifts: make([]float64, len(m.news)), Points: m.points, Share: min(trust, 1)}
		for i, said := range m.news {
			teaching.Advice.Shifts[i] = trust * said
		}
	}
	return teaching, here
}

// Habits implements scoring.Observer.
func (m *marker) Habits(teaching scoring.Teaching) scoring.Habits {
	if len(teaching.Lessons) == 0 {
		return nil
	}
	teaching, here := m.advised(teaching)
	habits := scoring.Habits{here.pull, here.precision}
	if observer, ok := m.local.(scoring.Observer); ok {
		habits = append(habits, observer.Habits(teaching)...)
	}
	return habits
}

// Mark implements scoring.Marker.
func (m *marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	teaching, _ = m.advised(teaching)
	outcome := m.local.Mark(teaching)
	outcome.Results = slices.Clone(outcome.Results)
	for i, o := range m.opinions {
		if o == nil {
			continue
		}
		r := &outcome.Results[i]
		o.annotate(r, teaching.Advice.Share)
		if teaching.Advice.Share > 0 && teaching.Advice.Shifts[i] > boldest {
			r.Doubtful, r.Flags = true, append(slices.Clip(r.Flags), scoring.FlagJudgeRaised)
		}
	}
	if outcome.Warnings = slices.Concat(outcome.Warnings, m.Shortfall()); m.heard > 0 && teaching.Advice.Share == 0 {
		outcome.Warnings = append(outcome.Warnings, scoring.Say("The language model has no say in the marks until yours bear it out", "在您的批改印证语言模型之前，它不影响分数"))
	}
	return outcome
}

func (o *opinion) annotate(r *scoring.Result, trust float64) {
	signals := map[string]float64{SignalOpinion: o.fraction, SignalTrust: trust}
	for name, score := range o.dimensions {
		signals[SignalOpinion+"-"+name] = score
	}
	maps.Copy(signals, r.Signals)
	if r.Signals = signals; trust == 0 {
		return
	}
	r.Method += Suffix
	for _, quotation := range o.quotations {
		missed := slices.ContainsFunc(r.Points, func(p scoring.Point) bool { return p.Text == quotation.Point && !p.Made })
		shown := slices.ContainsFunc(r.Evidence, func(e scoring.Evidence) bool { return e.Start < quotation.End && quotation.Start < e.End })
		if !missed && !shown {
			r.Evidence = append(slices.Clip(r.Evidence), quotation)
		}
	}
}

// Shortfall says why the model did not judge every answer that it might have, and is empty if it did.
func (m *marker) Shortfall() []scoring.Message {
	switch {
	case m.failure != nil && m.heard == 0:
		return []scoring.Message{scoring.Say("Marked without the language model: %v", "本题未使用语言模型评分：%v", m.failure)}
	case m.failure != nil:
		return []scoring.Message{scoring.Say("The language model judged %d of %d different answers, and the rest are marked without it: %v",
			"%[2]d 种答案中，语言模型判断了 %[1]d 种，其余未使用语言模型评分：%[3]v", m.heard, len(m.opinions), m.failure)}
	case m.outOfTime:
		return []scoring.Message{scoring.Say("In its time the language model judged %d of %d different answers, and the rest are marked without it",
			"%[2]d 种答案中，语言模型在限定时间内判断了 %[1]d 种，其余未使用语言模型评分", m.heard, len(m.opinions))}
	}
	return nil
}
