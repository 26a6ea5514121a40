package gui

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
)

var sheetExtensions = []string{".xlsx", ".xls", ".xlsm", ".csv", ".tsv", ".txt"}

func (w *window) pickSheets() {
	request := picker.Request{Purpose: picker.Files, Extensions: append(slices.Clip(sheetExtensions), app.ExamFileExtension)}
	w.Pick(w.Say("Choose the answers, and the key if you have one", "选择答题表和参考答案（可多选）"), request, w.takeFiles)
}

// takeFiles opens a colleague's exam, or adds sheets to the preview.
func (w *window) takeFiles(paths []string) {
	if !w.underWay || len(paths) == 0 {
		return
	}
	if at := slices.IndexFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), app.ExamFileExtension) }); at >= 0 {
		w.open(func() (int64, error) { return w.service.AddFile(paths[at]) })
		return
	}
	if open, ok := w.screen.(*importPage); ok {
		paths = append(open.paths(), paths...)
	}
	w.preview(paths)
}

func (w *window) preview(paths []string) {
	w.departScreen()
	exam := w.exam
	w.Work(w.Say("Reading the sheets", "正在读取表格"), func(ctx context.Context) (*app.Import, error) {
		return w.service.Preview(ctx, exam, paths...)
	}, func(preview *app.Import) { w.show(&importPage{window: w, in: preview}) })
}

// importPage shows what some sheets would become, before anything is saved.
type importPage struct {
	*window
	in    *app.Import
	files *kit.Scroll
}

