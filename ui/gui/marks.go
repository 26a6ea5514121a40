package gui

import (
	"cmp"
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
)

// The columns before the questions.
const (
	classColumn = iota
	idColumn
	nameColumn
	totalColumn
	firstQuestionColumn
)

// marksTable is the students by the questions.
type marksTable struct {
	*window
	book       *scoring.Gradebook
	totals     []scoring.Total
	rows       []int // the papers, as sorted
	sortColumn int
	descending bool
	grid       *grid // kept, with its place, while the teacher looks at an answer
}

// grid is a table in which Enter opens a cell.
type grid struct{ widget.Table }

// TypedKey implements fyne.Focusable.
func (g *grid) TypedKey(event *fyne.KeyEvent) {
	if event.Name == fyne.KeyReturn || event.Name == fyne.KeyEnter {
		event = &fyne.KeyEvent{Name: fyne.KeySpace}
	}
	g.Table.TypedKey(event)
}

func (m *marksTable) draw() kit.Object {
	if page := m.withoutAnswers(); page != nil {
		m.grid = nil
		return page
	}
	if m.grid == nil {
		m.grid = m.newGrid()
	}
	m.follow()
	sample := func(entry scoring.Verdict, meaning string) kit.Object {
		entry.Mark = 3 * scoring.One
		return kit.Row(6, kit.Sized(look.Scaled(40), look.Scaled(22), m.markCell(&scoring.Entry{Verdict: entry}, true)), kit.Word(meaning, look.Small))
	}
	legend := kit.Row(16, sample(scoring.Verdict{ByTeacher: true}, m.Say("yours", "您给的分")), sample(scoring.Verdict{}, m.Say("confident", "有把握")),
		sample(scoring.Verdict{Review: true}, m.Say("doubtful, unread", "存疑，未阅")),
		kit.Grow(kit.Brief(m.Say("A mark opens its answer, a name the whole paper, and a heading sorts.", "点分数查看答案，点姓名查看整卷，点表头排序。"), look.Small, 2)),
		kit.Button(m.Say("Add late papers…", "补交答卷…"), m.pickSheets), kit.Button(m.Say("Load marks…", "导入分数…"), m.loadMarks))
	return kit.Inset(20, 12, kit.Column(10, legend, kit.Grow(kit.Sheet(m.grid))))
}

// loadMarks takes marks that the teacher gave elsewhere.
func (m *marksTable) loadMarks() {
	title, exam := m.Say("Load your marks from a sheet", "从表格导入您给的分数"), m.exam
	m.Pick(title, picker.Request{Purpose: picker.OneFile, Extensions: sheetExtensions}, func(paths []string) {
		m.Work(title, func(context.Context) ([]scoring.Message, error) { return exam.ImportMarks(paths[0]) },
			func(warnings []scoring.Message) { m.tell(title, warnings) })
	})
}

func (m *marksTable) arrive() {
	if m.grid != nil {
		m.Focus(m.grid)
	}
}

func (m *marksTable) newGrid() *grid {
	cell := func() kit.Object { return kit.Sized(look.Scaled(72), look.Scaled(27), kit.Spring()) }
	g := &grid{}
	g.Length = func() (int, int) { return len(m.rows), firstQuestionColumn + len(m.book.Questions) }
	g.CreateCell, g.CreateHeader = cell, cell
	g.UpdateCell = func(at widget.TableCellID, box kit.Object) { kit.Fill(box.(*fyne.Container), m.cell(at)) }
	g.UpdateHeader = func(at widget.TableCellID, box kit.Object) { kit.Fill(box.(*fyne.Container), m.header(at.Col)) }
	g.ShowHeaderRow, g.StickyColumnCount, g.OnSelected = true, firstQuestionColumn, m.openCell
	g.ExtendBaseWidget(g)
	m.load()
	for column, width := range []float32{classColumn: 100, idColumn: 130, nameColumn: 130, totalColumn: 100} {
		g.SetColumnWidth(column, look.Scaled(width))
	}
	return g
}

