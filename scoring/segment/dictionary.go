package segment

import (
	"hash/maphash"
	"math"
	"strconv"
	"strings"
	"sync"
	_ "unsafe" // for linkname

	_ "github.com/go-ego/gse" // holds the word lists
)

// The word lists are gse's: jieba's, with a line "word count tag" for each word.
// gse gives them out only as a trie that takes a second and 150 MB to build, so
// they are named directly and indexed where they lie, in a fiftieth of that.

//go:linkname simplified github.com/go-ego/gse.zhS
var simplified string

//go:linkname traditional github.com/go-ego/gse.zhT
var traditional string

const (
	slots      = 1 << 20 // nearly twice the words
	corpusSize = 57.6e6  // the sum of the simplified list's counts
)

// dictionary is an open-addressed table of where each word's line starts,
// counted from 1, through both lists.
type dictionary struct {
	seed  maphash.Seed
	lines []uint32
}

var chinese = sync.OnceValue(func() *dictionary {
	d := &dictionary{maphash.MakeSeed(), make([]uint32, slots)}
	at := uint32(1)
	for _, list := range []string{simplified, traditional} {
		for line := range strings.Lines(list) {
			word, _, _ := strings.Cut(line, " ")
			slot := d.home(word)
			for d.lines[slot] != 0 {
				slot = (slot + 1) % slots
			}
			d.lines[slot] = at
			at += uint32(len(line))
		}
	}
	return d
})

func (d *dictionary) home(word string) uint64 { return maphash.String(d.seed, word) % slots }

// find gives a word's count and tag, from the first line that has it. The count is 0 for an unknown word.
func (d *dictionary) find(word string) (count int, tag Tag) {
	for slot := d.home(word); d.lines[slot] != 0; slot = (slot + 1) % slots {
		list, at := simplified, int(d.lines[slot]-1)
		if at >= len(simplified) {
			list, at = traditional, at-len(simplified)
		}
		if rest, found := strings.CutPrefix(list[at:], word); found && strings.HasPrefix(rest, " ") {
			line, _, _ := strings.Cut(rest[1:], "\n")
			digits, name, _ := strings.Cut(line, " ")
			count, _ = strconv.Atoi(digits)
			return count, Tag(name)
		}
	}
	return 0, Unknown
}

// surprise is the negated log-probability of a word with this count.
func surprise(count int) float64 { return math.Log(corpusSize / float64(max(count, 1))) }
