// Package kit holds the window's widgets and layouts. They know nothing of
// exams. Unlike Fyne's own layouts, these let a height depend on a width, so
// wrapped text is placed rightly in the first frame.
package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Object is anything that can be drawn.
type Object = fyne.CanvasObject

// flowing is a widget whose height depends on its width.
type flowing interface{ heightAt(width float32) float32 }

// flowingLayout is a layout whose height depends on its width.
type flowingLayout interface {
	heightAt(objects []Object, width float32) float32
}

// HeightAt is the height that an object needs at a width.
func HeightAt(object Object, width float32) float32 {
	switch object := object.(type) {
	case flowing:
		return object.heightAt(width)
	case *fyne.Container:
		if layout, ok := object.Layout.(flowingLayout); ok {
			return layout.heightAt(object.Objects, width)
		}
	}
	return object.MinSize().Height
}

func present(objects []Object) []Object {
	return slices.DeleteFunc(slices.Clone(objects), func(object Object) bool { return object == nil })
}

func place(object Object, x, y, width, height float32) {
	object.Move(fyne.NewPos(float32(int(x)), float32(int(y))))
	object.Resize(fyne.NewSize(width, height))
}

// frame lays objects over each other, inside a margin.
type frame struct {
	x, y          float32
	width, height float32 // fixed, unless zero
	grow          bool
}

func (f frame) Layout(objects []Object, size fyne.Size) {
	for _, object := range objects {
		place(object, f.x, f.y, size.Width-2*f.x, size.Height-2*f.y)
	}
}

func (f frame) MinSize(objects []Object) (size fyne.Size) {
	if f.width == 0 || f.height == 0 {
		for _, object := range objects {
			size = size.Max(object.MinSize())
		}
	}
	size = size.AddWidthHeight(2*f.x, 2*f.y)
	if f.width > 0 {
		size.Width = f.width
	}
	if f.height > 0 {
		size.Height = f.height
	}
	return size
}

func (f frame) heightAt(objects []Object, width float32) (height float32) {
	if f.height > 0 {
		return f.height
	}
	for _, object := range objects {
		height = max(height, HeightAt(object, width-2*f.x))
	}
	return height + 2*f.y
}

// Layers draws objects over each other, the first at the back.
func Layers(objects ...Object) *fyne.Container { return container.New(frame{}, present(objects)...) }

// Inset puts a margin around an object.
func Inset(x, y float32, object Object) Object { return container.New(frame{x: x, y: y}, object) }

// Sized fixes an object's width, its height, or both; zero leaves one free.
func Sized(width, height float32, object Object) Object {
	return container.New(frame{width: width, height: height}, object)
}

// Grow gives an object an equal share of what is left in its Row or Column.
func Grow(object Object) Object { return container.New(frame{grow: true}, object) }

// Spring takes up what is left in a Row or Column.
func Spring() Object { return container.New(frame{grow: true}) }

func grows(object Object) bool {
	box, ok := object.(*fyne.Container)
	if !ok {
		return false
	}
	layout, ok := box.Layout.(frame)
	return ok && layout.grow
}

// share gives each object its own length, and the growing ones the rest.
func share(objects []Object, total, gap float32, own func(Object) float32) []float32 {
	lengths := make([]float32, len(objects))
	left, growing := total+gap, float32(0)
	for i, object := range objects {
		if grows(object) {
			growing++
		} else {
			lengths[i] = own(object)
		}
		left -= lengths[i] + gap
	}
	for i, object := range objects {
		if grows(object) {
			lengths[i] = max(0, left/growing)
		}
	}
	return lengths
}

type column struct{ gap float32 }

// Column stacks objects at its full width. Like every layout here it leaves out nil ones.
func Column(gap float32, objects ...Object) *fyne.Container {
	return container.New(column{gap}, present(objects)...)
}

func (c column) Layout(objects []Object, size fyne.Size) {
	var y float32
	for i, height := range share(objects, size.Height, c.gap, func(o Object) float32 { return HeightAt(o, size.Width) }) {
		place(objects[i], 0, y, size.Width, height)
		y += height + c.gap
	}
}

