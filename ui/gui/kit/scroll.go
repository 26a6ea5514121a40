package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

// repaint asks for a new frame. A container's Refresh would also redo every child.
func repaint(object Object) { canvas.Refresh(object) }

// Scroll shows a tall object through a viewport. Text outside the viewport is
// not drawn, so a long answer costs what a screenful does.
type Scroll struct {
	Object  Object // to be placed in a layout
	view    *container.Scroll
	content Object
	extent  *extent
}

// extent tells Fyne's scroller how tall the content is at the present width.
type extent struct{ height float32 }

func (*extent) Layout(objects []Object, size fyne.Size) { frame{}.Layout(objects, size) }

func (e *extent) MinSize([]Object) fyne.Size { return fyne.NewSize(0, e.height) }

// NewScroll makes a Scroll. In a Column it must Grow or be Sized.
func NewScroll(content Object) *Scroll {
	s := &Scroll{content: content, extent: &extent{}}
	s.view = container.NewVScroll(container.New(s.extent, content))
	s.view.OnScrolled = func(fyne.Position) { s.expose() }
	s.Object = container.New(viewport{s}, s.view)
	return s
}

// Scrolled is NewScroll for a caller that will not move it.
func Scrolled(content Object) Object { return NewScroll(content).Object }

// Offset is how far down the view is.
func (s *Scroll) Offset() float32 { return s.view.Offset.Y }

// MoveTo scrolls as near to an offset as the content allows.
func (s *Scroll) MoveTo(offset float32) {
	s.view.ScrollToOffset(fyne.NewPos(0, max(0, min(offset, s.extent.height-s.view.Size().Height))))
	s.expose()
}

// Page scrolls by nearly a screenful, down for 1 and up for -1.
func (s *Scroll) Page(direction float32) { s.MoveTo(s.Offset() + direction*0.85*s.view.Size().Height) }

// Reveal scrolls just enough to show one of the content's descendants.
func (s *Scroll) Reveal(target Object) {
	descend(s.content, 0, func(object Object, y float32) {
		if object == target {
			s.MoveTo(min(y, max(s.Offset(), y+object.Size().Height-s.view.Size().Height)))
		}
	})
}

func (s *Scroll) expose() {
	descend(s.content, 0, func(object Object, y float32) {
		if text, ok := object.(*Text); ok {
			text.expose(s.Offset()-y, s.Offset()-y+s.view.Size().Height)
		}
	})
}

// descend visits an object and all within it, each with its distance from the top.
func descend(object Object, y float32, visit func(Object, float32)) {
	visit(object, y)
	switch object := object.(type) {
	case *fyne.Container:
		for _, child := range object.Objects {
			descend(child, y+child.Position().Y, visit)
		}
	case *Tap:
		descend(object.content, y, visit)
	}
}

type viewport struct{ *Scroll }

func (v viewport) Layout(_ []Object, size fyne.Size) {
	if size.Width <= 0 {
		return
	}
	v.extent.height = HeightAt(v.content, size.Width)
	v.view.Resize(size)
	v.expose()
}

func (viewport) MinSize([]Object) fyne.Size { return fyne.Size{} }

func (v viewport) heightAt(_ []Object, width float32) float32 { return HeightAt(v.content, width) }

type capped struct{ tallest float32 }

// AtMost gives an object the height that it needs up to a limit, and scrolls the rest.
func AtMost(tallest float32, object Object) Object {
	return container.New(capped{tallest}, Scrolled(object))
}

func (capped) Layout(objects []Object, size fyne.Size) { frame{}.Layout(objects, size) }

func (capped) MinSize([]Object) fyne.Size { return fyne.Size{} }

func (c capped) heightAt(objects []Object, width float32) float32 {
	return min(c.tallest, HeightAt(objects[0], width))
}

// Refit measures the content again, after a part of it was Filled.
func (s *Scroll) Refit() {
	viewport{s}.Layout(nil, s.Object.Size())
	descend(s.content, 0, func(object Object, _ float32) {
		if box, ok := object.(*fyne.Container); ok {
			box.Layout.Layout(box.Objects, box.Size())
		}
	})
	s.expose()
}

// Key scrolls for the arrows and the page keys.
func (s *Scroll) Key(name fyne.KeyName) {
	s.Page(map[fyne.KeyName]float32{fyne.KeyUp: -0.3, fyne.KeyDown: 0.3, fyne.KeyPageUp: -1, fyne.KeyPageDown: 1}[name])
}
