package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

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

// TypedShortcut passes Ctrl with a digit on to the window, which an Entry would swallow.
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if keys, ok := shortcut.(*desktop.CustomShortcut); ok && len(keys.KeyName) == 1 && keys.KeyName <= fyne.Key9 {
		if window, ok := fyne.CurrentApp().Driver().CanvasForObject(f).(fyne.Shortcutable); ok {
			window.TypedShortcut(shortcut)
			return
		}
	}
	f.Entry.TypedShortcut(shortcut)
}
