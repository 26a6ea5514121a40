package onnx

import (
	"encoding/binary"
	"encoding/json/v2"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/viterin/vek/vek32"
	"github.com/x448/float16"
)

// Tensor is an array of numbers in row-major order.
type Tensor struct {
	Shape  []int
	Values []float32
}

// Weights are a model's tensors, under the names that Hugging Face gives them.
type Weights interface {
	Tensor(name string) (Tensor, error)
}

// Checkpoint reads a safetensors file piece by piece, never the whole of it.
// A name may leave out the prefix "bert." or "albert.".
type Checkpoint struct {
	data    *io.SectionReader
	entries map[string]entry
}

type entry struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

var elementBytes = map[string]int64{"F32": 4, "F16": 2, "BF16": 2, "I8": 1}

// OpenCheckpoint reads the header of a safetensors file of the given size.
func OpenCheckpoint(file io.ReaderAt, size int64) (*Checkpoint, error) {
	var length int64
	if err := binary.Read(io.NewSectionReader(file, 0, 8), binary.LittleEndian, &length); err != nil || length < 0 || length > size-8 {
		return nil, fmt.Errorf("not a safetensors file: no header in its %d bytes", size)
	}
	c := &Checkpoint{data: io.NewSectionReader(file, 8+length, size-8-length)}
	if err := json.UnmarshalRead(io.NewSectionReader(file, 8, length), &c.entries); err != nil {
		return nil, fmt.Errorf("not a safetensors file: %w", err)
	}
	return c, nil
}

func (c *Checkpoint) find(name string) (entry, error) {
	for _, prefix := range []string{"", "bert.", "albert."} {
		e, found := c.entries[prefix+name]
		if !found {
			continue
		}
		size := elementBytes[e.Type]
		for _, n := range e.Shape {
			size *= int64(max(n, 0))
		}
		if len(e.Shape) == 0 || size <= 0 || size != e.Offsets[1]-e.Offsets[0] || e.Offsets[0] < 0 || e.Offsets[1] > c.data.Size() {
			return e, fmt.Errorf("tensor %s (%s %v) is cut short or of an unknown type", name, e.Type, e.Shape)
		}
		return e, nil
	}
	return entry{}, fmt.Errorf("the checkpoint has no tensor %s", name)
}

// Tensor reads a whole tensor. Integers keep their values.
func (c *Checkpoint) Tensor(name string) (Tensor, error) {
	return c.Rows(name, 0, math.MaxInt)
}

// Rows reads at most count rows of a tensor, starting at first.
func (c *Checkpoint) Rows(name string, first, count int) (Tensor, error) {
	e, err := c.find(name)
	if err != nil {
		return Tensor{}, err
	}
	if first < 0 || first >= e.Shape[0] {
		return Tensor{}, fmt.Errorf("tensor %s has no row %d", name, first)
	}
	shape := slices.Clone(e.Shape)
	shape[0] = min(count, e.Shape[0]-first)
	rowBytes := (e.Offsets[1] - e.Offsets[0]) / int64(e.Shape[0])
	raw := make([]byte, int64(shape[0])*rowBytes)
	if _, err := c.data.ReadAt(raw, e.Offsets[0]+int64(first)*rowBytes); err != nil {
		return Tensor{}, fmt.Errorf("tensor %s: %w", name, err)
	}
	return Tensor{shape, decode(raw, e.Type)}, nil
}

func decode(raw []byte, elementType string) []float32 {
	values := make([]float32, int64(len(raw))/elementBytes[elementType])
	for i := range values {
		switch elementType {
		case "F32":
			values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
		case "F16":
			values[i] = float16.Frombits(binary.LittleEndian.Uint16(raw[2*i:])).Float32()
		case "BF16":
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(raw[2*i:])) << 16)
		case "I8":
			values[i] = float32(int8(raw[i]))
		}
	}
	return values
}

// Quantise writes a row as signed bytes, and returns the scale that restores it.
func Quantise(into []byte, row []float32) (scale float32) {
	scale = max(vek32.Max(row), -vek32.Min(row)) / 127
	if scale == 0 {
		clear(into[:len(row)])
		return 1
	}
	inverse := 1 / scale
	for i, value := range row {
		// Shifted above zero, truncation rounds.
		into[i] = byte(int32(float32(value*inverse)+128.5) - 128)
	}
	return scale
}
