package kit

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"zhupi/ui/gui/look"
)

// stretch is where an object lies in a chart, in fractions of the chart's size.
type stretch struct{ left, top, right, bottom float64 }

type plot []stretch

func (p plot) Layout(objects []Object, size fyne.Size) {
	at := func(fraction float64, length float32) float32 {
		return float32(int(float32(min(max(fraction, 0), 1))*length + 0.5))
	}
	for i, s := range p {
		x, y := at(s.left, size.Width), at(s.top, size.Height)
		place(objects[i], x, y, at(s.right, size.Width)-x, at(s.bottom, size.Height)-y)
	}
}

func (plot) MinSize([]Object) fyne.Size { return fyne.Size{} }

// Share is a part of a Bar.
type Share struct {
	Fraction float64
	Color    fyne.ThemeColorName
}

// Bar shows shares of a whole, end to end, on a track.
func Bar(height float32, shares ...Share) Object {
	layout, objects := plot{{0, 0, 1, 1}}, []Object{Wash(look.Rule)}
	var left float64
	for _, share := range shares {
		if share.Fraction > 0 {
			layout, objects = append(layout, stretch{left, 0, left + share.Fraction, 1}), append(objects, Wash(share.Color))
			left += share.Fraction
		}
	}
	return Sized(0, height, container.New(layout, objects...))
}

// Balance shows how far a value from 0 to 1 lies from the middle, and on which side.
func Balance(value float64) Object {
	color := look.Jade
	if value < 0.5 {
		color = look.Amber
	}
	layout := plot{{0, 0.25, 1, 0.75}, {min(value, 0.5), 0.25, max(value, 0.5), 0.75}, {0.495, 0, 0.505, 1}}
	return Sized(0, 14, container.New(layout, Wash(look.Rule), Wash(color), Wash(look.Pencil)))
}

// Histogram is a column for each count, with the count above it and its label below.
func Histogram(height float32, labels []string, counts []int) Object {
	tallest := float64(max(1, slices.Max(counts)))
	var columns, captions []Object
	for i, count := range counts {
		figure := Centre(Word(strconv.Itoa(count), look.Small))
		var bar Object
		if count > 0 {
			bar = Sized(0, max(2, float32(int(float64(height)*float64(count)/tallest))), Measure(56, Wash(look.Slate)))
		}
		columns = append(columns, Grow(Column(0, Spring(), figure, bar)))
		captions = append(captions, Grow(Centre(Word(labels[i], look.Small))))
	}
	return Column(0, Sized(0, height+look.Scaled(20), Panes(4, columns...)), Rule(), Inset(0, 3, Row(4, captions...)))
}
