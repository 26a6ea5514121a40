package gui

import (
	"slices"
	"strings"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

func (r *review) toggleNames() {
	r.keep(func(settings *app.Settings) { settings.HideNames = !settings.HideNames })
	r.redraw()
}

func (r *review) showKey() {
	q := r.question()
	var parts []kit.Object
	part := func(label, text string) {
		if text != "" {
			parts = append(parts, kit.Column(2, kit.Word(label, look.Label), kit.NewText(text, look.Body)))
		}
	}
	part(r.Say("Question", "题目"), q.Prompt)
	part(r.Say("Reference", "参考答案"), strings.Join(q.References, "\n\n"))
	part(r.Say("Scheme", "评分标准"), q.Scheme)
	parts = append(parts, r.warnings(q.Warnings)...)
	r.Open(&shell.Dialog{Title: dotted(r.questionName(q.Name), r.marks(q.Max)), Width: 760, Body: kit.Column(12, parts...)})
}

func (r *review) comment() {
	if r.shown == nil {
		return
	}
	bank := r.snapshot().Comments(r.questionID)
	bank = bank[:min(len(bank), 30)]
	field := kit.NewField(r.shown.Comment, r.Say("For the student; empty removes it", "写给学生的话；留空即删除"), 1)
	use := func(comment string) {
		field.SetText(comment)
		field.CursorColumn = len([]rune(comment))
		r.Focus(field)
	}
	field.OnArrow = func(step int) {
		if len(bank) > 0 {
			use(bank[min(max(slices.Index(bank, field.Text)+step, 0), len(bank)-1)])
		}
	}
	parts := []kit.Object{field}
	if len(bank) > 0 {
		var used []kit.Object
		for _, comment := range bank {
			used = append(used, kit.Line(kit.Brief(comment, look.Body, 2), false, func() { use(comment) }))
		}
		parts = append(parts, kit.Word(r.Say("Used before (↑ ↓)", "用过的评语（↑ ↓）"), look.Label), kit.AtMost(260, kit.Column(0, used...)))
	}
	save := func() {
		if !r.Failed(r.exam.Comment(field.Text, r.withTwins()...)) {
			commented := *r.shown
			commented.Comment = strings.TrimSpace(field.Text)
			r.shown = &commented
			r.drawPanel()
		}
	}
	r.Open(&shell.Dialog{Title: r.Say("Comment", "评语"), Width: 560, Body: kit.Column(8, parts...), Field: field,
		Actions: []shell.Action{{Label: r.Say("Save", "保存"), Do: save}}})
}

func (r *review) markByTraits() {
	traits := r.question().Traits
	if r.shown == nil || len(traits) == 0 {
		return
	}
	dialog := &shell.Dialog{Title: r.Say("Mark by traits", "分项打分"), Stays: true}
	problem := kit.Brief("", look.Small, 1)
	fields, rows := make([]*kit.Field, len(traits)), make([]kit.Object, len(traits))
	save := func() {
		var marking app.Marking
		for i, trait := range traits {
			mark, ok := parseMark(fields[i].Text)
			if !ok || mark < 0 || mark > trait.Max {
				problem.Set(r.Say("%s needs a mark from 0 to %v.", "请给“%s”打分（0 至 %v）。", trait.Name, trait.Max), look.Small.In(look.Amber))
				r.Focus(fields[i])
				return
			}
			marking.Traits, marking.Mark = append(marking.Traits, mark), marking.Mark+mark
		}
		dialog.Close()
		r.give(marking)
	}
	for i, trait := range traits {
		fields[i] = kit.NewField("", "", 1)
		if i < len(r.shown.Traits) {
			fields[i].SetText(r.shown.Traits[i].String())
		}
		fields[i].OnSubmitted, fields[i].OnEscape = func(string) { save() }, dialog.Close
		rows[i] = kit.Row(8, kit.Grow(kit.Brief(trait.Name, look.Body, 1)), kit.Sized(80, 0, fields[i]), kit.Sized(44, 0, kit.Word("/ "+trait.Max.String(), look.Quiet)))
	}
	dialog.Body, dialog.Field = kit.Column(8, append(rows, problem)...), fields[0]
	dialog.Actions = []shell.Action{{Label: r.Say("Give the sum", "按总和给分"), Do: save}}
	r.Open(dialog)
}

func (r *review) comparable() bool {
	snapshot := r.snapshot()
	return r.question().Type == scoring.Essay && snapshot.Finalised.IsZero() && !snapshot.Blind
}

func (r *review) compareEssays() {
	if r.comparable() {
		r.show(&comparison{window: r.window, questionID: r.questionID})
	}
}
