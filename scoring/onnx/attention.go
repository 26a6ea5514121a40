package onnx

import (
	"math"
	"slices"
)

// attendInSlots lets each sequence attend to itself alone. There is a query for
// every token, or else for the first of each sequence.
func (b *builder) attendInSlots(query, key, value string, everyToken bool) string {
	queryLengths := inputLengths
	if !everyToken {
		queryLengths = b.list(slices.Repeat([]int64{1}, b.plan.slots())...)
	}
	queries, keys, values := b.split(query, queryLengths), b.split(key, inputLengths), b.split(value, inputLengths)
	heads := make([]string, len(queries))
	for i := range heads {
		heads[i] = b.applyWith("Attention", []string{queries[i], keys[i], values[i]},
			intAttribute("q_num_heads", b.config.Heads), intAttribute("kv_num_heads", b.config.Heads))
	}
	return b.applyWith("Concat", heads, intAttribute("axis", 1))
}

func (b *builder) split(x, lengths string) []string {
	pieces := make([]string, b.plan.slots())
	for i := range pieces {
		pieces[i] = b.newName()
	}
	b.node("", "Split", []string{x, lengths}, pieces, intAttribute("axis", 1))
	return pieces
}

func (b *builder) firstTokens(x string) string {
	starts := b.applyWith("CumSum", []string{inputLengths, b.constant(typeInt64, int64(0))}, intAttribute("exclusive", 1))
	return b.applyWith("Gather", []string{x, starts}, intAttribute("axis", 1))
}

func (b *builder) attendPadded(query, key, value string, width int) string {
	turn := func(x string, order ...int) string {
		return b.applyWith("Transpose", []string{x}, intsAttribute("perm", order...))
	}
	headWidth := width / b.config.Heads
	byHead := func(x string) string {
		return b.apply("Reshape", x, b.list(0, 0, int64(b.config.Heads), int64(headWidth)))
	}
	scores := b.apply("MatMul", turn(byHead(query), 0, 2, 1, 3), turn(byHead(key), 0, 2, 3, 1))
	scores = b.apply("Add", b.apply("Mul", scores, b.scalar(float32(1/math.Sqrt(float64(headWidth))))), inputMask)
	heads := b.apply("MatMul", b.apply("Softmax", scores), turn(byHead(value), 0, 2, 1, 3))
	return b.apply("Reshape", turn(heads, 0, 2, 1, 3), b.list(0, 0, int64(width)))
}
