package judge

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhupi/scoring/cilin"
	"zhupi/scoring/text"
	"zhupi/scoring/wording"
)

// How far one word stands for another.
const (
	same     = 1
	synonym  = 0.85
	loosely  = 0.7 // of one topic, or one direction
	matched  = 0.65
	contrary = 0.5 // an opposite speaks of the same thing; whether it agrees is judged apart
	sibling  = -1  // of one class in Cilin, and no synonym
)

// likenessTo compares a term with all of the key's. A class uses few words, so it remembers.
func (k *key) likenessTo(t wording.Term) []float32 {
	name := t.Key + " " + t.Text
	if row, known := k.likeness[name]; known {
		return row
	}
	row, entry := make([]float32, len(k.terms)), k.lexicon.Lookup(t.Text)
	for i, own := range k.terms {
		row[i] = likeness(own, t, entry)
	}
	k.likeness[name] = row
	return row
}

func (k *key) borrowedSenses(word string) []wording.Sense {
	senses, known := k.borrowed[word]
	if known {
		return senses
	}
	for _, kin := range k.lexicon.Kin(word, cilin.Synonyms) {
		if len(kin) == len("字") || k.lexicon.Lookup(word).Senses()+k.lexicon.Lookup(kin).Senses() > 3 {
			continue
		}
		if lent := wording.Directions(kin); senses == nil && len(lent) > 0 {
			senses = lent
		} else if len(lent) > 0 && lent[0].Kind == senses[0].Kind && lent[0].Member != senses[0].Member {
			senses = nil
			break
		}
	}
	k.borrowed[word] = senses
	return senses
}

func likeness(own *keyTerm, other wording.Term, entry cilin.Word) float32 {
	if own.Key == other.Key {
		return same
	}
	if own.Strict || other.Strict {
		return 0
	}
	var best float32
	opposed, rivals := false, false
	for _, a := range own.Senses {
		for _, b := range other.Senses {
			switch {
			case a.Kind != b.Kind || a.Class != b.Class:
			case a.Member != b.Member:
				rivals, opposed = rivals || a.Kind == wording.Rivals, opposed || a.Kind != wording.Rivals
			case a.Kind == wording.Rivals:
				return same
			case a.Kind == wording.Opposites || a.Kind == wording.Poles && a.Class > 0:
				best = max(best, synonym)
			case a.Kind == wording.Topic || !own.IsTopic() || !other.IsTopic():
				best = max(best, loosely)
			}
		}
	}
	first, _ := utf8.DecodeRuneInString(own.Key)
	switch {
	case opposed:
		return max(best, contrary)
	case rivals || own.Symbol || other.Symbol || isFoil(own, other.Key):
		return best
	case !text.IsHan(first):
		return max(best, spelledAlike(own.Text, other.Text))
	}
	switch relation := own.entry.Relation(entry); {
	case relation == cilin.Synonyms && min(len(own.Key), len(other.Key)) > len("字"):
		return synonym
	case relation == cilin.Synonyms:
		best = max(best, matched)
	case relation == cilin.Siblings && best == 0:
		return sibling
	}
	shared := 0
	for _, r := range own.Key {
		if strings.ContainsRune(other.Key, r) {
			shared++
		}
	}
	return max(best, synonym*float32(2*shared)/float32(utf8.RuneCountInString(own.Key)+utf8.RuneCountInString(other.Key)))
}

func isFoil(own *keyTerm, key string) bool {
	if slices.Contains(own.foils, key) {
		return true
	}
	for _, prefix := range []string{"un", "in", "im", "ir", "dis", "non", "anti"} {
		if len(key) > 3 && len(own.Key) > 3 && (key == prefix+own.Key || own.Key == prefix+key) {
			return true
		}
	}
	return false
}

// spelledAlike forgives a slip or two, and an ending that the stemmer keeps.
func spelledAlike(a, b string) float32 {
	shorter, longer := min(len(a), len(b)), max(len(a), len(b))
	if shorter < 4 || a[0] != b[0] {
		return 0
	}
	if slips := longer / 4; longer > 4 && withinEdits(a, b, min(slips, 2)) {
		return synonym
	}
	common := 0
	for common < shorter && a[common] == b[common] {
		common++
	}
	if common >= 4 && 10*common >= 6*longer {
		return loosely
	}
	return 0
}

func withinEdits(a, b string, edits int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 || edits == 0 {
		return len(a)+len(b) <= edits
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinEdits(a[1:], b[1:], edits-1) || withinEdits(a[1:], b, edits-1) || withinEdits(a, b[1:], edits-1) ||
		swapped && withinEdits(a[2:], b[2:], edits-1)
}
