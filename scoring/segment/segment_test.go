package segment

import (
	"math/rand/v2"
	"strings"
	"testing"

	"zhupi/scoring"
)

func joined(words []Word, part func(Word) string) string {
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = part(word)
	}
	return strings.Join(parts, "|")
}

func TestWordsAreCutAsWritten(t *testing.T) {
	s := New(scoring.Glossary{Terms: []string{"先进先出", "水", "C++", "，"}, Synonyms: [][]string{{"carbon dioxide", "CO2"}}})
	for written, want := range map[string]string{
		"植被能涵养水源，防止水土流失。":                  "植被|能|涵养|水源|防止|水土流失",
		"研究生命的起源":                          "研究|生命|的|起源",
		"植物進行光合作用":                         "植物|進行|光合作用",
		"队列是先进先出的":                         "队列|是|先进先出|的",
		"水的水平":                             "水|的|水平",
		"国，家":                              "国|家",
		"ｇ＝９．８，用Ｃ＋＋算":                      "ｇ|＝|９．８|用|Ｃ＋＋|算",
		"Plants absorb Carbon-Dioxide. 2.": "Plants|absorb|Carbon-Dioxide|2",
		"……":                               "",
	} {
		if got := joined(s.Words(written), func(w Word) string { return w.Of(written) }); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestKeywordsAreContentByStem(t *testing.T) {
	s := New(scoring.Glossary{Terms: []string{"与", "Linked List"}})
	for written, want := range map[string]string{
		"因为它是一个可以保持水土的森林": "保持|水土|森林",
		"与和或": "与",
		"The plants were absorbing 9.8 + linked lists": "plant|absorb|9.8|linklist",
	} {
		if got := joined(s.Keywords(written), func(w Word) string { return w.Stem }); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

// The lists are reached by name, so a gse that moves or changes them must fail here.
func TestEveryWordOfTheListsIsFound(t *testing.T) {
	words := 0
	for line := range strings.Lines(simplified + traditional) {
		word, _, _ := strings.Cut(line, " ")
		if count, tag := chinese().find(word); count == 0 || tag == "" {
			t.Fatalf("%q has the count %d and the tag %q", line, count, tag)
		}
		words++
	}
	if words < 500_000 || words > slots*2/3 {
		t.Errorf("%d words in %d slots", words, slots)
	}
}

func TestSpansLieInOrderInAnyText(t *testing.T) {
	pieces := []string{"水", "土", "㈱", "㍿", "½", "ﬁ", "é", "e\u0301", "9", ".", " ", "\xff", "𠮷", "😀", "+", "⼟", "\n"}
	s, random := New(scoring.Glossary{Terms: []string{"水土", "9"}}), rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		var written string
		for range random.IntN(12) {
			written += pieces[random.IntN(len(pieces))]
		}
		start := 0
		for _, word := range s.Words(written) {
			if word.Start < start || word.End <= word.Start || word.End > len(written) || word.Stem == "" {
				t.Fatalf("%q has %+v", written, word)
			}
			start = word.Start
			word.IsKeyword()
		}
	}
}

func BenchmarkWords(b *testing.B) {
	s, written := New(scoring.Glossary{}), strings.Repeat("植被能涵养水源，防止水土流失，并且调节当地的气候。", 10)
	b.SetBytes(int64(len(written)))
	for b.Loop() {
		s.Words(written)
	}
}
