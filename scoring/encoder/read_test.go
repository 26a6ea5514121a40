package encoder

import (
	"math"
	"slices"
	"testing"
)

func TestNonsenseFromADeviceIsRefused(t *testing.T) {
	for value, sound := range map[float64]bool{0.5: true, 0: false, math.NaN(): false, math.Inf(1): false} {
		x := &Encoding{IDs: []int32{UnknownID}}
		x.record = make([]byte, x.recordBytes())
		states := slices.Repeat([]float32{float32(value)}, 3*Width)
		if err := cutWindows(x)[0].keep([][]float32{states, states, states}); (err == nil) != sound {
			t.Errorf("states of %g: got %v", value, err)
		}
	}
}

func TestWindowsCoverATextEvenly(t *testing.T) {
	for _, tokens := range []int{1, windowTokens, windowTokens + 1, 1000} {
		end := 0
		for _, w := range cutWindows(&Encoding{IDs: make([]int32, tokens)}) {
			if size := w.end - w.first; w.first != end || size > windowTokens || size < min(tokens, windowTokens/2) {
				t.Errorf("%d tokens: a window from %d to %d, after %d", tokens, w.first, w.end, end)
			}
			end = w.end
		}
		if end != tokens {
			t.Errorf("%d of %d tokens are read", end, tokens)
		}
	}
}