func (p *importPage) paths() (paths []string) {
	for _, file := range p.in.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

func (p *importPage) draw() kit.Object {
	cards := []kit.Object{kit.Row(8, kit.Word(p.Say("Check before importing", "导入前请核对"), look.Title), kit.Spring(), kit.Button(p.Say("Add a file…", "添加文件…"), p.pickSheets))}
	for i := range p.in.Files {
		cards = append(cards, p.fileCard(i))
	}
	p.files = kit.NewScroll(kit.Inset(24, 16, kit.Column(12, cards...)))
	return kit.Panes(0, kit.Grow(p.files.Object), kit.Rule(), kit.Sized(look.Pane(350), 0, kit.Inset(20, 18, p.summary())))
}

func (p *importPage) summary() kit.Object {
	in := p.in
	var title kit.Object = kit.NewText(p.Say("These are added to the open exam. Your marks are kept.", "将添加到当前考试，您已给的分数都会保留。"), look.Quiet)
	if p.exam == nil {
		field := kit.NewField(in.Title, "", 1)
		field.OnChanged, field.OnSubmitted, field.OnEscape = func(text string) { in.Title = text }, func(string) { p.save() }, p.Unfocus
		title = labelled(p.Say("Title", "考试名称"), field)
	}
	figures := kit.Hang(8, figure(strconv.Itoa(in.Students), p.Say("students", "名学生"), look.Figure),
		figure(strconv.Itoa(len(in.Questions)), p.Say("questions", "道题"), look.Figure), figure(strconv.Itoa(in.Added), p.Say("new answers", "份新答案"), look.Figure))
	var findings []kit.Object
	save := kit.Primary(p.Say("Import  ⏎", "导入  ⏎"), p.save)
	if in.Problem != nil {
		save.Disable()
		figures, findings = kit.Column(0), []kit.Object{kit.Word(p.Say("This must be put right first", "请先解决这个问题"), look.Heading.In(look.Vermilion)),
			kit.Note(look.Blush, kit.NewText(p.Explain(in.Problem), look.Body))}
	} else if len(in.Warnings) == 0 {
		findings = append(findings, kit.Note(look.JadeWash, kit.NewText(p.Say("✓ No problem was found.", "✓ 没有发现问题。"), look.Body.In(look.Jade))))
	}
	if in.Replaced > 0 {
		findings = append(findings, caution(p.Say("Saved answers that will be replaced: %d", "将替换 %d 份已保存的答案", in.Replaced)))
	}
	findings = append(findings, p.warnings(in.Warnings)...)
	return kit.Column(14, title, figures, kit.Grow(kit.Scrolled(kit.Column(6, findings...))),
		kit.Row(8, kit.Button(p.Say("Cancel", "取消"), p.cancel), kit.Grow(save)))
}

func (p *importPage) fileCard(at int) kit.Object {
	file := p.in.Files[at]
	kind := kit.Pill(map[app.FileKind]string{
		app.AnswersFile: p.Say("Answers", "答题表"), app.KeyFile: p.Say("Key", "参考答案"), app.RosterFile: p.Say("Roster", "学生名单"),
	}[file.Kind], look.Jade, look.JadeWash)
	var body []kit.Object
	switch file.Kind {
	case app.Unusable:
		kind = kit.Pill(p.Say("Not read", "未能读取"), look.Vermilion, look.Blush)
		body = append(body, kit.Row(0, kit.Link(p.Say("It holds answers: let me name its columns", "这是答题表，由我来指定各列"), func() {
			p.recheck(func() { p.in.ReadAsAnswers(at, 0, 0) })
		})))
	case app.KeyFile:
		var names []string
		for _, question := range p.in.Questions {
			names = append(names, p.Say("%s (%s)", "%s（%s）", p.questionName(question.Name), p.marks(question.Max)))
		}
		body = append(body, kit.Brief(dotted(names...), look.Quiet, 2))
	case app.AnswersFile, app.RosterFile:
		for i := range file.Layouts {
			body = append(body, p.layout(at, i))
		}
	}
	remove := kit.Link(p.Say("Remove", "移除"), func() { p.preview(slices.Delete(p.paths(), at, at+1)) })
	return kit.Card(append([]kit.Object{kit.Row(10, kind, kit.Grow(kit.Brief(filepath.Base(file.Path), look.Name, 1)), remove)}, body...)...)
}

func (p *importPage) layout(file, at int) kit.Object {
	layout := &p.in.Files[file].Layouts[at]
	var rows []string
	for row := range min(layout.Sheet.Len(), max(20, layout.HeaderRow+1)) {
		rows = append(rows, p.Say("Headers in row %d", "表头在第 %d 行", row+1))
	}
	header := dropDown(rows, layout.HeaderRow, func(row int) { p.recheck(func() { p.in.ReadAsAnswers(file, at, row) }) })
	class := kit.Link(p.Say("Class where none is given: %s", "未填班级时按：%s", orDash(layout.Class)), func() {
		p.Prompt(p.Say("Class", "班级"), layout.Class, func(class string) { p.recheck(func() { layout.Class = class }) })
	})
	var columns []kit.Object
	for i := range layout.Columns {
		columns = append(columns, p.column(&layout.Columns[i]))
	}
	return kit.Column(10, kit.Row(10, kit.Sized(look.Scaled(170), 0, header), class, kit.Grow(kit.Brief(layout.Sheet.Name, look.Small, 1))), kit.Wrap(8, columns...))
}

// column shows what one column was taken for, and lets the teacher say otherwise.
func (p *importPage) column(column *app.Column) kit.Object {
	var labels []string
	var meanings []app.Column
	offer := func(label string, role app.Role, question string) {
		labels, meanings = append(labels, label), append(meanings, app.Column{Role: role, Question: question})
	}
	for _, role := range app.Roles {
		offer(role.Label().In(p.Language), role, "")
	}
	for _, question := range p.in.Questions {
		offer(p.questionName(question.Name), app.AnswerRole, question.Name)
	}
	chosen := slices.IndexFunc(meanings, func(m app.Column) bool { return m.Role == column.Role && m.Question == column.Question })
	if chosen < 0 {
		chosen = len(labels)
		offer(dotted(column.Role.Label().In(p.Language), column.Question), column.Role, column.Question)
	}
	style := look.Body
	if column.Role == app.IgnoredRole {
		style = look.Quiet
	}
	meaning := dropDown(labels, chosen, func(i int) {
		p.recheck(func() { column.Role, column.Question = meanings[i].Role, meanings[i].Question })
	})
	tile := kit.Column(2, kit.Brief(orDash(column.Header), style, 1), kit.Brief(orDash(column.Sample), look.Small, 1), meaning)
	return kit.Sized(look.Scaled(160), 0, kit.Note(look.Desk, tile))
}

func dropDown(labels []string, chosen int, choose func(int)) kit.Object {
	list := widget.NewSelect(labels, nil)
	list.SetSelectedIndex(chosen)
	list.PlaceHolder, list.OnChanged = " ", func(string) { choose(list.SelectedIndex()) }
	return list
}

func (p *importPage) recheck(correct func()) {
	p.Do(p.Say("Reading the sheets", "正在读取表格"), func(context.Context) error {
		correct()
		p.in.Check()
		return nil
	}, func() {
		offset := p.files.Offset()
		p.show(p)
		p.files.MoveTo(offset)
	})
}

func (p *importPage) save() {
	if p.in.Problem == nil {
		p.Work(p.Say("Importing", "正在导入"), func(context.Context) (*app.Exam, error) { return p.in.Save() }, p.enter)
	}
}

func (p *importPage) cancel() {
	if p.exam == nil {
		p.goHome()
	} else {
		p.enter(p.exam)
	}
}

// Key implements shell.Keyboard.
func (p *importPage) Key(name fyne.KeyName) {
	switch name {
	case fyne.KeyReturn:
		p.save()
	case fyne.KeyEscape:
		p.cancel()
	}
}
