package sheet

import (
	"regexp"
	"slices"
	"strings"

	"zhupi/scoring"
)

var (
	blankWords = map[string]bool{
		"(空)": true, "(跳过)": true, "(未填)": true, "未答题": true, "未作答": true, "(未作答)": true, "未答": true, "未填写": true, "-": true, "--": true,
		"(noanswer)": true, "(blank)": true, "(skipped)": true,
	}
	absentWords = wordsOf("缺考|免考|缓考|緩考|旷考|缺席|未参加考试|未参加|absent|excused|exempt|did not attend")
	// These say so in a remark, but could be a student's answer.
	absentRemarks = wordsOf("请假|病假|事假|缺|abs")

	absentNote = regexp.MustCompile(`(?i)\s*[(（](缺考|免考|缓考|absent)[)）]$`)

	picture = regexp.MustCompile(`(?i)^(?:=?@?(_xlfn\.)?(DISPIMG|IMAGE|HYPERLINK)\(|[\[【](picture|image|图片|圖片|附件|文件)[\]】]|<img\s[^>]*>$|data:image/|attachments?:\s|#(NAME\?|VALUE!|REF!)$)`)
	upload  = regexp.MustCompile(`(?i)^((https?://\S+|[^\s/\\]+\.(jpe?g|png|gif|heic|webp|bmp|pdf|docx?))[\s,;，；|┋]*)+$`)
)

// statusOf tells a platform's word for no answer from an answer. A word that
// the key itself has, such as "-" or "absent", is an answer to that question.
func statusOf(text string, q scoring.Question) scoring.Status {
	const longestWord, longestLinks = 24, 4000
	switch {
	case text == "":
		return scoring.Blank
	case len(text) <= longestWord && blankWords[fold(text)] && !slices.ContainsFunc(q.References, func(r string) bool { return fold(r) == fold(text) }):
		return scoring.Blank
	case len(text) <= longestWord && absentWords.has(text) && !mentions(q, letters(text)):
		return scoring.Absent
	case picture.MatchString(text):
		return scoring.Unreadable
	case len(text) <= longestLinks && strings.Contains(text, ".") && upload.MatchString(text) && !slices.ContainsFunc(q.References, upload.MatchString):
		return scoring.Unreadable
	default:
		return scoring.Answered
	}
}

func mentions(q scoring.Question, word string) bool {
	const shortAnswer = 40
	return slices.ContainsFunc(append([]string{q.Scheme}, q.References...), func(key string) bool {
		return len(key) <= shortAnswer && strings.Contains(letters(key), word)
	})
}

var yes = wordsOf("是|y|yes|true|1|x")

// saysAbsent reports whether a row's remarks say that the student did not sit the exam.
func (l Layout) saysAbsent(row int) bool {
	for c, column := range l.Columns {
		if column.Role == Name && absentNote.MatchString(l.Sheet.Text(row, c)) {
			return true
		}
		if column.Role != Remark {
			continue
		}
		remark := l.Sheet.Text(row, c)
		asked := strings.Contains(column.Header, "缺考") || absentWords.has(column.Header)
		if absentWords.has(remark) || absentRemarks.has(remark) || strings.Contains(remark, "缺考") || asked && (yes.has(remark) || remark == "√") {
			return true
		}
	}
	return false
}

// isAddress reports whether a cell is a link only because a spreadsheet saw an address in what was typed.
func isAddress(text string) bool {
	return strings.Contains(text, "@") || strings.Contains(text, "://") || strings.Contains(text, "www.")
}
