package gui

import (
	"strings"

	"fyne.io/fyne/v2/theme"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// drawPanel shows the mark of the answer on the screen, and the grounds for it.
func (r *review) drawPanel() {
	if r.shown == nil {
		kit.Fill(r.panel, kit.Inset(4, 14, kit.Panes(14, kit.Grow(kit.Scrolled(r.questionSummary())), kit.Sized(2, 0, kit.Spring()))))
		return
	}
	q, result := r.question(), r.shown.Result
	grounds := r.cautions()
	if !r.veiled() {
		grounds = append(grounds, r.flagNotes(result)...)
	}
	points, chosen := r.pointRows()
	grounds = append(grounds, points)
	if !r.veiled() {
		grounds = append(append(grounds, r.dimensionChart(result)), r.judgeNotes(q.Scale, result)...)
		if r.signals {
			grounds = append(grounds, r.signalChart(result))
		}
	}
	if r.shown.Comment != "" {
		grounds = append(grounds, kit.Note(look.Blush, kit.NewText(r.shown.Comment, look.Body.In(look.Vermilion))))
	}
	scroll := kit.NewScroll(kit.Column(8, grounds...))
	kit.Fill(r.panel, kit.Inset(0, 12, kit.Panes(18,
		kit.Grow(kit.Column(12, r.markBox(q), r.markButtons(q), kit.Grow(scroll.Object), r.tools(q))), kit.Sized(2, 0, kit.Spring()))))
	scroll.Reveal(chosen)
}

// markBox is the mark that Enter would give: in pencil while it is the machine's, in vermilion once it is the teacher's.
func (r *review) markBox(q *app.Question) kit.Object {
	figure, ink := "–", look.Pencil
	mark, known := r.standing()
	if known {
		figure, ink = mark.String(), look.Ink
	}
	title, state := r.Say("Proposed mark", "建议分数"), r.confidence(r.shown.Verdict)
	switch {
	case r.typing.Digits() != "" || r.draft.mark != nil:
		title, state, ink = r.Say("Your mark", "您的给分"), r.hint("Enter", r.Say("to give it", "确认")), look.Vermilion
		if r.typing.Digits() != "" {
			figure = r.typing.Digits() + "_"
		}
	case r.shown.ByTeacher:
		title, state, ink = r.Say("Your mark", "您的给分"), kit.Pill(r.Say("✓ Saved", "✓ 已保存"), look.Vermilion, look.Blush), look.Vermilion
	case r.veiled():
		title, state = r.Say("Spot check", "随机抽查"), kit.Word(r.Say("The proposed mark is hidden", "建议分数已隐藏"), look.Small)
	case !known:
		title = r.Say("No mark yet", "尚无分数")
	}
	frame := kit.Outline(ink, 2, 10)
	if ink == look.Vermilion {
		frame.FillColor = theme.Color(look.Blush)
	}
	size := look.Style{Size: 36, Color: ink, Bold: true}
	if len(figure) > 3 {
		size.Size = 26
	}
	box := kit.Sized(look.Scaled(88), look.Scaled(72), kit.Layers(frame, kit.Centre(kit.Word(figure, size))))
	return kit.Row(10, kit.NewTap(box, r.enter), kit.Word("/ "+q.Max.String(), look.Name.In(look.Pencil)), kit.Spring(),
		kit.Column(5, kit.Row(0, kit.Spring(), kit.Word(title, look.Label)), kit.Row(0, kit.Spring(), state)))
}

// markButtons are for the mouse: every mark where they are few, and else a step up or down.
func (r *review) markButtons(q *app.Question) kit.Object {
	const few = 14
	var buttons []kit.Object
	if q.Levels() > few {
		return kit.Row(5, kit.Chip("−", func() { r.nudge(-1) }), kit.Chip("+", func() { r.nudge(1) }), kit.Chip(r.Say("Give this mark", "确认给分"), r.enter))
	}
	for level := range q.Levels() {
		mark := q.Level(level)
		buttons = append(buttons, kit.Chip(mark.String(), func() { r.typing.Reset(); r.give(app.Marking{Mark: mark}) }))
	}
	return kit.Wrap(5, buttons...)
}

// cautions are what the answer's past says of it.
func (r *review) cautions() (notes []kit.Object) {
	note := func(text string) { notes = append(notes, caution(text)) }
	a := r.shown
	if a.Misfit != nil {
		note(r.Explain(a.Misfit))
	}
	if a.Second != nil && a.Second.First != nil {
		note(r.Say("You gave %v, and the second marker %v", "您给 %v 分，第二位阅卷人给 %v 分", *a.Second.First, a.Second.Mark))
	}
	if a.Issued != nil && *a.Issued != a.Mark {
		note(r.Say("Issued as %v", "定稿时为 %v 分", *a.Issued))
	}
	return notes
}

func (r *review) pointRows() (list, chosen kit.Object) {
	points, ticks := r.points(), r.ticks()
	if len(points) == 0 {
		return nil, nil
	}
	rows := []kit.Object{kit.Word(r.Say("Points", "得分点"), look.Label)}
	for i, point := range points {
		var key kit.Object
		if i < len(pointKeys) {
			key = kit.Sized(look.Scaled(24), 0, kit.Cap(strings.ToUpper(pointKeys[i:i+1])))
		}
		line := r.pointLine(i, point, ticks[i])
		if r.unjudged() {
			line = kit.Hang(8, kit.Tick(ticks[i]), kit.Grow(kit.Brief(point.Text, look.Body, 4)), kit.Word(point.Worth.String(), look.Quiet))
		}
		row := kit.Line(kit.Hang(6, kit.Grow(line), key), r.draft.cursor == i, func() { r.toggle(i) })
		if rows = append(rows, row); r.draft.cursor == i {
			chosen = row
		}
	}
	return kit.Column(1, rows...), chosen
}

func (r *review) tools(q *app.Question) kit.Object {
	tool := func(key, meaning string, action func()) kit.Object {
		return kit.NewTap(kit.Inset(2, 2, r.hint(key, meaning)), func() { r.typing.Reset(); action() })
	}
	tools := []kit.Object{
		kit.NewTap(kit.Inset(2, 2, r.hint("Enter", r.Say("Accept", "确认"))), r.enter),
		tool("←", r.Say("Back", "上一份"), r.goBack), tool("→", r.Say("Skip", "跳过"), r.skip),
		tool("C", r.Say("Comment", "评语"), r.comment), tool("Ctrl Z", r.Say("Undo", "撤销"), r.undo),
	}
	if len(q.Traits) > 0 {
		tools = append(tools, tool("M", r.Say("By traits", "分项打分"), r.markByTraits))
	}
	if r.comparable() {
		tools = append(tools, tool("B", r.Say("Compare", "两两比较"), r.compareEssays))
	} else {
		tools = append(tools, tool("D", r.Say("Signals", "相似度"), func() { r.letter('d') }))
	}
	return kit.Wrap(6, append(tools, tool("?", r.Say("All keys", "快捷键"), r.showKeys))...)
}

// questionSummary takes the panel's place between answers.
func (r *review) questionSummary() kit.Object {
	q := r.question()
	if !proposing(q) {
		return kit.Column(0)
	}
	parts := []kit.Object{kit.Word(r.Say("Marks on this question", "本题得分分布"), look.Label), markHistogram(q)}
	if !r.snapshot().Blind {
		parts = append(parts, kit.Word(r.Say("How careful to be", "把关程度"), look.Label), r.careChoice())
	}
	return kit.Column(10, parts...)
}
