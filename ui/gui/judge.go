package gui

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
	"zhupi/ui/gui/shell"
)

// judge is the card for the optional language model.
func (p *settingsPage) judge() kit.Object {
	judge := p.settings.Judge
	address := kit.NewField(judge.URL, "http://127.0.0.1:11434/v1", 1)
	connect := func() { p.listJudges(app.Judge{URL: strings.TrimSpace(address.Text), Seconds: judge.Seconds}) }
	address.OnSubmitted, address.OnEscape = func(string) { connect() }, p.Unfocus
	rows := []kit.Object{
		kit.Word(p.Say("Language model (optional)", "语言模型（可选）"), look.Heading),
		kit.NewText(p.Say("A second opinion from Ollama, llama.cpp or LM Studio. It counts only as far as your marks bear it out.",
			"让 Ollama、llama.cpp 或 LM Studio 提供参考意见。它与您的批改越一致，所占比重越大。"), look.Small),
		kit.Row(8, kit.Grow(address), kit.Button(p.Say("Connect", "连接"), connect)),
	}
	if judge.URL != "" {
		setTime := func(seconds int) { p.changeModels(func(c *app.ModelChoices) { c.Judge.Seconds = seconds }) }
		minutes := func(n int) option[int] { return option[int]{60 * n, p.Say("%d min", "%d 分钟", n)} }
		rows = append(rows,
			kit.Row(8, kit.Grow(kit.Brief(p.Say("In use: %s", "正在使用：%s", judge.Model), look.Body, 1)), kit.Link(p.Say("Turn off", "停用"), func() { p.useJudge(app.Judge{}) })),
			labelled(p.Say("Its time for each question", "每题用时上限"), choice(cmp.Or(judge.Seconds, app.DefaultJudgeSeconds), setTime, minutes(1), minutes(2), minutes(10), minutes(30))))
	}
	if p.exam != nil {
		rows = append(rows, kit.Wrap(8, kit.Button(p.Say("Export your marks to tune a model…", "导出微调数据…"), p.exportTuning)))
	}
	return kit.Card(rows...)
}

func (p *settingsPage) useJudge(judge app.Judge) {
	p.changeModels(func(choices *app.ModelChoices) { choices.Judge = judge })
}

// onceAgreed goes on with a judge on this computer, or with another if the teacher agrees. Every connection asks afresh.
func (p *settingsPage) onceAgreed(judge app.Judge, proceed func(app.Judge)) {
	if err := judge.Check(); errors.Is(err, app.ErrNotAgreed) {
		judge.Remote = true
		// Enter takes the last action, and must not be the one that agrees.
		p.Open(&shell.Dialog{
			Title: p.Say("Send answers off this computer?", "把答案发送到本机之外？"),
			Body: kit.NewText(p.Say("%v. It would receive the questions, the key and the answers, without names or IDs.",
				"%v。对方将收到题目、参考答案和学生的答案，不含姓名和学号。", err), look.Body),
			Actions: []shell.Action{
				{Label: p.Say("I agree", "我同意"), Do: func() { proceed(judge) }},
				{Label: p.Say("Keep them here", "不发送"), Do: func() {}},
			},
		})
	} else if !p.Failed(err) {
		proceed(judge)
	}
}

func (p *settingsPage) listJudges(server app.Judge) {
	p.onceAgreed(server, func(server app.Judge) {
		dialog := &shell.Dialog{Title: p.Say("Choose a model", "选择模型")}
		p.Work(p.Say("Connecting", "正在连接"), server.Models, func(names []string) {
			var rows []kit.Object
			for _, name := range names {
				rows = append(rows, kit.Item(kit.Brief(name, look.Body, 1), name == p.settings.Judge.Model, func() {
					dialog.Close()
					server.Model = name
					p.onceAgreed(server, p.tryJudge)
				}))
			}
			dialog.Body = kit.Column(4, rows...)
			p.Open(dialog)
		})
	})
}

func (p *settingsPage) tryJudge(judge app.Judge) {
	title := p.Say("Testing the model", "测试模型")
	p.Work(title, judge.Try, func(trial app.JudgeTrial) {
		p.Ask(title, trial.Summary().In(p.Language), shell.Action{Label: p.Say("Use this model", "使用此模型"), Do: func() { p.useJudge(judge) }})
	})
}

func (p *settingsPage) exportTuning() {
	title, exam := p.Say("Export data for tuning", "导出微调数据"), p.exam
	p.Pick(title, picker.Request{Purpose: picker.Folder}, func(paths []string) {
		p.Work(title, func(ctx context.Context) (scoring.Message, error) { return exam.ExportTuning(ctx, paths[0]) },
			func(summary scoring.Message) { p.Ask(title, summary.In(p.Language)) })
	})
}

// judgeNotes says what the language model made of an answer, where it had a part in the mark.
func (w *window) judgeNotes(scale scoring.Scale, result scoring.Result) []kit.Object {
	trust := result.Signals[app.JudgeTrust]
	if trust == 0 {
		return nil
	}
	return []kit.Object{kit.NewText(w.Say("The language model would give %v. Your marks have earned it a weight of %s.", "语言模型会给 %v 分。根据您的批改，它的权重为 %s。",
		scale.Snap(result.Signals[app.JudgeOpinion]), percent(trust)), look.Small)}
}
