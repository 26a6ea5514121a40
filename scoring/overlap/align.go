package overlap

import (
	"math/bits"
	"slices"
)

const (
	alignedUnits = 4096 // of each text, which bounds a cost that is the product of their lengths
	swappedUnits = 4    // the longest stretch that passes for a swapped word
)

// aligned picks out the frame that is left of another text when synonyms are
// swapped: their longest common subsequence, less the matches that stand alone.
func (w Wording) aligned(other Wording) Cover {
	covered := make(Cover, len(w))
	w, other = w[:min(len(w), alignedUnits)], other[:min(len(other), alignedUnits)]
	rows := subsequenceRows(w, other)
	unmatched := func(i, j int) bool { return rows[i][(j-1)/64]>>((j-1)%64)&1 == 1 }
	lastI, lastJ := len(w)+alignedUnits, 0
	for i, j := len(w), len(other); i > 0 && j > 0; {
		switch {
		case w[i-1].hash == other[j-1].hash:
			i, j = i-1, j-1
			if max(lastI-i, lastJ-j) <= swappedUnits+1 {
				covered[i], covered[lastI] = true, true
			}
			lastI, lastJ = i, j
		case unmatched(i, j):
			j--
		default:
			i--
		}
	}
	return covered
}

// subsequenceRows is the table of longest common subsequences, 64 cells to a word:
// bit j of row i is set if unit j of b adds nothing to the match with a's first i units.
func subsequenceRows(a, b Wording) [][]uint64 {
	size := (len(b) + 63) / 64
	places := map[uint64][]uint64{}
	for j, unit := range b {
		if places[unit.hash] == nil {
			places[unit.hash] = make([]uint64, size)
		}
		places[unit.hash][j/64] |= 1 << (j % 64)
	}
	rows := [][]uint64{slices.Repeat([]uint64{^uint64(0)}, size)}
	for i, unit := range a {
		row := rows[i]
		if matches := places[unit.hash]; matches != nil {
			row = make([]uint64, size)
			var carry uint64
			for k, above := range rows[i] {
				row[k], carry = bits.Add64(above, above&matches[k], carry)
				row[k] |= above &^ matches[k]
			}
		}
		rows = append(rows, row)
	}
	return rows
}
