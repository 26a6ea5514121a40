package gui

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
	"zhupi/ui/gui/shell"
)

// openLibrary goes by way of recovery or set-up, where they are needed, to what the window was started on.
func (w *window) openLibrary(options app.Options, start Start) {
	if w.service, w.fault = app.Open(options); w.fault == nil {
		w.settings = w.service.Settings()
	}
	w.applySettings()
	w.appear()
	if w.fault != nil {
		w.show(&recovery{w, options, start})
		return
	}
	begin := func() {
		w.underWay = true
		w.bindShortcuts()
		w.goHome()
		if start.Sample {
			w.openSample()
		} else {
			w.takeFiles(start.Files)
		}
	}
	if w.service.Models().Ready() {
		begin()
	} else {
		w.setUp("", begin)
	}
}

// appear makes the native window while the fonts are parsed: the two take most of a start.
func (w *window) appear() {
	var fonts sync.WaitGroup
	fonts.Go(func() {
		fyne.MeasureText("", look.UsualTextSize, fyne.TextStyle{})
		fyne.MeasureText("", look.UsualTextSize, fyne.TextStyle{Bold: true})
	})
	w.Window.Show()
	fonts.Wait()
}

// recovery is shown when the library does not open.
type recovery struct {
	*window
	options app.Options
	start   Start
}

func (r *recovery) draw() kit.Object {
	again := func() { r.openLibrary(r.options, r.start) }
	page := interlude{title: r.Say("Your exams could not be opened", "无法打开考试数据"), text: r.Explain(r.fault)}
	if backups, _ := app.Backups(r.options); errors.Is(r.fault, app.ErrDamaged) && len(backups) > 0 {
		page.extra = kit.Column(8, kit.NewText(r.Say("Choose a backup to go on from. The damaged file is kept.", "请选择一个备份继续使用，损坏的文件会原样保留。"), look.Body),
			r.backupList(backups, func(backup app.Backup) {
				r.Do(r.Say("Restoring", "正在恢复"), func(context.Context) error { return app.Recover(r.options, backup) }, again)
			}))
	}
	page.actions = []shell.Action{{Label: r.Say("Try again", "重试"), Do: again}}
	return kit.Scrolled(page.draw())
}

func (w *window) backupList(backups []app.Backup, choose func(app.Backup)) kit.Object {
	var rows []kit.Object
	for _, backup := range backups {
		label := dotted(w.moment(backup.At), when(backup.BeforeUpgrade, w.Say("before an upgrade", "升级之前")))
		rows = append(rows, kit.Row(8, kit.Grow(kit.Brief(label, look.Body, 1)), kit.Link(w.Say("Restore", "恢复"), func() { choose(backup) })))
	}
	return kit.Column(6, rows...)
}

// setupPage explains and shows the download of a first run.
type setupPage struct {
	*window
	then     func()
	cancel   context.CancelFunc // nil unless it is running
	err      error
	progress *fyne.Container
}

func (w *window) setUp(folder string, then func()) { (&setupPage{window: w, then: then}).run(folder) }

func (p *setupPage) draw() kit.Object {
	p.progress = kit.Column(6, kit.Bar(6), kit.Word(" ", look.Small))
	page := interlude{
		title: p.Say("Getting ready, once", "首次使用，正在准备"),
		text: p.Say("Zhupi needs its language model and a few other parts: a download of about 500 MB. After this it works with no network, and no answer ever leaves this computer.",
			"朱批需要下载语言模型等组件，约 500 MB，只需一次。之后无需联网，学生的答案也不会离开这台电脑。"),
	}
	folder := shell.Action{Label: p.Say("Use a folder instead…", "改用本地文件夹…"), Do: func() {
		p.depart()
		p.Pick(p.Say("Choose the folder that has the files", "选择存放组件的文件夹"), picker.Request{Purpose: picker.Folder}, func(paths []string) { p.run(paths[0]) })
	}}
	if p.cancel != nil {
		page.extra = kit.Column(14, p.progress, kit.Wrap(8, kit.Button(folder.Label, folder.Do), kit.Button(p.Say("Stop", "停止"), p.depart)))
		return page.draw()
	}
	page.extra = kit.NewText(p.Say("Stopped. It will go on from where it was.", "已停止，下次会从中断处继续。"), look.Body)
	if !errors.Is(p.err, context.Canceled) {
		page.extra = caution(p.Explain(p.err))
	}
	page.actions = []shell.Action{{Label: p.Say("Try again", "重试"), Do: func() { p.run("") }}, folder, {Label: p.Say("Not now", "暂不安装"), Do: p.then}}
	return kit.Scrolled(page.draw())
}

func (p *setupPage) depart() {
	if p.cancel != nil {
		p.cancel()
	}
}

func (p *setupPage) run(folder string) {
	ctx, cancel := context.WithCancel(p.ctx)
	p.cancel = cancel
	p.show(p)
	progress := p.progress
	go func() {
		defer cancel()
		warnings, err := p.service.Models().SetUp(ctx, folder, func(step app.SetupProgress) { p.Post(func() { p.report(progress, step) }) })
		p.Post(func() {
			if p.screen != p || p.progress != progress {
				return // the teacher has left, or started again
			}
			if p.cancel, p.err = nil, err; err != nil {
				p.show(p)
				return
			}
			p.tell(p.Say("Ready, with something left out", "已就绪，但有组件未能安装"), warnings)
			p.then()
		})
	}()
}

func (p *setupPage) report(box *fyne.Container, step app.SetupProgress) {
	text, done := step.Step.In(p.Language), 0.0
	if step.Total > 0 {
		text, done = dotted(text, p.Say("%d of %d MB", "%d / %d MB", step.Done/1e6, step.Total/1e6)), float64(step.Done)/float64(step.Total)
	}
	kit.Fill(box, kit.Bar(6, kit.Share{Fraction: done, Color: look.Vermilion}), kit.Brief(text, look.Small, 1))
}
