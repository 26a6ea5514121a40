package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/viterin/vek"
)

// Everything here is a dot product of rows, because vek's runs several times
// as fast as gonum's kernels and a correction has a keystroke's time.

func matrix(rows, columns int) [][]float64 {
	cells, m := make([]float64, rows*columns), make([][]float64, rows)
	for i := range m {
		m[i] = cells[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return m
}

func prefixDot(a, b []float64, n int) float64 {
	if n == 0 {
		return 0
	}
	return vek.Dot(a[:n], b[:n])
}

// moments is the sum of weight·row·rowᵀ over rows of the given width.
func moments(rows [][]float64, weights []float64, width int) [][]float64 {
	const block = 224 // rows at a time, so that their columns stay in the cache
	sum, columns := matrix(width, width), matrix(width, min(len(rows), block))
	for first := 0; first < len(rows); first += block {
		part := rows[first:min(first+block, len(rows))]
		for i, row := range part {
			root := math.Sqrt(weights[first+i])
			for k, value := range row {
				columns[k][i] = root * value
			}
		}
		for a, row := range sum {
			for b := range a + 1 {
				row[b] += prefixDot(columns[a], columns[b], len(part))
			}
		}
	}
	for a, row := range sum {
		for b := range a {
			sum[b][a] = row[b]
		}
	}
	return sum
}

// factorise overwrites the lower triangle of a positive definite matrix with its Cholesky factor.
func factorise(m [][]float64) {
	for i, row := range m {
		for j := range i {
			row[j] = (row[j] - prefixDot(row, m[j], j)) / m[j][j]
		}
		row[i] = math.Sqrt(row[i] - prefixDot(row, row, i))
	}
}

// solveLower writes lower⁻¹·b to out.
func solveLower(lower [][]float64, b, out []float64) {
	for i, row := range lower {
		out[i] = (b[i] - prefixDot(row, out, i)) / row[i]
	}
}

// apply writes m·v to out.
func apply(m [][]float64, v, out []float64) {
	for i, row := range m {
		out[i] = vek.Dot(row, v)
	}
}

// descending lists the indices of values, the greatest value first.
func descending(values []float64) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(values[j], values[i]), cmp.Compare(i, j)) })
	return order
}
