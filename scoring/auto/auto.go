// Package auto is the default method. A prior learned across exams, and the
// scheme where there is one, give a draft; a Gaussian process then learns how
// this teacher departs from it (docs/auto.md).
package auto

import (
	"context"

	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/albertcilin"
	"zhupi/scoring/choice"
	"zhupi/scoring/cilin"
	"zhupi/scoring/combination"
	"zhupi/scoring/encoder"
	"zhupi/scoring/essay"
	"zhupi/scoring/judge"
	"zhupi/scoring/thoughttree"
)

// Name is the method's name on the command line and in results.
const Name = "auto"

// Method is a scoring.Method.
type Method struct {
	encoder     *encoder.Encoder
	albertCilin *albertcilin.Method
	combination *combination.Method
	tree        *thoughttree.Method
}

// New makes the method. pairs must be the shipped ALBERT, which the prior was
// trained with. The lexicon may be nil.
func New(enc *encoder.Encoder, pairs *albert.Model, lexicon *cilin.Lexicon) *Method {
	return &Method{enc, albertcilin.New(pairs, lexicon), combination.New(enc), thoughttree.New(judge.New(enc, lexicon))}
}

// Read implements scoring.Method.
func (m *Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	if cohort.Question.Type == scoring.Choice {
		return choice.New().Read(ctx, cohort)
	}
	if cohort.Question.Type == scoring.Essay {
		return essay.New(m.encoder, m.tree).Read(ctx, cohort)
	}
	survey, err := m.Survey(ctx, cohort)
	if err != nil {
		return nil, err
	}
	return shipped().Marker(survey), nil
}
