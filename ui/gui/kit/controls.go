package kit

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"zhupi/ui/gui/look"
)

var pressedAt time.Time

// MidClick reports that a control may be under a pressed mouse button. Fyne
// drops a click whose control is replaced before the button comes up.
func MidClick() bool { return time.Since(pressedAt) < 400*time.Millisecond }

// clickable lets MidClick know of a control.
type clickable struct{}

// MouseDown implements desktop.Mouseable.
func (clickable) MouseDown(*desktop.MouseEvent) { pressedAt = time.Now() }

// MouseUp implements desktop.Mouseable.
func (clickable) MouseUp(*desktop.MouseEvent) { pressedAt = time.Time{} }

// Tap makes anything a button. It takes no focus, so the keys still reach the screen.
type Tap struct {
	widget.BaseWidget
	clickable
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

// Push is Fyne's button with more room beside its label.
type Push struct {
	widget.Button
	clickable
}

// MinSize implements fyne.CanvasObject.
func (p *Push) MinSize() fyne.Size { return p.Button.MinSize().AddWidthHeight(14, 0) }

// Button is an ordinary action.
func Button(label string, action func()) *Push {
	button := &Push{}
	button.Text, button.OnTapped = label, action
	button.ExtendBaseWidget(button)
	return button
}

// Primary is the action that a screen leads to.
func Primary(label string, action func()) *Push {
	button := Button(label, action)
	button.Importance = widget.HighImportance
	return button
}

// Link is a lesser action, in words alone.
func Link(label string, action func()) Object {
	return NewTap(Inset(4, 2, Word(label, look.Small.In(look.Vermilion))), action)
}

// IconButton is a lesser action, as a picture.
func IconButton(picture fyne.Resource, action func()) *widget.Button {
	return &widget.Button{Icon: picture, OnTapped: action, Importance: widget.LowImportance}
}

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
