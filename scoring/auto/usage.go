package auto

import (
	"github.com/viterin/vek"

	"zhupi/scoring"
	"zhupi/scoring/learn"
)

// usageOf says for each level how much more often the teacher gives it than the
// learner foresaw, since many give 5 or 10 of ten and seldom 7.
func usageOf(scale scoring.Scale, lessons []scoring.Lesson, foreseen []learn.Forecast) []float64 {
	const unseen = 2 // lessons' worth of belief that no level is special
	given, expected := vek.Repeat(unseen, scale.Levels()), vek.Repeat(unseen, scale.Levels())
	for k, lesson := range lessons {
		given[scale.Nearest(scale.Fraction(lesson.Mark))]++
		vek.Add_Inplace(expected, foreseen[k].Distribution(scale))
	}
	return vek.Div(given, expected)
}

func withUsage(distribution, usage []float64) []float64 {
	vek.Mul_Inplace(distribution, usage)
	vek.DivNumber_Inplace(distribution, vek.Sum(distribution))
	return distribution
}
