// Package look is Zhupi's theme: ink on paper, with vermilion kept for what
// the teacher has decided and for the one action that a screen leads to.
package look

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"zhupi/assets"
)

// The colours that Zhupi draws with.
const (
	Desk      = theme.ColorNameBackground
	Paper     = theme.ColorNameOverlayBackground
	Ink       = theme.ColorNameForeground
	Rule      = theme.ColorNameSeparator
	Vermilion = theme.ColorNamePrimary
	OnAccent  = theme.ColorNameForegroundOnPrimary
	Blush     = theme.ColorNameSelection
	Jade      = theme.ColorNameSuccess
	Amber     = theme.ColorNameWarning

	Pencil    fyne.ThemeColorName = "pencil"
	AmberWash fyne.ThemeColorName = "amberWash"
	JadeWash  fyne.ThemeColorName = "jadeWash"
	Slate     fyne.ThemeColorName = "slate"
)

// palette has each colour as RGBA, for light and then for dark.
var palette = map[fyne.ThemeColorName][2]uint32{
	Desk:      {0xf4efe6ff, 0x1b1917ff},
	Paper:     {0xfffdf8ff, 0x262320ff},
	Ink:       {0x26221eff, 0xece5d8ff},
	Pencil:    {0x6f665aff, 0xa69d8fff},
	Rule:      {0xe2dacbff, 0x3d3832ff},
	Vermilion: {0xc53a20ff, 0xf27a5cff},
	OnAccent:  {0xfffdf8ff, 0x1b1917ff},
	Blush:     {0xc53a201f, 0xf27a5c2e},
	Jade:      {0x2a7354ff, 0x6fc49bff},
	Amber:     {0x955c00ff, 0xe6b255ff},
	AmberWash: {0xe9a52a30, 0xe6b25524},
	JadeWash:  {0x2a73541c, 0x6fc49b22},
	Slate:     {0x5f7a8cff, 0x86a3b6ff},

	theme.ColorNameButton:              {0xe9e1d2ff, 0x38332dff},
	theme.ColorNameDisabledButton:      {0xeee8dcff, 0x2c2925ff},
	theme.ColorNameDisabled:            {0xa89f90ff, 0x756d62ff},
	theme.ColorNameError:               {0xa82a14ff, 0xf27a5cff},
	theme.ColorNameFocus:               {0xc53a2033, 0xf27a5c44},
	theme.ColorNameHeaderBackground:    {0xf4efe6ff, 0x1b1917ff},
	theme.ColorNameHover:               {0x5a3c1412, 0xffffff12},
	theme.ColorNameInputBackground:     {0xffffffff, 0x1f1c1aff},
	theme.ColorNameInputBorder:         {0xd3c9b6ff, 0x4d463eff},
	theme.ColorNameMenuBackground:      {0xfffdf8ff, 0x302c28ff},
	theme.ColorNamePlaceHolder:         {0x968d7fff, 0x7d7569ff},
	theme.ColorNameScrollBar:           {0x6f665a80, 0xa69d8f80},
	theme.ColorNameScrollBarBackground: {0, 0},
	theme.ColorNameShadow:              {0x3a2a1430, 0x00000070},
}

// pens are the highlighters that tell one point from the next.
var pens = [...]uint32{0xe8a80000, 0x2fa87000, 0x3d8fe000, 0xa66be000, 0xe8649000, 0x1fb0b800}

// Pen is the highlighter of the i-th point. It is translucent, so it serves on light and dark.
func Pen(i int) color.Color { return rgba(pens[i%len(pens)] | 0x48) }

func rgba(v uint32) color.Color {
	return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
}

// Icon is the seal.
var Icon = fyne.NewStaticResource("zhupi.png", assets.Icon)

// Theme is the look at one setting of light and text size.
type Theme struct {
	Variant  *fyne.ThemeVariant // nil follows the system
	TextSize float32            // of running text; all else keeps in proportion
}

// UsualTextSize is the size at which the screens were drawn.
const UsualTextSize = 14

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	if t.Variant != nil {
		variant = *t.Variant
	}
	pair, ok := palette[name]
	switch {
	case !ok:
		return theme.DefaultTheme().Color(name, variant)
	case variant == theme.VariantDark:
		return rgba(pair[1])
	}
	return rgba(pair[0])
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource {
	if style.Bold {
		return semibold()
	}
	return regular()
}

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

// Size implements fyne.Theme.
func (t Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return t.TextSize
	case theme.SizeNameInnerPadding:
		return 7
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameScrollBarSmall:
		return 5
	}
	return theme.DefaultTheme().Size(name)
}

// Scaled grows a length with the teacher's text size. It is whole, since the shaper rounds sizes up.
func Scaled(length float32) float32 {
	return float32(math.Round(float64(length * theme.TextSize() / UsualTextSize)))
}

// Pane grows a side pane by half as much as the text, which leaves room for the middle.
func Pane(width float32) float32 { return float32(int((width + Scaled(width)) / 2)) }

// Style is a way of setting text.
type Style struct {
	Size  float32 // at the usual text size
	Color fyne.ThemeColorName
	Bold  bool    // for Zhupi's own words only: the bold font lacks rare characters
	Lead  float32 // the height of a line, in text sizes
}

// The styles of text.
var (
	Title   = Style{22, Ink, true, 1.5}
	Name    = Style{17, Ink, false, 1.5}
	Heading = Style{15, Ink, true, 1.5}
	Label   = Style{12, Pencil, true, 1.5}
	Body    = Style{14, Ink, false, 1.55}
	Quiet   = Style{14, Pencil, false, 1.55}
	Small   = Style{12, Pencil, false, 1.5}
	Answer  = Style{21, Ink, false, 1.9}
	Prose   = Style{17, Ink, false, 1.9}
	Figure  = Style{26, Ink, true, 1.4}
)

// In is the style in another colour.
func (s Style) In(color fyne.ThemeColorName) Style {
	s.Color = color
	return s
}

// Difference shades the words by which one answer differs from another.
var Difference = rgba(0xe0503048)
