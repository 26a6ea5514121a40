package sheet

import (
	"encoding/binary"
	"iter"
	"math"
	"unicode/utf16"
)

// biff reads the fields of one record of an .xls, as [MS-XLS] describes them.
// Reading past its end gives zeros and sets short.
type biff struct {
	kind  uint16
	data  []byte
	more  [][]byte // its Continue records
	short bool
}

const continueRecord = 0x003c

// biffRecords yields the records of a stream, up to one that is cut off.
func biffRecords(stream []byte) iter.Seq[*biff] {
	next := func() (kind uint16, data []byte, ok bool) {
		if len(stream) < 4 || len(stream) < 4+int(binary.LittleEndian.Uint16(stream[2:])) {
			return 0, nil, false
		}
		end := 4 + int(binary.LittleEndian.Uint16(stream[2:]))
		kind, data, stream = binary.LittleEndian.Uint16(stream), stream[4:end], stream[end:]
		return kind, data, true
	}
	return func(yield func(*biff) bool) {
		for kind, data, ok := next(); ok; {
			record := &biff{kind: kind, data: data}
			for kind, data, ok = next(); ok && kind == continueRecord; kind, data, ok = next() {
				record.more = append(record.more, data)
			}
			if !yield(record) {
				return
			}
		}
	}
}

// advance moves on to the next Continue record, if this one is used up.
func (b *biff) advance() (moved bool) {
	for len(b.data) == 0 && len(b.more) > 0 {
		b.data, b.more, moved = b.more[0], b.more[1:], true
	}
	return moved
}

func (b *biff) done() bool {
	b.advance()
	return len(b.data) == 0
}

func (b *biff) uint(size int) uint64 {
	var value uint64
	for i := range size {
		if b.done() {
			b.short = true
			return 0
		}
		value, b.data = value|uint64(b.data[0])<<(8*i), b.data[1:]
	}
	return value
}

func (b *biff) int(size int) int { return int(b.uint(size)) }

func (b *biff) skip(size int) {
	for size > 0 && !b.done() {
		step := min(size, len(b.data))
		b.data, size = b.data[step:], size-step
	}
	b.short = b.short || size > 0
}

// string reads text whose length takes so many bytes. Where it runs on into a
// Continue record, that starts by saying again how wide the characters are.
func (b *biff) string(lengthSize int) string {
	const wide, phonetic, rich = 1, 4, 8
	length, flags, trailer := b.int(lengthSize), b.int(1), 0
	if flags&rich != 0 {
		trailer += 4 * b.int(2)
	}
	if flags&phonetic != 0 {
		trailer += b.int(4)
	}
	var units []uint16
	for len(units) < length && !b.short {
		if b.advance() {
			flags = b.int(1)
			continue
		}
		units = append(units, uint16(b.uint(1+flags&wide)))
	}
	b.skip(trailer)
	return string(utf16.Decode(units))
}

// rk reads a number packed into 30 bits, as an integer or the top of a float, perhaps times 100.
func (b *biff) rk() float64 {
	packed := b.uint(4)
	number := math.Float64frombits(packed &^ 3 << 32)
	if packed&2 != 0 {
		number = float64(int32(packed) >> 2)
	}
	if packed&1 != 0 {
		number /= 100
	}
	return number
}
