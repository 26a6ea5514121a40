package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"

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
	paper := Wash(look.Paper)
	paper.StrokeColor, paper.StrokeWidth = theme.Color(look.Rule), 1
	return Layers(paper, Inset(1, 1, content))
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

// Seal is Zhupi's icon at a size.
func Seal(size float32) Object { return Sized(size, size, canvas.NewImageFromResource(look.Icon)) }

// Tick is a box, ticked or empty.
func Tick(ticked bool) Object {
	box := Layers(Outline(look.Pencil, 1, 4))
	if ticked {
		box = Layers(Rounded(theme.Color(look.Vermilion), 4), Centre(Word("✓", look.Label.In(look.OnAccent))))
	}
	return Inset(0, 2, Sized(look.Scaled(18), look.Scaled(18), box))
}
