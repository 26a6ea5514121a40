package gui

import (
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// drawRule shows how the key is read, beside the text as it is typed.
func (k *keyEditor) drawRule() {
	row := k.row()
	rule := app.ReadRule(row.Question)
	parts := []kit.Object{kit.Word(k.Say("How Zhupi reads this", "朱批的理解"), look.Heading)}
	remark := func(text string) { parts = append(parts, kit.NewText(text, look.Small)) }
	switch {
	case row.Type == scoring.Choice:
		remark(k.Say("A choice is marked exactly, by its letters.", "选择题按选项精确评分。"))
	case len(rule.Points) == 0 && row.Type == scoring.Essay:
		remark(k.Say("An essay is judged on six qualities against the class. Key points and a word count in the scheme count too.", "作文从六个方面与全班比较；评分标准里的要点和字数要求也会计入。"))
	case len(rule.Points) == 0:
		remark(k.Say("Its points appear here as you type a reference or a scheme.", "输入参考答案或评分标准后，这里会列出得分点。"))
	case !rule.Stated:
		remark(k.Say("These points are taken from the reference. Choose one to correct it.", "以下得分点取自参考答案，点击可修改。"))
	default:
		remark(k.Say("Choose a point to correct it.", "点击得分点可修改。"))
	}
	pen := 0
	for g, group := range rule.Rule.Groups {
		if terms := k.groupTerms(group); terms != "" {
			parts = append(parts, kit.NewText(terms, look.Body.In(look.Slate)))
		}
		for p, point := range group.Points {
			var terms kit.Object
			if text := k.pointTerms(point); text != "" {
				terms = kit.NewText(text, look.Small)
			}
			line := kit.Hang(8, swatch(pen), kit.Grow(kit.Column(0, kit.NewText(point.Text, look.Body), terms)), kit.Word(k.marks(point.Worth), look.Quiet))
			parts, pen = append(parts, kit.Line(line, false, func() { k.editPoint(rule.Rule, g, p) })), pen+1
		}
	}
	if rule.Rule.Open {
		remark(k.Say("Other sound answers earn marks too.", "其他答案言之有理也可得分。"))
	}
	kit.Fill(k.rule, append(parts, k.warnings(rule.Messages())...)...)
	k.ruleBox.Refit()
}

func (k *keyEditor) groupTerms(group app.SchemeGroup) string {
	terms := []string{
		group.Heading,
		when(group.Part > 0, k.Say("part %d", "第 %d 问", group.Part)),
		when(group.Version > 0, k.Say("version %d", "示例 %d", group.Version)),
		when(group.Any > 0, k.Say("any %d of these", "任答 %d 点", group.Any)),
		when(group.First > 0, k.Say("only the first %d given", "只看前 %d 点", group.First)),
		when(group.Cap > 0, k.Say("at most %v", "最多 %v 分", group.Cap)),
		when(group.Ordered, k.Say("in this order", "顺序不可颠倒")),
		when(len(group.Rejected) > 0, k.Say("nothing for: %s", "不给分：%s", strings.Join(group.Rejected, " / "))),
	}
	for _, level := range group.Levels {
		terms = append(terms, k.Say("%d made: %v", "答出 %d 点得 %v 分", level.Points, level.Mark))
	}
	return dotted(terms...)
}

func (k *keyEditor) pointTerms(point app.SchemePoint) string {
	terms := []string{
		when(len(point.Also) > 0, k.Say("or: %s", "也可答：%s", strings.Join(point.Also, " / "))),
		when(point.Exact, k.Say("these very words", "须一字不差")),
		when(point.Gate, k.Say("needed for the rest", "答错则其余不得分")),
		when(point.Unit, k.Say("the unit", "单位")),
	}
	if point.Range != nil {
		terms = append(terms, k.Say("from %.6g to %.6g", "%.6g 至 %.6g 均可", point.Range.Low, point.Range.High))
	}
	return dotted(terms...)
}

// editPoint corrects one point of a rule, which is then written back as the scheme.
func (k *keyEditor) editPoint(rule app.SchemeRule, group, at int) {
	point := rule.Groups[group].Points[at]
	text, worth := kit.NewField(point.Text, "", 1), kit.NewField(point.Worth.String(), "", 1)
	also := kit.NewField(strings.Join(point.Also, "\n"), k.Say("One a line", "每行一个"), 3)
	exact := widget.NewCheck(k.Say("Only these very words will do", "须一字不差"), func(on bool) { point.Exact = on })
	gate := widget.NewCheck(k.Say("Without it, the rest earns nothing", "此点答错，其余不得分"), func(on bool) { point.Gate = on })
	exact.Checked, gate.Checked = point.Exact, point.Gate
	dialog := &shell.Dialog{Title: k.Say("Correct this point", "修改得分点"), Width: 560, Field: text, Stays: true}
	write := func(points ...app.SchemePoint) {
		dialog.Close()
		rule.Groups[group].Points = slices.Replace(rule.Groups[group].Points, at, at+1, points...)
		rule.Groups = slices.DeleteFunc(rule.Groups, func(g app.SchemeGroup) bool { return len(g.Points) == 0 })
		key := k.key
		key.Rows = slices.Clone(key.Rows)
		key.Rows[k.at].Scheme = rule.Print(k.Language)
		k.replace(key, k.Say("The scheme was written again from its points.", "已按得分点重写评分标准。"))
	}
	save := func() {
		var ok bool
		if point.Worth, ok = parseMark(worth.Text); !ok || point.Worth < 0 {
			k.Focus(worth)
			return
		}
		point.Text, point.Also = strings.TrimSpace(text.Text), lines(also.Text)
		write(point)
	}
	for _, field := range []*kit.Field{worth, also} {
		field.OnSubmitted, field.OnEscape = func(string) { save() }, dialog.Close
	}
	dialog.Body = kit.Column(8, kit.Hang(10, kit.Grow(labelled(k.Say("Point", "得分点"), text)), kit.Sized(70, 0, labelled(k.Say("Marks", "分值"), worth))),
		labelled(k.Say("Other wordings that earn it", "也可得分的其他说法"), also), exact, gate)
	dialog.Actions = []shell.Action{{Label: k.Say("Remove the point", "删除此点"), Do: func() { write() }}, {Label: k.Say("Save", "保存"), Do: save}}
	k.Open(dialog)
}

// trial is the box in which the teacher tries an answer against the key.
type trial struct {
	field  *kit.Field
	result *fyne.Container
	cancel context.CancelFunc
}

func (t *trial) stop() {
	if t.cancel != nil {
		t.cancel()
	}
}

func (k *keyEditor) tryBox() kit.Object {
	k.trial.stop()
	field := kit.NewField("", k.Say("Type what a student might write", "输入一份学生可能写的答案"), 2)
	field.OnEscape = k.Unfocus
	field.OnChanged = func(text string) {
		time.AfterFunc(typingPause/2, func() {
			k.Post(func() {
				if k.screen == k && k.trial.field == field && field.Text == text {
					k.try()
				}
			})
		})
	}
	k.trial.field = field
	return kit.Column(8, kit.Word(k.Say("Try an answer", "试批一份"), look.Heading), field, k.trial.result)
}

func (k *keyEditor) try() {
	k.trial.stop()
	show := func(parts ...kit.Object) {
		kit.Fill(k.trial.result, parts...)
		k.ruleBox.Refit()
		if len(parts) > 1 {
			k.ruleBox.Reveal(parts[1])
		}
	}
	text := k.trial.field.Text
	if strings.TrimSpace(text) == "" {
		show()
		return
	}
	show(kit.Word(k.Say("Marking…", "正在评分…"), look.Quiet))
	ctx, cancel := context.WithCancel(k.ctx)
	k.trial.cancel = cancel
	exam, row, glossary := k.exam, *k.row(), k.key.Glossary
	go func() {
		verdict, err := exam.Try(ctx, row, glossary, text)
		k.Post(func() {
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				show(caution(k.Explain(err)))
				return
			}
			mark := when(!verdict.Withheld, verdict.Mark.String())
			entry := scoring.Entry{Answer: scoring.Answer{Status: scoring.Answered, Text: text}, Verdict: verdict}
			show(kit.Row(8, kit.Word(orDash(mark), look.Figure), kit.Word("/ "+row.Max.String(), look.Quiet), kit.Spring(), k.confidence(verdict)),
				k.answerText(entry, look.Prose), k.grounds(verdict.Result))
		})
	}()
}
