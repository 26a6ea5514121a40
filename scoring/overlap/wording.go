// Package overlap finds wording that is repeated within a text, copied from
// another, or shared by a class. Its cost is linear in the text.
package overlap

import (
	"hash/fnv"
	"iter"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Unit is a spelled word or one Chinese character, so no dictionary is needed.
type Unit struct {
	scoring.Span
	Form string // lower case, in half width
	Han  bool
	hash uint64
}

// An English word says about as much as 1.6 Chinese characters.
const wordBulk, hanBulk = 8, 5

func (u Unit) bulk() int {
	if u.Han {
		return hanBulk
	}
	return wordBulk
}

// Wording is the units of a text, without its spaces and punctuation.
type Wording []Unit

// WordingOf cuts a text into units, keeping "don't" whole and leaving out signs.
// Their spans do not overlap.
func WordingOf(written string) Wording {
	var units Wording
	for _, unit := range text.Units(written) {
		first, _ := utf8.DecodeRuneInString(unit.Folded)
		if !text.IsWordRune(first) {
			continue
		}
		han := text.IsHan(first)
		if len(units) > 0 {
			last := &units[len(units)-1]
			if unit.Start < last.End { // one character, such as ½, gave both
				last.Form, last.End = last.Form+unit.Folded, unit.End
				continue
			}
			if gap := written[last.End:unit.Start]; !han && !last.Han && (gap == "'" || gap == "’") {
				last.Form, last.End = last.Form+"'"+unit.Folded, unit.End
				continue
			}
		}
		units = append(units, Unit{Span: unit.Span, Form: unit.Folded, Han: han})
	}
	for i, unit := range units {
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(unit.Form))
		units[i].hash = hash.Sum64()
	}
	return units
}

// Words is the length in English words, or their like in Chinese characters.
func (w Wording) Words() float64 { return w.wordsWhere(func(int) bool { return true }) }

func (w Wording) wordsWhere(counts func(int) bool) float64 {
	bulk := 0
	for i, unit := range w {
		if counts(i) {
			bulk += unit.bulk()
		}
	}
	return float64(bulk) / wordBulk
}

// run is the units from first up to end.
type run struct{ first, end int }

// shingles gives the hash of every shortest run that is at least so many words long.
func (w Wording) shingles(words int) iter.Seq2[uint64, run] {
	return func(yield func(uint64, run) bool) {
		for first := range w {
			hash, bulk, end := uint64(0), 0, first
			for ; end < len(w) && bulk < words*wordBulk; end++ {
				hash = (hash^hash>>29)*0x9E3779B97F4A7C15 + w[end].hash
				bulk += w[end].bulk()
			}
			if bulk < words*wordBulk || !yield(hash, run{first, end}) {
				return
			}
		}
	}
}

// Cover says of each unit of a Wording whether it is picked out.
type Cover []bool

// cover picks out the units of each shingle that passes, visiting them in order.
func (w Wording) cover(words int, passes func(hash uint64) bool) Cover {
	covered := make(Cover, len(w))
	for hash, run := range w.shingles(words) {
		if passes(hash) {
			for i := run.first; i < run.end; i++ {
				covered[i] = true
			}
		}
	}
	return covered
}

// Repeated picks out each run of so many words that the text has already said.
func (w Wording) Repeated(words int) Cover {
	seen := make(map[uint64]bool, len(w))
	return w.cover(words, func(hash uint64) bool {
		again := seen[hash]
		seen[hash] = true
		return again
	})
}

// Source is wording that others may have copied.
type Source struct {
	words    int
	shingles map[uint64]bool
}

// SourceOf prepares to find copies, of so many words or more, from any of some texts.
func SourceOf(words int, texts ...Wording) Source {
	source := Source{words, map[uint64]bool{}}
	for _, wording := range texts {
		for hash := range wording.shingles(words) {
			source.shingles[hash] = true
		}
	}
	return source
}

// Copied picks out what a text has from the source.
func (s Source) Copied(w Wording) Cover {
	return w.cover(s.words, func(hash uint64) bool { return s.shingles[hash] })
}

// WordsIn is the length of what a cover picks out.
func (w Wording) WordsIn(cover Cover) float64 {
	return w.wordsWhere(func(i int) bool { return cover[i] })
}

// Without drops what a cover picks out.
func (w Wording) Without(cover Cover) Wording {
	kept := make(Wording, 0, len(w))
	for i, unit := range w {
		if !cover[i] {
			kept = append(kept, unit)
		}
	}
	return kept
}

// Spans joins neighbours that a cover picks out.
func (w Wording) Spans(cover Cover) []scoring.Span {
	var spans []scoring.Span
	for i, unit := range w {
		switch {
		case !cover[i]:
		case i > 0 && cover[i-1]:
			spans[len(spans)-1].End = unit.End
		default:
			spans = append(spans, unit.Span)
		}
	}
	return spans
}
