package gui

import (
	"context"

	"fyne.io/fyne/v2"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
	"zhupi/ui/gui/shell"
)

// checks is what makes the marking defensible: the quality report, the spot check and a second marker.
type checks struct {
	*window
	chosen int
	report *fyne.Container
}

func (c *checks) draw() kit.Object {
	c.report = kit.Layers()
	if page := c.withoutAnswers(); page != nil {
		return page
	}
	questions := c.snapshot().Questions
	q := questions[c.chosen]
	list := kit.NewList(look.Scaled(36), func() int { return len(questions) }, func(i int) kit.Object {
		return kit.Item(kit.Brief(c.questionName(questions[i].Name), look.Body, 1), i == c.chosen, func() { c.choose(i) })
	})
	c.Post(func() { list.ScrollTo(c.chosen) })
	side := kit.Column(12,
		kit.Card(kit.Word(c.Say("Spot check", "随机抽查"), look.Heading), kit.NewText(q.SpotResult().Summary().In(c.Language), look.Quiet),
			kit.Row(0, kit.Button(c.Say("Check this question", "抽查本题"), func() {
				c.show(c.review)
				c.review.turnTo(q.ID, route{filter: spotCheck, list: q.SpotCheck(spotCheckSize)})
			}))),
		kit.Card(kit.Word(c.Say("Second marker", "双评"), look.Heading),
			kit.NewText(c.Say("A colleague marks a copy with no names and no marks. Small gaps are averaged, and large ones come back to you.",
				"请同事批改一份不含姓名和分数的副本。合并时，分差小的取平均，分差大的交由您仲裁。"), look.Quiet),
			kit.Wrap(8, kit.Button(c.Say("Save a copy…", "生成副本…"), func() { c.blindCopy(q) }), kit.Button(c.Say("Merge it back…", "合并结果…"), c.merge))))
	return kit.Panes(0, kit.Sized(look.Pane(200), 0, kit.Inset(0, 8, list)), kit.Rule(),
		kit.Grow(kit.Inset(20, 14, kit.Panes(14, kit.Grow(kit.Sheet(c.report)), kit.Sized(look.Pane(310), 0, kit.Scrolled(side))))))
}

func (c *checks) choose(i int) {
	if i >= 0 && i < len(c.snapshot().Questions) {
		c.chosen = i
		c.show(c)
	}
}

// Key implements shell.Keyboard.
func (c *checks) Key(name fyne.KeyName) {
	if step, ok := arrowSteps[name]; ok {
		c.choose(c.chosen + step)
	}
}

// arrive works out the report in the background, since it reads every answer.
func (c *checks) arrive() {
	if c.withoutAnswers() != nil {
		return
	}
	exam, report, q := c.exam, c.report, c.snapshot().Questions[c.chosen]
	show := func(body kit.Object) {
		title := kit.Brief(dotted(c.Say("Quality report", "质量报告"), c.questionName(q.Name)), look.Name, 1)
		kit.Fill(report, kit.Scrolled(kit.Inset(22, 16, kit.Column(12, title, body))))
	}
	show(kit.Word(c.Say("One moment…", "请稍候…"), look.Quiet))
	go func() {
		sections, err := exam.Quality(q.ID)
		c.Post(func() {
			if err != nil {
				show(caution(c.Explain(err)))
			} else {
				show(c.sections(sections))
			}
		})
	}()
}

func (c *checks) sections(sections []app.Section) kit.Object {
	var parts []kit.Object
	for _, section := range sections {
		rows := []kit.Object{kit.Brief(section.Title.In(c.Language), look.Body.In(look.Slate), 1), kit.Rule()}
		for _, line := range section.Lines {
			value := kit.NewText(line.Value.In(c.Language), look.Body)
			if line.Alarm {
				value = kit.NewText("△ "+value.Content, look.Body.In(look.Amber))
			}
			rows = append(rows, kit.Hang(16, kit.Grow(kit.NewText(line.Label.In(c.Language), look.Quiet)), kit.Grow(value)))
		}
		parts = append(parts, kit.Column(4, rows...))
	}
	return kit.Column(16, parts...)
}

func (c *checks) blindCopy(q *app.Question) {
	share, whole, exam := 0.2, true, c.exam
	body := kit.Layers()
	var draw func()
	draw = func() {
		kit.Fill(body, kit.Column(12,
			labelled(c.Say("Questions", "题目"), choice(whole, func(chosen bool) { whole = chosen; draw() },
				option[bool]{true, c.Say("All written ones", "全部主观题")}, option[bool]{false, c.questionName(q.Name)})),
			labelled(c.Say("Answers, drawn first from those you have read", "抽取比例（优先抽取您已批阅的）"), choice(share, func(chosen float64) { share = chosen; draw() },
				option[float64]{0.1, "10%"}, option[float64]{0.2, "20%"}, option[float64]{0.5, "50%"}, option[float64]{1, c.Say("All", "全部")}))))
	}
	draw()
	title := c.Say("Second marker's copy", "双评副本")
	c.Open(&shell.Dialog{Title: title, Body: body, Actions: []shell.Action{{Label: c.Say("Save…", "保存…"), Do: func() {
		var only []int
		if !whole {
			only = []int{q.ID}
		}
		c.saveAs(title, app.ExamFileExtension, func(_ context.Context, path string) ([]scoring.Message, error) {
			return nil, exam.SaveBlindCopy(path, share, only...)
		})
	}}}})
}

func (c *checks) merge() {
	title, exam := c.Say("Merge the second marker's file", "合并双评结果"), c.exam
	c.Pick(title, picker.Request{Purpose: picker.OneFile, Extensions: []string{app.ExamFileExtension}}, func(paths []string) {
		c.Work(title, func(context.Context) (app.Merged, error) { return exam.Merge(paths[0]) }, func(merged app.Merged) {
			c.show(c)
			summary := c.Say("Read by both: %d. Averaged: %d. For you to settle, at the head of the queue: %d (%s). Read by the second marker alone: %d. Skipped: %d.",
				"两人都批过 %d 份，其中 %d 份取平均，%d 份（%s）排在待批队列最前，等您仲裁。仅第二位阅卷人批过 %d 份，跳过 %d 份。",
				merged.Pairs, merged.Averaged, merged.Disputed, percent(merged.DisputedShare()), merged.Taken, merged.Skipped)
			c.Open(&shell.Dialog{Title: c.Say("Merged", "已合并"), Width: 680, Body: kit.Column(14, kit.NewText(summary, look.Body), c.sections(merged.Sections))})
		})
	})
}
