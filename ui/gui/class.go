package gui

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// classView is how the class did, for planning the next lesson.
type classView struct {
	*window
	drawn      *app.Snapshot
	statistics scoring.Statistics
	chosen     int
	list       *widget.List
	detail     *fyne.Container
}

func (c *classView) draw() kit.Object {
	c.drawn = c.snapshot()
	if page := c.withoutAnswers(); page != nil {
		return page
	}
	book := c.drawn.Gradebook()
	c.statistics = book.Statistics()
	c.list = kit.NewList(look.Scaled(32), func() int { return len(book.Questions) }, c.questionRow)
	c.detail = kit.Layers()
	header := kit.Inset(14, 0, c.questionColumns(kit.Word(c.Say("Question", "题目"), look.Label),
		kit.Word(c.Say("Share of the marks earned", "得分率（难度系数）"), look.Label), kit.Word(c.Say("Discrimination", "区分度"), look.Label)))
	questions := kit.Sheet(kit.Inset(0, 10, kit.Column(4, header, kit.Grow(c.list))))
	left := kit.Column(12, kit.AtMost(look.Scaled(340), c.totals(book)), kit.Grow(questions))
	return kit.Inset(20, 14, kit.Panes(14, kit.Grow(left), kit.Sized(look.Pane(470), 0, kit.Sheet(c.detail))))
}

func (c *classView) arrive() { c.choose(c.chosen) }

func (c *classView) follow() {
	if now := c.snapshot(); now.Idle() && now != c.drawn {
		c.show(c)
	}
}

func (c *classView) totals(book *scoring.Gradebook) kit.Object {
	totals := c.statistics.Totals
	notes := dotted(c.Say("%d complete papers", "%d 份完整答卷", totals.Count), when(c.statistics.Absent > 0, c.Say("%d absent", "缺考 %d 人", c.statistics.Absent)),
		when(c.statistics.Incomplete > 0, c.Say("%d lack a mark", "%d 份分数不全", c.statistics.Incomplete)),
		when(book.Provisional() > 0, c.Say("%d marks are provisional", "%d 个分数为暂定", book.Provisional())))
	heading := kit.Row(12, kit.Word(c.Say("Totals, out of %v", "总分（满分 %v）", book.FullMark()), look.Heading), kit.Grow(kit.Brief(notes, look.Small, 1)))
	if totals.Count == 0 {
		return kit.Card(heading, kit.NewText(c.Say("Totals appear when a paper has a mark for every question.", "有答卷各题都有分数后，这里会显示总分统计。"), look.Quiet))
	}
	figures := kit.Hang(8, figure(fmt.Sprintf("%.1f", totals.Mean), c.Say("mean", "平均分"), look.Title),
		figure(fmt.Sprintf("%.1f", totals.Median), c.Say("median", "中位数"), look.Title),
		figure(totals.Lowest.String()+"–"+totals.Highest.String(), c.Say("range", "最低至最高"), look.Title),
		figure(percent(totals.Passed), c.Say("have 60% or more", "及格率"), look.Title), figure(percent(totals.Excellent), c.Say("have 85% or more", "优秀率"), look.Title))
	parts := []kit.Object{heading, figures, histogram(totals, 70)}
	if classes := c.statistics.Classes; len(classes) > 1 {
		var rows []kit.Object
		for _, class := range classes {
			if class.Count > 0 {
				rows = append(rows, cells(look.Small, 110, orDash(class.Class), c.students(class.Count),
					c.Say("mean %.1f", "平均 %.1f", class.Mean), c.Say("%s pass", "及格 %s", percent(class.Passed))))
			}
		}
		parts = append(parts, kit.Column(0, rows...))
	}
	return kit.Card(parts...)
}

func histogram(summary scoring.Summary, height float32) kit.Object {
	if len(summary.Bins) == 0 {
		return nil
	}
	var labels []string
	var counts []int
	for _, bin := range summary.Bins {
		labels, counts = append(labels, bin.Label()), append(counts, bin.Count)
	}
	return kit.Histogram(height, labels, counts)
}

