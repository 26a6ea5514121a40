package kit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"github.com/go-text/typesetting/segmenter"

	"zhupi/scoring"
)

// face is a font at a size.
type face struct {
	size float32
	bold bool
}

type glyph struct {
	letter rune
	bold   bool
}

// ems holds widths in ems. Fyne builds a shaper for every string that it
// measures, which is too slow to do for each word of an essay.
var ems = map[glyph]float32{}

func (f face) advance(letter rune) float32 {
	if unicode.Is(unicode.Han, letter) {
		return f.size
	}
	key := glyph{letter, f.bold}
	em, ok := ems[key]
	if !ok {
		const large = 256
		em = face{large, f.bold}.exactWidth(string(letter)) / large
		ems[key] = em
	}
	return em * f.size
}

// width leaves out kerning, so it errs on the wide side.
func (f face) width(text string) (width float32) {
	for _, letter := range text {
		width += f.advance(letter)
	}
	return width
}

func (f face) exactWidth(text string) float32 {
	return fyne.MeasureText(printable(text), f.size, fyne.TextStyle{Bold: f.bold}).Width
}

// printable puts a space for whatever a font would draw as a box, and a narrow
// apostrophe for the font's own, which is as wide as a Chinese character.
func printable(text string) string {
	return strings.Map(func(letter rune) rune {
		if unicode.In(letter, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		if letter == '’' || letter == '‘' {
			return '\''
		}
		return letter
	}, text)
}

// fit is how many bytes of a text fit in a width: at least one character.
func (f face) fit(text string, width float32) int {
	for i, letter := range text {
		if width -= f.advance(letter); width < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}

// piece is a run of text after which a line may end, or must.
type piece struct {
	end   int
	width float32
	ink   float32 // the width without trailing spaces, which may hang in the margin
	last  bool
}

// sidedQuotes tells the rules which way a quote faces, or they allow no break on either side of it.
var sidedQuotes = strings.NewReplacer("“", "「", "”", "」")

// pieces cuts a text by Unicode's line-breaking rules, which keep English
// words whole and a Chinese comma off the start of a line.
func (f face) pieces(text string) []piece {
	var rules segmenter.Segmenter
	rules.Init([]rune(sidedQuotes.Replace(text)))
	var pieces []piece
	end := 0
	for lines := rules.LineIterator(); lines.Next(); {
		line, start := lines.Line(), end
		for range line.Text {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		word := strings.TrimRightFunc(text[start:end], unicode.IsSpace)
		ink := f.width(word)
		pieces = append(pieces, piece{end, ink + f.width(text[start+len(word):end]), ink, line.IsMandatoryBreak})
	}
	return pieces
}

// breakLines fills lines of a width with a text's pieces.
func (f face) breakLines(text string, pieces []piece, width float32) []scoring.Span {
	var lines []scoring.Span
	var start, end int
	var used float32
	for _, next := range pieces {
		if end > start && used+next.ink > width {
			lines = append(lines, scoring.Span{Start: start, End: end})
			start, used = end, 0
		}
		end, used = next.end, used+next.width
		for next.ink > width {
			cut := start + f.fit(text[start:end], width)
			if strings.TrimSpace(text[cut:end]) == "" {
				break
			}
			lines = append(lines, scoring.Span{Start: start, End: cut})
			start, used = cut, used-f.width(text[start:cut])
		}
		if next.last || end == len(text) {
			lines = append(lines, scoring.Span{Start: start, End: end})
			start, used = end, 0
		}
	}
	return lines
}

// shorten cuts a text to a width, and ends it with an ellipsis if any is lost.
func (f face) shorten(text string, width float32) string {
	if f.fit(text, width+0.5) == len(text) {
		return text
	}
	return text[:f.fit(text, width-f.advance('…'))] + "…"
}
