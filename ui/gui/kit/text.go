package kit

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"zhupi/scoring"
	"zhupi/ui/gui/look"
)

// Word is a short text that keeps its own width.
func Word(text string, style look.Style) *canvas.Text {
	word := canvas.NewText(printable(text), theme.Color(style.Color))
	word.TextSize = look.Scaled(style.Size)
	word.TextStyle.Bold = style.Bold
	return word
}

// Shade is a highlighted part of a Text.
type Shade struct {
	scoring.Span
	Color color.Color
	Tag   string // set small above its start, so that colour is not the only clue
	Faint bool   // underlined, and not shaded
}

// Unmixed gives words that several shades cover to the shortest of them, since mixed colours mean nothing.
func Unmixed(shades []Shade) (parts []Shade) {
	for _, shade := range slices.SortedStableFunc(slices.Values(shades), func(a, b Shade) int { return a.End - a.Start - (b.End - b.Start) }) {
		var gaps []scoring.Span
		from := shade.Start
		for _, taken := range parts {
			if taken.End > from && taken.Start < shade.End {
				gaps, from = append(gaps, scoring.Span{Start: from, End: taken.Start}), taken.End
			}
		}
		for _, gap := range append(gaps, scoring.Span{Start: from, End: shade.End}) {
			if shade.Span = gap; gap.Start < gap.End {
				parts = append(parts, shade)
			}
		}
		slices.SortFunc(parts, func(a, b Shade) int { return a.Start - b.Start })
	}
	return parts
}

// Text is Chinese or English that wraps to the width it is given, with parts shaded.
type Text struct {
	widget.BaseWidget
	Content string
	Shades  []Shade

	style       look.Style
	most        int // lines; 0 for all
	pieces      []piece
	lines       []scoring.Span
	brokenAt    float32
	top, bottom float32 // of what is in view
	drawn       []Object
}

// NewText makes a Text. In a Row it must Grow or be Sized.
func NewText(content string, style look.Style, shades ...Shade) *Text {
	t := &Text{Content: content, Shades: shades, style: style, bottom: math.MaxFloat32}
	t.ExtendBaseWidget(t)
	return t
}

// Brief is a Text of at most so many lines, with an ellipsis for the rest.
func Brief(content string, style look.Style, lines int) *Text {
	t := NewText(content, style)
	t.most = lines
	return t
}

// Set changes the text and its style, as a reused cell of a list does.
func (t *Text) Set(content string, style look.Style) {
	t.Content, t.style, t.pieces, t.lines = content, style, nil, nil
	t.Refresh()
}

func (t *Text) face() face { return face{look.Scaled(t.style.Size), t.style.Bold} }

func (t *Text) lineHeight() float32 { return look.Scaled(t.style.Size * t.style.Lead) }

func (t *Text) linesAt(width float32) []scoring.Span {
	if t.most == 1 || width <= 0 {
		return []scoring.Span{{End: len(t.Content)}}
	}
	if t.pieces == nil {
		t.pieces = t.face().pieces(t.Content)
	}
	if t.lines == nil || t.brokenAt != width {
		t.lines, t.brokenAt = t.face().breakLines(t.Content, t.pieces, width), width
		if t.most > 0 && len(t.lines) > t.most {
			t.lines = t.lines[:t.most]
			t.lines[t.most-1].End = len(t.Content)
		}
	}
	return t.lines
}

func (t *Text) heightAt(width float32) float32 {
	var height float32
	for _, line := range t.linesAt(width) {
		height += t.pitch(line)
	}
	return max(height, t.lineHeight())
}

// pitch is the distance from a line to the next, which is more at the end of a paragraph.
func (t *Text) pitch(line scoring.Span) float32 {
	if text := line.Of(t.Content); line.End < len(t.Content) && strings.HasSuffix(text, "\n") {
		if strings.TrimSpace(text) == "" {
			return look.Scaled(t.style.Size / 2)
		}
		return t.lineHeight() + look.Scaled(t.style.Size/2)
	}
	return t.lineHeight()
}

// expose limits drawing to the lines between two heights.
func (t *Text) expose(top, bottom float32) {
	if top != t.top || bottom != t.bottom {
		t.top, t.bottom, t.drawn = top, bottom, nil
	}
}

func (t *Text) draw() []Object {
	width := t.Size().Width
	if width <= 0 {
		return nil
	}
	objects := []Object{}
	lines := t.linesAt(width)
	var next float32
	for i := range lines {
		y := next
		if next += t.pitch(lines[i]); next <= t.top || y >= t.bottom {
			continue
		}
		shown := strings.TrimRightFunc(lines[i].Of(t.Content), unicode.IsSpace)
		if i == t.most-1 {
			shown = t.face().shorten(shown, width)
		}
		objects = append(objects, t.shade(scoring.Span{Start: lines[i].Start, End: lines[i].Start + len(shown)}, y)...)
		line := Word(shown, t.style)
		height := line.MinSize().Height
		place(line, 0, y+(t.lineHeight()-height)/2, width, height)
		objects = append(objects, line)
	}
	return objects
}

func (t *Text) shade(line scoring.Span, y float32) (objects []Object) {
	face := t.face()
	height := face.size * 1.3
	y += (t.lineHeight()-height)/2 + face.size*0.06
	for _, shade := range t.Shades {
		start, end := max(shade.Start, line.Start), min(shade.End, line.End)
		if start >= end {
			continue
		}
		left, right := face.exactWidth(t.Content[line.Start:start]), face.exactWidth(t.Content[line.Start:end])
		band := canvas.NewRectangle(shade.Color)
		if shade.Faint {
			place(band, left, y+height-3, right-left, 4)
		} else {
			place(band, left, y, right-left, height)
		}
		objects = append(objects, band)
		if shade.Tag != "" && start == shade.Start {
			tag := Word(shade.Tag, look.Style{Size: 10, Color: look.Pencil, Bold: true})
			size := tag.MinSize()
			place(tag, left, y-size.Height+2, size.Width, size.Height)
			objects = append(objects, tag)
		}
	}
	return objects
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer { return textRenderer{t} }

type textRenderer struct{ text *Text }

func (textRenderer) Destroy() {}

func (r textRenderer) Layout(fyne.Size) { r.text.drawn = nil }

func (r textRenderer) MinSize() fyne.Size { return fyne.NewSize(0, r.text.lineHeight()) }

func (r textRenderer) Refresh() {
	r.text.drawn = nil
	repaint(r.text)
}

// Objects draws only when a frame asks, by which time the width and the viewport are settled.
func (r textRenderer) Objects() []Object {
	if r.text.drawn == nil {
		r.text.drawn = r.text.draw()
	}
	return r.text.drawn
}
