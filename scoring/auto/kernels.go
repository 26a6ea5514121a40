package auto

import (
	"math"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"

	"zhupi/scoring/learn"
)

// problem is the cohort as the learner sees it, under a prior.
func (s *Survey) problem(prior []float64) learn.Problem {
	view := func(pick func(*surveyed) []float32) [][]float32 { return column(s.answers, pick) }
	meaning := learn.Centred(view(func(a *surveyed) []float32 { return a.meaning }))
	wording := learn.Centred(view(func(a *surveyed) []float32 { return a.wording }))
	novel := learn.Centred(view(func(a *surveyed) []float32 { return a.novel }))
	spelled := view(func(a *surveyed) []float32 { return a.spelled })
	phrased := view(func(a *surveyed) []float32 { return a.phrased })
	cover := scaled(view(func(a *surveyed) []float32 { return a.cover }))
	mentions := scaled(view(func(a *surveyed) []float32 { return a.mentions }))
	relative := scaled(s.relative)
	length := standardised(column(s.answers, func(a *surveyed) float64 { return math.Log(a.length) }))
	negated := column(s.answers, func(a *surveyed) float64 { return truth(a.negated) - 0.5 })
	smoothWording := learn.Smooth(wording, 1)
	priors := make([][]float32, len(prior))
	for i, p := range prior {
		priors[i] = []float32{float32(p)}
	}
	return learn.Problem{
		Scale: s.cohort.Question.Scale, Counts: s.cohort.Counts, Prior: prior,
		Kernels: []learn.Likeness{
			learn.Constant, learn.Slope(vek.SubNumber(prior, vek.Mean(prior))), learn.Slope(length), learn.Smooth(priors, 0.2),
			learn.Linear(meaning), learn.Smooth(meaning, 1), learn.Linear(wording), smoothWording,
			learn.Linear(novel), learn.Smooth(novel, 1),
			learn.Linear(spelled), learn.Smooth(spelled, 1), learn.Linear(phrased), learn.Smooth(phrased, 1),
			learn.Linear(cover), learn.Smooth(cover, 2), learn.Smooth(cover, 0.7), learn.Linear(mentions), learn.Smooth(mentions, 2),
			learn.Linear(relative), learn.Smooth(relative, 2),
			learn.Slope(negated), func(i, j int) float64 { return 4 * negated[i] * negated[j] * smoothWording(i, j) },
		},
	}
}

// scaled centres rows and gives them a mean squared length of 1.
func scaled(rows [][]float32) [][]float32 {
	mean := make([]float32, len(rows[0]))
	for _, row := range rows {
		vek32.Add_Inplace(mean, row)
	}
	vek32.DivNumber_Inplace(mean, float32(len(rows)))
	centred, squares := make([][]float32, len(rows)), float32(0)
	for i, row := range rows {
		centred[i] = vek32.Sub(row, mean)
		squares += vek32.Dot(centred[i], centred[i])
	}
	for _, row := range centred {
		vek32.DivNumber_Inplace(row, float32(math.Sqrt(float64(squares)/float64(len(rows))+1e-3)))
	}
	return centred
}
