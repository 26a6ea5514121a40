package report

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
)

// Table is a part of the quality report. A cell is a scoring.Message, a string,
// a scoring.Mark, an int or a float64.
type Table struct {
	Title  scoring.Message
	Header []any // may be nil
	Rows   [][]any
}

// Workbook writes the marks, the answers, the statistics, any marks that have
// changed since they were issued, and the tables of a quality report.
func Workbook(path string, book *scoring.Gradebook, language scoring.Language, quality ...Table) error {
	return writeGrid(path, language, func(g *grid) {
		g.note(g.file.SetDocProps(&excelize.DocProperties{Title: book.Title, Creator: "Zhupi"}))
		g.marks(book)
		g.answers(book)
		g.statistics(book)
		g.changes(book)
		if len(quality) > 0 {
			g.sheet(scoring.Say("Quality", "质量报告"), 0, column{width: 24}, column{width: 48}, column{width: 48}, column{width: 18})
			g.tables(quality...)
		}
	})
}

func (g *grid) tables(tables ...Table) {
	for _, t := range tables {
		if len(t.Rows) == 0 {
			continue
		}
		g.row(styled{t.Title, lookTitle})
		if t.Header != nil {
			g.header(t.Header...)
		}
		for _, row := range t.Rows {
			g.row(row...)
		}
		g.rows++
	}
}

func studentColumns(book *scoring.Gradebook) []column {
	const widest = 40
	columns := []column{{sayID, 12}, {sayName, 10}, {sayClass, 8}}
	for _, p := range book.Papers {
		for i, s := range []string{p.Student.ID, p.Student.Name, p.Student.Class} {
			columns[i].width = min(max(columns[i].width, widthOf(s)), widest)
		}
	}
	return columns
}

func studentCells(s scoring.Student, more ...any) []any {
	return append([]any{styled{s.ID, lookText}, styled{s.Name, lookText}, styled{s.Class, lookText}}, more...)
}

func (g *grid) marks(book *scoring.Gradebook) {
	columns := studentColumns(book)
	for _, q := range book.Questions {
		columns = append(columns, column{q.Name, min(max(widthOf(q.Name), 7.5), 16)})
	}
	g.sheet(scoring.Say("Marks", "小题分"), 2, append(columns, column{sayTotal, 9}, column{scoring.Say("Note", "备注"), 44})...)
	for p, total := range book.Totals() {
		paper := book.Papers[p]
		row, provisional := studentCells(paper.Student), 0
		for i, e := range paper.Entries {
			var value any = entryStanding(e)
			if e.Provisional() {
				provisional++
			} else if e.HasMark() && !total.Counted[i] {
				value = styled{value, lookUncounted}
			}
			row = append(row, value)
		}
		var sum any = totalStanding(total)
		if !total.Provisional {
			sum = styled{sum, lookTotal}
		}
		g.row(append(row, sum, g.remark(paper, total, provisional))...)
	}
}

func (g *grid) remark(paper scoring.Paper, total scoring.Total, provisional int) string {
	var remarks []string
	if provisional > 0 {
		remarks = append(remarks, scoring.Say("Provisional (?): %d to read", "暂定（?）：%d 题待阅", provisional).In(g.language))
	}
	if total.Marked && !total.Complete {
		remarks = append(remarks, scoring.Say("Incomplete: not in the averages", "成绩不全，不计入平均分").In(g.language))
	}
	for i, e := range paper.Entries {
		if e.HasMark() && !total.Counted[i] && e.Status != scoring.Blank {
			remarks = append(remarks, scoring.Say("Only the best optional answers count", "选做题只计得分最高的").In(g.language))
			break
		}
	}
	return strings.Join(remarks, scoring.Say("; ", "；").In(g.language))
}

func (g *grid) answers(book *scoring.Gradebook) {
	g.sheet(scoring.Say("Answers", "作答明细"), 0, append(studentColumns(book),
		column{sayQuestion, 10}, column{scoring.Say("Answer", "作答"), 64}, column{scoring.Say("Mark", "得分"), 8}, column{sayMax, 7},
		column{scoring.Say("Marked by", "评分者"), 15}, column{scoring.Say("Confidence", "把握"), 12},
		column{scoring.Say("Rationale", "评分依据"), 52}, column{scoring.Say("Comment", "评语"), 28})...)
	for _, paper := range book.Papers {
		for i, e := range paper.Entries {
			if e == nil {
				continue
			}
			q := book.Questions[i]
			var by, confidence any
			switch {
			case e.ByTeacher:
				by = scoring.Say("teacher", "教师")
			case e.HasMark():
				by, confidence = scoring.Say("machine", "机器"), styled{e.Confidence, lookShare}
				if e.Provisional() {
					by = scoring.Say("provisional", "机器（暂定）")
				}
			}
			g.row(studentCells(paper.Student, styled{q.Name, lookText}, coloured(e), entryStanding(e), q.Max, by, confidence, rationale(e, q, g.language), e.Comment)...)
		}
	}
}

// inks colour and underline evidence, a point each. A cell cannot shade a part of its text.
var inks = func() (fonts []*excelize.Font) {
	for _, colour := range []string{"B5321C", "1F5FA8", "1E7A45", "7A3FA0", "9A6200", "0E7480"} {
		fonts = append(fonts, &excelize.Font{Family: "Calibri", Size: 11, Color: colour, Underline: "single"})
	}
	return fonts
}()

func coloured(e *scoring.Entry) any {
	cut, _ := passages(e)
	// Excel counts a character beyond U+FFFF twice, and refuses coloured text that is too long.
	if !slices.ContainsFunc(cut, func(p passage) bool { return p.hue != plain }) || len(e.Text) > excelize.TotalCellChars {
		return e.Text
	}
	runs := make([]excelize.RichTextRun, len(cut))
	for i, p := range cut {
		if runs[i].Text = p.text; p.hue != plain {
			runs[i].Font = inks[p.hue%len(inks)]
		}
	}
	return runs
}

func (g *grid) changes(book *scoring.Gradebook) {
	var rows [][]any
	for p, total := range book.Totals() {
		paper := book.Papers[p]
		for i, e := range paper.Entries {
			if e.Changed() {
				rows = append(rows, studentCells(paper.Student, book.Questions[i].Name, *e.Issued, entryStanding(e), totalStanding(total)))
			} else if book.Finalised && e.HasMark() && e.Issued == nil {
				rows = append(rows, studentCells(paper.Student, book.Questions[i].Name, nil, entryStanding(e), totalStanding(total)))
			}
		}
	}
	if rows == nil {
		return
	}
	g.sheet(scoring.Say("Changes", "更正记录"), 0, append(studentColumns(book), column{sayQuestion, 10},
		column{scoring.Say("As issued", "原得分"), 11}, column{scoring.Say("Now", "现得分"), 11}, column{scoring.Say("Total now", "现总分"), 11})...)
	for _, row := range rows {
		g.row(row...)
	}
}
