package combination

import (
	"math"
	"slices"
	"testing"

	"zhupi/internal/testkit"
	"zhupi/internal/testkit/parts"
	"zhupi/scoring"
)

func cohortOf(reference string, texts ...string) scoring.Cohort {
	return scoring.Cohort{
		Question: scoring.Question{References: []string{reference}, Scale: scoring.Scale{Max: 100 * scoring.One, Step: scoring.One}},
		Texts:    texts, Counts: slices.Repeat([]int{1}, len(texts)),
	}
}

func signalsOf(t *testing.T, cohort scoring.Cohort) []Signals {
	t.Helper()
	signals, err := New(testkit.Encoder(t)).Signals(t.Context(), cohort)
	if err != nil {
		t.Fatal(err)
	}
	return signals
}

func TestCosinesFallFromTheKeysWordsToAnotherSubject(t *testing.T) {
	for _, cohort := range []scoring.Cohort{
		cohortOf("森林涵养水源，防止水土流失", "森林涵养了水源，并且防止水土流失", "树林保护水资源，避免泥土流走", "秦始皇统一货币和文字"),
		cohortOf("The doctor cures sick children", "doctors cured the sick children", "a physician heals ill kids", "rivers erode granite valleys"),
	} {
		s := signalsOf(t, cohort)
		same, reworded, unrelated := s[0], s[1], s[2]
		if min(same.Doc2vec, same.Word2vec, same.TFIDF) < 0.999 {
			t.Errorf("the same keywords have %+v", same)
		}
		if reworded.TFIDF != 0 || reworded.Word2vec < unrelated.Word2vec+0.2 {
			t.Errorf("other words for the key have %+v, and another subject %+v", reworded, unrelated)
		}
		if unrelated.Fraction(Threshold) > 0.25 {
			t.Errorf("another subject has %+v", unrelated)
		}
	}
}

func TestParagraphVectorsRiseWithWhatIsShared(t *testing.T) {
	s := signalsOf(t, cohortOf("roots hold soil, leaves slow rain, litter stores water",
		"roots hold soil, leaves slow rain, birds build nests", "roots hold soil, loggers sell timber, birds build nests",
		"tourists buy tickets, loggers sell timber, birds build nests", "factories burn coal and pollute cities"))
	if s[0].Doc2vec < s[1].Doc2vec+0.3 || s[1].Doc2vec < s[2].Doc2vec {
		t.Errorf("two thirds, a third and none of the key have %v, %v and %v", s[0].Doc2vec, s[1].Doc2vec, s[2].Doc2vec)
	}
}

func TestTFIDFIsTheTextbooks(t *testing.T) {
	cohort := cohortOf("stack queue", "stacks, Stack and heap", "heap")
	got := signalsOf(t, cohort)[0]
	inTwo, inOne := 1+math.Log(4.0/3), 1+math.Log(4.0/2)
	if want := 2 * inTwo * inTwo / math.Hypot(inTwo, inOne) / math.Hypot(2*inTwo, inTwo); math.Abs(got.TFIDF-want) > 1e-12 {
		t.Errorf("got %v, want %v", got.TFIDF, want)
	}
	want := []scoring.Evidence{{Span: scoring.Span{End: 6}, Point: "stack"}, {Span: scoring.Span{Start: 8, End: 13}, Point: "stack"}}
	if !slices.Equal(got.Evidence, want) {
		t.Errorf("evidence %v", got.Evidence)
	}
}

func TestTheTeachersSynonymsAreOneWord(t *testing.T) {
	cohort := cohortOf("吸收二氧化碳", "吸收CO₂")
	cohort.Glossary.Synonyms = [][]string{{"二氧化碳", "co2"}}
	if got := signalsOf(t, cohort)[0]; min(got.Doc2vec, got.Word2vec, got.TFIDF) < 0.999 {
		t.Errorf("%+v", got)
	}
}

func TestThresholdIsSetAndRefitted(t *testing.T) {
	cohort := cohortOf("stack queue heap tree graph list array table set map", "stack queue heap tree graph list array table set")
	greatest := signalsOf(t, cohort)[0].Fraction(1)
	if greatest <= Threshold || greatest >= 0.98 {
		t.Fatalf("the case needs a cosine a little over C, and has %v", greatest)
	}
	short := cohort.Question.Snap(greatest)
	mark := func(threshold float64, lessons ...scoring.Lesson) scoring.Mark {
		method, err := New(testkit.Encoder(t)).WithThreshold(threshold)
		if err != nil {
			t.Fatal(err)
		}
		marker, err := method.Read(t.Context(), cohort)
		if err != nil {
			t.Fatal(err)
		}
		return marker.Mark(scoring.Teaching{Lessons: lessons}).Results[0].Mark
	}
	got := []scoring.Mark{mark(Threshold), mark(HighestThreshold), mark(Threshold, scoring.Lesson{Mark: 80 * scoring.One})}
	if want := []scoring.Mark{cohort.Question.Max, short, short}; !slices.Equal(got, want) {
		t.Errorf("at 0.9, at 0.99 and after a low mark: %v, want %v", got, want)
	}
	for _, threshold := range []float64{0.84, 1, math.NaN()} {
		if _, err := New(nil).WithThreshold(threshold); err == nil {
			t.Errorf("%v was accepted", threshold)
		}
	}
}

func TestBareStartIsTheEncoders(t *testing.T) {
	if ids, _ := testkit.Encoder(t).Tokenise("𠮷"); !slices.Equal(ids, []int32{bareStart, 3}) {
		t.Errorf("an unknown character reads as %v", ids)
	}
}

func BenchmarkSignals(b *testing.B) {
	method := New(testkit.Encoder(b))
	for _, name := range []string{"ads", "mohler"} {
		cohorts := parts.Cohorts(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, cohort := range cohorts {
					if _, err := method.Signals(b.Context(), cohort); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
