package kit

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"zhupi/scoring"
	"zhupi/ui/gui/look"
)

func TestMain(m *testing.M) {
	test.NewApp().Settings().SetTheme(look.Theme{TextSize: look.UsualTextSize})
	os.Exit(m.Run())
}

func drawnLines(text *Text) (lines []string) {
	for _, object := range test.WidgetRenderer(text).Objects() {
		if line, ok := object.(*canvas.Text); ok {
			lines = append(lines, line.Text)
		}
	}
	return lines
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	for content, want := range map[string][]string{
		"森林涵养水源，保持水土":              {"森林涵养水", "源，保持水土"},
		"roots hold soil together": {"roots hold", "soil together"},
		"一\r\n\n二":                 {"一", "", "二"},
	} {
		text := NewText(content, look.Body)
		text.Resize(fyne.NewSize(6*14, 100))
		if got := drawnLines(text); !slices.Equal(got, want) {
			t.Errorf("%q broke as %q, want %q", content, got, want)
		}
	}
}

func TestWrappingLosesNothingAndStaysInside(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"水", "，", "光合作用", " ", "word", "\n", "CO₂", strings.Repeat("m", 40), "\t", "\xff", "。"}
	for range 200 {
		var content string
		for range random.IntN(30) {
			content += words[random.IntN(len(words))]
		}
		text, width := NewText(content, look.Body), float32(30+random.IntN(300))
		var joined string
		for _, line := range text.linesAt(width) {
			joined += line.Of(content)
			if shown := strings.TrimRight(line.Of(content), " \t\n"); text.face().width(shown) > width+0.01 {
				t.Fatalf("%q overflows %v", shown, width)
			}
		}
		if joined != content {
			t.Fatalf("%q came back as %q", content, joined)
		}
	}
}

func TestAShadeFollowsItsWordsOverALineEnd(t *testing.T) {
	const content = "森林可以涵养水源"
	text := NewText(content, look.Body, Shade{Span: scoring.Span{Start: len("森林可以"), End: len("森林可以涵养水")}, Color: look.Pen(0)})
	text.Resize(fyne.NewSize(6*14, 100))
	var bands [][2]float32
	for _, object := range test.WidgetRenderer(text).Objects() {
		if band, ok := object.(*canvas.Rectangle); ok {
			bands = append(bands, [2]float32{band.Position().X, band.Size().Width})
		}
	}
	if want := [][2]float32{{4 * 14, 2 * 14}, {0, 14}}; !slices.Equal(bands, want) {
		t.Errorf("bands at %v, want %v", bands, want)
	}
}

func TestOverlappingShadesAreCutApart(t *testing.T) {
	shade := func(tag string, start, end int) Shade {
		return Shade{Span: scoring.Span{Start: start, End: end}, Tag: tag}
	}
	got := Unmixed([]Shade{shade("a", 0, 10), shade("b", 2, 4), shade("c", 8, 14)})
	if want := []Shade{shade("a", 0, 2), shade("b", 2, 4), shade("a", 4, 8), shade("c", 8, 14)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBriefEndsInAnEllipsis(t *testing.T) {
	text := Brief("一二三四五六七八九十", look.Body, 2)
	text.Resize(fyne.NewSize(4*14, 100))
	if got, want := drawnLines(text), []string{"一二三四", "五六七…"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALongTextScrollsAndDrawsOnlyWhatIsInView(t *testing.T) {
	text := NewText("始"+strings.Repeat("字", 4998)+"终", look.Answer)
	scroll := NewScroll(Inset(20, 20, text))
	scroll.Object.Resize(fyne.NewSize(700, 400))
	if lines := drawnLines(text); len(lines) > 11 || !strings.HasPrefix(lines[0], "始") {
		t.Fatalf("at the top, drew %d lines", len(lines))
	}
	for range 30 {
		scroll.Page(1)
	}
	if lines := drawnLines(text); len(lines) > 11 || !strings.HasSuffix(lines[len(lines)-1], "终") {
		t.Fatalf("at the end, drew %d lines", len(lines))
	}
}

func TestAColumnMakesRoomForWrappedText(t *testing.T) {
	text, below := NewText(strings.Repeat("字", 30), look.Body), Word("below", look.Body)
	Column(0, Hang(0, Sized(60, 0, Spring()), Grow(text)), below).Resize(fyne.NewSize(200, 500))
	if got, want := below.Position().Y, 3*text.lineHeight(); got != want {
		t.Errorf("the next object is at %v, want %v", got, want)
	}
}
