package judge

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"zhupi/scoring/segment"
	"zhupi/scoring/text"
	"zhupi/scoring/wording"
)

// line is a text's terms run together, so that the same words match however
// they are spaced, punctuated or segmented.
type line struct {
	text  string
	terms []int  // for each byte, its term
	edges []bool // for each byte and the end, whether a match may start or stop there
}

var particles = []string{"的", "了", "the", "a", "an"}

func lineOf(terms []wording.Term) line {
	var l line
	var out strings.Builder
	for i, t := range terms {
		if slices.Contains(particles, t.Key) && !t.Symbol && len(terms) > 1 {
			continue
		}
		key := t.Key
		if t.Tag == segment.Number && i > 0 && terms[i-1].Tag == segment.Number {
			key = ":" + key // 1:1 is not 11
		}
		out.WriteString(key)
		for at, r := range key {
			l.edges = append(l.edges, at == 0 || text.IsHan(r) && t.Tag != segment.Glossary)
			l.edges = append(l.edges, make([]bool, utf8.RuneLen(r)-1)...)
		}
		l.terms = append(l.terms, slices.Repeat([]int{i}, len(key))...)
	}
	l.text, l.edges = out.String(), append(l.edges, true)
	return l
}

// find gives the start of each place where the words stand.
func (l line) find(words string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; words != ""; from++ {
			at := strings.Index(l.text[from:], words)
			if from += at; at < 0 || l.edges[from] && l.edges[from+len(words)] && !yield(from) {
				return
			}
		}
	}
}

// of is the part of the line that some terms make.
func (l line) of(from, to int) (start, end int) {
	start, _ = slices.BinarySearch(l.terms, from)
	end, _ = slices.BinarySearch(l.terms, to)
	return start, end
}
