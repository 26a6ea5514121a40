// Package auto is the default method: a prior learned across exams gives a
// draft, and a Gaussian process learns how this teacher departs from it.
package auto

import (
	"context"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
)

// Method is auto.
type Method struct {
	encoder *encoder.Encoder
}

// New makes the method, with the shipped model.
func New(enc *encoder.Encoder) *Method { return &Method{encoder: enc} }

// Read implements scoring.Method.
func (m *Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	s, err := m.Survey(ctx, cohort)
	if err != nil {
		return nil, err
	}
	return shipped().Marker(s), nil
}
