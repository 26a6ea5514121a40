package onnx

import (
	"cmp"
	"encoding/json/v2"
	"fmt"
	"slices"
)

// Config is the part of a Hugging Face config.json that shapes the graph.
type Config struct {
	Family     string  `json:"model_type"` // "bert" or "albert"
	Layers     int     `json:"num_hidden_layers"`
	Heads      int     `json:"num_attention_heads"`
	Activation string  `json:"hidden_act"` // "gelu" or "gelu_new"
	Epsilon    float32 `json:"layer_norm_eps"`
	Positions  int     `json:"max_position_embeddings"`
	Groups     int     `json:"num_hidden_groups"` // ALBERT's distinct layers
	InnerGroup int     `json:"inner_group_num"`
}

// ParseConfig reads a Hugging Face config.json.
func ParseConfig(data []byte) (Config, error) {
	config := Config{Epsilon: 1e-12}
	err := json.Unmarshal(data, &config)
	return config, err
}

// Plan says what a graph computes, and how.
type Plan struct {
	Int8       bool  // quantised matrices, for the CPU; otherwise float32
	Taps       []int // rising layers, from 1, whose token states are outputs
	Classifier bool  // a last output: the logits of the pooler and the classifier
}

// The graph's inputs. The word table stays outside, because it is most of a
// model's size and a text needs only a few of its rows.
const (
	inputWords  = "words"
	inputPlaces = "places"
	inputTypes  = "types"
)

// Outputs is the number of the graph's outputs.
func (p Plan) Outputs() int {
	if p.Classifier {
		return len(p.Taps) + 1
	}
	return len(p.Taps)
}

func outputName(index int) string { return fmt.Sprint("output", index) }

// family is where one kind of model keeps its weights.
type family struct {
	layer                                     func(c Config, index int) string
	attention, attended, attentionNorm        string
	inner, outer, outerNorm, widening, pooler string
}

var families = map[string]family{
	"bert": {
		layer:     func(_ Config, index int) string { return fmt.Sprintf("encoder.layer.%d.", index) },
		attention: "attention.self.", attended: "attention.output.dense", attentionNorm: "attention.output.LayerNorm",
		inner: "intermediate.dense", outer: "output.dense", outerNorm: "output.LayerNorm", pooler: "pooler.dense",
	},
	"albert": {
		layer: func(c Config, index int) string {
			return fmt.Sprintf("encoder.albert_layer_groups.%d.albert_layers.0.", index*max(c.Groups, 1)/c.Layers)
		},
		attention: "attention.", attended: "attention.dense", attentionNorm: "attention.LayerNorm",
		inner: "ffn", outer: "ffn_output", outerNorm: "full_layer_layer_norm", pooler: "pooler",
		widening: "encoder.embedding_hidden_mapping_in",
	},
}

var activations = map[string]string{"gelu": "Gelu", "gelu_new": "FastGelu"}

// Build writes a BERT or an ALBERT as an ONNX model.
func Build(weights Weights, config Config, plan Plan) ([]byte, error) {
	names, known := families[config.Family]
	if !known || activations[config.Activation] == "" || config.InnerGroup > 1 || config.Layers < 1 || config.Heads < 1 {
		return nil, fmt.Errorf("unsupported model: %+v", config)
	}
	b := &builder{weights: weights, config: config, plan: plan, names: names, constants: map[string][]string{}}
	x, outputs := b.embed(), 0
	for layer := range config.Layers {
		if outputs == plan.Outputs() {
			break
		}
		x = b.layer(x, names.layer(config, layer))
		if slices.Contains(plan.Taps, layer+1) {
			b.output(outputName(outputs), x)
			outputs++
		}
	}
	if plan.Classifier {
		b.output(outputName(outputs), b.classify(x))
	}
	return b.model(), b.err
}

// builder keeps the first error, so that the model reads as its formula.
type builder struct {
	graph
	weights   Weights
	config    Config
	plan      Plan
	names     family
	constants map[string][]string // by weight, so that a shared layer is stored once
	err       error
}

