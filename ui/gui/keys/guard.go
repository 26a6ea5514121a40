package keys

import "fyne.io/fyne/v2"

// Guard holds back keystrokes that the teacher did not mean for the screen:
// the repeats of a held key, which would accept marks unseen, and the keys
// that pick a candidate in a pinyin input method, which Fyne passes on too.
type Guard struct {
	pressed   bool // a key went down since the last one was typed
	knowsDown bool // the driver tells of presses at all
	repeating bool
	composing bool // a letter was pressed and no character has come of it
}

// Down notes a real press of a key.
func (g *Guard) Down() { g.pressed, g.knowsDown = true, true }

// Key reports whether a typed key should act.
func (g *Guard) Key(name fyne.KeyName) bool {
	g.repeating, g.pressed = g.knowsDown && !g.pressed, false
	if len(name) == 1 && name[0] >= 'A' && name[0] <= 'Z' {
		g.composing = true
		return false
	}
	composing := g.composing
	switch name {
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace, fyne.KeyEscape:
		g.composing = false
		return !composing && !g.repeating
	}
	return !composing
}

// Rune reports whether a typed character should act.
func (g *Guard) Rune() bool {
	repeating := g.repeating
	g.composing, g.repeating = false, false
	return !repeating
}
