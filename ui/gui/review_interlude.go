package gui

import (
	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// interlude is a page with nothing to list: it says why, and what to do next.
type interlude struct {
	title, text string
	extra       kit.Object
	actions     []shell.Action // the first is the one to take
}

func (p interlude) draw() kit.Object {
	var buttons []kit.Object
	for i, action := range p.actions {
		if i == 0 {
			buttons = append(buttons, kit.Primary(action.Label, action.Do))
		} else {
			buttons = append(buttons, kit.Button(action.Label, action.Do))
		}
	}
	return kit.Inset(30, 56, kit.Measure(look.Scaled(520),
		kit.Column(14, kit.NewText(p.title, look.Title), kit.NewText(p.text, look.Quiet), p.extra, kit.Wrap(8, buttons...))))
}

// withoutAnswers is the page for an exam that has nothing to mark yet, and nil for any other.
func (w *window) withoutAnswers() kit.Object {
	for _, q := range w.snapshot().Questions {
		if len(q.Answers) > 0 {
			return nil
		}
	}
	return interlude{
		title: w.Say("No answers yet", "还没有学生答案"),
		text:  w.Say("Drop the spreadsheet of answers on this window, or choose it. You can type the key before or after.", "把答题表拖到这个窗口，或点击下方按钮选择。参考答案可以先填，也可以之后再填。"),
		actions: []shell.Action{
			{Label: w.Say("Add answers…", "导入答案…"), Do: w.pickSheets},
			{Label: w.Say("Type the key", "填写参考答案"), Do: func() { w.show(w.key) }},
		},
	}.draw()
}

func (r *review) interlude() interlude {
	q := r.question()
	queue := shell.Action{Label: r.Say("Back to the queue  ⏎", "回到待批队列  ⏎"), Do: func() { r.turnTo(q.ID, route{}) }}
	switch {
	case r.route.filter == spotCheck:
		return interlude{title: r.Say("Spot check", "抽查结果"), text: q.SpotResult().Summary().In(r.Language), actions: []shell.Action{
			queue, {Label: r.Say("Check more", "继续抽查"), Do: r.startSpotCheck},
		}}
	case r.route.listed() && len(r.route.list) == 0:
		return interlude{title: r.Say("No answer matches", "没有符合条件的答案"), actions: []shell.Action{queue},
			text: r.Say("Try another filter or search, or another question.", "可以换个筛选条件或关键词，或换一道题。")}
	case r.route.listed():
		return interlude{title: r.Say("That was the last of them", "这些答案已看完"), text: q.Outlook.Summary().In(r.Language), actions: []shell.Action{queue}}
	case !proposing(q):
		return r.unread(q)
	case q.State == app.Learning: // more may yet need a reading, so Enter must do nothing
		return interlude{title: r.Say("Learning from your marks…", "正在根据您的给分调整…")}
	case len(r.skipped) > 0 && r.route.next(q, nil, nil) != nil:
		again := shell.Action{Label: r.Say("Go through them  ⏎", "现在批改  ⏎"), Do: func() { r.turnTo(q.ID, r.route) }}
		return interlude{title: r.Say("Only skipped answers are left", "只剩下跳过的答案"), text: q.Outlook.Summary().In(r.Language), actions: []shell.Action{again}}
	}
	return r.finished(q)
}

// unread is the page of a question that the machine has not read.
func (r *review) unread(q *app.Question) interlude {
	byHand := shell.Action{Label: r.Say("Mark by hand", "先手动批改"), Do: func() { r.turnTo(q.ID, route{filter: allUnread}) }}
	switch {
	case q.State == app.Failed:
		return interlude{title: r.Say("This question could not be marked", "本题未能自动评分"), text: r.Explain(q.Err),
			actions: []shell.Action{{Label: r.Say("Try again", "重试"), Do: r.exam.Resume}, byHand}}
	case r.snapshot().Paused:
		return interlude{title: r.Say("Reading is paused", "已暂停读取"), text: r.Say("What was read so far is kept.", "已读取的部分都保留着。"),
			actions: []shell.Action{{Label: r.Say("Go on", "继续"), Do: r.exam.Resume}, byHand}}
	}
	return interlude{
		title: r.Say("Reading the answers", "正在读取答案"),
		text:  r.Say("The first appears as soon as this question is read. The other questions follow while you mark.", "本题读完即可开始批改，其余题目会在您批改时继续读取。"),
		extra: kit.Bar(6, kit.Share{Fraction: q.Progress, Color: look.Slate}),
	}
}

func (r *review) finished(q *app.Question) interlude {
	page := interlude{title: r.Say("This question is done", "本题已批完"), text: q.Outlook.Summary().In(r.Language)}
	if next := r.firstOpen(r.place()); next != nil {
		page.actions = append(page.actions, shell.Action{Label: r.Say("Next question  ⏎", "下一题  ⏎"), Do: func() { r.turnTo(next.ID, route{}) }})
	} else {
		page.actions = append(page.actions, shell.Action{Label: r.Say("Go to export  ⏎", "去导出  ⏎"), Do: func() { r.show(&export{window: r.window}) }})
	}
	if q.Outlook.Unread == 0 {
		return page
	}
	page.title = r.Say("You can stop reading this question", "本题可以不用再看了")
	check := r.Say("To be surer, spot-check a few at random, with the proposed marks hidden.", "想更放心，可以随机抽查几份（抽查时不显示建议分数）。")
	if result := q.SpotResult(); result.Checked > 0 {
		check = result.Summary().In(r.Language)
	}
	page.extra = kit.NewText(check, look.Quiet)
	page.actions = append(page.actions,
		shell.Action{Label: r.Say("Spot check  S", "随机抽查  S"), Do: r.startSpotCheck},
		shell.Action{Label: r.Say("Read the rest", "继续看其余答案"), Do: func() { r.turnTo(q.ID, route{filter: allUnread}) }})
	return page
}