func (b *builder) read(name string, dimensions int) Tensor {
	t, err := b.weights.Tensor(name)
	if err == nil && len(t.Shape) != dimensions {
		err = fmt.Errorf("tensor %s has the shape %v", name, t.Shape)
	}
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return Tensor{slices.Repeat([]int{1}, dimensions), []float32{0}}
	}
	return t
}

func (b *builder) once(name string, add func() []string) []string {
	if b.constants[name] == nil {
		b.constants[name] = add()
	}
	return b.constants[name]
}

func (b *builder) embed() string {
	places := b.read("embeddings.position_embeddings.weight", 2)
	types := b.read("embeddings.token_type_embeddings.weight", 2)
	words := b.input(inputWords, typeFloat, "texts", "tokens", places.Shape[1])
	lookUp := func(table Tensor, input string) string {
		return b.apply("", "Gather", []string{b.floats(table), b.input(input, typeInt32, "texts", "tokens")})
	}
	x := b.addAndNormalise(b.apply("", "Add", []string{words, lookUp(types, inputTypes)}), lookUp(places, inputPlaces), "embeddings.LayerNorm")
	if b.names.widening != "" {
		x = b.linear(x, b.names.widening)
	}
	return x
}

func (b *builder) layer(x, prefix string) string {
	attention := prefix + b.names.attention
	heads := b.apply(contrib, "MultiHeadAttention",
		[]string{b.linear(x, attention+"query"), b.linear(x, attention+"key"), b.linear(x, attention+"value")},
		intAttribute("num_heads", b.config.Heads))
	x = b.addAndNormalise(b.linear(heads, prefix+b.names.attended), x, prefix+b.names.attentionNorm)
	inner := b.apply(contrib, activations[b.config.Activation], []string{b.linear(x, prefix+b.names.inner)})
	return b.addAndNormalise(b.linear(inner, prefix+b.names.outer), x, prefix+b.names.outerNorm)
}

// classify is in float32 under any plan: it sees one token, so costs nothing.
func (b *builder) classify(x string) string {
	first := b.apply("", "Gather", []string{x, b.constant(typeInt64, []int64{0})}, intAttribute("axis", 1))
	return b.floatLinear(b.apply("", "Tanh", []string{b.floatLinear(first, b.names.pooler)}), "classifier")
}

func (b *builder) addAndNormalise(x, skip, name string) string {
	gainAndBias := b.once(name, func() []string {
		return []string{b.floats(b.read(name+".weight", 1)), b.floats(b.read(name+".bias", 1))}
	})
	return b.apply(contrib, "SkipLayerNormalization", append([]string{x, skip}, gainAndBias...), floatAttribute("epsilon", b.config.Epsilon))
}

func (b *builder) linear(x, name string) string {
	if !b.plan.Int8 {
		return b.floatLinear(x, name)
	}
	operands := b.once(name, func() []string {
		weight := b.read(name+".weight", 2)
		outputs, inputs := weight.Shape[0], weight.Shape[1]
		quantised, scales := make([]byte, len(weight.Values)), make([]float32, outputs)
		for i := range scales {
			scales[i] = Quantise(quantised[i*inputs:], weight.Values[i*inputs:][:inputs])
		}
		return []string{
			b.constant(typeInt8, transpose(quantised, inputs), inputs, outputs), b.constant(typeFloat, scales, outputs),
			b.constant(typeInt8, make([]byte, outputs), outputs), b.floats(b.read(name+".bias", 1)),
		}
	})
	return b.apply(contrib, "DynamicQuantizeMatMul", append([]string{x}, operands...))
}

func (b *builder) floatLinear(x, name string) string {
	operands := b.once(name, func() []string {
		weight := b.read(name+".weight", 2)
		outputs, inputs := weight.Shape[0], weight.Shape[1]
		return []string{b.constant(typeFloat, transpose(weight.Values, inputs), inputs, outputs), b.floats(b.read(name+".bias", 1))}
	})
	return b.apply("", "Add", []string{b.apply("", "MatMul", []string{x, operands[0]}), operands[1]})
}

func transpose[T any](matrix []T, columns int) []T {
	rows := len(matrix) / columns
	turned := make([]T, len(matrix))
	for i, value := range matrix {
		turned[i%columns*rows+i/columns] = value
	}
	return turned
}
