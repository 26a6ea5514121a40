// Package shell is the frame around Zhupi's screens: their language, dialogs,
// notices, background work and keys. It knows nothing of exams.
package shell

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"zhupi/scoring"
	"zhupi/ui/gui/keys"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// Keyboard takes the keystrokes that no field has the focus for.
type Keyboard interface{ Key(name fyne.KeyName) }

// Typist is a Keyboard that also takes characters, as keys.Plain gives them.
type Typist interface{ Rune(typed rune) }

// Shell is one window. Only Post may be used off the window's goroutine.
type Shell struct {
	Window   fyne.Window
	Language scoring.Language
	Keyboard Keyboard     // nil for a screen with no keys of its own
	Post     func(func()) // runs a function on the window's goroutine

	ctx     context.Context
	page    *fyne.Container
	notice  *fyne.Container
	notices int
	dialogs []*Dialog
	folder  string // where the teacher last chose a file
	place   string
	guard   keys.Guard
}

// New takes over a window. Its background work ends when ctx does.
func New(ctx context.Context, window fyne.Window, post func(func())) *Shell {
	s := &Shell{Window: window, Post: post, ctx: ctx, page: kit.Layers(), notice: kit.Column(0)}
	s.folder, _ = os.UserHomeDir() // without one, the picker asks for a path
	window.SetPadded(false)
	window.SetContent(kit.Sized(1000, 560, kit.Layers(s.page, kit.Inset(24, 52, s.notice))))
	canvas := window.Canvas()
	canvas.SetOnTypedKey(s.key)
	canvas.SetOnTypedRune(s.rune)
	if canvas, ok := canvas.(desktop.Canvas); ok {
		canvas.SetOnKeyDown(func(*fyne.KeyEvent) { s.guard.Down() })
	}
	return s
}

// Say writes one of the window's own messages in the teacher's language.
func (s *Shell) Say(english, chinese string, args ...any) string {
	return scoring.Say(narrow.Replace(english), chinese, args...).In(s.Language)
}

// narrow spares English the font's punctuation, which is made for Chinese.
var narrow = strings.NewReplacer("…", "...", "“", `"`, "”", `"`)

// SetPlace names where the teacher is, in the window's title.
func (s *Shell) SetPlace(place string) {
	s.place = place
	s.retitle()
}

func (s *Shell) retitle() {
	title := "朱批 Zhupi"
	if s.place != "" {
		title = s.place + " - " + title
	}
	if open := len(s.dialogs); open > 0 {
		title = s.dialogs[open-1].Title + " - " + title
	}
	if title != s.Window.Title() {
		s.Window.SetTitle(title)
	}
}

// Show replaces the whole page.
func (s *Shell) Show(page kit.Object) {
	if len(s.dialogs) == 0 {
		s.Unfocus()
	}
	kit.Fill(s.page, page)
}

// Focus puts the cursor in a field.
func (s *Shell) Focus(field fyne.Focusable) { s.Window.Canvas().Focus(field) }

// Unfocus gives the keys back to the screen.
func (s *Shell) Unfocus() { s.Window.Canvas().Unfocus() }

// Shortcut binds a combination of keys, for when no dialog is open.
func (s *Shell) Shortcut(shortcut fyne.Shortcut, action func()) {
	s.Window.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) {
		if len(s.dialogs) == 0 {
			action()
		}
	})
}

// OnDropped takes files that are dropped on the window, in place of any open dialog, unless work is under way.
func (s *Shell) OnDropped(take func(paths []string)) {
	s.Window.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		if slices.ContainsFunc(s.dialogs, func(d *Dialog) bool { return d.cancel != nil }) {
			return
		}
		if len(s.dialogs) > 0 {
			s.dialogs[0].Close()
		}
		var paths []string
		for _, uri := range dropped {
			paths = append(paths, uri.Path())
		}
		take(paths)
	})
}

func (s *Shell) key(event *fyne.KeyEvent) {
	name := event.Name
	if name == fyne.KeyEnter {
		name = fyne.KeyReturn
	}
	switch {
	case !s.guard.Key(name):
	case len(s.dialogs) > 0:
		s.dialogs[len(s.dialogs)-1].key(name)
	case s.Keyboard != nil:
		s.Keyboard.Key(name)
	}
}

func (s *Shell) rune(typed rune) {
	if typist, ok := s.Keyboard.(Typist); s.guard.Rune() && len(s.dialogs) == 0 && ok {
		typist.Rune(keys.Plain(typed))
	}
}

// Notify shows a remark for a few seconds, with any actions that answer it.
func (s *Shell) Notify(remark string, actions ...Action) {
	s.notices++
	shown := s.notices
	dismiss := func() {
		if s.notices == shown {
			kit.Fill(s.notice)
		}
	}
	parts := []kit.Object{kit.Grow(kit.Brief(remark, look.Body.In(look.Paper), 3))}
	for _, action := range actions {
		parts = append(parts, kit.Primary(action.Label, func() { dismiss(); action.Do() }))
	}
	slip := kit.Layers(kit.Rounded(theme.Color(look.Ink), 6), kit.Inset(16, 10, kit.Row(12, parts...)))
	kit.Fill(s.notice, kit.Spring(), kit.Measure(look.Scaled(520), kit.NewTap(slip, dismiss)))
	time.AfterFunc(time.Duration(5+10*len(actions))*time.Second, func() { s.Post(dismiss) })
}

// Explain writes an error in the teacher's language.
func (s *Shell) Explain(err error) string { return scoring.Explain(err, s.Language) }
