package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/overlap"
	"zhupi/scoring/segment"
	"zhupi/scoring/spelling"
	"zhupi/scoring/text"
)

// Vocabulary is the words of an essay.
type Vocabulary struct {
	Terms    []string       // every word, in lower case
	Letters  float64        // in all of them
	Rare     []string       // words beyond the commonest few thousand
	Names    []string       // English words with a capital that their place does not explain
	Advanced []scoring.Span // much rarer words, and Chinese idioms
	Misspelt []scoring.Span
	Known    float64 // share of the words that belong to the language
}

func (e Essay) englishVocabulary(own overlap.Wording) Vocabulary {
	var v Vocabulary
	for _, unit := range own {
		v.Terms = append(v.Terms, unit.Form)
		v.Letters += float64(utf8.RuneCountInString(unit.Form))
		rarity := spelling.RarityOf(unit.Form)
		switch {
		case unit.Han || strings.ContainsFunc(unit.Form, unicode.IsDigit):
		case rarity != spelling.Basic && e.isName(unit):
			v.Names = append(v.Names, unit.Form)
		case rarity == spelling.Unknown:
			v.Misspelt = append(v.Misspelt, unit.Span)
		default:
			if rarity > spelling.Basic {
				v.Rare = append(v.Rare, unit.Form)
			}
			if rarity > spelling.Common && len(unit.Form) > 5 {
				v.Advanced = append(v.Advanced, unit.Span)
			}
		}
		// The list has so many initials and abbreviations that a few random letters are often in it.
		if rarity == spelling.Basic || rarity != spelling.Unknown && len(unit.Form) > 3 {
			v.Known += 1 / float64(len(own))
		}
	}
	return v
}

func (e Essay) isName(unit overlap.Unit) bool {
	first, _ := utf8.DecodeRuneInString(unit.Of(e.Text))
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(e.Text[:unit.Start], " "))
	return unicode.IsUpper(first) && !strings.HasPrefix(unit.Form, "i'") && (before == ',' || text.IsWordRune(before))
}

// Counts in the segmenter's corpus of 58 million words.
const (
	basicCount  = 2000
	commonCount = 200
)

func (e Essay) chineseVocabulary(segmenter *segment.Segmenter, connectives []scoring.Span) Vocabulary {
	v := Vocabulary{Misspelt: e.wrongCharacters()}
	known := 0.0
	for _, word := range segmenter.Words(e.Text) {
		if _, joins := slices.BinarySearchFunc(connectives, word.Start, func(s scoring.Span, at int) int { return s.Start - at }); joins {
			continue
		}
		letters := utf8.RuneCountInString(word.Text)
		v.Terms, v.Letters = append(v.Terms, word.Text), v.Letters+float64(letters)
		compound := letters > 1 && word.Count > 0
		if compound || word.Count >= 5*basicCount || word.Tag == segment.Glossary {
			known++
		}
		if compound && word.Count < basicCount {
			v.Rare = append(v.Rare, word.Text)
		}
		if compound && (word.Tag == "i" || word.Count < commonCount && (word.Tag[0] == 'a' || word.Tag[0] == 'v' || word.Tag[0] == 'z')) {
			v.Advanced = append(v.Advanced, word.Span)
		}
	}
	v.Known = known / max(float64(len(v.Terms)), 1)
	return v
}

// MTLD is the mean length of the runs over which the share of new words stays
// above 0.72, read forwards and backwards (McCarthy and Jarvis 2010).
func MTLD(words []string) float64 {
	backwards := slices.Clone(words)
	slices.Reverse(backwards)
	return (meanRun(words) + meanRun(backwards)) / 2
}

func meanRun(words []string) float64 {
	const threshold = 0.72
	runs, length, ratio, seen := 0.0, 0, 1.0, map[string]bool{}
	for _, word := range words {
		length, seen[word] = length+1, true
		if ratio = float64(len(seen)) / float64(length); ratio <= threshold {
			runs, length, ratio = runs+1, 0, 1
			clear(seen)
		}
	}
	// A text too short to complete a run shows no more than its own length.
	return float64(len(words)) / max(runs+(1-ratio)/(1-threshold), 1)
}
