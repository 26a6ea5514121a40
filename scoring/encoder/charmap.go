package encoder

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// charmap is SentencePiece's precompiled normaliser: NFKC, with control
// characters dropped and odd spaces made plain. It is a double-array trie, in
// the format of darts-clone, whose values point into NUL-separated strings.
type charmap struct {
	Units        []uint32
	Replacements []byte
}

func parseCharmap(blob []byte) (charmap, error) {
	if len(blob) < 4 || int(binary.LittleEndian.Uint32(blob)) > len(blob)-4 {
		return charmap{}, errors.New("the tokenizer has no precompiled normaliser")
	}
	size := binary.LittleEndian.Uint32(blob)
	m := charmap{Units: make([]uint32, size/4), Replacements: blob[4+size:]}
	_, err := binary.Decode(blob[4:], binary.LittleEndian, m.Units)
	return m, err
}

// match finds the longest prefix of text that has a replacement. Its length is
// zero if there is none.
func (m charmap) match(text string) (replacement []byte, length int) {
	const isValue, hasLeaf, longOffset = 1 << 31, 1 << 8, 1 << 9
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & longOffset >> 6) }
	node := offset(m.Units[0])
	for i := 0; i < len(text) && text[i] != 0; i++ {
		node ^= uint32(text[i])
		unit := m.Units[node]
		if unit&(isValue|0xff) != uint32(text[i]) {
			break
		}
		node ^= offset(unit)
		if unit&hasLeaf != 0 {
			replacement, _, _ = bytes.Cut(m.Replacements[m.Units[node]&^isValue:], []byte{0})
			length = i + 1
		}
	}
	return replacement, length
}
