package essay

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
	"zhupi/scoring/prose"
)

// signal is one number that is measured of every essay.
type signal struct {
	name      string
	dimension string
	merit     float64 // its weight in the dimension's score; 0 where more is neither better nor worse
	length    bool    // it is the logarithm of something that grows with the essay
	of        func(p *paper, usual usual) float64
}

// usual is the middle of the class, for the signals that count only on one side of it.
type usual struct{ toPrompt float64 }

var signals = []signal{
	{"words", scoring.Output, 1, true, func(p *paper, _ usual) float64 { return math.Log(p.Words + 10) }},
	{"letters", scoring.Output, 1, true, func(p *paper, _ usual) float64 { return math.Log(p.Letters + 40) }},
	{"distinct-words", scoring.Output, 1, true, func(p *paper, _ usual) float64 { return math.Log(count(distinct(p.Terms)) + 10) }},
	{"sentences", scoring.Output, 1, true, func(p *paper, _ usual) float64 { return math.Log1p(p.SentenceCount) }},
	{"paragraphs", scoring.Output, 0.3, false, func(p *paper, _ usual) float64 { return math.Log1p(min(p.Paragraphs, 7)) }},
	// An essay much nearer to the prompt than most has added little of its own.
	{"restating", scoring.Output, -0.3, false, func(p *paper, u usual) float64 { return max(p.toPrompt-u.toPrompt, 0) }},

	{"mtld", scoring.Vocabulary, 1, false, func(p *paper, _ usual) float64 { return math.Log(prose.MTLD(p.Terms) + 5) }},
	{"rare-share", scoring.Vocabulary, 1, false, func(p *paper, _ usual) float64 { return p.perWord(count(p.Rare)) }},
	{"rare-words", scoring.Vocabulary, 1, true, func(p *paper, _ usual) float64 { return math.Log1p(count(distinct(p.Rare))) }},
	{"advanced-share", scoring.Vocabulary, 1, false, func(p *paper, _ usual) float64 { return math.Sqrt(p.perWord(count(p.Advanced))) }},
	{"word-length", scoring.Vocabulary, 0.5, false, func(p *paper, _ usual) float64 { return math.Log((p.Letters + 1) / (count(p.Terms) + 1)) }},

	{"sentence-length", scoring.Syntax, 0, false, func(p *paper, _ usual) float64 { return math.Log1p(p.SentenceMean) }},
	{"sentence-spread", scoring.Syntax, 0.5, false, func(p *paper, _ usual) float64 { return min(p.SentenceSpread, 0.6) }},
	{"clause-density", scoring.Syntax, 0.5, false, func(p *paper, _ usual) float64 { return math.Log(max(p.ClausesPerSentence, 1)) }},
	{"run-on", scoring.Syntax, -1, false, func(p *paper, _ usual) float64 { return p.RunOn }},
	{"openings", scoring.Syntax, 0.5, false, func(p *paper, _ usual) float64 { return p.Openings }},
	{"punctuation", scoring.Syntax, 1, false, func(p *paper, _ usual) float64 { return p.Punctuation }},
	{"clauses", scoring.Syntax, 0, true, func(p *paper, _ usual) float64 { return math.Log1p(max(p.ClausesPerSentence-1, 0) * p.SentenceCount) }},

	{"joint-mean", scoring.Cohesion, 1, false, func(p *paper, _ usual) float64 { mean, _ := p.jointMoments(); return mean }},
	{"joint-spread", scoring.Cohesion, -0.5, false, func(p *paper, _ usual) float64 { _, spread := p.jointMoments(); return spread }},
	// Both level off, so that stuffing gains nothing over good use.
	{"connective-share", scoring.Cohesion, 0.5, false, func(p *paper, _ usual) float64 { return min(p.perWord(count(p.Connectives)), 0.025) }},
	{"connective-kinds", scoring.Cohesion, 1, false, func(p *paper, _ usual) float64 { return min(p.ConnectiveKinds, 6) }},

	{"spelling", scoring.Accuracy, -1, false, func(p *paper, _ usual) float64 { return math.Sqrt(p.perWord(count(p.Misspelt))) }},
	{"grammar", scoring.Accuracy, -1, false, func(p *paper, _ usual) float64 { return math.Sqrt(p.perWord(count(p.Ungrammatical))) }},

	{"off-prompt", scoring.Topic, -1, false, func(p *paper, u usual) float64 { return max(u.toPrompt-p.toPrompt, 0) }},
	{"on-topic", scoring.Topic, 1, false, func(p *paper, _ usual) float64 { return p.toClass }},
	{"drift", scoring.Topic, -0.5, false, func(p *paper, _ usual) float64 { return p.drift }},
	{"topic-words", scoring.Topic, 0.5, false, func(p *paper, _ usual) float64 { return math.Log1p(p.shared) }},
}

func count[T any](items []T) float64 { return float64(len(items)) }

// perWord is a rate that stays modest in a very short text.
func (p *paper) perWord(n float64) float64 { return n / (count(p.Terms) + 5) }

func (p *paper) jointMoments() (mean, spread float64) {
	if len(p.joints) == 0 {
		return math.NaN(), math.NaN()
	}
	return stat.PopMeanStdDev(p.joints, nil)
}

// Norms are the mean of each signal in one language, and its usual spread within a class.
type Norms struct{ Means, Spreads []float64 }

// moments gives the mean and variance of the values that are not NaN, and their number.
func moments(values []float64) (mean, variance, n float64) {
	var known []float64
	for _, value := range values {
		if !math.IsNaN(value) {
			known = append(known, value)
		}
	}
	if len(known) == 0 {
		return 0, 0, 0
	}
	mean, variance = stat.PopMeanVariance(known, nil)
	return mean, variance, count(known)
}

// measured gives each signal of each marked essay, a signal to a row. One that cannot be measured is NaN.
func (c *Class) measured() [][]float64 {
	middle := usual{median(c.marked, func(p *paper) float64 { return p.toPrompt })}
	values := make([][]float64, len(signals))
	for k, s := range signals {
		values[k] = column(c.marked, func(p *paper) float64 { return s.of(p, middle) })
	}
	return values
}

// standing gives each marked essay a row of its signals, in spreads from the
// middle of its class. The norms count as one more essay, which is all that a
// class of one has to be set against.
func (c *Class) standing(norms Norms) [][]float64 {
	const limit = 3.5
	rows := make([][]float64, len(c.marked))
	for i := range rows {
		rows[i] = make([]float64, len(signals))
	}
	for k, values := range c.measured() {
		mean, variance, n := moments(values)
		if typical, known := c.typical(norms, k); known {
			mean += (typical - mean) / (n + 1)
		}
		own := max(n-1, 0) / (2 * (n + 4))
		spread := math.Sqrt(own*variance + (1-own)*norms.Spreads[k]*norms.Spreads[k] + 1e-8)
		for i, value := range values {
			if !math.IsNaN(value) && !c.weak(signals[k].dimension) {
				rows[i][k] = min(max((value-mean)/spread, -limit), limit)
			}
		}
	}
	return rows
}

// typical is a signal's mean in other classes, where it has one.
func (c *Class) typical(norms Norms, k int) (mean float64, known bool) {
	ofThisClass := signals[k].dimension == scoring.Topic || signals[k].name == "restating"
	if len(norms.Means) == 0 || ofThisClass || c.foreign || c.cohort.Question.Type != scoring.Essay {
		return 0, false
	}
	if asked := c.askedWords(); asked > 0 && signals[k].length {
		return norms.Means[k] + math.Log(1.1*asked+10) - norms.Means[0], true // the first signal is words
	}
	return norms.Means[k], true
}
