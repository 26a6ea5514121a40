package learn

import (
	"math"

	"github.com/viterin/vek/vek32"
)

// Likeness is one way in which two texts of a cohort are alike: a covariance
// between the teacher's departures from the prior.
type Likeness func(i, j int) float64

// Constant lets the teacher be stricter or kinder to everyone.
func Constant(_, _ int) float64 { return 1 }

// Slope lets marks rise or fall with one number a text.
func Slope(values []float64) Likeness {
	return func(i, j int) float64 { return values[i] * values[j] }
}

// Linear lets marks rise or fall along any direction of the rows.
func Linear(rows [][]float32) Likeness {
	return func(i, j int) float64 { return dot(rows[i], rows[j]) }
}

// Smooth gives near rows near marks: exp(−|a−b|²/width).
func Smooth(rows [][]float32, width float64) Likeness {
	squares := make([]float64, len(rows))
	for i, row := range rows {
		squares[i] = dot(row, row)
	}
	return func(i, j int) float64 {
		return math.Exp(-max(squares[i]+squares[j]-2*dot(rows[i], rows[j]), 0) / width)
	}
}

func dot(a, b []float32) float64 {
	if len(a) == 0 {
		return 0
	}
	return float64(vek32.Dot(a, b))
}

// AboutMean gives new rows, less their mean.
func AboutMean(rows [][]float32) [][]float32 {
	mean := make([]float32, len(rows[0]))
	for _, row := range rows {
		vek32.Add_Inplace(mean, row)
	}
	vek32.DivNumber_Inplace(mean, float32(len(rows)))
	centred := make([][]float32, len(rows))
	for i, row := range rows {
		centred[i] = vek32.Sub(row, mean)
	}
	return centred
}

// Centred gives unit rows about their mean, so that what the whole class
// shares does not make everyone alike.
func Centred(rows [][]float32) [][]float32 {
	centred := AboutMean(rows)
	for _, row := range centred {
		vek32.DivNumber_Inplace(row, vek32.Norm(row)+1e-4)
	}
	return centred
}
