package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhupi/scoring"
)

// Review writes a PDF for going over the exam with the class (讲评): how each
// question went, the points missed, and example answers. It names no student.
func Review(path string, book *scoring.Gradebook, language scoring.Language, font []byte) ([]scoring.Message, error) {
	return writeDocument(path, book.Title, language, font, func(d *document) {
		s := book.Statistics()
		d.start(book.Title)
		d.heading(titleSize, book.Title, d.say("Class review", "试卷讲评"))
		if provisional := book.Provisional(); provisional > 0 {
			d.paragraph(smallSize, 0, run{text: draftNote(provisional).In(language), ink: vermilion})
		}
		if t := s.Totals; t.Count > 0 {
			d.paragraph(bodySize, 0, run{ink: black, text: d.say(
				"Complete papers: %d. Out of %v, the mean is %.1f, the median %v and the highest %v.",
				"完整答卷 %d 份。满分 %v，平均分 %.1f，中位数 %v，最高分 %v。", t.Count, book.FullMark(), t.Mean, scoring.MarkOf(t.Median), t.Highest)})
			d.histogram(t.Bins, 60)
		}
		for i, q := range s.Questions {
			if q.Count > 0 {
				d.reviewQuestion(book, i, q)
			}
		}
	})
}

func (d *document) histogram(bins []scoring.Bin, height float64) {
	const widest, line = 52.0, smallSize * leading
	d.keep(height + 3*line)
	tallest := slices.MaxFunc(bins, func(a, b scoring.Bin) int { return a.Count - b.Count }).Count
	width, base := min(textWidth/float64(len(bins)), widest), d.y+line+height
	for i, bin := range bins {
		x, bar := margin+float64(i)*width, height*float64(bin.Count)/float64(tallest)
		centre := func(text string, y float64) {
			glyphs := d.glyphs([]run{{text: text, ink: grey}})
			size := min(smallSize, (width-3)/lengthOf(glyphs))
			d.draw(glyphs, x+(width-lengthOf(glyphs)*size)/2, y, size)
		}
		if bin.Count > 0 {
			d.fill(x+width/6, base-bar, width*2/3, bar, vermilion)
			centre(strconv.Itoa(bin.Count), base-bar-line)
		}
		centre(bin.Label(), base)
	}
	d.fill(margin, base, width*float64(len(bins)), 0.5, ruling)
	d.y = base + line
}

func (d *document) subheading(title scoring.Message) {
	d.y += 4
	d.keep(3 * bodySize * leading)
	d.paragraph(bodySize, 0, run{text: title.In(d.language), ink: vermilion})
}

func (d *document) reviewQuestion(book *scoring.Gradebook, question int, s scoring.QuestionStatistics) {
	const chart = 30
	q := book.Questions[question]
	d.keep(chart + 9*bodySize*leading)
	d.heading(headingSize, d.questionTitle(q), d.say("mean %.1f / %v", "平均 %.1f / %v", s.Mean, q.Max))
	d.paragraph(bodySize, 0, run{text: q.Prompt, ink: black})
	if len(q.References) > 0 {
		d.paragraph(smallSize, 0, run{text: d.say("Reference: %s", "参考答案：%s", q.References[0]), ink: grey})
	} else if q.Scheme != "" {
		d.paragraph(smallSize, 0, run{text: d.say("Scheme: %s", "评分标准：%s", q.Scheme), ink: grey})
	}
	d.histogram(s.Bins, chart)
	if len(s.Missed) > 0 {
		d.subheading(sayMissed)
	}
	for _, p := range s.Missed {
		d.paragraph(bodySize, indent, run{text: p.Text, ink: black}, run{text: d.say("   missed by %d of %d", "　%d 人失分（共 %d 人）", p.Missed, p.Of), ink: grey})
	}
	if len(s.Wrong) > 0 {
		d.subheading(sayWrong)
	}
	for _, a := range s.Wrong {
		d.paragraph(bodySize, indent, run{text: a.Text, ink: black}, run{text: d.say("   %d students, marked %v", "　%d 人，得 %v 分", a.Count, wrongStanding(a).in(d.language)), ink: grey})
	}
	if chosen := examples(book, question); q.Type != scoring.Choice && len(chosen) > 0 {
		d.subheading(scoring.Say("Example answers", "作答示例"))
		for _, paper := range chosen {
			e := paper.Entries[question]
			d.keep(3 * bodySize * leading)
			d.paragraph(smallSize, indent, run{text: d.outOf(entryStanding(e), q.Max), ink: grey})
			d.answer(e, indent, unsigned(paper.Student))
			d.y += 4
		}
	}
}

// examples are an answer with the highest mark, one from the middle and one with
// the lowest: of those that stand, if any do, and the teacher's before the machine's.
func examples(book *scoring.Gradebook, question int) []scoring.Paper {
	entry := func(p scoring.Paper) *scoring.Entry { return p.Entries[question] }
	papers := slices.DeleteFunc(slices.Clone(book.Papers), func(p scoring.Paper) bool { return !entry(p).HasMark() || entry(p).Status != scoring.Answered })
	if sure := slices.DeleteFunc(slices.Clone(papers), func(p scoring.Paper) bool { return entry(p).Provisional() }); len(sure) > 0 {
		papers = sure
	}
	trust := func(e *scoring.Entry) float64 {
		if e.ByTeacher {
			return 2
		}
		return e.Confidence
	}
	slices.SortStableFunc(papers, func(p, q scoring.Paper) int {
		a, b := entry(p), entry(q)
		return cmp.Or(cmp.Compare(b.Mark, a.Mark), cmp.Compare(trust(b), trust(a)), cmp.Compare(a.Text, b.Text))
	})
	papers = slices.CompactFunc(papers, func(p, q scoring.Paper) bool { return entry(p).Mark == entry(q).Mark })
	if last := len(papers) - 1; last > 2 {
		return []scoring.Paper{papers[0], papers[last/2], papers[last]}
	}
	return papers
}

// unsigned takes a student's own name and number out of what they wrote.
func unsigned(s scoring.Student) func(string) string {
	const hidden, seatDigits = "○○", 3
	var pairs []string
	if utf8.RuneCountInString(s.Name) > 1 {
		pairs = append(pairs, s.Name, hidden)
	}
	if len(s.Number()) > seatDigits {
		pairs = append(pairs, s.Number(), hidden)
	}
	return strings.NewReplacer(pairs...).Replace
}
