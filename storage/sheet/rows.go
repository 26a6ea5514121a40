package sheet

import (
	"cmp"
	"iter"
	"regexp"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

var (
	// Rows that stand among the students' and are nobody's.
	summaryWords = wordsOf("平均|平均分|平均值|均分|班级平均|班平均|合计|总计|总分|小计|最高分|最低分|得分率|满分|分值|人数|参考答案|标准答案|正确答案|答案|示例|" +
		"average|mean|overall average|group average|class average|total|totals|maximum|minimum|points possible|answer key|end of report")
	footnote = regexp.MustCompile(`[:：]|共\s*\d+|^[#*注]|(?i)^(total|note|source|exported|generated|printed|page)\b|\d+ (rows|records)`)
)

// Students yields each row that is a student's, with its index. ID is empty
// where the row has no number or e-mail address.
func (l Layout) Students() iter.Seq2[int, scoring.Student] {
	var columns [Class + 1]int
	for role := range columns {
		columns[role] = l.Column(Role(role))
	}
	return func(yield func(int, scoring.Student) bool) {
		for row := l.FirstRow; row < l.Sheet.Len(); row++ {
			label := func(role Role) string {
				if label := l.Sheet.cell(row, columns[role]).label(); !isPlaceholder(label) {
					return label
				}
				return ""
			}
			id := l.Sheet.cell(row, columns[ID]).id()
			if blankWords[fold(id)] || isPlaceholder(id) {
				id = ""
			}
			student := scoring.Student{
				ID:    cmp.Or(id, label(Email)),
				Name:  cmp.Or(absentNote.ReplaceAllString(label(Name), ""), fullName(label(FamilyName), label(GivenName))),
				Class: cmp.Or(l.Sheet.cell(row, columns[Class]).class(), l.Class),
			}
			if l.isStudent(row, student) && !yield(row, student) {
				return
			}
		}
	}
}

func fullName(family, given string) string {
	if strings.ContainsFunc(family, text.IsHan) {
		return family + given
	}
	return strings.TrimSpace(given + " " + family)
}

// isStudent tells a student's row from an empty one, a footer or the header again.
func (l Layout) isStudent(row int, student scoring.Student) bool {
	filled, repeated, first := 0, 0, ""
	for c, cell := range l.Sheet.rows[row] {
		if cell.text == "" {
			continue
		}
		filled++
		first = cmp.Or(first, cell.text)
		if cell.text == l.Sheet.Text(l.HeaderRow, c) || cell.text == l.Sheet.Text(l.FirstRow-1, c) {
			repeated++
		}
	}
	switch {
	case filled == 0, repeated == filled:
		return false
	case summaryWords.has(student.ID), student.ID == "" && summaryWords.has(cmp.Or(student.Name, first)):
		return false
	case filled == 1:
		who := cmp.Or(student.ID, student.Name)
		return letters(who) != "" && !footnote.MatchString(who) && (l.has(Name) && student.Name != "" || !strings.Contains(who, " ") && !classPattern.MatchString(who))
	default:
		return true
	}
}
