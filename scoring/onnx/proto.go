package onnx

import (
	"encoding/binary"
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. Field numbers are those of onnx.proto.
type message []byte

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) number(field protowire.Number, value int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

// Element types, from TensorProto.DataType.
const (
	typeFloat = 1
	typeUint8 = 2
	typeInt8  = 3
	typeInt32 = 6
	typeInt64 = 7
)

// contrib prefixes the operators that ONNX Runtime adds to the standard.
const contrib = "com.microsoft"

func intAttribute(name string, value int) message {
	const kind = 2
	return message{}.text(1, name).number(3, value).number(20, kind)
}

func intsAttribute(name string, values ...int) message {
	const kind = 7
	m := message{}.text(1, name)
	for _, value := range values {
		m = m.number(8, value)
	}
	return m.number(20, kind)
}

func textAttribute(name, value string) message {
	const kind = 3
	return message{}.text(1, name).text(4, value).number(20, kind)
}

func floatAttribute(name string, value float32) message {
	const kind = 1
	m := protowire.AppendTag(message{}.text(1, name), 2, protowire.Fixed32Type)
	return message(protowire.AppendFixed32(m, math.Float32bits(value))).number(20, kind)
}

// graph collects the fields of a GraphProto. Values are known by their names.
type graph struct {
	fields message
	named  int
}

func (g *graph) newName() string {
	g.named++
	return fmt.Sprint("v", g.named)
}

func (g *graph) constant(elementType int, values any, shape ...int) string {
	raw, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err) // values is always a number or a slice of them
	}
	var tensor message
	for _, size := range shape {
		tensor = tensor.number(1, size)
	}
	name := g.newName()
	g.fields = g.fields.bytes(5, tensor.number(2, elementType).text(8, name).bytes(9, raw))
	return name
}

func (g *graph) floats(t Tensor) string { return g.constant(typeFloat, t.Values, t.Shape...) }

func (g *graph) scalar(value float32) string { return g.constant(typeFloat, value) }

func (g *graph) list(values ...int64) string { return g.constant(typeInt64, values, len(values)) }

func (g *graph) node(domain, operator string, inputs, outputs []string, attributes ...message) {
	node := message{}.text(4, operator).text(7, domain)
	for _, input := range inputs {
		node = node.text(1, input)
	}
	for _, output := range outputs {
		node = node.text(2, output)
	}
	for _, attribute := range attributes {
		node = node.bytes(5, attribute)
	}
	g.fields = g.fields.bytes(1, node)
}

// apply adds a standard operator that has one output, and names that output.
func (g *graph) apply(operator string, inputs ...string) string { return g.applyWith(operator, inputs) }

func (g *graph) applyWith(operator string, inputs []string, attributes ...message) string {
	output := g.newName()
	g.node("", operator, inputs, []string{output}, attributes...)
	return output
}

// valueInfo describes a tensor. A size is an int, or a string for one that varies.
func valueInfo(name string, elementType int, sizes ...any) message {
	tensor := message{}.number(1, elementType)
	var shape message
	for _, size := range sizes {
		switch size := size.(type) {
		case int:
			shape = shape.bytes(1, message{}.number(1, size))
		case string:
			shape = shape.bytes(1, message{}.text(2, size))
		}
	}
	if len(sizes) > 0 {
		tensor = tensor.bytes(2, shape)
	}
	return message{}.text(1, name).bytes(2, message{}.bytes(1, tensor))
}

func (g *graph) input(name string, elementType int, sizes ...any) string {
	g.fields = g.fields.bytes(11, valueInfo(name, elementType, sizes...))
	return name
}

func (g *graph) output(name, value string) {
	g.node("", "Identity", []string{value}, []string{name})
	g.fields = g.fields.bytes(12, valueInfo(name, typeFloat))
}

// model wraps the graph in a ModelProto.
func (g *graph) model(opset int) []byte {
	const irVersion = 10
	return message{}.number(1, irVersion).
		bytes(8, message{}.text(1, "").number(2, opset)).
		bytes(8, message{}.text(1, contrib).number(2, 1)).
		bytes(7, g.fields.text(2, "transformer"))
}
