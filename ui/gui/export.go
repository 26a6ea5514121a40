package gui

import (
	"context"
	"math"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
	"zhupi/ui/gui/shell"
)

// export says what is still unread, and then writes the files.
type export struct {
	*window
	drawn *app.Snapshot
}

var formatUses = map[string]scoring.Message{
	app.Workbook.Name: scoring.Say("To hand in: marks by question, totals, classes, and every answer with its evidence.", "可直接上交：小题分、总分、各班统计，以及每份答案的评分依据。"),
	app.Feedback.Name: scoring.Say("Their answers, the points made and missed, and your comments.", "每人的作答、得分点和您的评语。"),
	app.Slips.Name:    scoring.Say("A strip for each student, to print and cut.", "每人一条，打印后裁开。"),
	app.Review.Name:   scoring.Say("The points most missed, with unnamed examples, to teach from.", "易错点和匿名示例，用于课堂讲评。"),
	app.Moodle.Name:   scoring.Say("To import into a Moodle course.", "可导入 Moodle 课程。"),
	app.Canvas.Name:   scoring.Say("To import into a Canvas course.", "可导入 Canvas 课程。"),
}

func (e *export) draw() kit.Object {
	e.drawn = e.snapshot()
	if page := e.withoutAnswers(); page != nil {
		return page
	}
	row := func(kind, name, use string, button kit.Object) kit.Object {
		return kit.Row(14, kit.Sized(look.Scaled(58), 0, kit.Note(look.Desk, kit.Centre(kit.Word(kind, look.Label)))),
			kit.Grow(kit.Column(0, kit.Brief(name, look.Body, 1), kit.Brief(use, look.Small, 2))), kit.Sized(look.Scaled(110), 0, button))
	}
	save := e.Say("Save…", "保存…")
	file := row("ZHUPI", e.Say("The whole exam as one file", "整场考试存为一个文件"),
		e.Say("For a colleague to open, or to keep: the key, the answers and every mark.", "可发给同事或留作存档：含参考答案、作答和全部分数。"), kit.Button(save, e.saveExam))
	if e.drawn.Blind {
		return page(760, kit.Card(kit.NewText(e.Say("When you have marked this copy, save it and send it back to the first marker.", "批改完这份双评副本后，请保存并发回给第一位阅卷人。"), look.Body), file))
	}
	var rows []kit.Object
	for i, format := range app.Formats {
		button := kit.Button(save, func() { e.write(format) })
		if i == 0 {
			button = kit.Primary(save+"  ⏎", button.OnTapped)
		}
		rows = append(rows, row(strings.ToUpper(format.Extension[1:]), format.Label.In(e.Language), formatUses[format.Name].In(e.Language), button), kit.Rule())
	}
	rows = append(rows, row("XLSX", e.Say("The school's own template", "学校的成绩模板"),
		e.Say("Filled in by student ID. Its formats and formulas stay as they are.", "按学号填入分数，原有格式和公式保持不变。"), kit.Button(e.Say("Choose…", "选择…"), e.fillTemplate)), kit.Rule(), file)
	return page(1120, kit.Hang(16, kit.Sized(look.Pane(400), 0, kit.Column(16, e.standing(), e.finalising())), kit.Grow(kit.Card(rows...))))
}

func (e *export) follow() {
	if now := e.snapshot(); now.Idle() && now != e.drawn {
		e.show(e)
	}
}

// Key implements shell.Keyboard.
func (e *export) Key(name fyne.KeyName) {
	if name == fyne.KeyReturn && !e.drawn.Blind && e.withoutAnswers() == nil {
		e.write(app.Workbook)
	}
}

func (e *export) standing() kit.Object {
	outlook := e.drawn.Outlook()
	doubt := look.Figure.In(look.Jade)
	advice := kit.NewText(e.Say("Nothing doubtful is left unread.", "没有存疑而未阅的答案。"), look.Body.In(look.Jade))
	var back kit.Object
	if outlook.ToReview > 0 {
		doubt = look.Figure.In(look.Amber)
		advice = kit.NewText(e.Say("You can export now. The doubtful marks that you have not read are shown as provisional.", "现在也可以导出；存疑而未阅的分数会标为暂定。"), look.Body.In(look.Amber))
		back = kit.Row(0, kit.Button(e.Say("Review them", "去批改"), func() { e.review.questionID = -1; e.show(e.review) }))
	}
	likely := e.Say("Of the %d unread marks, about %.0f are likely to be off.", "未阅的 %d 个分数中，预计约 %.0f 个有偏差。", outlook.Unread, math.Ceil(outlook.LikelyOff))
	switch {
	case !e.drawn.Complete():
		likely = e.Say("Some answers have no proposed mark yet. An export waits for them.", "还有答案尚未评分，导出时会等待评分完成。")
	case outlook.Unread == 0:
		likely = e.Say("You have read every answer.", "所有答案您都已批阅。")
	}
	return kit.Card(kit.Word(e.Say("Where the marks stand", "批改进度"), look.Heading),
		kit.Hang(8, figure(strconv.Itoa(outlook.Read), e.Say("read by you", "您已批阅"), look.Figure.In(look.Vermilion)),
			figure(strconv.Itoa(max(0, outlook.Unread-outlook.ToReview)), e.Say("confident, unread", "有把握，未阅"), look.Figure),
			figure(strconv.Itoa(outlook.ToReview), e.Say("doubtful, unread", "存疑，未阅"), doubt)),
		progressBar(outlook), kit.NewText(likely, look.Quiet), advice, back)
}

