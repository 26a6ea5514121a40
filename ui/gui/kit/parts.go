package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"zhupi/ui/gui/look"
)

// Wash is a plain field of colour.
func Wash(name fyne.ThemeColorName) *canvas.Rectangle { return canvas.NewRectangle(theme.Color(name)) }

// Rule is a hairline, across a Column or down Panes.
func Rule() Object { return Sized(1, 1, Wash(look.Rule)) }

// Rounded is a field of colour with round corners.
func Rounded(fill color.Color, radius float32) *canvas.Rectangle {
	field := canvas.NewRectangle(fill)
	field.CornerRadius = radius
	return field
}

// Outline is a rounded frame with nothing in it.
func Outline(name fyne.ThemeColorName, width, radius float32) *canvas.Rectangle {
	frame := Rounded(color.Transparent, radius)
	frame.StrokeColor, frame.StrokeWidth = theme.Color(name), width
	return frame
}

// Sheet is paper with a hairline around it, and content right up to its edge.
func Sheet(content Object) Object {
	return Layers(Wash(look.Rule), Inset(1, 1, Layers(Wash(look.Paper), content)))
}

// Card is a Sheet with margins.
func Card(objects ...Object) Object { return Sheet(Inset(18, 14, Column(10, objects...))) }

// Note is a remark on a tinted field.
func Note(wash fyne.ThemeColorName, content Object) Object {
	return Layers(Rounded(theme.Color(wash), 4), Inset(10, 6, content))
}

// Pill is a word or two on a tinted field.
func Pill(text string, ink, wash fyne.ThemeColorName) Object {
	return Layers(Rounded(theme.Color(wash), 4), Inset(7, 2, Word(text, look.Small.In(ink))))
}

// Cap is a key of the keyboard.
func Cap(key string) Object {
	return Layers(Outline(theme.ColorNameInputBorder, 1, 4), Inset(6, 1, Centre(Word(key, look.Small))))
}

// Icon is a small picture in one of the theme's colours.
func Icon(picture fyne.Resource, name fyne.ThemeColorName) Object {
	return widget.NewIcon(theme.NewColoredResource(picture, name))
}

// Seal is Zhupi's icon at a size.
func Seal(size float32) Object { return Sized(size, size, canvas.NewImageFromResource(look.Icon)) }

// Tap makes anything a button. It takes no focus, so the keys still reach the screen.
type Tap struct {
	widget.BaseWidget
	content Object
	glow    *canvas.Rectangle
	action  func()
}

// NewTap makes a Tap.
func NewTap(content Object, action func()) *Tap {
	t := &Tap{content: content, glow: Wash(theme.ColorNameHover), action: action}
	t.glow.Hidden = true
	t.ExtendBaseWidget(t)
	return t
}

// CreateRenderer implements fyne.Widget.
func (t *Tap) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Layers(t.glow, t.content))
}

func (t *Tap) heightAt(width float32) float32 { return HeightAt(t.content, width) }

// Tapped implements fyne.Tappable.
func (t *Tap) Tapped(*fyne.PointEvent) { t.action() }

// Cursor implements desktop.Cursorable.
func (*Tap) Cursor() desktop.Cursor { return desktop.PointerCursor }

// MouseIn implements desktop.Hoverable.
func (t *Tap) MouseIn(*desktop.MouseEvent) { t.glow.Show(); repaint(t) }

// MouseMoved implements desktop.Hoverable.
func (*Tap) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (t *Tap) MouseOut() { t.glow.Hide(); repaint(t) }

// Item is a row of a list to choose from, with a vermilion edge if it is the chosen one.
func Item(content Object, chosen bool, action func()) *Tap {
	var ground Object
	if chosen {
		ground = Panes(0, Sized(3, 0, Wash(look.Vermilion)), Grow(Wash(look.Blush)))
	}
	return NewTap(Layers(ground, Inset(14, 7, content)), action)
}

// Segments is a row of choices of which one holds.
func Segments(labels []string, chosen int, choose func(int)) Object {
	var segments []Object
	for i, label := range labels {
		ground, style := Outline(theme.ColorNameInputBorder, 1, 5), look.Body
		if i == chosen {
			ground, style = Outline(look.Vermilion, 1, 5), look.Body.In(look.Vermilion)
			ground.FillColor = theme.Color(look.Blush)
		}
		segments = append(segments, NewTap(Layers(ground, Inset(12, 5, Word(label, style))), func() { choose(i) }))
	}
	return Wrap(6, segments...)
}

// Button is an ordinary action.
func Button(label string, action func()) *widget.Button { return widget.NewButton(label, action) }

// Primary is the action that a screen leads to.
func Primary(label string, action func()) *widget.Button {
	return &widget.Button{Text: label, OnTapped: action, Importance: widget.HighImportance}
}

// Link is a lesser action, in words alone.
func Link(label string, action func()) Object {
	return NewTap(Inset(4, 2, Word(label, look.Small.In(look.Vermilion))), action)
}

// IconButton is a lesser action, as a picture.
func IconButton(picture fyne.Resource, action func()) *widget.Button {
	return &widget.Button{Icon: picture, OnTapped: action, Importance: widget.LowImportance}
}

// Field is a box to type in that Escape leaves.
type Field struct {
	widget.Entry
	OnEscape func()
	OnArrow  func(step int) // -1 for up and 1 for down
}

// NewField makes a Field of so many lines.
func NewField(text, hint string, lines int) *Field {
	f := &Field{}
	f.Text, f.PlaceHolder, f.Wrapping = text, hint, fyne.TextWrap(fyne.TextTruncateClip)
	f.ExtendBaseWidget(f)
	if lines > 1 {
		f.MultiLine, f.Wrapping = true, fyne.TextWrapWord
		f.SetMinRowsVisible(lines)
	}
	return f
}

// TypedKey implements fyne.Focusable.
func (f *Field) TypedKey(event *fyne.KeyEvent) {
	switch {
	case event.Name == fyne.KeyEscape && f.OnEscape != nil:
		f.OnEscape()
	case event.Name == fyne.KeyUp && f.OnArrow != nil:
		f.OnArrow(-1)
	case event.Name == fyne.KeyDown && f.OnArrow != nil:
		f.OnArrow(1)
	default:
		f.Entry.TypedKey(event)
	}
}

// AcceptsTab lets Tab move on to the next field.
func (*Field) AcceptsTab() bool { return false }

// Chip is a small button that is cheap to make at every keystroke.
func Chip(label string, action func()) Object {
	face := Inset(11, 4, Centre(Word(label, look.Body)))
	return NewTap(Layers(Outline(theme.ColorNameInputBorder, 1, 5), face), action)
}

// Line is a row that can be tapped, framed while the keyboard's cursor is on it.
func Line(content Object, cursor bool, action func()) *Tap {
	var frame Object
	if cursor {
		frame = Outline(look.Vermilion, 1, 5)
	}
	return NewTap(Layers(frame, Inset(5, 5, content)), action)
}

// Tick is a box, ticked or empty.
func Tick(ticked bool) Object {
	box := Layers(Outline(look.Pencil, 1, 4))
	if ticked {
		box = Layers(Rounded(theme.Color(look.Vermilion), 4), Centre(Word("✓", look.Label.In(look.OnAccent))))
	}
	return Inset(0, 2, Sized(look.Scaled(18), look.Scaled(18), box))
}
