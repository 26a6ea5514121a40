package gui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// home lists the exams.
type home struct {
	*window
	exams  []app.Summary
	cursor int
	list   *widget.List
}

func (h *home) draw() kit.Object {
	var err error
	h.exams, err = h.service.Exams()
	if h.Failed(err) || len(h.exams) == 0 {
		return h.welcome()
	}
	h.cursor = min(h.cursor, len(h.exams)-1)
	h.list = kit.NewList(look.Scaled(74), func() int { return len(h.exams) }, h.row)
	heading := kit.Row(8, kit.Word(h.Say("Your exams", "我的考试"), look.Title), kit.Spring(),
		kit.Button(h.Say("Sample", "示例考试"), h.openSample), kit.Button(h.Say("Type a key", "手动填写"), h.create),
		kit.Primary(h.Say("New exam from sheets…", "导入表格，新建考试…"), h.pickSheets))
	hint := kit.Centre(kit.Word(h.Say("You can also drop spreadsheets, or a colleague's exam file, on this window.", "也可以把表格或同事发来的考试文件直接拖到这个窗口。"), look.Small))
	return kit.Inset(24, 20, kit.Measure(look.Scaled(900), kit.Column(14, heading, kit.Grow(h.list), hint)))
}

func (h *home) welcome() kit.Object {
	step := func(number, title, text string) kit.Object {
		return kit.Grow(kit.Card(kit.Row(8, kit.Word(number, look.Title.In(look.Vermilion)), kit.Word(title, look.Heading)), kit.NewText(text, look.Quiet)))
	}
	return page(860, kit.Sized(0, 24, kit.Spring()), kit.Centre(kit.Seal(look.Scaled(84))),
		kit.Centre(kit.Word(h.Say("Read fewer answers, and trust the marks", "少看几份，照样批得放心"), look.Figure)),
		kit.Centre(kit.Word(h.Say("Zhupi marks typed answers on this computer. Nothing that your students wrote leaves it.", "朱批在本机批改电子作答，学生的答案不会离开这台电脑。"), look.Quiet)),
		kit.Inset(0, 14, kit.Panes(14,
			step("1", h.Say("Bring the answers", "导入答案"), h.Say("Drop the spreadsheet from your form or platform here, with a key or without.", "把问卷星、腾讯文档或 Excel 的答题表拖到这里，有没有参考答案都可以。")),
			step("2", h.Say("Mark what matters", "批改关键的几份"), h.Say("Zhupi proposes marks and shows the doubtful ones first. It learns from each that you give.", "朱批先给出建议分，把没把握的排在前面，并从您的每次给分中学习。")),
			step("3", h.Say("Hand in the marks", "导出成绩"), h.Say("It says when you can stop, then writes the workbook and each student's feedback.", "它会告诉您何时可以停下，再生成成绩表和每位学生的反馈。")))),
		kit.Row(10, kit.Spring(), kit.Primary(h.Say("New exam from sheets…", "导入表格，新建考试…"), h.pickSheets),
			kit.Button(h.Say("Type a key", "手动填写"), h.create), kit.Button(h.Say("Try the sample", "试用示例考试"), h.openSample), kit.Spring()))
}

