package report

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// run is text in one ink, on one shade if it has any.
type run struct {
	text       string
	ink, shade color.RGBA
}

// glyph is a character that the font has.
type glyph struct {
	char       rune
	width      float64 // in ems
	rise       float64 // in ems; a raised or lowered character is smaller too
	ink, shade color.RGBA
	narrow     bool // a quotation mark, drawn for Chinese, with its empty side cut off
}

const scriptScale = 0.7

// widthOf is a character's width in ems, or negative where the font lacks it.
func (d *document) widthOf(char rune) float64 {
	width, known := d.widths[char]
	if !known {
		width = -1
		if has, _ := d.pdf.IsCurrFontContainGlyph(char); has {
			d.note(d.pdf.SetFontSize(bodySize))
			measured, err := d.pdf.MeasureTextWidth(string(char))
			d.note(err)
			width = measured / bodySize
		}
		d.widths[char] = width
	}
	return width
}

// glyphs drops nothing that can be seen, as the PDF library would. A character that
// the font lacks is drawn from its plain form (₂ is a small, low 2), or else as its code.
func (d *document) glyphs(runs []run) []glyph {
	var glyphs []glyph
	for _, r := range runs {
		for _, char := range norm.NFC.String(r.text) {
			switch {
			case char == '\n':
				glyphs = append(glyphs, glyph{char: char})
			case unicode.In(char, unicode.Cf, unicode.Variation_Selector):
			case unicode.IsControl(char) || unicode.IsSpace(char) && d.widthOf(char) < 0:
				glyphs = append(glyphs, glyph{' ', d.widthOf(' '), 0, r.ink, r.shade, false})
			case d.widthOf(char) >= 0 && riseOf(char) == 0:
				glyphs = append(glyphs, glyph{char, d.widthOf(char), 0, r.ink, r.shade, false})
			default:
				text, rise, scale := norm.NFKC.String(string(char)), riseOf(char), 1.0
				if strings.ContainsFunc(text, func(c rune) bool { return d.widthOf(c) < 0 }) {
					text, rise, d.missing[char] = fmt.Sprintf("[%U]", char), 0, true
				}
				if rise != 0 {
					scale = scriptScale
				}
				for _, c := range text {
					glyphs = append(glyphs, glyph{c, d.widthOf(c) * scale, rise, r.ink, r.shade, false})
				}
			}
		}
	}
	if !slices.ContainsFunc(glyphs, func(g glyph) bool { return unicode.Is(unicode.Han, g.char) }) {
		for i, g := range glyphs {
			if width, ok := narrowQuotes[g.char]; ok && g.width > 0.9 {
				glyphs[i].width, glyphs[i].narrow = width, true
			}
		}
	}
	return glyphs
}

var narrowQuotes = map[rune]float64{'‘': 0.28, '’': 0.28, '“': 0.46, '”': 0.46}

func riseOf(char rune) float64 {
	switch {
	case char < '²' || char > 'ₜ':
		return 0
	case '₀' <= char, 'ᵢ' <= char && char <= 'ᵪ':
		return -0.15
	case '⁰' <= char, 'ʰ' <= char && char <= 'ʸ', 'ˠ' <= char && char <= 'ˤ', 'ᴬ' <= char && char <= 'ᵡ', strings.ContainsRune("¹²³", char):
		return 0.33
	default:
		return 0
	}
}

func lengthOf(glyphs []glyph) float64 {
	length := 0.0
	for _, g := range glyphs {
		length += g.width
	}
	return length
}

// wrap breaks text where Unicode allows, and a word longer than the line anywhere. The width is in ems.
func (d *document) wrap(runs []run, width float64) [][]glyph {
	glyphs := d.glyphs(runs)
	if lengthOf(glyphs) <= width && !slices.ContainsFunc(glyphs, func(g glyph) bool { return g.char == '\n' }) {
		return [][]glyph{glyphs}
	}
	chars := make([]rune, len(glyphs))
	for i, g := range glyphs {
		chars[i] = g.char
	}
	var lines [][]glyph
	start, length := 0, 0.0
	endLine := func(end, next int) { lines, start, length = append(lines, glyphs[start:end]), next, 0 }
	d.segmenter.Init(chars)
	for words := d.segmenter.LineIterator(); words.Next(); {
		word := words.Line()
		end := word.Offset + len(word.Text)
		visible := word.Offset + len([]rune(strings.TrimRight(string(word.Text), " \n")))
		if word.Offset > start && length+lengthOf(glyphs[word.Offset:visible]) > width {
			endLine(word.Offset, word.Offset)
		}
		for i := word.Offset; i < end; i++ {
			if glyphs[i].char == '\n' {
				endLine(i, i+1)
			} else if i < visible && i > start && length+glyphs[i].width > width {
				endLine(i, i)
			}
			length += glyphs[i].width
		}
	}
	if start < len(glyphs) {
		endLine(len(glyphs), len(glyphs))
	}
	return lines
}

// draw sets one line, whose box starts at x and y.
func (d *document) draw(line []glyph, x, y, size float64) {
	for len(line) > 0 {
		first := line[0]
		count := 1 + slices.IndexFunc(line[1:], func(g glyph) bool {
			return g.narrow || first.narrow || g.ink != first.ink || g.shade != first.shade || g.rise != first.rise
		})
		if count == 0 {
			count = len(line)
		}
		var text strings.Builder
		for _, g := range line[:count] {
			text.WriteRune(g.char)
		}
		width := lengthOf(line[:count]) * size
		if first.shade.A != 0 {
			d.fill(x, y+0.1*size, width, 1.3*size, first.shade)
		}
		if first.rise == 0 {
			d.note(d.pdf.SetFontSize(size))
		} else {
			d.note(d.pdf.SetFontSize(size * scriptScale))
		}
		d.pdf.SetTextColor(first.ink.R, first.ink.G, first.ink.B)
		d.pdf.SetXY(x, y+(1.13-first.rise)*size)
		if first.narrow && (first.char == '‘' || first.char == '“') {
			d.pdf.SetX(x + width - size)
		}
		d.note(d.pdf.Text(text.String()))
		x, line = x+width, line[count:]
	}
}
