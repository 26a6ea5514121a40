package cilin

import (
	"maps"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// own is what a glossary says of a word.
type own struct {
	synonyms []string // the words that share a set with it
	term     bool
}

// With is the same Cilin under a teacher's glossary, in place of any other.
func (l *Lexicon) With(glossary scoring.Glossary) *Lexicon {
	var under Lexicon
	if l != nil {
		under = *l
	}
	under.own = map[string]own{}
	for _, term := range glossary.Terms {
		under.own[fold(term)] = own{term: true}
	}
	for _, set := range glossary.Synonyms {
		folded := make([]string, len(set))
		for i, word := range set {
			folded[i] = fold(word)
		}
		for _, word := range folded {
			known := under.own[word]
			known.synonyms = append(known.synonyms, folded...)
			under.own[word] = known
		}
	}
	return &under
}

// fold sets case, width and punctuation aside.
func fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return !text.IsHan(r) && (r < 'a' || r > 'z') }) {
		return word
	}
	var folded strings.Builder
	for _, unit := range text.Units(word) {
		folded.WriteString(unit.Folded)
	}
	if folded.Len() == 0 {
		return word
	}
	return folded.String()
}

// Word is a word that has been looked up, for comparing it many times.
type Word struct {
	own
	folded string
	senses []*group // none for a subject term, which Cilin's everyday senses must not match
}

// Lookup finds a word, which need not be known.
func (l *Lexicon) Lookup(word string) Word {
	w := Word{folded: fold(word)}
	if l == nil {
		return w
	}
	if w.own = l.own[w.folded]; w.term {
		return w
	}
	for at := l.first[word]; at != 0; at = l.chain[at].next {
		w.senses = append(w.senses, &l.groups[l.chain[at].group])
	}
	return w
}

// Senses counts the word's lines in Cilin. One with many is a poor witness to a synonym.
func (w Word) Senses() int { return len(w.senses) }

func (w Word) same(other Word) bool {
	return w.folded == other.folded || slices.Contains(w.synonyms, other.folded)
}

// Similarity is that of Peng et al. (2018), best over senses, from 0 to 1.
// Equal words and the teacher's synonyms have 1.
//
// Words are the tree's leaves, whose information content is 1, so Peng's
// (2 − dis) / 2 comes to the content of their lowest common node.
func (w Word) Similarity(other Word) float64 {
	if w.same(other) {
		return 1
	}
	best := 0.0
	for _, a := range w.senses {
		for _, b := range other.senses {
			for level, length := range levels {
				if a.code[:length] != b.code[:length] {
					break
				}
				best = max(best, a.content[level])
			}
		}
	}
	return best
}

// Relation says whether one word may stand for another.
type Relation int

// Only Synonyms are interchangeable in an exam. Siblings, such as 氧气 and 氢气,
// are as similar by the tree, and are the usual wrong answer.
const (
	Unrelated Relation = iota
	Siblings           // members of one class: a line of Cilin marked #
	Synonyms           // equal, in a set of the teacher's, or on a line marked =
)

// Relation is the closest that any senses of the two words have.
func (w Word) Relation(other Word) Relation {
	if w.same(other) {
		return Synonyms
	}
	relation := Unrelated
	for _, sense := range w.senses {
		if slices.Contains(other.senses, sense) {
			relation = max(relation, sense.relation())
		}
	}
	return relation
}

func (g *group) relation() Relation {
	if g.code[codeLength-1] == '=' {
		return Synonyms
	}
	return Siblings
}

// Similarity compares two words once.
func (l *Lexicon) Similarity(a, b string) float64 { return l.Lookup(a).Similarity(l.Lookup(b)) }

// Relation compares two words once.
func (l *Lexicon) Relation(a, b string) Relation { return l.Lookup(a).Relation(l.Lookup(b)) }

// Kin lists, in order, the other words that have the given relation to a word.
// The teacher's come without case, spaces or punctuation.
func (l *Lexicon) Kin(word string, relation Relation) []string {
	w := l.Lookup(word)
	candidates := map[string]bool{}
	for _, synonym := range w.synonyms {
		candidates[synonym] = true
	}
	for _, sense := range w.senses {
		for other := range strings.FieldsSeq(sense.words) {
			candidates[other] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(candidates)), func(candidate string) bool {
		other := l.Lookup(candidate)
		return other.folded == w.folded || w.Relation(other) != relation
	})
}
