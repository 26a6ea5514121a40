package overlap_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/overlap"
)

func TestWordingKeepsOffsetsAndApostrophes(t *testing.T) {
	written := "Ｉt’s 'fine'—好，9th"
	var forms, spans []string
	for _, unit := range overlap.WordingOf(written) {
		forms, spans = append(forms, unit.Form), append(spans, unit.Of(written))
	}
	if !slices.Equal(forms, []string{"it's", "fine", "好", "9th"}) || !slices.Equal(spans, []string{"Ｉt’s", "fine", "好", "9th"}) {
		t.Errorf("forms %q, spans %q", forms, spans)
	}
}

// writer makes up texts over a vocabulary as skewed as a real one.
type writer struct {
	zipf    *rand.Zipf
	chinese bool
}

func newWriter(chinese bool) writer {
	return writer{rand.NewZipf(rand.New(rand.NewPCG(5, 6)), 1.1, 4, 3000), chinese}
}

func (w writer) words(n int) []string {
	words := make([]string, n)
	for i := range words {
		id := w.zipf.Uint64()
		if words[i] = fmt.Sprintf("w%d ", id); w.chinese {
			words[i] = string(rune(0x4E00+id)) + strings.Repeat(string(rune(0x6E00+id)), int(id%2))
		}
	}
	return words
}

func cohortOf(texts [][]string) scoring.Cohort {
	cohort := scoring.Cohort{Counts: slices.Repeat([]int{1}, len(texts))}
	for _, words := range texts {
		cohort.Texts = append(cohort.Texts, strings.Join(words, ""))
	}
	return cohort
}

func TestCompareFindsCopiesAndTemplatesAndNothingElse(t *testing.T) {
	for _, chinese := range []bool{false, true} {
		w := newWriter(chinese)
		texts := make([][]string, 60)
		for i := range texts {
			texts[i] = w.words(150)
		}
		texts[1] = slices.Concat(texts[0][75:], texts[0][:75]) // paragraphs reordered
		texts[3] = slices.Clone(texts[2])                      // every fourth word swapped
		for i := 0; i < 150; i += 4 {
			texts[3][i] = w.words(1)[0]
		}
		template, key := w.words(110), w.words(120)
		for i := 4; i < 16; i++ {
			copy(texts[i], template)
		}
		copy(texts[20], key)
		copy(texts[21], key)
		texts[22], texts[23] = w.words(20), nil
		cohort := cohortOf(texts)
		cohort.Question.References = []string{strings.Join(key, "")}
		cohort.Counts[16], cohort.Counts[22] = 2, 5

		for i, likeness := range overlap.Compare(cohort) {
			var want scoring.Flag
			if i < 4 || i == 16 {
				want = scoring.FlagNearCopy
			} else if i < 16 {
				want = scoring.FlagTemplate
			}
			if likeness.Flag != want || i < 4 && likeness.Nearest != i^1 || (want != "") != (len(likeness.Evidence()) > 0) {
				t.Errorf("Chinese %v, text %d: %q (copy %.2f of %d, template %.2f), want %q",
					chinese, i, likeness.Flag, likeness.Copy, likeness.Nearest, likeness.Template, want)
			}
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, n := range []int{200, 2000} {
		w, texts := newWriter(false), make([][]string, n)
		for i := range texts {
			texts[i] = w.words(300)
		}
		cohort := cohortOf(texts)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				overlap.Compare(cohort)
			}
		})
	}
}
