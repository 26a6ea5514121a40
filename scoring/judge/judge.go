// Package judge gives the probability that an answer makes each point of a
// rule, and the words that do. The scheme's own words, numbers and judgements
// are settled by rule; the rest by the encoder and the lexicons together.
package judge

import (
	"context"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/cilin"
	"zhupi/scoring/encoder"
	"zhupi/scoring/scheme"
	"zhupi/scoring/wording"
)

// Judgement is what a judge makes of one text.
type Judgement struct {
	Findings []Finding // one for each of Rule.Points
	// Decided is true where the rule alone accounts for all of the text.
	Decided bool
	// Unexplained is the share of the text's content that no point accounts for.
	Unexplained float64
	Flags       []scoring.Flag // of the text as a whole
}

// Probabilities lists the findings' probabilities.
func (j Judgement) Probabilities() []float64 {
	probabilities := make([]float64, len(j.Findings))
	for i, found := range j.Findings {
		probabilities[i] = found.Probability
	}
	return probabilities
}

// Finding is what a judge makes of one point in one text.
type Finding struct {
	Probability float64
	Span        scoring.Span // the words that make the point or come nearest; empty if none do
	// Lost says why words that resemble the point do not earn it, and
	// Contradiction is the probability that they would have earned it otherwise.
	Lost          scoring.Flag
	Contradiction float64
	// Gist is a unit vector for the words in Span, by which a lesson reaches like answers. It may be nil.
	Gist []float32
	// Features gave the probability, unless a rule did, when they are nil.
	Features *Features
}

// The probabilities of what a rule settles. They leave room for a teacher who sees it otherwise.
const (
	surely = 0.997
	never  = 0.001
)

// Local judges with the encoder on this machine.
type Local struct {
	encoder *encoder.Encoder
	lexicon *cilin.Lexicon
	Weights Weights
}

// New makes the local judge. The lexicon may be nil.
func New(encoder *encoder.Encoder, lexicon *cilin.Lexicon) *Local {
	return &Local{encoder, lexicon, trained()}
}

// Judge reads every text of a cohort against a rule. No text's judgement depends on another's.
func (l *Local) Judge(ctx context.Context, cohort scoring.Cohort, reading scheme.Reading) ([]Judgement, error) {
	k := newKey(cohort, reading, l.lexicon.With(cohort.Glossary), l.Weights)
	answers := make([]*answer, len(cohort.Texts))
	texts := k.texts()
	for i, written := range cohort.Texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		answers[i] = k.read(wording.Simplify(written))
		answers[i].settleByRule()
		texts = append(texts, answers[i].texts()...)
	}
	encodings := map[string]*encoder.Encoding{}
	if slices.ContainsFunc(answers, func(a *answer) bool { return len(a.texts()) > 0 }) {
		encoded, err := l.encoder.Encode(ctx, texts)
		if err != nil {
			return nil, err
		}
		for i, written := range texts {
			encodings[written] = encoded[i]
		}
		k.embed(encodings)
	}
	judgements := make([]Judgement, len(answers))
	for i, a := range answers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		judgements[i], answers[i] = a.judge(encodings), nil
	}
	return judgements, nil
}
