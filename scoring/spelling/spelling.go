// Package spelling knows English words and how common they are, from SCOWL
// (American and British, up to size 60; its notice is in SCOWL.txt).
package spelling

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"strconv"
	"strings"
	"sync"
)

// Rarity is the smallest SCOWL size that holds a word.
type Rarity uint8

// The 4,000 commonest forms are Basic, and the next 8,000 Common. All others are above Common.
const (
	Unknown Rarity = 0
	Basic   Rarity = 10
	Common  Rarity = 20
)

//go:embed words.txt.gz
var packed []byte

var words = sync.OnceValue(func() map[string]Rarity {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		panic(err)
	}
	list, err := io.ReadAll(reader)
	if err != nil {
		panic(err)
	}
	rarities := make(map[string]Rarity, bytes.Count(list, []byte("\n")))
	for line := range strings.Lines(string(list)) {
		word, digits, _ := strings.Cut(strings.TrimSpace(line), " ")
		size, _ := strconv.Atoi(digits)
		rarities[word] = Rarity(size)
	}
	return rarities
})

// RarityOf looks up a lower-case word, with or without a possessive 's.
func RarityOf(word string) Rarity { return words()[strings.TrimSuffix(word, "'s")] }
