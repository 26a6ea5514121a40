package onnx

// linear is x·Wᵀ + bias.
func (b *builder) linear(x, name string) string {
	if !b.plan.Int8 {
		return b.floatLinear(x, name)
	}
	// A shared layer's matrix is written for each use: where int8 overflows, the
	// runtime rewrites it for each node, and fails on one that is shared.
	weight := b.read(name+".weight", 2)
	outputs, inputs := weight.Shape[0], weight.Shape[1]
	rows, scales := make([]byte, len(weight.Values)), make([]float32, outputs)
	for i := range scales {
		scales[i] = Quantise(rows[i*inputs:], weight.Values[i*inputs:][:inputs])
	}
	matrix := b.constant(typeInt8, transpose(rows, inputs), inputs, outputs)
	columnScales, bias := b.constant(typeFloat, scales, outputs), b.floats(b.read(name+".bias", 1))
	if b.plan.Padded { // the runtime widens the matrix once, as it loads
		widened := b.apply("Mul", b.applyWith("Cast", []string{matrix}, intAttribute("to", typeFloat)), columnScales)
		return b.apply("Add", b.apply("MatMul", x, widened), bias)
	}
	quantised, tokenScales := b.quantiseTokens(x)
	product := b.newName()
	b.node(contrib, "MatMulIntegerToFloat",
		[]string{quantised, matrix, b.scalar(1), columnScales, b.constant(typeUint8, zeroPoint), b.constant(typeInt8, int8(0))},
		[]string{product})
	return b.apply("Add", b.apply("Mul", product, tokenScales), bias)
}

// zeroPoint makes the activations unsigned, as the fast kernels want them.
const zeroPoint uint8 = 128

// quantiseTokens gives each token a scale of its own. One scale for the whole
// call would make a text's result depend on its neighbours, and has six times
// the error, as a few tokens have very large states.
func (b *builder) quantiseTokens(x string) (quantised, scales string) {
	both := b.once("quantised "+x, func() []string {
		magnitudes, least := x, float32(0.17) // Gelu never falls below -0.17
		if x != b.lastGelu {
			magnitudes, least = b.apply("Abs", x), 1e-12
		}
		largest := b.apply("Max", b.apply("ReduceMax", magnitudes, b.list(2)), b.scalar(least))
		scales := b.apply("Mul", largest, b.scalar(1.0/127))
		flat := b.apply("Reshape", scales, b.list(-1))
		zeroPoints := b.apply("Expand", b.constant(typeUint8, zeroPoint), b.apply("Shape", flat))
		return []string{b.applyWith("QuantizeLinear", []string{x, flat, zeroPoints}, intAttribute("axis", 1)), scales}
	})
	return both[0], both[1]
}

func (b *builder) floatLinear(x, name string) string {
	operands := b.once(name, func() []string {
		weight := b.read(name+".weight", 2)
		outputs, inputs := weight.Shape[0], weight.Shape[1]
		return []string{b.constant(typeFloat, transpose(weight.Values, inputs), inputs, outputs), b.floats(b.read(name+".bias", 1))}
	})
	return b.apply("Add", b.apply("MatMul", x, operands[0]), operands[1])
}

func transpose[T any](matrix []T, columns int) []T {
	rows := len(matrix) / columns
	turned := make([]T, len(matrix))
	for i, value := range matrix {
		turned[i%columns*rows+i/columns] = value
	}
	return turned
}