func (e *export) finalising() kit.Object {
	if e.drawn.Finalised.IsZero() {
		return kit.Card(kit.Word(e.Say("Finalise", "定稿"), look.Heading),
			kit.NewText(e.Say("Until then, unread marks move as Zhupi learns. Finalise before you give marks out: a late paper or an appeal will then move no one else's.",
				"定稿之前，未阅的分数会随着朱批的学习而调整。公布成绩前请先定稿：之后补交或复核都不会影响其他人的分数。"), look.Quiet),
			kit.Row(0, kit.Button(e.Say("Finalise…", "定稿…"), e.finalise)))
	}
	parts := []kit.Object{kit.Word(e.Say("Finalised on %s", "已于 %s 定稿", e.moment(e.drawn.Finalised)), look.Heading)}
	changes := e.drawn.Changes()
	if len(changes) == 0 {
		return kit.Card(append(parts, kit.NewText(e.Say("No mark has changed since.", "此后没有分数变动。"), look.Quiet))...)
	}
	var rows []kit.Object
	for _, answer := range changes[:min(len(changes), 50)] {
		was := e.Say("new", "补交")
		if answer.Issued != nil {
			was = answer.Issued.String()
		}
		rows = append(rows, kit.NewTap(cells(look.Body, 80, dotted(answer.Student.Label(), e.questionName(answer.Question)), was+" → "+answer.Mark.String()),
			func() { e.openAnswer(answer.ID) }))
	}
	return kit.Card(append(parts, kit.NewText(e.Say("Changed since: %d. The workbook lists them.", "此后有 %d 处变动，工作簿中会列出。", len(changes)), look.Quiet),
		kit.AtMost(130, kit.Column(2, rows...)), kit.Row(0, kit.Button(e.Say("Issue the changes…", "再次定稿…"), e.finalise)))...)
}

func (e *export) finalise() {
	explanation := e.Say("Every mark is fixed as it stands, and from then on only you change one. This cannot be undone.", "所有分数将按现状固定，此后只有您能修改。定稿无法撤销。")
	if left := e.snapshot().Outlook().ToReview; left > 0 {
		explanation += "\n\n" + e.Say("Doubtful marks that you have not read: %d.", "注意：还有 %d 个存疑的分数您没有看过。", left)
	}
	e.Ask(e.Say("Finalise the marks?", "确定定稿吗？"), explanation, shell.Action{Label: e.Say("Finalise", "定稿"), Do: func() {
		e.Do(e.Say("Finalising", "正在定稿"), e.exam.Finalise, func() { e.show(e) })
	}})
}

func (e *export) write(format app.Format) {
	exam, language := e.exam, e.Language
	name := format.Label.In(language)
	if format.Name == app.Workbook.Name {
		name = e.Say("Marks", "成绩")
	}
	e.saveAs(name, format.Extension, func(ctx context.Context, path string) ([]scoring.Message, error) {
		return exam.Export(ctx, format, path, language)
	})
}

func (e *export) fillTemplate() {
	exam, language := e.exam, e.Language
	e.Pick(e.Say("Choose the school's template", "选择学校的成绩模板"), picker.Request{Purpose: picker.OneFile, Extensions: []string{".xlsx"}}, func(template []string) {
		e.saveAs(e.Say("Filled template", "已填模板"), ".xlsx", func(ctx context.Context, path string) ([]scoring.Message, error) {
			return exam.FillTemplate(ctx, template[0], path, language)
		})
	})
}

func (e *export) saveExam() {
	exam := e.exam
	e.saveAs(e.Say("Exam", "考试"), app.ExamFileExtension, func(_ context.Context, path string) ([]scoring.Message, error) { return nil, exam.SaveFile(path) })
}

// saveAs asks where to put a file of the open exam, writes it in the background, and says so.
func (w *window) saveAs(what, extension string, write func(ctx context.Context, path string) ([]scoring.Message, error)) {
	name := strings.Join(split(w.snapshot().Title+" - "+what, `\/:*?"<>|`), " ") + extension
	w.Pick(what, picker.Request{Purpose: picker.NewFile, Extensions: []string{extension}, Name: name}, func(paths []string) {
		path := paths[0]
		w.Work(w.Say("Saving %s", "正在保存 %s", filepath.Base(path)), func(ctx context.Context) ([]scoring.Message, error) { return write(ctx, path) },
			func(warnings []scoring.Message) {
				saved := w.Say("Saved %s", "已保存 %s", filepath.Base(path))
				w.Notify(saved, shell.Action{Label: w.Say("Show the folder", "打开文件夹"), Do: func() {
					w.Failed(w.app.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), "/")}))
				}})
				w.tell(saved, warnings)
			})
	})
}
