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
	columns    []int // those shown: a class or a name that nobody has is left out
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
	g.Length = func() (int, int) { return len(m.rows), len(m.columns) }
	g.CreateCell, g.CreateHeader = cell, cell
	g.UpdateCell = func(at widget.TableCellID, box kit.Object) {
		kit.Fill(box.(*fyne.Container), m.cell(at.Row, m.columns[at.Col]))
	}
	g.UpdateHeader = func(at widget.TableCellID, box kit.Object) { kit.Fill(box.(*fyne.Container), m.header(at.Col)) }
	m.load()
	g.ShowHeaderRow, g.StickyColumnCount, g.OnSelected = true, len(m.columns)-len(m.book.Questions), m.openCell
	g.ExtendBaseWidget(g)
	for place, column := range m.columns[:g.StickyColumnCount] {
		g.SetColumnWidth(place, look.Scaled([]float32{classColumn: 110, idColumn: 170, nameColumn: 130, totalColumn: 100}[column]))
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
	m.columns = nil
	for column := range firstQuestionColumn + len(m.book.Questions) {
		if slices.ContainsFunc(m.book.Papers, func(p scoring.Paper) bool {
			return (column != classColumn || p.Student.Class != "") && (column != nameColumn || p.Student.Name != "")
		}) {
			m.columns = append(m.columns, column)
		}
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

func (m *marksTable) openCell(at widget.TableCellID) {
	m.grid.UnselectAll()
	if at.Row < 0 || at.Col < 0 {
		return
	}
	student := m.book.Papers[m.rows[at.Row]].Student
	if column := m.columns[at.Col]; column < firstQuestionColumn {
		m.show(&paperView{window: m.window, student: student})
	} else if answer := m.snapshot().Locate(student, column-firstQuestionColumn); answer != nil {
		m.openAnswer(answer.ID)
	}
}
