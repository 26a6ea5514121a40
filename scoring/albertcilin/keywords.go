package albertcilin

import (
	"cmp"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/cilin"
	"zhupi/scoring/formula"
	"zhupi/scoring/segment"
)

// key is the keywords of a question's references.
type key struct {
	segmenter  *segment.Segmenter
	lexicon    *cilin.Lexicon
	keywords   []keyword            // distinct, over all references
	references [][]int              // each one's keywords
	likeness   map[string][]float64 // of a word that the class has used, to each keyword
}

type keyword struct {
	written, stem string
	entry         cilin.Word
}

func newKey(references []string, glossary scoring.Glossary, lexicon *cilin.Lexicon) *key {
	k := &key{segmenter: segment.New(glossary), lexicon: lexicon.With(glossary), likeness: map[string][]float64{}}
	byStem := map[string]int{}
	for _, reference := range references {
		var own []int
		for _, word := range formula.Keywords(k.segmenter, reference) {
			if _, met := byStem[word.Stem]; !met {
				byStem[word.Stem] = len(k.keywords)
				k.keywords = append(k.keywords, keyword{word.Of(reference), word.Stem, k.lexicon.Lookup(word.Text)})
			}
			own = append(own, byStem[word.Stem])
		}
		slices.Sort(own)
		k.references = append(k.references, slices.Compact(own))
	}
	return k
}

func (k *key) likenessOf(word segment.Word) []float64 {
	if known, met := k.likeness[word.Text]; met {
		return known
	}
	entry, likeness := k.lexicon.Lookup(word.Text), make([]float64, len(k.keywords))
	for i, keyword := range k.keywords {
		if likeness[i] = 1; keyword.stem != word.Stem {
			likeness[i] = keyword.entry.Similarity(entry)
		}
	}
	k.likeness[word.Text] = likeness
	return likeness
}

// match is the word of an answer that is most like a keyword.
type match struct {
	word       *segment.Word
	similarity float64
}

// match gives an answer's KeySim with the closest reference, and which that is.
func (k *key) match(written string) (signals Signals, closest int) {
	words, best := formula.Keywords(k.segmenter, written), make([]match, len(k.keywords))
	for w, word := range words {
		for i, similarity := range k.likenessOf(word) {
			if similarity > best[i].similarity {
				best[i] = match{&words[w], similarity}
			}
		}
	}
	for r, keywords := range k.references {
		sum := 0.0
		for _, i := range keywords {
			sum += best[i].similarity
		}
		if mean := sum / float64(max(len(keywords), 1)); mean > signals.Keyword {
			signals.Keyword, closest = mean, r
		}
	}
	signals.Evidence, signals.WrongTerm = k.explain(k.references[closest], best)
	return signals, closest
}

// explain shows the words that stand for a keyword, and not those that are merely near it in Cilin's tree.
func (k *key) explain(keywords []int, best []match) (evidence []scoring.Evidence, wrongTerm bool) {
	shown := map[scoring.Span]bool{}
	show := func(i int) {
		if span := best[i].word.Span; !shown[span] {
			shown[span] = true
			evidence = append(evidence, scoring.Evidence{Span: span, Point: k.keywords[i].written})
		}
	}
	for _, i := range keywords {
		if best[i].similarity == 1 {
			show(i)
		}
	}
	for _, i := range keywords {
		if best[i].word == nil || shown[best[i].word.Span] {
			continue
		}
		switch k.keywords[i].entry.Relation(k.lexicon.Lookup(best[i].word.Text)) {
		case cilin.Synonyms:
			show(i)
		case cilin.Siblings:
			wrongTerm = true
		case cilin.Unrelated:
		}
	}
	slices.SortFunc(evidence, func(a, b scoring.Evidence) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return evidence, wrongTerm
}
