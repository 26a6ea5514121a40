package shell

import (
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
)

// Action is something that a button does.
type Action struct {
	Label string
	Do    func()
}

// Dialog is a sheet laid over the screen. Escape dismisses it, and Enter takes its last action.
type Dialog struct {
	Title   string
	Width   float32 // at the usual text size; 0 for a narrow one
	Body    kit.Object
	Actions []Action // each closes the dialog, unless it Stays
	Stays   bool
	Field   *kit.Field // has the cursor at first

	shell   *Shell
	overlay kit.Object
	cancel  func() // of the work behind it, whose end closes it
}

// Open shows a dialog, over any that is open.
func (s *Shell) Open(d *Dialog) *Dialog {
	d.shell = s
	buttons := []kit.Object{kit.Spring(), kit.Button(s.Say("Close", "关闭"), d.dismiss)}
	if len(d.Actions) > 0 || d.cancel != nil {
		buttons[1] = kit.Button(s.Say("Cancel", "取消"), d.dismiss)
	}
	for i, action := range d.Actions {
		button := kit.Button(action.Label, func() { d.take(action) })
		if i == len(d.Actions)-1 {
			button.Importance = widget.HighImportance
		}
		buttons = append(buttons, button)
	}
	window := s.Window.Canvas()
	sheet := kit.Sheet(kit.Inset(24, 20, kit.Column(14,
		kit.Brief(d.Title, look.Name, 2), kit.AtMost(window.Size().Height-170, d.Body), kit.Row(8, buttons...))))
	d.overlay = kit.Layers(canvas.NewRectangle(color.NRGBA{R: 0x20, G: 0x18, B: 0x10, A: 0x70}),
		kit.Column(0, kit.Spring(), kit.Measure(look.Scaled(max(d.Width, 460)), sheet), kit.Spring()))
	s.Unfocus()
	s.dialogs = append(s.dialogs, d)
	window.Overlays().Add(d.overlay)
	d.overlay.Resize(window.Size())
	if d.Field != nil {
		d.Field.OnEscape = d.dismiss
		d.Field.OnSubmitted = func(string) { d.key(fyne.KeyReturn) }
		s.Focus(d.Field)
	}
	s.retitle()
	return d
}

// Close takes the dialog away, with any that lie over it.
func (d *Dialog) Close() {
	if at := slices.Index(d.shell.dialogs, d); at >= 0 {
		d.shell.Unfocus()
		d.shell.dialogs = d.shell.dialogs[:at]
		d.shell.Window.Canvas().Overlays().Remove(d.overlay)
		d.shell.retitle()
	}
}

func (d *Dialog) dismiss() {
	if d.cancel != nil {
		d.cancel()
	} else {
		d.Close()
	}
}

func (d *Dialog) take(action Action) {
	if !d.Stays {
		d.Close()
	}
	action.Do()
}

func (d *Dialog) key(name fyne.KeyName) {
	switch {
	case name == fyne.KeyReturn && len(d.Actions) > 0:
		d.take(d.Actions[len(d.Actions)-1])
	case name == fyne.KeyEscape, name == fyne.KeyReturn && d.cancel == nil:
		d.dismiss()
	}
}

// Ask explains something, and offers what can be done about it.
func (s *Shell) Ask(title, explanation string, actions ...Action) {
	s.Open(&Dialog{Title: title, Body: kit.NewText(explanation, look.Body), Actions: actions})
}

// Failed shows an error, and reports whether there was one.
func (s *Shell) Failed(err error) bool {
	if err != nil {
		s.Ask(s.Say("That could not be done", "操作未能完成"), s.Explain(err))
	}
	return err != nil
}

// Prompt asks for a line of text, which may not be empty.
func (s *Shell) Prompt(title, text string, done func(string)) {
	field := kit.NewField(text, "", 1)
	s.Open(&Dialog{Title: title, Body: field, Field: field, Actions: []Action{{s.Say("OK", "确定"), func() {
		if typed := strings.TrimSpace(field.Text); typed != "" {
			done(typed)
		}
	}}}})
	field.TypedShortcut(&fyne.ShortcutSelectAll{})
}

// Pick asks for files or a folder, starting where the teacher last chose.
func (s *Shell) Pick(title string, request picker.Request, done func(paths []string)) {
	dialog := &Dialog{Title: title, Width: 720, Stays: true}
	var choice *picker.Picker
	choice = picker.New(request, s.folder, s.Language, func(paths []string) {
		s.folder = choice.Folder
		dialog.Close()
		done(paths)
	})
	label := s.Say("Choose", "选择")
	if request.Purpose == picker.NewFile {
		label = s.Say("Save", "保存")
	}
	dialog.Body, dialog.Field, dialog.Actions = choice.Object, choice.Path, []Action{{label, choice.Confirm}}
	s.Open(dialog)
	choice.Path.TypedShortcut(&fyne.ShortcutSelectAll{}) // so that a pasted path replaces it
}
