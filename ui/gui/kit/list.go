package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// NewList shows rows of one height, and makes only those that are in view.
func NewList(height float32, count func() int, row func(i int) Object) *widget.List {
	list := widget.NewList(count,
		func() Object { return Sized(1, height, Spring()) },
		func(i int, box Object) { Fill(box.(*fyne.Container), row(i)) })
	list.HideSeparators = true
	return list
}
