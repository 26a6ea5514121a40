package text

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"zhupi/scoring"
)

func cutOut(text string, spans []scoring.Span) []string {
	var parts []string
	for _, span := range spans {
		parts = append(parts, span.Of(text))
	}
	return parts
}

func TestSplitting(t *testing.T) {
	const answer = "1. g is 9.8, or 1,000 cm.It falls!\n他说：“很快。”然后，停了"
	if got, want := cutOut(answer, Sentences(answer)), []string{"1. g is 9.8, or 1,000 cm.", "It falls!", "他说：“很快。”", "然后，停了"}; !slices.Equal(got, want) {
		t.Errorf("sentences %q", got)
	}
	if got, want := cutOut(answer, Clauses(answer))[:2], []string{"1. g is 9.8,", "or 1,000 cm."}; !slices.Equal(got, want) {
		t.Errorf("clauses %q", got)
	}
}

func TestNormalisedSpansMapBack(t *testing.T) {
	const written = "ﬁ…ＣＯ₂，e\u0301"
	mapped := Normalise(written, unicode.ToLower)
	at := strings.Index(mapped.Text, "co2")
	if got := mapped.Written(scoring.Span{Start: at, End: at + 3}).Of(written); mapped.Text != "fi...co2,é" || got != "ＣＯ₂" {
		t.Errorf("%q maps back to %q", mapped.Text, got)
	}
}

func TestIdentity(t *testing.T) {
	for _, same := range [][2]string{{"涵养水源， 保持水土。", "涵养水源,保持水土"}, {"It’s  less dense.", "it's less dense"}} {
		if Identity(same[0]) != Identity(same[1]) {
			t.Errorf("%q should be identical", same)
		}
	}
	for _, different := range [][2]string{{"Aa", "aa"}, {"10²", "102"}, {"1 2", "12"}, {"-1", "1"}, {"CO is a gas", "Co is a gas"}} {
		if Identity(different[0]) == Identity(different[1]) {
			t.Errorf("%q should differ", different)
		}
	}
}

func TestCarry(t *testing.T) {
	const from, to = "涵养水源,保持水土。", " 涵养水源，　保持水土"
	if got := Carry(Clauses(from)[1], from, to).Of(to); got != "保持水土" {
		t.Errorf("got %q", got)
	}
}

func TestDifferencesLeaveTheSameUnits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	write := func() string {
		runes := make([]rune, random.IntN(8))
		for i := range runes {
			runes[i] = []rune("温度升降")[random.IntN(4)]
		}
		return string(runes)
	}
	without := func(text string, spans []scoring.Span) string {
		for _, span := range slices.Backward(spans) {
			text = text[:span.Start] + text[span.End:]
		}
		return text
	}
	for range 500 {
		a, b := write(), write()
		onlyA, onlyB, ok := Differences(Units(a), Units(b), 14)
		if !ok || without(a, onlyA) != without(b, onlyB) {
			t.Fatalf("%q less %v is not %q less %v", a, onlyA, b, onlyB)
		}
	}
	if _, _, ok := Differences(Units("温度升高"), Units("温度降低"), 3); ok {
		t.Error("four differences passed a limit of three")
	}
}