func (m *marksTable) follow() {
	if m.grid != nil {
		m.load()
		m.grid.Refresh()
	}
}

func (m *marksTable) load() {
	m.book = m.snapshot().Gradebook()
	m.totals = m.book.Totals()
	m.rows = make([]int, len(m.book.Papers))
	for i := range m.rows {
		m.rows[i] = i
	}
	if m.sortColumn >= firstQuestionColumn+len(m.book.Questions) {
		m.sortColumn = classColumn
	}
	compare := m.comparer()
	slices.SortStableFunc(m.rows, func(a, b int) int {
		if m.descending {
			return compare(b, a)
		}
		return compare(a, b)
	})
}

// comparer orders papers by the sorted column, with no mark below every mark.
func (m *marksTable) comparer() func(a, b int) int {
	papers := m.book.Papers
	by := func(mark func(paper int) (scoring.Mark, bool)) func(a, b int) int {
		key := func(paper int) int64 {
			if mark, marked := mark(paper); marked {
				return int64(mark)
			}
			return -1 << 32
		}
		return func(a, b int) int { return cmp.Compare(key(a), key(b)) }
	}
	switch m.sortColumn {
	case classColumn:
		return cmp.Compare[int]
	case idColumn:
		return func(a, b int) int {
			return scoring.Student{ID: papers[a].Student.ID}.Compare(scoring.Student{ID: papers[b].Student.ID})
		}
	case nameColumn:
		pinyin := collate.New(language.Chinese)
		return func(a, b int) int { return pinyin.CompareString(papers[a].Student.Name, papers[b].Student.Name) }
	case totalColumn:
		return by(func(paper int) (scoring.Mark, bool) { return m.totals[paper].Mark, m.totals[paper].Marked })
	}
	return by(func(paper int) (scoring.Mark, bool) {
		if entry := papers[paper].Entries[m.sortColumn-firstQuestionColumn]; entry.HasMark() {
			return entry.Mark, true
		}
		return 0, false
	})
}

func (m *marksTable) sortBy(column int) {
	if column == m.sortColumn {
		m.descending = !m.descending
	} else {
		m.sortColumn, m.descending = column, column >= totalColumn
	}
	m.follow()
}

func (m *marksTable) header(column int) kit.Object {
	labels := []string{m.Say("Class", "班级"), m.Say("ID", "学号"), m.Say("Name", "姓名"), m.Say("Total / %v", "总分 / %v", m.book.FullMark())}
	style, arrow := look.Small, ""
	if column == m.sortColumn {
		style, arrow = look.Small.In(look.Vermilion), map[bool]string{false: " ↑", true: " ↓"}[m.descending]
	}
	var label kit.Object
	switch {
	case column < 0:
		return nil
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

func (m *marksTable) cell(at widget.TableCellID) kit.Object {
	paper, total := m.book.Papers[m.rows[at.Row]], m.totals[m.rows[at.Row]]
	text := func(text string, style look.Style) kit.Object {
		return kit.Inset(8, 0, kit.Row(0, kit.Grow(kit.Brief(text, style, 1))))
	}
	switch at.Col {
	case classColumn:
		return text(paper.Student.Class, look.Quiet)
	case idColumn:
		return text(paper.Student.ID, look.Quiet)
	case nameColumn:
		return text(paper.Student.Name, look.Body)
	case totalColumn:
		return kit.Centre(kit.Word(m.totalText(total)))
	}
	question := at.Col - firstQuestionColumn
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

func (m *marksTable) openCell(at widget.TableCellID) {
	m.grid.UnselectAll()
	if at.Row < 0 || at.Col < 0 {
		return
	}
	student := m.book.Papers[m.rows[at.Row]].Student
	if at.Col < firstQuestionColumn {
		m.show(&paperView{window: m.window, student: student})
	} else if answer := m.snapshot().Locate(student, at.Col-firstQuestionColumn); answer != nil {
		m.openAnswer(answer.ID)
	}
}
