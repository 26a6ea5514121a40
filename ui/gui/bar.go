package gui

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2/theme"

	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// tab is one screen of an open exam.
type tab struct {
	name scoring.Message
	open func(*window) screen
}

var tabs = []tab{
	{scoring.Say("Key", "参考答案"), func(w *window) screen { return w.key }},
	{scoring.Say("Review", "批改"), func(w *window) screen { return w.review }},
	{scoring.Say("Marks", "成绩"), func(w *window) screen { return w.table }},
	{scoring.Say("Class", "学情"), func(w *window) screen { return &classView{window: w} }},
	{scoring.Say("Checks", "质检"), func(w *window) screen { return &checks{window: w} }},
	{scoring.Say("Export", "导出"), func(w *window) screen { return &export{window: w} }},
}

func (w *window) bar() kit.Object {
	w.status = kit.Row(8)
	settings := kit.Row(0, kit.IconButton(theme.SettingsIcon(), func() { w.show(&settingsPage{w}) }))
	name := kit.Word(w.Say("Zhupi", "朱批"), look.Heading)
	var title, screens kit.Object
	if w.exam != nil {
		name = kit.Word(w.Say("Exams  /", "全部考试  /"), look.Quiet)
		title, screens = kit.Row(0, kit.Grow(kit.Brief(w.snapshot().Title, look.Body, 1))), w.tabs()
	}
	brand := kit.Inset(8, 0, kit.Row(10, kit.Seal(look.Scaled(28)), name))
	if w.underWay {
		brand = kit.NewTap(brand, w.goHome)
	} else {
		settings = kit.Row(0)
	}
	left := kit.Panes(0, brand, kit.Grow(kit.Layers(title)))
	return kit.Sized(0, look.Scaled(46), kit.Layers(kit.Wash(look.Paper),
		kit.Inset(8, 0, kit.Panes(12, kit.Grow(left), screens, kit.Grow(kit.Panes(8, kit.Grow(w.status), settings))))))
}

func (w *window) isOn(tab tab) bool { return reflect.TypeOf(tab.open(w)) == reflect.TypeOf(w.screen) }

// placeName names the screen and the exam, for the task bar and for a screen reader.
func (w *window) placeName() string {
	if _, importing := w.screen.(*importPage); importing {
		return w.Say("Import", "导入")
	}
	if w.exam == nil {
		return ""
	}
	var name string
	if at := slices.IndexFunc(tabs, w.isOn); at >= 0 {
		name = tabs[at].name.In(w.Language)
	}
	return dotted(name, w.snapshot().Title)
}

func (w *window) tabs() kit.Object {
	var row []kit.Object
	for _, tab := range tabs {
		style := look.Heading.In(look.Pencil)
		var underline kit.Object
		if w.isOn(tab) {
			style, underline = look.Heading.In(look.Vermilion), kit.Column(0, kit.Spring(), kit.Sized(0, 3, kit.Wash(look.Vermilion)))
		}
		label := kit.Inset(16, 0, kit.Row(0, kit.Word(tab.name.In(w.Language), style)))
		row = append(row, kit.NewTap(kit.Layers(label, underline), func() { w.show(tab.open(w)) }))
	}
	return kit.Panes(0, row...)
}

// drawStatus says what the machine is doing, or what state the exam is in.
func (w *window) drawStatus() {
	if w.exam == nil {
		return
	}
	parts := []kit.Object{kit.Spring()}
	switch snapshot := w.snapshot(); {
	case snapshot.Progress() < 1 && snapshot.Paused:
		parts = append(parts, kit.Word(w.Say("Paused", "已暂停"), look.Small), kit.Link(w.Say("Go on", "继续"), w.exam.Resume))
	case snapshot.Progress() < 1 && !snapshot.Idle():
		parts = append(parts, kit.Word(w.Say("Reading %s", "正在读取 %s", percent(snapshot.Progress())), look.Small), kit.Link(w.Say("Pause", "暂停"), w.exam.Pause))
	case !snapshot.Finalised.IsZero():
		parts = append(parts, kit.Pill(w.Say("Finalised", "已定稿"), look.Jade, look.JadeWash))
	case snapshot.Blind:
		parts = append(parts, kit.Pill(w.Say("Second marker's copy", "双评副本"), look.Amber, look.AmberWash))
	}
	kit.Fill(w.status, parts...)
}
