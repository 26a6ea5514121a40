package gui

import (
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

func (m *marksTable) header(place int) kit.Object {
	if place < 0 {
		return nil
	}
	column := m.columns[place]
	labels := []string{m.Say("Class", "班级"), m.Say("ID", "学号"), m.Say("Name", "姓名"), m.Say("Total / %v", "总分 / %v", m.book.FullMark())}
	style, arrow := look.Small, ""
	if column == m.sortColumn {
		style, arrow = look.Small.In(look.Vermilion), map[bool]string{false: " ↑", true: " ↓"}[m.descending]
	}
	var label kit.Object
	switch {
	case column < totalColumn:
		label = kit.Row(0, kit.Word(labels[column]+arrow, style))
	case column == totalColumn:
		label = kit.Centre(kit.Word(labels[column]+arrow, style))
	default:
		name := []rune(m.book.Questions[column-firstQuestionColumn].Name)
		if len(name) > 7 {
			name = append([]rune{'…'}, name[len(name)-5:]...) // long names differ at their ends
		}
		label = kit.Centre(kit.Word(string(name)+arrow, style))
	}
	return kit.NewTap(kit.Inset(8, 0, label), func() { m.sortBy(column) })
}

func (m *marksTable) cell(row, column int) kit.Object {
	paper, total := m.book.Papers[m.rows[row]], m.totals[m.rows[row]]
	text := func(text string, style look.Style) kit.Object {
		return kit.Inset(8, 0, kit.Row(0, kit.Grow(kit.Brief(text, style, 1))))
	}
	switch column {
	case classColumn:
		return text(paper.Student.Class, look.Quiet)
	case idColumn:
		return text(paper.Student.ID, look.Quiet)
	case nameColumn:
		return text(paper.Student.Name, look.Body)
	case totalColumn:
		return kit.Centre(kit.Word(m.totalText(total)))
	}
	question := column - firstQuestionColumn
	return m.markCell(paper.Entries[question], total.Counted[question])
}

func (w *window) totalText(total scoring.Total) (string, look.Style) {
	switch {
	case total.Absent:
		return w.Say("absent", "缺考"), look.Quiet
	case !total.Marked:
		return "–", look.Quiet
	case total.Provisional:
		return total.Mark.String() + " ?", look.Heading.In(look.Amber)
	}
	return total.Mark.String(), look.Heading
}

// markCell brackets a mark that is not in the total: an optional question beyond the best.
func (w *window) markCell(entry *scoring.Entry, counted bool) kit.Object {
	text, style := w.markText(entry)
	if entry.HasMark() && !counted {
		text = "(" + text + ")"
	}
	var ground kit.Object
	if entry.Provisional() {
		ground = kit.Wash(look.AmberWash)
	}
	return kit.Layers(ground, kit.Centre(kit.Word(text, style)))
}
