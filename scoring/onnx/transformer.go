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
	Int8       bool  // quantised matrices; otherwise float32
	Taps       []int // rising layers, from 1, whose token states are outputs
	Classifier bool  // a last output: the logits of the pooler and the classifier
	// Slots is how many sequences one call reads, 1 if zero. For the CPU they lie
	// end to end, and no result depends on its neighbours.
	Slots int
	// Padded is for a GPU: sequences are padded to one length, all arithmetic is
	// in float32, and every operator is one that each provider has. It has no Classifier.
	Padded bool
}

// The graph's inputs. The word table stays outside, because it is most of a
// model's size and a text needs only a few of its rows.
const (
	inputWords   = "words"
	inputPlaces  = "places"
	inputTypes   = "types"
	inputLengths = "lengths" // of the slots
	inputMask    = "mask"    // instead, if padded: 0 for a token, and far below for padding
)

func (p Plan) outputs() int {
	if p.Classifier {
		return len(p.Taps) + 1
	}
	return len(p.Taps)
}

func (p Plan) slots() int { return max(p.Slots, 1) }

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

// approximations gives the form of Gelu for each hidden_act.
var approximations = map[string]string{"gelu": "none", "gelu_new": "tanh"}

// Build writes a BERT or an ALBERT as an ONNX model.
func Build(weights Weights, config Config, plan Plan) ([]byte, error) {
	names, known := families[config.Family]
	if !known || approximations[config.Activation] == "" || config.InnerGroup > 1 || config.Layers < 1 || config.Heads < 1 || plan.Padded && plan.Classifier {
		return nil, fmt.Errorf("unsupported model: %+v", config)
	}
	b := &builder{weights: weights, config: config, plan: plan, names: names, made: map[string][]string{}}
	x, outputs := b.embed(), 0
	for layer := 1; layer <= config.Layers && outputs < plan.outputs(); layer++ {
		tapped, onlyFirsts := slices.Contains(plan.Taps, layer), plan.Classifier && layer == config.Layers
		queries := x
		if onlyFirsts && !tapped { // the classifier needs no other token of the last layer
			queries = b.firstTokens(x)
		}
		x = b.layer(queries, x, names.layer(config, layer-1))
		if tapped {
			b.output(outputName(outputs), x)
			outputs++
		}
		if onlyFirsts && tapped {
			x = b.firstTokens(x)
		}
	}
	if plan.Classifier {
		b.output(outputName(outputs), b.floatLinear(b.apply("Tanh", b.floatLinear(x, names.pooler)), "classifier"))
	}
	if plan.Padded {
		return b.model(20), b.err // the first opset with Gelu
	}
	return b.model(23), b.err // the first with Attention
}

// builder keeps the first error, so that the model reads as its formula.
type builder struct {
	graph
	weights  Weights
	config   Config
	plan     Plan
	names    family
	made     map[string][]string
	lastGelu string
	err      error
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

// once adds a part of the graph the first time that it is asked for, so that a
// shared layer is stored once and a value is computed once.
func (b *builder) once(name string, add func() []string) []string {
	if b.made[name] == nil {
		b.made[name] = add()
	}
	return b.made[name]
}

func (b *builder) embed() string {
	places := b.read("embeddings.position_embeddings.weight", 2)
	types := b.read("embeddings.token_type_embeddings.weight", 2)
	words := b.input(inputWords, typeFloat, "rows", "tokens", places.Shape[1])
	if b.plan.Padded {
		b.input(inputMask, typeFloat, "rows", 1, 1, "tokens")
	} else {
		b.input(inputLengths, typeInt64, b.plan.slots())
	}
	lookUp := func(table Tensor, input string) string {
		return b.apply("Gather", b.floats(table), b.input(input, typeInt32, "rows", "tokens"))
	}
	x := b.addAndNormalise(b.apply("Add", words, lookUp(types, inputTypes)), lookUp(places, inputPlaces), "embeddings.LayerNorm")
	if b.names.widening != "" {
		x = b.linear(x, b.names.widening)
	}
	return x
}

// layer computes the next states of some of the tokens of x.
func (b *builder) layer(some, x, prefix string) string {
	attention := prefix + b.names.attention
	query, key, value := b.linear(some, attention+"query"), b.linear(x, attention+"key"), b.linear(x, attention+"value")
	var heads string
	if b.plan.Padded {
		heads = b.attendPadded(query, key, value, b.read(attention+"query.bias", 1).Shape[0])
	} else {
		heads = b.attendInSlots(query, key, value, some == x)
	}
	x = b.addAndNormalise(b.linear(heads, prefix+b.names.attended), some, prefix+b.names.attentionNorm)
	inner := b.applyWith("Gelu", []string{b.linear(x, prefix+b.names.inner)}, textAttribute("approximate", approximations[b.config.Activation]))
	b.lastGelu = inner
	return b.addAndNormalise(b.linear(inner, prefix+b.names.outer), x, prefix+b.names.outerNorm)
}

// addAndNormalise avoids SkipLayerNormalization, which is ten times as slow on the CPU.
func (b *builder) addAndNormalise(x, skip, name string) string {
	gainAndBias := b.once(name, func() []string {
		return []string{b.floats(b.read(name+".weight", 1)), b.floats(b.read(name+".bias", 1))}
	})
	return b.applyWith("LayerNormalization", append([]string{b.apply("Add", x, skip)}, gainAndBias...), floatAttribute("epsilon", b.config.Epsilon))
}