func (c column) MinSize(objects []Object) (size fyne.Size) {
	for _, object := range objects {
		own := object.MinSize()
		size = fyne.NewSize(max(size.Width, own.Width), size.Height+own.Height+c.gap)
	}
	size.Height = max(0, size.Height-c.gap)
	return size
}

func (c column) heightAt(objects []Object, width float32) (height float32) {
	for _, object := range objects {
		height += HeightAt(object, width) + c.gap
	}
	return max(0, height-c.gap)
}

type alignment int

const (
	middle alignment = iota
	top
	stretched
)

type row struct {
	gap   float32
	align alignment
}

// Row sets objects side by side, centred on one line.
func Row(gap float32, objects ...Object) *fyne.Container {
	return container.New(row{gap, middle}, present(objects)...)
}

// Hang sets objects side by side, from the top.
func Hang(gap float32, objects ...Object) *fyne.Container {
	return container.New(row{gap, top}, present(objects)...)
}

// Panes sets objects side by side, all at the full height.
func Panes(gap float32, objects ...Object) *fyne.Container {
	return container.New(row{gap, stretched}, present(objects)...)
}

func (r row) widths(objects []Object, width float32) []float32 {
	return share(objects, width, r.gap, func(o Object) float32 { return o.MinSize().Width })
}

func (r row) Layout(objects []Object, size fyne.Size) {
	var x float32
	for i, width := range r.widths(objects, size.Width) {
		height, y := size.Height, float32(0)
		if r.align != stretched {
			height = HeightAt(objects[i], width)
		}
		if r.align == middle {
			y = (size.Height - height) / 2
		}
		place(objects[i], x, y, width, height)
		x += width + r.gap
	}
}

func (r row) MinSize(objects []Object) (size fyne.Size) {
	for _, object := range objects {
		own := object.MinSize()
		size = fyne.NewSize(size.Width+own.Width+r.gap, max(size.Height, own.Height))
	}
	size.Width = max(0, size.Width-r.gap)
	return size
}

func (r row) heightAt(objects []Object, width float32) (height float32) {
	for i, own := range r.widths(objects, width) {
		height = max(height, HeightAt(objects[i], own))
	}
	return height
}

type wrap struct{ gap float32 }

// Wrap sets objects side by side, and starts a new line when one is full.
func Wrap(gap float32, objects ...Object) *fyne.Container {
	return container.New(wrap{gap}, present(objects)...)
}

func (w wrap) flow(objects []Object, width float32, put func(o Object, x, y, width, height float32)) float32 {
	var x, y, line float32
	for _, object := range objects {
		own := object.MinSize()
		if x > 0 && x+own.Width > width {
			x, y, line = 0, y+line+w.gap, 0
		}
		put(object, x, y, own.Width, own.Height)
		x, line = x+own.Width+w.gap, max(line, own.Height)
	}
	return y + line
}

func (w wrap) Layout(objects []Object, size fyne.Size) { w.flow(objects, size.Width, place) }

func (wrap) MinSize(objects []Object) fyne.Size { return frame{}.MinSize(objects) }

func (w wrap) heightAt(objects []Object, width float32) float32 {
	return w.flow(objects, width, func(Object, float32, float32, float32, float32) {})
}

type measure struct{ widest float32 }

// Measure centres an object and keeps it no wider than is good to read.
func Measure(widest float32, object Object) Object { return container.New(measure{widest}, object) }

func (m measure) Layout(objects []Object, size fyne.Size) {
	width := min(size.Width, m.widest)
	place(objects[0], (size.Width-width)/2, 0, width, size.Height)
}

func (measure) MinSize(objects []Object) fyne.Size { return objects[0].MinSize() }

func (m measure) heightAt(objects []Object, width float32) float32 {
	return HeightAt(objects[0], min(width, m.widest))
}

// Centre puts an object of its own width in the middle of a space.
func Centre(object Object) Object { return Row(0, Spring(), object, Spring()) }

// Fill replaces what a container shows.
func Fill(box *fyne.Container, objects ...Object) {
	box.Objects = present(objects)
	box.Layout.Layout(box.Objects, box.Size())
	repaint(box)
}