func (h *home) row(i int) kit.Object {
	exam := h.exams[i]
	state := kit.Word(h.Say("%d to review", "%d 份待批", exam.ToReview), look.Body.In(look.Amber))
	switch {
	case !exam.Finalised.IsZero():
		state = kit.Word(h.Say("✓ Finalised", "✓ 已定稿"), look.Body.In(look.Jade))
	case exam.Answers == 0:
		state = kit.Word(h.Say("No answers yet", "还没有答案"), look.Quiet)
	case exam.ToReview == 0:
		state = kit.Word(h.Say("Ready to export", "可以导出"), look.Body.In(look.Jade))
	}
	about := dotted(h.students(exam.Students), h.questions(exam.Questions), h.moment(exam.Changed))
	if exam.Blind {
		about = dotted(h.Say("Second marker's copy", "双评副本"), about)
	}
	progress := kit.Column(6, kit.Row(0, state, kit.Spring(), kit.Word(h.Say("%d of %d read", "已阅 %d / %d", exam.Read, exam.Answers), look.Small)),
		progressBar(app.Outlook{Read: exam.Read, Unread: exam.Answers - exam.Read, ToReview: exam.ToReview}))
	var more *widget.Button
	more = kit.IconButton(theme.MoreHorizontalIcon(), func() {
		widget.ShowPopUpMenuAtRelativePosition(h.menu(exam), h.Window.Canvas(), fyne.NewPos(0, more.Size().Height), more)
	})
	var edge kit.Object
	if i == h.cursor {
		edge = kit.Panes(0, kit.Sized(3, 0, kit.Wash(look.Vermilion)))
	}
	line := kit.Row(20, kit.Grow(kit.Column(0, kit.Brief(exam.Title, look.Name, 1), kit.Brief(about, look.Small, 1))), kit.Sized(look.Scaled(250), 0, progress), more)
	return kit.Inset(0, 2, kit.Sheet(kit.NewTap(kit.Layers(edge, kit.Inset(18, 0, line)), func() { h.openListed(exam) })))
}

func (h *home) openListed(exam app.Summary) { h.open(func() (int64, error) { return exam.ID, nil }) }

func (h *home) menu(exam app.Summary) *fyne.Menu {
	titled := func(label, proposed string, job func(title string) error) *fyne.MenuItem {
		return fyne.NewMenuItem(label+"…", func() {
			h.Prompt(label, proposed, func(title string) { h.change(label, func() error { return job(title) }, nil) })
		})
	}
	return fyne.NewMenu("",
		titled(h.Say("Rename", "重命名"), exam.Title, func(title string) error { return h.service.Rename(exam.ID, title) }),
		titled(h.Say("Duplicate", "创建副本"), h.Say("%s (copy)", "%s（副本）", exam.Title), func(title string) error {
			_, err := h.service.Duplicate(exam.ID, title)
			return err
		}),
		titled(h.Say("Use for another class", "给另一个班使用"), exam.Title, func(title string) error {
			_, err := h.service.Reuse(exam.ID, title)
			return err
		}),
		fyne.NewMenuItemSeparator(),
		fyne.NewMenuItem(h.Say("Delete", "删除"), func() { h.remove(exam) }))
}

// change alters the library, and shows the list again if it is still on the screen.
func (w *window) change(title string, job func() error, then func()) {
	w.Do(title, func(context.Context) error { return job() }, func() {
		if _, listing := w.screen.(*home); listing {
			w.show(w.screen)
		}
		if then != nil {
			then()
		}
	})
}

func (h *home) remove(exam app.Summary) {
	undo := shell.Action{Label: h.Say("Undo", "撤销")}
	undo.Do = func() { h.change(undo.Label, func() error { return h.service.Undelete(exam.ID) }, nil) }
	h.change(h.Say("Delete", "删除"), func() error { return h.service.Delete(exam.ID) }, func() {
		h.Notify(h.Say("Deleted “%s”. Settings can bring it back for a week.", "已删除“%s”，一周内可在“设置”中找回。", exam.Title), undo)
	})
}

func (h *home) create() {
	h.Prompt(h.Say("Title of the new exam", "新考试的名称"), h.Say("New exam", "新考试"), func(title string) {
		h.open(func() (int64, error) { return h.service.Create(title) })
	})
}

// Key implements shell.Keyboard.
func (h *home) Key(name fyne.KeyName) {
	if len(h.exams) == 0 {
		return
	}
	switch name {
	case fyne.KeyReturn:
		h.openListed(h.exams[h.cursor])
	case fyne.KeyUp:
		h.cursor = max(h.cursor-1, 0)
	case fyne.KeyDown:
		h.cursor = min(h.cursor+1, len(h.exams)-1)
	default:
		return
	}
	h.list.ScrollTo(h.cursor)
	h.list.Refresh()
}
