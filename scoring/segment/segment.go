// Package segment cuts Chinese and English text into words, and finds its keywords.
package segment

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Word is one word of a text.
type Word struct {
	scoring.Span        // as written
	Text         string // in lower case and NFKC; for one of the teacher's, as the glossary has it
	Stem         string // equal for the forms of an English word
	Tag          Tag
	Count        int // of a Chinese word, in a corpus of 58 million; 0 for any other
}

// Segmenter cuts texts under one glossary. It is safe for concurrent use. The
// Chinese dictionary loads at the first Chinese character.
type Segmenter struct {
	phrases map[string][]phrase // by their first stem
	stems   sync.Map
}

// phrase is an entry of the glossary.
type phrase struct {
	text  string
	stems []string
}

// New makes a Segmenter that keeps the glossary's terms and synonyms whole.
func New(glossary scoring.Glossary) *Segmenter {
	s := &Segmenter{phrases: map[string][]phrase{}}
	for _, entry := range slices.Concat(glossary.Terms, slices.Concat(glossary.Synonyms...)) {
		p := phrase{text: entry}
		for _, atom := range s.atoms(entry) {
			p.stems = append(p.stems, atom.Stem)
		}
		if len(p.stems) > 0 {
			s.phrases[p.stems[0]] = append(s.phrases[p.stems[0]], p)
		}
	}
	return s
}

// Keywords are the Words that carry content.
func (s *Segmenter) Keywords(written string) []Word {
	return slices.DeleteFunc(s.Words(written), func(w Word) bool { return !w.IsKeyword() })
}

// Words cuts a text along its likeliest run of words, and leaves out punctuation.
func (s *Segmenter) Words(written string) []Word {
	atoms := s.atoms(written)
	best := make([]choice, len(atoms)+1)
	for at := len(atoms) - 1; at >= 0; at-- {
		best[at].cost = math.Inf(1)
		s.offers(atoms[at:], func(c choice) {
			if c.cost += best[at+c.atoms].cost; c.cost <= best[at].cost {
				best[at] = c
			}
		})
	}
	var words []Word
	for at := 0; at < len(atoms); at += best[at].atoms {
		word := best[at].Word
		word.Span = scoring.Span{Start: atoms[at].Start, End: atoms[at+best[at].atoms-1].End}
		words = append(words, word)
	}
	return words
}

// atom is a Chinese character, a spelled word, a number or a sign.
type atom struct {
	Word
	run string // of a Chinese character: it and those that follow it with no break
}

// choice is a word that some atoms might make.
type choice struct {
	Word
	atoms int
	cost  float64
}

// longestWord is in characters. The dictionary's longer entries are names and sayings, better matched by their parts.
const longestWord = 6

// offers gives each word that the atoms might start with, the teacher's last.
func (s *Segmenter) offers(atoms []atom, offer func(choice)) {
	first := atoms[0]
	alone := choice{first.Word, 1, surprise(0)}
	end := 0
	for length := 1; length <= longestWord && end < len(first.run); length++ {
		end += len(atoms[length-1].Text)
		word := first.run[:end]
		count, tag := chinese().find(word)
		c := choice{Word{Text: word, Stem: word, Tag: tag, Count: count}, length, surprise(count)}
		if length == 1 {
			alone = c
		} else if count > 0 {
			offer(c)
		}
	}
	offer(alone)
	for _, p := range s.phrases[first.Stem] {
		if len(p.stems) > len(atoms) || !slices.EqualFunc(p.stems, atoms[:len(p.stems)], func(stem string, a atom) bool { return stem == a.Stem }) {
			continue
		}
		c := choice{Word{Text: p.text, Stem: strings.Join(p.stems, ""), Tag: Glossary}, len(p.stems), 0}
		if c.atoms == 1 {
			c.cost = alone.cost // 水 in the glossary must not break up 水平
		}
		offer(c)
	}
}

func (s *Segmenter) atoms(written string) []atom {
	units := text.Units(written)
	atoms := make([]atom, 0, len(units))
	for _, unit := range units {
		word := Word{Span: unit.Span, Text: unit.Folded, Stem: unit.Folded, Tag: tagOf(unit.Folded)}
		if last := len(atoms) - 1; last >= 0 && isDecimal(written, atoms[last].Word, word) {
			whole := atoms[last].Text + "." + word.Text
			word.Start, word.Text, word.Stem = atoms[last].Start, whole, whole
			atoms = atoms[:last]
		} else if word.Tag == Spelled {
			word.Stem = s.stem(word.Text)
		}
		atoms = append(atoms, atom{Word: word})
	}
	findRuns(atoms)
	return atoms
}

func findRuns(atoms []atom) {
	var all strings.Builder
	for _, a := range atoms {
		all.WriteString(a.Text)
	}
	start, end := all.Len(), all.Len()
	for i, a := range slices.Backward(atoms) {
		if i+1 < len(atoms) && (atoms[i+1].Tag != Unknown || atoms[i+1].Start > a.End) {
			end = start
		}
		if start -= len(a.Text); a.Tag == Unknown {
			atoms[i].run = all.String()[start:end]
		}
	}
}

func tagOf(unit string) Tag {
	switch first, _ := utf8.DecodeRuneInString(unit); {
	case text.IsHan(first):
		return Unknown
	case unicode.IsDigit(first):
		return Number
	case unicode.IsLetter(first):
		return Spelled
	default:
		return Sign
	}
}

// isDecimal reports whether two numbers are the halves of one, such as 9.8.
func isDecimal(written string, a, b Word) bool {
	if a.Tag != Number || b.Tag != Number || a.End >= b.Start || strings.Contains(a.Text, ".") {
		return false
	}
	between := written[a.End:b.Start]
	return between == "." || between == "．"
}

// stem remembers its answers, since a class uses few words and stemming is slow.
func (s *Segmenter) stem(word string) string {
	if stem, known := s.stems.Load(word); known {
		return stem.(string)
	}
	stem := english.Stem(word, false)
	s.stems.Store(word, stem)
	return stem
}
