package encoder

import (
	"encoding/binary"
	"math"
	"sort"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/onnx"
)

// Width is the length of every vector.
const Width = 384

// Depth is a layer whose token states are kept.
type Depth int

// Shallow states are close to the words; deep ones, to the sentence's meaning.
const (
	Shallow Depth = iota // layer 3
	Middle               // layer 6
	Deep                 // layer 12
	depths
)

// Encoding is one text as the model read it. It is shared: do not change it.
type Encoding struct {
	IDs    []int32        // never empty: a text with no token has UnknownID, with an empty span
	Spans  []scoring.Span // in order; neighbours overlap where one character gave both
	Vector []float32      // the unit mean of the deep states of all windows
	record []byte         // the vector, then a row for each depth and token: what a Store keeps
}

// A row is a vector as signed bytes, followed by its scale.
const (
	rowBytes    = Width + 4
	vectorBytes = 4 * Width
)

func writeRow(row []byte, vector []float32) {
	binary.LittleEndian.PutUint32(row[Width:], math.Float32bits(onnx.Quantise(row, vector)))
}

func readRow(vector []float32, row []byte) {
	for i, value := range row[:len(vector)] {
		vector[i] = float32(int8(value))
	}
	vek32.MulNumber_Inplace(vector, math.Float32frombits(binary.LittleEndian.Uint32(row[Width:])))
}

func (x *Encoding) recordBytes() int { return vectorBytes + int(depths)*len(x.IDs)*rowBytes }

func (x *Encoding) row(depth Depth, token int) []byte {
	return x.record[vectorBytes+(int(depth)*len(x.IDs)+token)*rowBytes:][:rowBytes]
}

// Tokens gives each token's state as a unit vector. The rows are the caller's,
// and lie end to end in one array.
func (x *Encoding) Tokens(depth Depth) [][]float32 {
	all := make([]float32, len(x.IDs)*Width)
	rows := make([][]float32, len(x.IDs))
	for i := range rows {
		rows[i] = all[i*Width : (i+1)*Width]
		readRow(rows[i], x.row(depth, i))
		normalise(rows[i])
	}
	return rows
}

// Pool is the unit mean of the states of the tokens that overlap a span, or
// zeros if none does.
func (x *Encoding) Pool(depth Depth, span scoring.Span) []float32 {
	sum := make([]float32, Width)
	state := make([]float32, Width)
	first := sort.Search(len(x.Spans), func(i int) bool { return x.Spans[i].End > span.Start })
	for i := first; i < len(x.Spans) && x.Spans[i].Start < span.End; i++ {
		readRow(state, x.row(depth, i))
		vek32.Add_Inplace(sum, state)
	}
	normalise(sum)
	return sum
}

func normalise(vector []float32) {
	if length := vek32.Norm(vector); length > 0 {
		vek32.MulNumber_Inplace(vector, 1/length)
	}
}

// seal writes the vector into the record, once every window has been read.
func (x *Encoding) seal() {
	normalise(x.Vector)
	for i, value := range x.Vector {
		binary.LittleEndian.PutUint32(x.record[4*i:], math.Float32bits(value))
	}
}

// restore takes a stored record, unless its size is wrong for this text.
func (x *Encoding) restore(record []byte) bool {
	if len(record) != x.recordBytes() {
		return false
	}
	x.record = record
	for i := range x.Vector {
		x.Vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(record[4*i:]))
	}
	return true
}
