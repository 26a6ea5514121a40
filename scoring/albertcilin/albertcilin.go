// Package albertcilin marks by ALBERT's similarity of whole texts and Cilin's
// of their keywords (docs/methods.md).
package albertcilin

import (
	"context"
	"math"

	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/cilin"
	"zhupi/scoring/formula"
)

// Name is the method's name on the command line and in results.
const Name = "albert-cilin"

// Method is a scoring.Method.
type Method struct {
	model   *albert.Model
	lexicon *cilin.Lexicon
}

// New makes the method. With a nil lexicon, keywords match only by spelling, stem and the glossary.
func New(model *albert.Model, lexicon *cilin.Lexicon) *Method { return &Method{model, lexicon} }

// Signals are one text against the reference whose keywords it matches best.
type Signals struct {
	Text, Keyword float64 // TextSim and KeySim, from 0 to 1
	Evidence      []scoring.Evidence
	// WrongTerm says that a keyword is best matched by another member of its class, as 氧气 is by 氢气.
	WrongTerm bool
}

// Named gives the signals as a result shows them.
func (s Signals) Named() map[string]float64 {
	return map[string]float64{"text": s.Text, "keyword": s.Keyword}
}

// Fraction is the paper's formula.
func (s Signals) Fraction(alpha, beta float64) float64 {
	if s.Text >= beta {
		return alpha*s.Text + (1-alpha)*s.Keyword
	}
	return s.Keyword
}

// Signals reads each text of a cohort. They are zero where the question has no key.
func (m *Method) Signals(ctx context.Context, cohort scoring.Cohort) ([]Signals, error) {
	signals, references := make([]Signals, len(cohort.Texts)), formula.References(cohort.Question)
	if len(references) == 0 {
		return signals, ctx.Err()
	}
	key, pairs := newKey(references, cohort.Glossary, m.lexicon), make([]albert.Pair, len(cohort.Texts))
	for i, written := range cohort.Texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var closest int
		signals[i], closest = key.match(written)
		pairs[i] = albert.Pair{Reference: references[closest], Answer: written}
	}
	similarities, err := m.model.Similarity(ctx, pairs)
	if err != nil {
		return nil, err
	}
	for i, similarity := range similarities {
		signals[i].Text = similarity
	}
	return signals, nil
}

// The paper's parameters, which hold until the teacher's marks refit them.
const (
	Alpha = 0.5 // TextSim's share of the mark
	Beta  = 0.7 // the TextSim below which only keywords count
)

// Read implements scoring.Method.
func (m *Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	signals, err := m.Signals(ctx, cohort)
	if err != nil {
		return nil, err
	}
	var readings []scoring.Result
	var settings []formula.Setting
	for _, s := range signals {
		reading := scoring.Result{Method: Name, Signals: s.Named(), Evidence: s.Evidence}
		if s.WrongTerm {
			reading.Flags = []scoring.Flag{scoring.FlagWrongTerm}
		}
		readings = append(readings, reading)
	}
	const steps = 20
	for a := range steps + 1 {
		for b := range steps + 1 {
			alpha, beta := float64(a)/steps, float64(b)/steps
			settings = append(settings, formula.Setting{
				Fraction: func(i int) float64 { return signals[i].Fraction(alpha, beta) },
				Distance: math.Hypot(alpha-Alpha, beta-Beta),
			})
		}
	}
	return formula.NewMarker(cohort, readings, settings), nil
}
