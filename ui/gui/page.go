package gui

import (
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// page sets a column of parts in the middle of a screen that scrolls.
func page(width float32, parts ...kit.Object) kit.Object {
	return kit.Scrolled(kit.Inset(24, 20, kit.Measure(look.Scaled(width), kit.Column(14, parts...))))
}

// labelled puts a small heading over something.
func labelled(label string, object kit.Object) kit.Object {
	return kit.Column(3, kit.Word(label, look.Label), object)
}

func caution(text string) kit.Object {
	return kit.Note(look.AmberWash, kit.NewText(text, look.Body.In(look.Amber)))
}

// warnings lists the first of some messages, and counts the rest.
func (w *window) warnings(messages []scoring.Message) (notes []kit.Object) {
	const most = 100
	for _, message := range messages[:min(len(messages), most)] {
		notes = append(notes, caution(message.In(w.Language)))
	}
	if len(messages) > most {
		notes = append(notes, kit.NewText(w.Say("And %d more.", "另有 %d 条。", len(messages)-most), look.Quiet))
	}
	return notes
}

// figure is a large number over what it counts.
func figure(value, meaning string, style look.Style) kit.Object {
	return kit.Grow(kit.Column(0, kit.Brief(value, style, 1), kit.Brief(meaning, look.Small, 2)))
}

// option is one value of a setting.
type option[T comparable] struct {
	value T
	label string
}

// choice offers the values of a setting side by side.
func choice[T comparable](current T, choose func(T), options ...option[T]) kit.Object {
	labels, chosen := make([]string, len(options)), -1
	for i, option := range options {
		if labels[i] = option.label; option.value == current {
			chosen = i
		}
	}
	return kit.Segments(labels, chosen, func(i int) { choose(options[i].value) })
}

// tell shows some warnings, if there are any.
func (w *window) tell(title string, warnings []scoring.Message) {
	if len(warnings) > 0 {
		w.Open(&shell.Dialog{Title: title, Width: 620, Body: kit.Column(6, w.warnings(warnings)...)})
	}
}

// cells sets texts in a row of a table, the first growing and the rest of one width.
func cells(style look.Style, width float32, first string, rest ...string) kit.Object {
	row := []kit.Object{kit.Grow(kit.Brief(first, style, 1))}
	for _, text := range rest {
		row = append(row, kit.Sized(look.Scaled(width), 0, kit.Row(0, kit.Spring(), kit.Word(text, style))))
	}
	return kit.Row(4, row...)
}
