package onnx

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	ort "github.com/yalue/onnxruntime_go"
)

// Session runs one model. On the CPU it is safe for concurrent use.
type Session struct {
	session  *ort.DynamicAdvancedSession
	plan     Plan
	provider string
}

// Provider is "CPU", or the name of the GPU's provider.
func (s *Session) Provider() string { return s.provider }

// Close frees the model. No other call may be under way.
func (s *Session) Close() error { return s.session.Destroy() }

// Sequence is one input of the model.
type Sequence struct {
	Words []float32 // each token's row of the word table, end to end
	Types []int32   // each token's type
}

// Batches groups the indices of sequences of these lengths into calls of RunAll.
func (s *Session) Batches(lengths []int) [][]int {
	order, tokens := make([]int, len(lengths)), 0
	for i, length := range lengths {
		order[i] = i
		tokens += length
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lengths[b], lengths[a]) })
	slots := s.plan.slots()
	if s.plan.Padded { // like with like, for the least padding
		return slices.Collect(slices.Chunk(order, slots))
	}
	// Dealt like cards, for calls of one size: with far fewer tokens the time goes
	// in fetching the weights, and with far more the states fall out of the cache.
	const tokensACall = 384
	batches := make([][]int, min(len(order), max((len(order)+slots-1)/slots, (tokens+tokensACall-1)/tokensACall)))
	for i, index := range order {
		batches[i%len(batches)] = append(batches[i%len(batches)], index)
	}
	return batches
}

// RunAll reads as many sequences as the plan has slots, or fewer. For each it
// returns every tap's token states, end to end, and then the classifier's logits.
func (s *Session) RunAll(sequences []Sequence) ([][][]float32, error) {
	if len(sequences) == 0 || len(sequences) > s.plan.slots() || slices.ContainsFunc(sequences, func(q Sequence) bool { return len(q.Types) == 0 }) {
		return nil, fmt.Errorf("a call takes 1 to %d sequences, none of them empty", s.plan.slots())
	}
	var inputs values
	defer inputs.destroy()
	starts, err := s.layOut(sequences, &inputs)
	if err != nil {
		return nil, err
	}
	outputs := make(values, s.plan.outputs())
	defer outputs.destroy()
	if err := s.session.Run(inputs, outputs); err != nil {
		return nil, fmt.Errorf("running the model: %w", err)
	}
	results := make([][][]float32, len(sequences))
	for index, output := range outputs {
		data, width := output.(*ort.Tensor[float32]).GetData(), int(output.GetShape()[2])
		for i, sequence := range sequences {
			first, count := starts[i], len(sequence.Types)
			if index == len(s.plan.Taps) {
				first, count = i, 1
			}
			results[i] = append(results[i], slices.Clone(data[first*width:][:count*width]))
		}
	}
	return results, nil
}

// layOut makes the graph's inputs, and says at which token each sequence starts.
func (s *Session) layOut(sequences []Sequence, inputs *values) (starts []int, err error) {
	lengths := slices.Repeat([]int64{1}, s.plan.slots()) // an empty slot holds one token of zeros
	for i, sequence := range sequences {
		lengths[i] = int64(len(sequence.Types))
	}
	rows := int64(1)
	if s.plan.Padded {
		rows = int64(len(sequences))
		lengths = slices.Repeat([]int64{slices.Max(lengths)}, len(sequences))
	}
	tokens := 0
	for _, length := range lengths {
		starts = append(starts, tokens)
		tokens += int(length)
	}
	width := len(sequences[0].Words) / len(sequences[0].Types)
	words, places, types := make([]float32, tokens*width), make([]int32, tokens), make([]int32, tokens)
	mask := slices.Repeat([]float32{-1e4}, tokens)
	for i, sequence := range sequences {
		copy(words[starts[i]*width:], sequence.Words)
		for place, kind := range sequence.Types {
			places[starts[i]+place], types[starts[i]+place], mask[starts[i]+place] = int32(place), kind, 0
		}
	}
	columns := int64(tokens) / rows
	err = errors.Join(inputs.add(words, rows, columns, int64(width)), inputs.add(places, rows, columns), inputs.add(types, rows, columns))
	if s.plan.Padded {
		return starts, errors.Join(err, inputs.add(mask, rows, 1, 1, columns))
	}
	return starts, errors.Join(err, inputs.add(lengths, int64(len(lengths))))
}

type values []ort.Value

func (v *values) add[T ort.TensorData](data []T, shape ...int64) error {
	tensor, err := ort.NewTensor(shape, data)
	if err == nil {
		*v = append(*v, tensor)
	}
	return err
}

func (v *values) destroy() {
	for _, value := range *v {
		if value != nil {
			_ = value.Destroy() // only releases memory
		}
	}
}
