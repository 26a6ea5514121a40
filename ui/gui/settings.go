package gui

import (
	"cmp"
	"context"
	"strings"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// settingsPage holds the teacher's preferences, the open exam's method, and the library's upkeep.
type settingsPage struct{ *window }

func (p *settingsPage) draw() kit.Object {
	return page(1120, kit.Hang(16, kit.Grow(kit.Column(16, p.marking(), p.library(), p.judge())), kit.Grow(kit.Column(16, p.appearance(), p.models()))))
}

// set gives a function that saves one setting and shows its effect.
func set[T any](w *window, field func(*app.Settings) *T) func(T) {
	return func(value T) {
		w.keep(func(settings *app.Settings) { *field(settings) = value })
		w.applySettings()
		w.restyle()
	}
}

func (p *settingsPage) appearance() kit.Object {
	system := p.Say("As the system", "跟随系统")
	return kit.Card(kit.Word(p.Say("Appearance", "外观"), look.Heading),
		labelled("Language · 语言", choice(p.settings.Language, set(p.window, func(s *app.Settings) *scoring.Language { return &s.Language }),
			option[scoring.Language]{"", system}, option[scoring.Language]{scoring.Chinese, "中文"}, option[scoring.Language]{scoring.English, "English"})),
		labelled(p.Say("Colours", "明暗"), choice(p.settings.Theme, set(p.window, func(s *app.Settings) *string { return &s.Theme }),
			option[string]{"", system}, option[string]{"light", p.Say("Light", "浅色")}, option[string]{"dark", p.Say("Dark", "深色")})),
		labelled(p.Say("Text size", "字号"), choice(cmp.Or(p.settings.TextSize, 1), set(p.window, func(s *app.Settings) *float32 { return &s.TextSize }),
			option[float32]{0.93, p.Say("Small", "小")}, option[float32]{1, p.Say("Usual", "标准")},
			option[float32]{1.14, p.Say("Large", "大")}, option[float32]{1.28, p.Say("Largest", "特大")})))
}

func (p *settingsPage) marking() kit.Object {
	title, method := p.Say("Marking new exams", "新考试的评分"), cmp.Or(p.settings.Method, app.DefaultMethod)
	choose := set(p.window, func(s *app.Settings) *string { return &s.Method })
	if p.exam != nil {
		title, method = p.Say("Marking this exam", "本场考试的评分"), p.snapshot().Method
		choose = func(name string) {
			p.Failed(p.exam.SetMethod(name))
			p.show(p)
		}
	}
	var methods []option[string]
	for _, offered := range app.Methods {
		methods = append(methods, option[string]{offered.Name, offered.Label.In(p.Language)})
	}
	return kit.Card(kit.Word(title, look.Heading), labelled(p.Say("How careful to be", "把关程度"), p.careChoice()),
		labelled(p.Say("Method", "评分方法"), choice(method, choose, methods...)),
		kit.NewText(p.Say("The first suits every type of question. A change marks the unread answers again, and keeps your marks.", "第一种适用于所有题型。更换后会重新评分，您给的分数不变。"), look.Small))
}

// careChoice sets how much goes to review: in the open exam, or else in new ones.
func (w *window) careChoice() kit.Object {
	care, choose := cmp.Or(w.settings.Care, app.Balanced), set(w, func(s *app.Settings) *app.Care { return &s.Care })
	if w.exam != nil {
		care, choose = w.snapshot().Care, func(care app.Care) {
			w.Failed(w.exam.SetCare(care))
			w.show(w.screen)
		}
	}
	return kit.Column(4, choice(care, choose, option[app.Care]{app.Quick, w.Say("Quick", "快速")},
		option[app.Care]{app.Balanced, w.Say("Balanced", "均衡")}, option[app.Care]{app.Careful, w.Say("Careful", "严格")}),
		kit.NewText(w.Say("A mark passes unread when Zhupi is at least %s sure of it.", "把握达到 %s 的分数，无需您再看。", percent(care.Threshold())), look.Small))
}

func (p *settingsPage) models() kit.Object {
	checkpoint := kit.NewField(p.settings.Checkpoint, p.Say("Zhupi's own; or a folder, or a Hugging Face name", "默认使用内置模型；也可填文件夹或 Hugging Face 名称"), 1)
	use := func() {
		p.changeModels(func(choices *app.ModelChoices) { choices.Checkpoint = strings.TrimSpace(checkpoint.Text) })
	}
	checkpoint.OnSubmitted, checkpoint.OnEscape = func(string) { use() }, p.Unfocus
	device := choice(cmp.Or(p.settings.Device, "cpu"), func(device string) { p.changeModels(func(choices *app.ModelChoices) { choices.Device = device }) },
		option[string]{"cpu", p.Say("Processor (CPU)", "处理器（CPU）")}, option[string]{"gpu", p.Say("Graphics card (GPU)", "显卡（GPU）")})
	threshold := choice(p.settings.Threshold, func(least float64) { p.changeModels(func(choices *app.ModelChoices) { choices.Threshold = least }) },
		option[float64]{0.85, "0.85"}, option[float64]{0, "0.90"}, option[float64]{0.95, "0.95"}, option[float64]{0.99, "0.99"})
	return kit.Card(kit.Word(p.Say("Models", "模型"), look.Heading), labelled(p.Say("Device", "运行设备"), device),
		labelled(p.Say("Checkpoint for ALBERT with Cilin", "“ALBERT + 词林”使用的模型"), kit.Row(8, kit.Grow(checkpoint), kit.Button(p.Say("Use", "使用"), use))),
		labelled(p.Say("Likeness that earns full marks in the similarity combination", "“相似度组合”中得满分的相似度"), threshold),
		kit.Wrap(8, kit.Button(p.Say("What is in use?", "查看运行状况"), p.inspect), kit.Button(p.Say("Set up again", "重新安装组件"), func() {
			p.setUp("", func() {
				if p.exam != nil {
					p.exam.Resume()
				}
				p.show(p)
			})
		})))
}

func (p *settingsPage) changeModels(change func(*app.ModelChoices)) {
	before := p.settings
	p.keep(func(settings *app.Settings) { change(&settings.ModelChoices) })
	p.show(p)
	if p.exam != nil && p.settings != before {
		p.Notify(p.Say("This takes effect when an exam is next opened, so that no mark on the screen changes.", "下次打开考试时生效，以免屏幕上的分数发生变化。"))
	}
}

func (p *settingsPage) inspect() {
	title := p.Say("What is in use", "运行状况")
	p.Work(title, func(context.Context) ([]app.Fact, error) { return p.service.Models().Inspect(), nil }, func(facts []app.Fact) {
		var rows []kit.Object
		for _, fact := range facts {
			state := kit.NewText(dotted("✓ "+fact.Version, fact.Path), look.Small)
			if fact.Problem != nil {
				state = kit.NewText(p.Explain(fact.Problem), look.Small.In(look.Amber))
			}
			rows = append(rows, kit.Column(0, kit.NewText(fact.Title.In(p.Language), look.Body), state))
		}
		p.Open(&shell.Dialog{Title: title, Width: 680, Body: kit.Column(10, rows...)})
	})
}

func (p *settingsPage) library() kit.Object {
	return kit.Card(kit.Word(p.Say("Your data", "数据"), look.Heading),
		kit.NewText(p.Say("Every action is saved at once, and backed up as you work, in %s", "每一步操作都即时保存，并自动备份，位置：%s", p.service.Database()), look.Quiet),
		kit.Wrap(8, kit.Button(p.Say("Restore from a backup…", "从备份恢复…"), p.restore), kit.Button(p.Say("Deleted exams…", "已删除的考试…"), p.undelete)))
}

func (p *settingsPage) restore() {
	backups, err := p.service.Backups()
	if p.Failed(err) {
		return
	}
	dialog := &shell.Dialog{Title: p.Say("Restore from a backup", "从备份恢复")}
	explanation := p.Say("Each exam that is now gone or different is added back as a copy. Nothing is replaced.", "现已删除或有变动的考试，会以副本的形式加回列表，不会覆盖任何现有内容。")
	if len(backups) == 0 {
		explanation = p.Say("There is no backup yet. One is made as soon as there is an exam to keep.", "还没有备份。有了考试之后会自动备份。")
	}
	dialog.Body = kit.Column(10, kit.NewText(explanation, look.Quiet), p.backupList(backups, func(backup app.Backup) {
		dialog.Close()
		p.Work(dialog.Title, func(context.Context) ([]int64, error) { return p.service.Restore(backup) }, func(restored []int64) {
			p.goHome()
			p.Notify(p.Say("Exams restored: %d", "已恢复 %d 场考试", len(restored)))
		})
	}))
	p.Open(dialog)
}

func (p *settingsPage) undelete() {
	exams, err := p.service.Deleted()
	if p.Failed(err) {
		return
	}
	dialog := &shell.Dialog{Title: p.Say("Deleted exams", "已删除的考试")}
	rows := []kit.Object{kit.NewText(p.Say("A deleted exam can be brought back for a week. Now: %d.", "删除的考试一周内可以找回，目前有 %d 场。", len(exams)), look.Quiet)}
	for _, exam := range exams {
		rows = append(rows, kit.Row(8, kit.Grow(kit.Brief(exam.Title, look.Body, 1)), kit.Link(p.Say("Bring back", "找回"), func() {
			dialog.Close()
			p.change(dialog.Title, func() error { return p.service.Undelete(exam.ID) }, p.goHome)
		})))
	}
	dialog.Body = kit.Column(8, rows...)
	p.Open(dialog)
}
