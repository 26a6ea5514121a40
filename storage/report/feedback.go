package report

import (
	"slices"

	"zhupi/scoring"
)

// Feedback writes a PDF with a sheet for each student who sat the exam: every
// answer with its evidence, points, mark and comment. font is a TrueType file.
func Feedback(path string, book *scoring.Gradebook, language scoring.Language, font []byte) ([]scoring.Message, error) {
	return writeDocument(path, book.Title, language, font, func(d *document) {
		full := book.FullMark()
		for p, total := range book.Totals() {
			if total.Absent {
				continue
			}
			paper := book.Papers[p]
			d.start(paper.Student.Label())
			d.paragraph(bodySize, 0, run{text: book.Title, ink: grey})
			d.heading(titleSize, paper.Student.Label(), d.outOf(totalStanding(total), full))
			if total.Provisional {
				d.paragraph(smallSize, 0, run{text: sayProvisional.In(language), ink: vermilion})
			}
			for i, e := range paper.Entries {
				if q := book.Questions[i]; e != nil && (q.Set == "" || e.Status != scoring.Blank || total.Counted[i]) {
					d.feedback(e, q, total.Counted[i])
				}
			}
		}
	})
}

const indent = 12.0

// feedback leaves out the flags, which are for the teacher and prove nothing.
func (d *document) feedback(e *scoring.Entry, q scoring.Question, counted bool) {
	title := d.questionTitle(q)
	if e.HasMark() && !counted {
		title += d.say(" (optional, not counted)", "（选做，未计入总分）")
	}
	d.heading(headingSize, title, d.outOf(entryStanding(e), q.Max))
	d.paragraph(smallSize, 0, run{text: q.Prompt, ink: grey})
	d.y += 2
	// A flag's evidence goes with it.
	shown := *e
	shown.Evidence = slices.DeleteFunc(slices.Clone(e.Evidence), func(v scoring.Evidence) bool { return slices.Contains(e.Flags, scoring.Flag(v.Point)) })
	var legend []string
	switch e.Status {
	case scoring.Blank:
		d.paragraph(bodySize, indent, run{text: d.say("(no answer)", "（未作答）"), ink: grey})
	case scoring.Unreadable:
		d.paragraph(bodySize, indent, run{text: d.say("(a picture or an upload)", "（图片或附件）"), ink: grey})
	case scoring.Answered, scoring.Absent:
		legend = d.answer(&shown, indent, func(text string) string { return text })
	}
	d.y += 3
	if pointsExplain(e, q) {
		for hue, point := range e.Points {
			d.point(point, hue, !e.Misses(point, q.Scale))
		}
	} else if e.HasMark() && e.Mark < q.Max && len(q.References) > 0 && q.Type != scoring.Essay {
		d.paragraph(smallSize, indent, run{text: d.say("Reference: %s", "参考答案：%s", q.References[0]), ink: grey})
	}
	if e.Dimensions != nil {
		d.dimensionLegend(e, legend)
	}
	d.paragraph(smallSize, indent, run{text: traitMarks(e, q), ink: black})
	if e.Comment != "" {
		d.paragraph(bodySize, indent, run{text: d.say("Comment: %s", "评语：%s", e.Comment), ink: vermilion})
	}
}

func (d *document) point(point scoring.Point, hue int, isNoLoss bool) {
	sign, text := run{text: "×  ", ink: vermilion}, run{text: point.Text, ink: black}
	switch {
	case point.Made:
		sign, text.shade = run{text: "✓  ", ink: black}, shades[hue%len(shades)]
	case isNoLoss:
		sign, text.ink = run{text: "–  ", ink: grey}, grey
	}
	why := run{ink: grey}
	if point.Lost != "" && !point.Made {
		why.text = d.say(" (%v)", "（%v）", point.Lost.Reason())
	}
	d.paragraph(smallSize, indent, sign, text, why)
}

// dimensionLegend says what an essay's shades stand for.
func (d *document) dimensionLegend(e *scoring.Entry, legend []string) {
	var runs []run
	for hue := len(e.Points); hue < len(legend); hue++ {
		runs = append(runs, run{scoring.EvidenceLabel(legend[hue]).In(d.language), black, shades[hue%len(shades)]}, run{text: "   "})
	}
	if runs != nil {
		d.paragraph(smallSize, indent, runs...)
	}
}
