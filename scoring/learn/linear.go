package learn

import (
	"math"
	"slices"

	"github.com/viterin/vek"
	"gonum.org/v1/gonum/floats"
)

// Loss gives, for a guess at row i, the slope and the curvature of what is to be maximised.
type Loss func(i int, guess float64) (slope, curvature float64)

// Squared is least squares. weights may be nil.
func Squared(targets, weights []float64) Loss {
	return func(i int, guess float64) (float64, float64) {
		weight := 1.0
		if weights != nil {
			weight = weights[i]
		}
		return weight * (targets[i] - guess), weight
	}
}

// Line is a linear model.
type Line struct {
	Slopes    []float64
	Intercept float64
}

// Predict applies the line to one row.
func (l Line) Predict(row []float64) float64 { return l.Intercept + vek.Dot(l.Slopes, row) }

// Ridge fits a line by Newton's method, with a penalty on the squared slopes of the standardised columns.
func Ridge(rows [][]float64, loss Loss, penalty float64) Line {
	width := len(rows[0])
	standard, means, spreads := standardise(rows)
	coefficients, curvatures := make([]float64, width+1), make([]float64, len(rows))
	for range 25 {
		step := vek.MulNumber(coefficients, -penalty)
		step[width] = 0
		for i, row := range standard {
			var slope float64
			slope, curvatures[i] = loss(i, vek.Dot(row, coefficients))
			floats.AddScaled(step, slope, row)
		}
		hessian := moments(standard, curvatures, width+1)
		for k := range width {
			hessian[k][k] += penalty
		}
		hessian[width][width] += 1e-9
		solve(hessian, step)
		vek.Add_Inplace(coefficients, step)
		if vek.Norm(step) < 1e-3 {
			break
		}
	}
	slopes := vek.Div(coefficients[:width], spreads)
	return Line{slopes, coefficients[width] - vek.Dot(slopes, means)}
}

// standardise gives each column mean 0 and spread 1, and adds a column of ones.
func standardise(rows [][]float64) (standard [][]float64, means, spreads []float64) {
	width, n := len(rows[0]), float64(len(rows))
	means, spreads = make([]float64, width), make([]float64, width)
	for _, row := range rows {
		floats.AddScaled(means, 1/n, row)
	}
	for _, row := range rows {
		for k, value := range row {
			spreads[k] += (value - means[k]) * (value - means[k]) / n
		}
	}
	for k, variance := range spreads {
		spreads[k] = math.Sqrt(variance) + 1e-6
	}
	standard = matrix(len(rows), width+1)
	for i, row := range rows {
		vek.Div_Into(standard[i][:width], vek.Sub(row, means), spreads)
		standard[i][width] = 1
	}
	return standard, means, spreads
}

// solve overwrites b with m⁻¹·b, for a positive definite m that it uses up.
func solve(m [][]float64, b []float64) {
	factorise(m)
	solveLower(m, b, b)
	for i, row := range slices.Backward(m) {
		b[i] /= row[i]
		floats.AddScaled(b[:i], -b[i], row[:i])
	}
}
