package report

import (
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
)

// look is one of a workbook's styles.
type look int

const (
	lookText look = iota
	lookWrapped
	lookNumber
	lookShare
	lookHeader
	lookTitle
	lookProvisional
	lookUncounted
	lookTotal
	looks
)

func styleOf(l look) *excelize.Style {
	const textFormat, percentFormat = 49, 9
	style := &excelize.Style{Font: &excelize.Font{Family: "Calibri", Size: 11}, Alignment: &excelize.Alignment{Vertical: "top", Horizontal: "center"}}
	for _, side := range []string{"left", "top", "right", "bottom"} {
		style.Border = append(style.Border, excelize.Border{Type: side, Color: "D0CCC6", Style: 1})
	}
	fill := func(colour string) { style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}} }
	switch l {
	case lookText:
		// As Text, a student's =1+1 stays so even when the teacher edits the cell.
		style.NumFmt, style.Alignment.Horizontal = textFormat, "left"
	case lookWrapped:
		style.Alignment.Horizontal, style.Alignment.WrapText = "left", true
	case lookShare:
		style.NumFmt = percentFormat
	case lookHeader:
		style.Font.Bold, style.Alignment.WrapText, style.Alignment.Vertical = true, true, "center"
		fill("F1EDE7")
	case lookTitle:
		style.Font.Bold, style.Font.Size, style.Font.Color, style.Alignment.Horizontal, style.Border = true, 13, "B5321C", "left", nil
	case lookProvisional:
		style.Font.Italic, style.CustomNumFmt = true, new(`General"`+provisionalSign+`"`)
		fill("FFF0C2")
	case lookUncounted:
		style.Font.Strike, style.Font.Color = true, "808080"
	case lookTotal:
		style.Font.Bold = true
	case lookNumber, looks:
	}
	return style
}

// styled is a value with a look other than its type's.
type styled struct {
	value any
	look  look
}

// grid writes the sheets of a workbook, row by row, and keeps the first error.
type grid struct {
	file     *excelize.File
	language scoring.Language
	styles   [looks]int
	stream   *excelize.StreamWriter
	widths   []float64
	rows     int
	err      error
}

// writeGrid replaces a file with the sheets that fill writes.
func writeGrid(path string, language scoring.Language, fill func(*grid)) error {
	return Replace(path, func(w io.Writer) error {
		g := &grid{file: excelize.NewFile(), language: language}
		defer g.file.Close()
		for l := range looks {
			var err error
			g.styles[l], err = g.file.NewStyle(styleOf(l))
			g.note(err)
		}
		fill(g)
		if g.note(g.stream.Flush()); g.err != nil {
			return g.err
		}
		return g.file.Write(w)
	})
}

func (g *grid) note(err error) { g.err = cmp.Or(g.err, err) }

// column is a header, and a width in characters.
type column struct {
	header any
	width  float64
}

// sheet starts a sheet that prints one page wide. With headers, the first row and
// the frozen columns stay in view.
func (g *grid) sheet(title scoring.Message, frozen int, columns ...column) {
	name := title.In(g.language)
	if g.stream == nil {
		g.note(g.file.SetSheetName(g.file.GetSheetName(0), name))
	} else {
		g.note(g.stream.Flush())
		_, err := g.file.NewSheet(name)
		g.note(err)
	}
	const a4 = 9
	g.note(g.file.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	g.note(g.file.SetPageLayout(name, &excelize.PageLayoutOptions{Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	stream, err := g.file.NewStreamWriter(name)
	if g.note(err); err != nil {
		return
	}
	g.stream, g.widths, g.rows = stream, nil, 0
	var headers []any
	for i, c := range columns {
		g.note(stream.SetColWidth(i+1, i+1, c.width))
		if g.widths = append(g.widths, c.width); c.header != nil {
			headers = append(headers, c.header)
		}
	}
	if headers == nil {
		return
	}
	corner, _ := excelize.CoordinatesToCellName(frozen+1, 2)
	pane := "bottomRight"
	if frozen == 0 {
		pane = "bottomLeft"
	}
	g.note(stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: frozen, YSplit: 1, TopLeftCell: corner, ActivePane: pane}))
	g.note(g.file.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + name + "'!$1:$1", Scope: name}))
	g.header(headers...)
}

func (g *grid) header(values ...any) {
	row := make([]any, len(values))
	for i, value := range values {
		row[i] = styled{value, lookHeader}
	}
	g.row(row...)
}

func (g *grid) row(values ...any) {
	cells, lines := make([]any, len(values)), 1.0
	for i, value := range values {
		cell := g.cell(value)
		if wraps := cell.StyleID == g.styles[lookWrapped] || cell.StyleID == g.styles[lookHeader]; wraps && i < len(g.widths) {
			lines = max(lines, linesOf(cell.Value, g.widths[i]))
		}
		cells[i] = cell
	}
	g.rows++
	name, _ := excelize.CoordinatesToCellName(1, g.rows)
	g.note(g.stream.SetRow(name, cells, excelize.RowOpts{Height: min(lines*lineHeight+3, excelize.MaxRowHeight)}))
}

const lineHeight = 15 // points

// linesOf estimates how many lines a cell wraps to, since not every spreadsheet fits its rows on opening.
func linesOf(value any, width float64) float64 {
	written, _ := value.(string)
	runs, _ := value.([]excelize.RichTextRun)
	for _, run := range runs {
		written += run.Text
	}
	lines := 0.0
	for line := range strings.Lines(written) {
		lines += math.Ceil(widthOf(line) / width)
	}
	return lines
}

// widthOf is about how many digits wide a text is, with its cell's padding.
func widthOf(s string) float64 {
	const firstWide = '⺀'
	width := 2.0
	for _, r := range s {
		if width += 1.05; r >= firstWide {
			width++
		}
	}
	return width
}

// cell never makes a formula: text is written as a string, whatever it starts with.
func (g *grid) cell(value any) excelize.Cell {
	l := lookNumber
	switch v := value.(type) {
	case styled:
		return excelize.Cell{StyleID: g.styles[v.look], Value: g.cell(v.value).Value}
	case standing:
		if value = v.in(g.language); v.marked {
			value = v.mark.Float()
		}
		if v.provisional {
			l = lookProvisional
		}
	case scoring.Mark:
		value = v.Float()
	case float64:
		value = math.Round(v*1000) / 1000
	case scoring.Message:
		value, l = v.In(g.language), lookWrapped
	case string, []excelize.RichTextRun:
		l = lookWrapped
	}
	if text, ok := value.(string); ok && text == "" {
		value = nil
	} else if ok && l == lookWrapped && startsFormula(text) && len(text) < 256 { // Excel shows longer Text cells as ####
		l = lookText
	}
	return excelize.Cell{StyleID: g.styles[l], Value: value}
}