// markHistogram is the spread of one question's marks.
func markHistogram(q *app.Question) kit.Object {
	book := scoring.Gradebook{Questions: []scoring.Question{q.Question}}
	for i := range q.Answers {
		book.Papers = append(book.Papers, scoring.Paper{Entries: []*scoring.Entry{&q.Answers[i].Entry}})
	}
	return histogram(book.Statistics().Questions[0].Summary, 110)
}

func (c *classView) questionColumns(name, difficulty, discrimination kit.Object) kit.Object {
	return kit.Row(18, kit.Sized(look.Scaled(130), 0, name), kit.Grow(difficulty), kit.Grow(discrimination))
}

// weakDiscrimination is the customary line below which a question does little to tell students apart.
const weakDiscrimination = 0.2

func (c *classView) questionRow(i int) kit.Object {
	s := c.statistics.Questions[i]
	gauge := func(known bool, value float64, color fyne.ThemeColorName, label string) kit.Object {
		if !known {
			return kit.Word("–", look.Small)
		}
		return kit.Row(8, kit.Grow(kit.Bar(8, kit.Share{Fraction: value, Color: color})), kit.Sized(look.Scaled(66), 0, kit.Word(label, look.Small.In(look.Ink))))
	}
	color, label := look.Slate, fmt.Sprintf("%.2f", s.Discrimination)
	if s.Discrimination < weakDiscrimination {
		color, label = look.Amber, label+c.Say(" low", " 偏低")
	}
	row := c.questionColumns(kit.Brief(c.questionName(c.drawn.Questions[i].Name), look.Body, 1),
		gauge(s.Count > 0, s.Difficulty, look.Slate, percent(s.Difficulty)), gauge(s.Discriminates, s.Discrimination, color, label))
	return kit.Item(row, i == c.chosen, func() { c.choose(i) })
}

func (c *classView) choose(i int) {
	if c.list == nil {
		return
	}
	c.chosen = min(max(i, 0), len(c.statistics.Questions)-1)
	c.list.ScrollTo(c.chosen)
	c.list.Refresh()
	q, s := c.drawn.Questions[c.chosen], c.statistics.Questions[c.chosen]
	about := dotted(c.marks(q.Max), when(s.Count > 0, c.Say("mean %.1f", "平均 %.1f", s.Mean)), when(s.Blank > 0, c.Say("%d blank", "%d 份空白", s.Blank)))
	parts := []kit.Object{kit.Row(10, kit.Grow(kit.Brief(c.questionName(q.Name), look.Name, 1)), kit.Word(about, look.Small)),
		kit.Brief(oneLine(q.Prompt), look.Quiet, 3), histogram(s.Summary, 60)}
	if len(s.Missed) > 0 {
		parts = append(parts, kit.Word(c.Say("Points most missed", "失分最多的得分点"), look.Heading))
	}
	for _, point := range s.Missed[:min(len(s.Missed), 6)] {
		share := fraction(point.Missed, point.Of)
		parts = append(parts, kit.Column(3, kit.Hang(8, kit.Grow(kit.Brief(point.Text, look.Body, 2)), kit.Word(percent(share), look.Quiet)),
			kit.Bar(4, kit.Share{Fraction: share, Color: look.Amber})))
	}
	if len(s.Wrong) > 0 {
		parts = append(parts, kit.Word(c.Say("Common wrong answers", "常见错误答案"), look.Heading))
	}
	for _, wrong := range s.Wrong {
		line := kit.Hang(8, kit.Sized(look.Scaled(40), 0, kit.Word("× "+strconv.Itoa(wrong.Count), look.Quiet)),
			kit.Grow(kit.Brief(wrong.Text, look.Body, 3)), kit.Word(c.marks(wrong.Mark), look.Quiet))
		parts = append(parts, kit.NewTap(line, func() {
			if at := slices.IndexFunc(q.Answers, func(a app.Answer) bool { return a.Text == wrong.Text }); at >= 0 {
				c.openAnswer(q.Answers[at].ID)
			}
		}))
	}
	kit.Fill(c.detail, kit.Scrolled(kit.Inset(18, 14, kit.Column(9, parts...))))
}

// Key implements shell.Keyboard.
func (c *classView) Key(name fyne.KeyName) {
	if step, ok := arrowSteps[name]; ok {
		c.choose(c.chosen + step)
	}
}

var arrowSteps = map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}
