package wording

import (
	"embed"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/segment"
)

//go:embed lexicon
var files embed.FS

func lines(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		file, _ := files.ReadFile("lexicon/" + name + ".txt")
		for line := range strings.Lines(string(file)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// Kind is the way in which the members of a class relate.
type Kind uint8

// The kinds of class, each with a file in the lexicon.
const (
	Poles     Kind = iota // more, and less
	Opposites             // two that exclude each other
	Rivals                // terms that are taken for one another
	Topic                 // one member, of loose synonyms
)

// Sense places a word in a class.
type Sense struct {
	Kind          Kind
	Class, Member uint16
}

// Role is a set of parts in grammar.
type Role uint16

// The roles, as named in lexicon/function.txt.
const (
	Negator Role = 1 << iota
	Joint        // joins words
	And          // joins words or clauses
	Turn         // starts a clause
	Than         // stands between the two sides of a comparison
	Into         // stands between a source and its goal
	From         // stands between a goal and its source
	Filler
	Yes
	No
	Claim  // what a judgement is of: 这种说法
	Saying // "they did not say how much" denies nothing of how much
	plain  // looks like a negation or a pole, and is none
)

var roleNames = []string{"negator", "joint", "and", "turn", "than", "into", "from", "filler", "yes", "no", "claim", "saying", "plain"}

type entry struct {
	senses []Sense
	role   Role
}

// lexicon holds entries by their atoms' keys, joined by spaces.
type lexicon struct {
	entries map[string]entry
	starts  map[string]bool // every run of atoms that an entry starts with
	foils   [][]string
	first   map[Sense][2]string // the first Chinese and English words of each member
}

var pieces = regexp.MustCompile(`[a-z][a-z0-9]*|[^_']`)

var builtIn = sync.OnceValue(func() *lexicon {
	l := &lexicon{entries: map[string]entry{}, starts: map[string]bool{}, first: map[Sense][2]string{}}
	stemmer := segment.New(scoring.Glossary{})
	add := func(word string, change func(*entry)) {
		var keys []string
		for _, piece := range pieces.FindAllString(word, -1) {
			if piece[0] >= 'a' && piece[0] <= 'z' {
				piece = stemmer.Words(piece)[0].Stem
			}
			keys = append(keys, piece)
			l.starts[strings.Join(keys, " ")] = true
		}
		key := strings.Join(keys, " ")
		e := l.entries[key]
		change(&e)
		l.entries[key] = e
	}
	for kind, name := range []string{"poles", "opposites", "terms", "synonyms"} {
		for class, line := range slices.Collect(lines(name)) {
			for member, words := range strings.Split(line, " | ") {
				sense := Sense{Kind(kind), uint16(class), uint16(member)}
				list := strings.Fields(words)
				english := max(slices.IndexFunc(list, func(word string) bool { return word[0] < utf8.RuneSelf }), 0)
				l.first[sense] = [2]string{list[0], strings.ReplaceAll(list[english], "_", " ")}
				for _, word := range list {
					add(word, func(e *entry) {
						if !slices.Contains(e.senses, sense) {
							e.senses = append(e.senses, sense)
						}
					})
				}
			}
		}
	}
	for line := range lines("function") {
		words := strings.Fields(line)
		for _, word := range words[1:] {
			add(word, func(e *entry) { e.role |= 1 << slices.Index(roleNames, words[0]) })
		}
	}
	for line := range lines("foils") {
		l.foils = append(l.foils, strings.Fields(line))
	}
	return l
})

// Foils are the words that a word becomes when one character or prefix is turned round.
func Foils(word string) []string {
	var foils []string
	for _, set := range builtIn().foils {
		for _, own := range set {
			spelled := own[0] < utf8.RuneSelf
			if spelled && (!strings.HasPrefix(word, own) || len(word) < len(own)+3) || !strings.Contains(word, own) || word == own {
				continue
			}
			for _, other := range set {
				if other != own {
					foils = append(foils, strings.Replace(word, own, other, 1))
				}
			}
		}
	}
	return foils
}

// Directions are the senses of a Chinese word that are poles or opposites.
func Directions(word string) []Sense {
	senses := builtIn().entries[strings.Join(strings.Split(word, ""), " ")].senses
	return slices.DeleteFunc(slices.Clone(senses), func(s Sense) bool { return s.Kind > Opposites })
}

// Opposite is a word for the opposite of a term, in its language, or "" if the lexicon has none.
func Opposite(t Term) string {
	// The last direction is the most particular.
	for _, sense := range slices.Backward(t.Senses) {
		if sense.Kind <= Opposites {
			sense.Member = 1 - sense.Member
			if t.Key[0] < utf8.RuneSelf {
				return builtIn().first[sense][1]
			}
			return builtIn().first[sense][0]
		}
	}
	return ""
}
