package sheet

import (
	"strings"

	"zhupi/scoring"
)

// checkColumns looks for what a layout would lose or misread without a word.
func (r *reading) checkColumns(l Layout) error {
	r.warnings = append(r.warnings, l.warnings...)
	for c, column := range l.Columns {
		if column.Role != Ignored || column.known || column.Sample == "" {
			continue
		}
		switch {
		case column.Header != "":
			r.warnings = append(r.warnings, l.header(c).unused())
		case l.Sheet.Name == "" && c >= l.Sheet.width(l.HeaderRow, l.FirstRow):
			for row := range l.Students() {
				if l.Sheet.Text(row, c) != "" {
					return place{l.Sheet, row, c}.overflows()
				}
			}
		default:
			r.warnings = append(r.warnings, l.header(c).say("this column has no header, and was not used", "这一列没有表头，未使用"))
		}
	}
	r.warnOfLostDigits(l)
	return nil
}

func (r *reading) warnOfLostDigits(l Layout) {
	column := l.Column(ID)
	for row := l.FirstRow; column != none && row < l.Sheet.Len(); row++ {
		if c := l.Sheet.cell(row, column); c.lostDigits() {
			r.warnings = append(r.warnings, place{l.Sheet, row, column}.say(
				"the ID %s has lost its last digits, since a spreadsheet keeps only 15 of a number; set the column to Text and enter the IDs again",
				"学号 %s 的末几位已丢失（表格软件只保留 15 位数字），请把该列设为文本后重新录入", c.text))
			return
		}
	}
}

func (r *reading) warnOfUnanswered(saved []Submission) {
	answered := map[string]bool{}
	for _, s := range saved {
		answered[s.Question] = true
	}
	for _, record := range r.records {
		answered[record.Question] = true
	}
	var missing []string
	for _, q := range r.questions {
		if !answered[q.Name] {
			missing = append(missing, q.Name)
		}
	}
	if missing != nil {
		r.warnings = append(r.warnings, scoring.Say("No sheet has answers to these questions of the key: %s",
			"作答表里没有这些题目：%s", short(strings.Join(missing, ", "))))
	}
}

func (p place) unused() scoring.Message {
	return p.say("the column %q was not used", "“%s”列未使用", short(p.text()))
}

func (p place) overflows() scoring.Message {
	return p.say("this row has more cells than the header; a text with a separator in it needs quotation marks",
		"这一行的单元格比表头多；含有分隔符的文字需要加引号")
}
