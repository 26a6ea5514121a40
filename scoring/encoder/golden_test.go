package encoder_test

import (
	"encoding/json/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/viterin/vek/vek32"

	"zhupi/internal/testkit"
	"zhupi/scoring/encoder"
)

// golden is written by assets/recipes/encoder_golden.py.
type golden struct {
	Text      string
	IDs       []int32
	Spans     [][2]int
	Vector    []float32
	LastToken [][]float32
}

func readGolden(t *testing.T) []golden {
	t.Helper()
	data, err := os.ReadFile("testdata/golden.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []golden
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	return cases
}

func encode(tb testing.TB, e *encoder.Encoder, texts ...string) []*encoder.Encoding {
	tb.Helper()
	encodings, err := e.Encode(tb.Context(), texts)
	if err != nil {
		tb.Fatal(err)
	}
	return encodings
}

func TestTokensMatchTheReference(t *testing.T) {
	for _, want := range readGolden(t) {
		ids, spans := testkit.Encoder(t).Tokenise(want.Text)
		if !slices.Equal(ids, want.IDs) {
			t.Errorf("%q: ids\n%v, want\n%v", want.Text, ids, want.IDs)
			continue
		}
		for i, span := range spans {
			// The reference leaves a combining mark out of its letter's span.
			want.Spans[i][1] = len(want.Text) - len(strings.TrimLeftFunc(want.Text[want.Spans[i][1]:], func(r rune) bool { return unicode.Is(unicode.Mn, r) }))
			if [2]int{span.Start, span.End} != want.Spans[i] {
				t.Errorf("%q: token %d spans %v, want %v", want.Text, i, span, want.Spans[i])
			}
		}
	}
}

func TestVectorsMatchTheReference(t *testing.T) { checkVectors(t, testkit.Encoder(t), readGolden(t)) }

func checkVectors(t *testing.T, e *encoder.Encoder, cases []golden) {
	t.Helper()
	var texts []string
	for _, c := range cases {
		texts = append(texts, c.Text)
	}
	for i, x := range encode(t, e, texts...) {
		want := cases[i]
		if cosine := vek32.Dot(x.Vector, want.Vector); cosine < 0.997 || cosine > 1.001 {
			t.Errorf("%q: the vector has cosine %.4f", want.Text, cosine)
		}
		for depth, state := range want.LastToken {
			if cosine := vek32.Dot(x.Tokens(encoder.Depth(depth))[len(x.IDs)-1], state); cosine < 0.99 || cosine > 1.001 {
				t.Errorf("%q: the last token at depth %d has cosine %.4f", want.Text, depth, cosine)
			}
		}
	}
}
