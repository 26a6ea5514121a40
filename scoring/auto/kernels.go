package auto

import (
	"math"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"

	"zhupi/scoring/learn"
)

// offsetKernel is the place of the kernel that moves a whole class.
const offsetKernel = 0

// problem is the cohort as the learner sees it, under a prior.
func (s *Survey) problem(prior []float64) learn.Problem {
	view := func(pick func(*surveyed) []float32) [][]float32 { return column(s.answers, pick) }
	priors := make([][]float32, len(prior))
	for i, p := range prior {
		priors[i] = []float32{float32(p)}
	}
	return learn.Problem{
		Scale: s.cohort.Question.Scale, Counts: s.cohort.Counts, Prior: prior,
		Kernels: []learn.Likeness{
			offsetKernel: learn.Constant,
			learn.Slope(vek.SubNumber(prior, vek.Mean(prior))),
			learn.Smooth(priors, 0.2),
			learn.Slope(column(s.answers, func(a *surveyed) float64 { return truth(a.negated) - 0.5 })),
			learn.Smooth(learn.Centred(view(func(a *surveyed) []float32 { return a.meaning })), 2),
			learn.Linear(learn.Centred(view(func(a *surveyed) []float32 { return a.gist }))),
			learn.Linear(learn.Centred(view(func(a *surveyed) []float32 { return a.novel }))),
			learn.Linear(view(func(a *surveyed) []float32 { return a.spelling })),
			learn.Linear(view(func(a *surveyed) []float32 { return a.phrasing })),
			learn.Smooth(scaled(view(func(a *surveyed) []float32 { return a.cover })), 1.2),
			learn.Smooth(scaled(view(func(a *surveyed) []float32 { return a.exact })), 2),
			learn.Linear(scaled(view(func(a *surveyed) []float32 { return a.topics }))),
			learn.Linear(scaled(view(func(a *surveyed) []float32 { return a.phrases }))),
			learn.Smooth(scaled(view(func(a *surveyed) []float32 { return vek32.FromFloat64(a.relative) })), 3),
			learn.Smooth(view(func(a *surveyed) []float32 { return a.points }), 2),
		},
	}
}

// scaled centres rows and gives them a mean squared length of 1.
func scaled(rows [][]float32) [][]float32 {
	rows = learn.AboutMean(rows)
	squares := float32(0)
	for _, row := range rows {
		squares += vek32.Dot(row, row)
	}
	for _, row := range rows {
		vek32.DivNumber_Inplace(row, float32(math.Sqrt(float64(squares)/float64(len(rows))+1e-3)))
	}
	return rows
}
