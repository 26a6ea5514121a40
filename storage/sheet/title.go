package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// title is a header, or a cell, read as the name of a question.
type title struct {
	number   string // its numbers, as "3" or "3-1"
	explicit bool   // it says that it is a question, as 第3题 and Q3 do
	wording  string // the rest, if it is more than a label
}

var (
	titlePattern = regexp.MustCompile(`(?is)^(第\s*|(?:question|response|answer|item|problem|task|no|q|t)[\s._#-]*|(?:题目|试题|问题|作答|回答|答案|题|題)\s*)?` +
		`(\d+(?:[.,_-]\d+)*|[一二三四五六七八九十]+)\s*(小?[题題])?\s*(?:第?\((\d+)\)(?:小?[题问])?|([a-h])\b)?(.*)$`)
	formNote = regexp.MustCompile(`(?i)[(\[【](必填|选填|自动|required|optional|(满分|共)?\s*[\d.]+\s*(分|marks?|points?|pts?)|[^()\[\]【】]{2,4}题)[)\]】]|\*\s*$|^\*`)
	kindWord = regexp.MustCompile(`(?i)^(主观题|客观题|简答题?|填空题?|选择题|单选题?|多选题?|判断题|论述题|问答题|解答题|作文题?)?(作答内容|学生作答|学生答案|作答|答案|回答|answer|response|得分|分数|score|marks?|points)?$`)
	digits   = regexp.MustCompile(`\d+`)
)

func readTitle(header string) title {
	text := strings.TrimSpace(formNote.ReplaceAllString(norm.NFKC.String(header), ""))
	if id := canvasHeader.FindString(text); id != "" {
		return title{explicit: true, wording: text[len(id):]}
	}
	m := titlePattern.FindStringSubmatch(text)
	if m == nil {
		return title{wording: text}
	}
	t := title{explicit: m[1] != "" && !strings.HasPrefix(m[1], "第") || m[3] != ""}
	rest := strings.TrimLeft(m[6], " \n\t、.:)_-")
	if !t.explicit && rest != "" && rest == m[6] && m[4] == "" {
		return title{wording: text} // a sentence that starts with a number
	}
	if !kindWord.MatchString(letters(rest)) {
		t.wording = rest
	}
	parts := digits.FindAllString(m[2]+" "+m[4], -1)
	for i, part := range parts {
		parts[i] = unpadded(part)
	}
	if n := chineseNumber(m[2]); n > 0 {
		parts = slices.Insert(parts, 0, strconv.Itoa(n))
	}
	if m[5] != "" {
		parts = append(parts, strings.ToLower(m[5]))
	}
	t.number = strings.Join(parts, "-")
	return t
}

func unpadded(number string) string {
	if number == "" {
		return ""
	}
	return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
}

// chineseNumber reads 一 to 九十九, and gives 0 for anything else.
func chineseNumber(text string) int {
	tens, units := 0, 0
	for _, r := range text {
		if r == '十' {
			tens, units = max(units, 1), 0
		} else {
			units = slices.Index([]rune("一二三四五六七八九"), r) + 1
		}
	}
	return 10*tens + units
}

// asks reports whether a title is clearly a question's, whatever the key holds.
func (t title) asks() bool {
	long := t.isLong()
	return t.explicit || t.number != "" && (t.wording == "" || long) || strings.Contains(t.wording, "?") ||
		long && strings.ContainsAny(t.wording, "。.")
}

func (t title) isLong() bool {
	const sentence = 8
	return utf8.RuneCountInString(t.wording) >= sentence
}
