package sheet

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"zhupi/scoring"
)

// Layout says what is where on a sheet. Zhupi guesses one, and the teacher may
// correct any field of it.
type Layout struct {
	Sheet     *Sheet
	HeaderRow int
	FirstRow  int    // the first below the header, which may take two rows
	Class     string // of students who have none in a column: from the title, or the name of the sheet or file
	Columns   []Column

	warnings []scoring.Message
}

// Column is one column of a Layout.
type Column struct {
	Header   string
	Sample   string // its first value
	Role     Role
	Question string // of an Answer or a Mark, on a sheet with one row a student

	known bool // an Ignored column that is expected, and needs no warning
}

// headerDepth is how far down a header is looked for.
const headerDepth = 30

// Layouts guesses the layout of each sheet that holds answers. With no
// questions, it takes them from the headers.
func (b *Book) Layouts(questions []scoring.Question) ([]Layout, error) {
	layouts := b.layouts(newCatalogue(questions), Answer)
	if len(layouts) == 0 {
		return nil, at(b.Path, scoring.Say(
			"no header was found with a column for the student (such as Student ID or Name) and for answers (such as Q1, or Question and Answer)",
			"找不到表头：需要有学生列（如“学号”或“姓名”）和作答列（如“第1题”，或“题号”加“作答”）"))
	}
	layouts, marks := prefer(layouts, func(l Layout) bool { return !l.allNumbers(Answer) })
	for _, l := range marks {
		layouts[0].warnings = append(layouts[0].warnings, at(l.Sheet, scoring.Say("left out, since it has no answers in words", "没有文字作答，未导入")))
	}
	return layouts, nil
}

// prefer is for a workbook that keeps answers on one sheet and the same students'
// marks on another. A sheet of other students is always kept.
func prefer(layouts []Layout, wanted func(Layout) bool) (kept, left []Layout) {
	if len(layouts) == 1 {
		return layouts, nil
	}
	var students []scoring.Student
	for _, l := range layouts {
		if wanted(l) {
			for _, s := range l.Students() {
				students = append(students, scoring.Student{ID: cmp.Or(s.ID, s.Name), Name: s.Name, Class: s.Class})
			}
		}
	}
	known := NewDirectory(students)
	for _, l := range layouts {
		all, shared := 0, 0
		for _, s := range l.Students() {
			if all++; len(known.Find(s)) > 0 {
				shared++
			}
		}
		if wanted(l) || 2*shared <= all {
			kept = append(kept, l)
		} else {
			left = append(left, l)
		}
	}
	return kept, left
}

// layouts finds the sheets that name students and have the wanted role. Hidden
// sheets count only where no other does.
func (b *Book) layouts(key *catalogue, want Role) []Layout {
	var found []Layout
	for _, s := range b.Sheets {
		if s.Hidden && len(found) > 0 && !found[0].Sheet.Hidden {
			break
		}
		var best Layout
		for row := range min(s.Len(), headerDepth) {
			if best.Sheet != nil && s.studentColumns(row) == nil {
				continue
			}
			if l := s.layout(row, key, want); l.usable(want) && l.evidence() > best.evidence() {
				best = l
			}
		}
		if best.Sheet != nil {
			found = append(found, best)
		}
	}
	return found
}

// Layout guesses the columns under a header row that the teacher has chosen.
func (s *Sheet) Layout(headerRow int, questions []scoring.Question) Layout {
	return s.layout(headerRow, newCatalogue(questions), Answer)
}

func (s *Sheet) layout(row int, key *catalogue, want Role) Layout {
	l := Layout{Sheet: s, HeaderRow: row, FirstRow: row + 1, Class: s.namedClass(row)}
	l.Columns = make([]Column, s.width(row, s.Len()))
	twoRows := s.isSubheader(row+1, key)
	if twoRows {
		l.FirstRow++
	}
	above := ""
	for c := range l.Columns {
		header := s.Text(row, c)
		if twoRows {
			below := s.Text(row+1, c)
			if header != "" || below == "" {
				above = header
			}
			header = joinHeaders(above, below)
		}
		l.Columns[c] = Column{Header: header, Sample: s.firstText(l.FirstRow, c)}
	}
	l.assignRoles(key, want)
	return l
}

func (s *Sheet) firstText(from, column int) string {
	for row := from; row < s.Len(); row++ {
		if text := s.Text(row, column); text != "" {
			return text
		}
	}
	return ""
}

