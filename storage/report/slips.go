package report

import (
	"slices"

	"zhupi/scoring"
)

// Slips writes a PDF of mark slips (成绩条), one a student, to be cut apart.
func Slips(path string, book *scoring.Gradebook, language scoring.Language, font []byte) ([]scoring.Message, error) {
	return writeDocument(path, book.Title, language, font, func(d *document) {
		for p, total := range book.Totals() {
			paper := book.Papers[p]
			// Each class's slips go to its own teacher.
			if p == 0 || paper.Student.Class != book.Papers[p-1].Student.Class {
				d.start(book.Title + " " + paper.Student.Class)
			}
			d.slip(book, paper, total)
		}
	})
}

// box is one question's name over its mark.
type box struct {
	name [][]glyph
	mark []glyph
}

func (d *document) slip(book *scoring.Gradebook, paper scoring.Paper, total scoring.Total) {
	const gap, narrowest, widest = 12.0, 38.0, 120.0
	var boxes []box
	width, nameLines := narrowest, 1
	add := func(name string, mark run) {
		b := box{d.wrap([]run{{text: name, ink: grey}}, (widest-gap)/smallSize), d.glyphs([]run{mark})}
		width = max(width, lengthOf(b.mark)*bodySize+gap/2)
		for _, line := range b.name {
			width = max(width, lengthOf(line)*smallSize+gap/2)
		}
		boxes, nameLines = append(boxes, b), max(nameLines, len(b.name))
	}
	for i, e := range paper.Entries {
		if e == nil {
			continue
		}
		mark := entryStanding(e).in(d.language)
		if e.HasMark() && !total.Counted[i] {
			mark = "(" + mark + ")"
		}
		add(book.Questions[i].Name, run{text: mark, ink: black})
	}
	add(sayTotal.In(d.language), run{text: totalStanding(total).in(d.language), ink: vermilion})

	across := int(textWidth / width)
	down := (len(boxes) + across - 1) / across
	across = (len(boxes) + down - 1) / down
	width = min(textWidth/float64(across), 2*width)
	nameHeight := float64(nameLines) * smallSize * leading
	height := nameHeight + bodySize*leading + 2
	d.keep(float64(down)*height + 2*bodySize*leading + gap)
	d.paragraph(bodySize, 0, run{text: paper.Student.Label(), ink: black}, run{text: "    " + book.Title, ink: grey})
	for row := range slices.Chunk(boxes, across) {
		d.keep(height)
		d.boxes(row, width, nameHeight, height)
		d.y += height
	}
	if total.Provisional {
		d.paragraph(smallSize, 0, run{text: sayProvisional.In(d.language), ink: grey})
	}
	d.pdf.SetLineType("dashed")
	d.pdf.Line(margin/2, d.y+gap, pageWidth-margin/2, d.y+gap)
	d.pdf.SetLineType("solid")
	d.y += gap * 1.6
}

func (d *document) boxes(row []box, width, nameHeight, height float64) {
	d.pdf.SetStrokeColor(ruling.R, ruling.G, ruling.B)
	d.pdf.SetLineWidth(0.5)
	for i, b := range row {
		x := margin + float64(i)*width
		d.pdf.RectFromUpperLeftWithStyle(x, d.y, width, height, "D")
		for n, line := range b.name {
			d.draw(line, x+(width-lengthOf(line)*smallSize)/2, d.y+float64(n)*smallSize*leading, smallSize)
		}
		d.draw(b.mark, x+(width-lengthOf(b.mark)*bodySize)/2, d.y+nameHeight, bodySize)
	}
}
