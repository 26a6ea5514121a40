package gui

import (
	"strings"

	"fyne.io/fyne/v2"

	"zhupi/ui/gui/keys"
)

// pointKeys tick the first points: the row of letters under the digits.
const pointKeys = "qwertyuiop"

// Key implements shell.Keyboard.
func (r *review) Key(name fyne.KeyName) {
	if r.question() == nil {
		return
	}
	switch name {
	case fyne.KeyReturn:
		r.enter()
	case fyne.KeyBackspace:
		r.typing.Erase()
		r.drawPanel()
	case fyne.KeyPageDown:
		r.reading.Page(1)
	case fyne.KeyPageUp:
		r.reading.Page(-1)
	case fyne.KeyEscape:
		if r.typing.Digits() == "" {
			r.typing.Reset()
			r.leave()
			return
		}
		r.typing.Reset()
		r.drawPanel()
	default:
		if action := map[fyne.KeyName]func(){
			fyne.KeyRight:  r.skip,
			fyne.KeyLeft:   r.goBack,
			fyne.KeyUp:     func() { r.moveCursor(-1) },
			fyne.KeyDown:   func() { r.moveCursor(1) },
			fyne.KeySpace:  func() { r.toggle(r.draft.cursor) },
			fyne.KeyDelete: r.clearMark,
			fyne.KeyF1:     r.showKeys,
		}[name]; action != nil {
			r.typing.Reset()
			action()
		}
	}
}

// Rune implements shell.Typist.
func (r *review) Rune(typed rune) {
	q := r.question()
	if q == nil {
		return
	}
	mark, outcome := r.typing.Type(typed, q.Scale)
	switch {
	case outcome == keys.Ignored:
		r.typing.Reset()
		r.letter(typed)
	case outcome == keys.Reopened:
		r.reopen()
	case r.shown == nil:
		r.typing.Reset()
	default:
		r.typed(mark, outcome)
	}
}

func (r *review) letter(typed rune) {
	if point := strings.IndexRune(pointKeys, typed); point >= 0 && point < len(r.points()) {
		r.toggle(point)
		return
	}
	if action := map[rune]func(){
		'+': func() { r.nudge(1) },
		'=': func() { r.nudge(1) },
		'-': func() { r.nudge(-1) },
		'[': func() { r.turnBy(-1) },
		']': func() { r.turnBy(1) },
		'/': func() { r.Focus(r.search) },
		'?': r.showKeys,
		'b': r.compareEssays,
		'c': r.comment,
		'd': func() { r.signals = !r.signals; r.drawPanel() },
		'f': func() { r.turnTo(r.questionID, route{filter: (r.route.filter + 1) % spotCheck}) },
		'g': r.toggleGroup,
		'k': r.showKey,
		'm': r.markByTraits,
		'n': r.toggleNames,
		's': r.startSpotCheck,
	}[typed]; action != nil {
		action()
	}
}