// studentColumns are those in which a row has a heading for students.
func (s *Sheet) studentColumns(row int) []int {
	var columns []int
	for c := range s.width(row, row+1) {
		if h, ok := recognise(s.Text(row, c)); ok && h.role.namesStudent() {
			columns = append(columns, c)
		}
	}
	return columns
}

// isSubheader reports whether a row is the lower half of a header: it names no
// student, and it has labels such as 作答 and 得分, prompts, or numbers under a part's name.
func (s *Sheet) isSubheader(row int, key *catalogue) bool {
	adds := func(c int) bool { return s.Text(row, c) != "" && s.Text(row, c) != s.Text(row-1, c) }
	if students := s.studentColumns(row - 1); students != nil {
		if slices.ContainsFunc(students, adds) {
			return false
		}
	} else if s.studentColumns(row) == nil || !slices.ContainsFunc(s.rows[row-1], func(c cell) bool { return readTitle(c.text).explicit || key.find(c.text) != none }) {
		return false
	}
	labels, others := 0, 0
	for c := range s.width(row, row+1) {
		if !adds(c) {
			continue
		}
		text := s.Text(row, c)
		_, known := recognise(text)
		t, above := readTitle(text), s.Text(row-1, c)
		numbersAPart := isDigits(text) && !readTitle(above).explicit && key.find(above) == none
		if known || t.explicit || numbersAPart || subpart.MatchString(fold(text)) || key.byPrompt[letters(t.wording)] != nil {
			labels++
		} else {
			others++
		}
	}
	return labels > others
}

var subpart = regexp.MustCompile(`^\(\d+\)$`)

// joinHeaders makes one header of two rows.
func joinHeaders(above, below string) string {
	h, known := recognise(below)
	switch {
	case below == "" || below == above:
		return above
	case above == "" || known && h.role != Ignored && h.role < Answer:
		return below
	case known && h.role == Answer:
		return above
	case known && h.role == Mark:
		return above + " [score]"
	case known:
		return above + " [feedback]"
	case subpart.MatchString(fold(below)) || !readTitle(below).asks():
		return above + " " + below
	default:
		return below
	}
}

var classPattern = regexp.MustCompile(`(?:[高初][一二三123]|[一二三四五六七八九\d]年级|\d{2,4}[级届])?\s*[(（]?[\d一二三四五六七八九十A-Z]{1,4}[)）]?\s*班|(?i:\bclass)[ _-]?(?:\d+[A-Za-z]?|[A-Z])\b`)

// namedClass finds a class in the sheet's name, the titles above its header, or the file's name.
func (s *Sheet) namedClass(headerRow int) string {
	places := []string{s.Name}
	for _, row := range s.rows[:min(headerRow, s.Len())] {
		for _, c := range row {
			places = append(places, c.text)
		}
	}
	for _, text := range append(places, filepath.Base(s.path)) {
		if classes := classPattern.FindAllString(text, 2); len(classes) == 1 {
			return strings.TrimSpace(classes[0])
		}
	}
	return ""
}

// Column is the index of the first column with a role, or -1.
func (l Layout) Column(role Role) int {
	return slices.IndexFunc(l.Columns, func(c Column) bool { return c.Role == role })
}

func (l Layout) has(role Role) bool { return l.Column(role) != none }

func (l Layout) namesStudents() bool {
	return slices.ContainsFunc(l.Columns, func(c Column) bool { return c.Role.namesStudent() })
}

func (l Layout) usable(want Role) bool { return l.namesStudents() && (want == Ignored || l.has(want)) }

// evidence says how much like a header the row is.
func (l Layout) evidence() int {
	count := 0
	for _, c := range l.Columns {
		if c.known || c.Role != Ignored {
			count++
		}
	}
	return count
}

func (l Layout) allNumbers(role Role) bool {
	for c, column := range l.Columns {
		if column.Role == role && l.hasWords(c) {
			return false
		}
	}
	return true
}

func (l Layout) hasWords(column int) bool {
	for row := l.FirstRow; row < l.Sheet.Len(); row++ {
		c := l.Sheet.cell(row, column)
		if _, isNumber := c.quantity(); c.text != "" && !isNumber && !absentWords.has(c.text) {
			return true
		}
	}
	return false
}

func (l Layout) header(column int) place { return place{l.Sheet, l.HeaderRow, column} }
