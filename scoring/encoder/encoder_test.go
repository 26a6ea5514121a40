package encoder_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/viterin/vek/vek32"

	"zhupi/app/setup"
	"zhupi/internal/exams"
	"zhupi/internal/testkit"
	"zhupi/scoring"
	"zhupi/scoring/encoder"
)

// open gives an encoder that has read nothing.
func open(tb testing.TB, options encoder.Options) *encoder.Encoder {
	tb.Helper()
	if options.Runtime == "" {
		options.Runtime = testkit.Files(tb).Runtime()
	}
	options.Folder = testkit.Path(tb, setup.Encoder)
	e, err := encoder.Open(options)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { e.Close() })
	return e
}

func class(size int) []string {
	texts := make([]string, size)
	for i := range texts {
		texts[i] = fmt.Sprint("第", i, "层 ", strings.Repeat("roots hold the soil ", i%5))
	}
	return texts
}

func TestAnEncodingDoesNotDependOnItsBatch(t *testing.T) {
	texts := append(class(70), strings.Repeat("植被可以减缓径流，增加下渗。", 20))
	together := encode(t, open(t, encoder.Options{}), texts...)
	e := open(t, encoder.Options{})
	var callers sync.WaitGroup
	for _, i := range []int{70, 3, 64, 0, 19} {
		callers.Go(func() {
			if alone, err := e.Encode(t.Context(), texts[i:i+1]); err != nil || !reflect.DeepEqual(alone[0], together[i]) {
				t.Errorf("text %d differs when it is read alone (%v)", i, err)
			}
		})
	}
	callers.Wait()
}

func checkSpans(t *testing.T, text string, ids []int32, spans []scoring.Span) {
	t.Helper()
	var last scoring.Span
	for i, span := range spans {
		if span.Start < last.Start || span.End < last.End || span.Start >= span.End || span.End > len(text) ||
			!utf8.ValidString(span.Of(text)) || ids[i] < encoder.UnknownID || ids[i] >= encoder.VocabularySize {
			t.Fatalf("%q: token %d is %d at %v, after %v", text, i, ids[i], span, last)
		}
		last = span
	}
}

func TestSpansAreInOrderAndWhole(t *testing.T) {
	pieces := []string{"a", "水", " ", "\u0301", "\x00", "\xff", "\xe6", "👍", "\u200d", "ﬃ", "㎎", "，", "\r\n", "▁", "</s>", "𪚥", "\u1112\u1161", "¨"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		ids, spans := testkit.Encoder(t).Tokenise(text.String())
		checkSpans(t, text.String(), ids, spans)
	}
}

func TestOddTextsAreRead(t *testing.T) {
	longest := strings.Repeat("information     ", 2048)[:32766] + "水"
	texts := []string{"", " \t\u3000\n", "\x01\x02", "\xff\xfe", "👨‍👩‍👧", "\u0301\u0301", "a\x00b", longest}
	for i, x := range encode(t, testkit.Encoder(t), texts...) {
		rows := x.Tokens(encoder.Middle)
		if len(x.IDs) == 0 || len(x.Spans) != len(x.IDs) || len(rows) != len(x.IDs) {
			t.Fatalf("text %d has %d ids, %d spans and %d rows", i, len(x.IDs), len(x.Spans), len(rows))
		}
		for _, vector := range append(rows, x.Vector) {
			if length := vek32.Norm(vector); !(math.Abs(float64(length)-1) < 1e-4) {
				t.Fatalf("text %d has a vector of length %g", i, length)
			}
		}
		if texts[i] == longest && x.Spans[len(x.Spans)-1].End != len(longest) {
			t.Error("the longest text was not read to its end")
		}
	}
}

func TestPoolReadsOnlyItsSpan(t *testing.T) {
	const forest, sorting = "森林能够涵养水源。", "快速排序需要递归。"
	xs := encode(t, testkit.Encoder(t), forest+sorting, forest, sorting)
	whole := func(x *encoder.Encoding) []float32 { return x.Pool(encoder.Shallow, scoring.Span{End: 99}) }
	second := xs[0].Pool(encoder.Shallow, scoring.Span{Start: len(forest), End: len(forest + sorting)})
	if own, other := vek32.Dot(second, whole(xs[2])), vek32.Dot(second, whole(xs[1])); own < 0.8 || own < other+0.2 {
		t.Errorf("the second sentence is %.2f like itself and %.2f like the first", own, other)
	}
	if outside := xs[1].Pool(encoder.Deep, scoring.Span{Start: 90, End: 99}); vek32.Norm(outside) != 0 {
		t.Error("a span with no token has a vector")
	}
}

func TestEachTextIsReadOnce(t *testing.T) {
	store, texts := exams.Store(t.TempDir()), class(5)
	first := open(t, encoder.Options{Store: store})
	fresh := encode(t, first, slices.Concat(texts, texts)...)[:5]
	if encode(t, first, texts...); first.TextsRead() != 5 {
		t.Errorf("%d texts were read for 5", first.TextsRead())
	}

	stored, _ := filepath.Glob(filepath.Join(string(store), "*"))
	if err := os.Truncate(stored[0], 100); err != nil {
		t.Fatal(err)
	}
	second := open(t, encoder.Options{Store: store})
	if !reflect.DeepEqual(encode(t, second, texts...), fresh) {
		t.Error("stored encodings differ from fresh ones")
	}
	if second.TextsRead() != 1 {
		t.Errorf("%d texts were read again, where one record was damaged", second.TextsRead())
	}
}

func TestCancellingLosesNothing(t *testing.T) {
	e := open(t, encoder.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.Encode(ctx, class(3)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if !reflect.DeepEqual(encode(t, e, class(3)...), encode(t, testkit.Encoder(t), class(3)...)) {
		t.Error("encodings differ after a cancelled call")
	}
}

func TestMissingFilesSayWhatToDo(t *testing.T) {
	if _, err := encoder.Open(encoder.Options{Folder: t.TempDir()}); err == nil || !strings.Contains(err.Error(), "zhupi setup") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		open(b, encoder.Options{})
	}
}

func BenchmarkEncode(b *testing.B) {
	for _, name := range []string{"ads", "mohler"} {
		b.Run(name, func(b *testing.B) {
			exam, err := exams.Load(testkit.Shared(b, "exams/"+name), math.MaxInt)
			if err != nil {
				b.Fatal(err)
			}
			var texts []string
			for _, question := range exam.Questions {
				for _, answer := range question.Answers {
					texts = append(texts, answer.Text)
				}
			}
			for b.Loop() {
				encode(b, open(b, encoder.Options{}), texts...)
			}
		})
	}
}
