package scheme

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"zhupi/scoring/text"
)

// firstLiteral starts the private runes that stand for text in backticks while a scheme is read.
const firstLiteral = 0xF0000

var (
	literal     = regexp.MustCompile("`[^`\n]+`")
	answerLabel = regexp.MustCompile(`(?im)^\s*(?:【(?:参考)?答案】|\[答案\]|(?:参考答案|标准答案|答案要点|评分标准|评分细则|评分参考|评分说明|得分点|答案|答|(?:model )?answers?|mark(?:ing)? scheme|marking points|rubric)\s*[:：])`)
	finalAnswer = regexp.MustCompile(`故\s*答\s*案\s*为\s*[:：]?`)
	commentary  = regexp.MustCompile(`【(?:解析|详解|点评|点睛|分析)】`)
)

// clean evens out what pasting brings, and hides text in backticks from the grammar.
func (p *parser) clean(written string) string {
	written = strings.Map(evenRune, strings.ReplaceAll(strings.ToValidUTF8(written, ""), "\r\n", "\n"))
	written = literal.ReplaceAllStringFunc(written, func(quoted string) string {
		p.literals = append(p.literals, strings.Trim(quoted, "` \t"))
		return string(rune(firstLiteral + len(p.literals) - 1))
	})
	written = unwrap(strings.ReplaceAll(written, "`", ""))
	if at := finalAnswer.FindStringIndex(written); at != nil && strings.ContainsFunc(written[at[1]:], text.IsWordRune) {
		written = written[at[1]:]
		p.guess("The explanation before 故答案为 is left out.", "“故答案为”之前的解析不计入得分点。")
	}
	if at := commentary.FindStringIndex(written); at != nil && at[0] > 0 {
		written = written[:at[0]]
		p.guess("The commentary after the answer is left out.", "答案之后的解析不计入得分点。")
	}
	written = strings.TrimSpace(answerLabel.ReplaceAllString(written, ""))
	if len(written) > 2 && strings.LastIndex(written[:len(written)-1], `"`) == 0 && strings.HasSuffix(written, `"`) {
		return written[1 : len(written)-1]
	}
	return written
}

func evenRune(r rune) rune {
	switch {
	case r == '\r' || r == '\v' || r == '\u2028' || r == '\u2029':
		return '\n'
	case r == '\n' || r == '\t':
		return r
	case r == '\u3000':
		return '\t'
	case unicode.IsSpace(r):
		return ' '
	case r >= 0xF000 && r <= 0xF0FF: // Word's bullets, from its symbol fonts
		return '•'
	case r >= firstLiteral || !unicode.IsGraphic(r):
		return -1
	case r >= '０' && r <= 'ｚ' && text.IsWordRune(r):
		return width.LookupRune(r).Narrow()
	}
	return r
}

func isLiteral(r rune) bool { return r >= firstLiteral }

func hasWords(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool {
		return text.IsWordRune(r) || isLiteral(r) || strings.ContainsRune("√×✓✗<>=＜＞", r)
	})
}

// restore puts back the text that clean hid.
func (p *parser) restore(s string) string {
	var out strings.Builder
	for _, r := range s {
		if isLiteral(r) {
			out.WriteString(p.literals[r-firstLiteral])
		} else {
			out.WriteRune(r)
		}
	}
	return strings.TrimSpace(out.String())
}

var (
	endsOpen  = regexp.MustCompile(`(?:[,，、（(“]|\b(?:the|a|an|of|to|and|in|is|are|that|by|with|for))$`)
	endsShut  = regexp.MustCompile(`(?:[。．.；;！!？?：:\]]|[分\d][)）]|marks?\)|  )\s*$`)
	opensItem = regexp.MustCompile(`^\s*(?:[(（](?:\d+|[a-z])[)）]|\d+[.．、)）]\D|[①-⒛•●○▪*-]|[^，。；,;]{1,8}[:：])`)
	opensShut = regexp.MustCompile(`^\s*[，。；、．,;）”]`)
)

// unwrap joins the lines that a page's margin broke, as in text pasted from a PDF.
func unwrap(written string) string {
	// A Chinese line of 28 characters with no stop, from a writer who uses stops, met the margin.
	const margin = 56
	punctuated := strings.ContainsAny(written, "。．；，") || len(Markers(written)) > 0
	var out strings.Builder
	lines := strings.Split(written, "\n")
	for i, line := range lines[:len(lines)-1] {
		out.WriteString(line)
		next := lines[i+1]
		full := punctuated && len(line)+utf8.RuneCountInString(line) >= 2*margin && text.IsChinese(line) && !endsShut.MatchString(line)
		switch {
		case !opensShut.MatchString(next) && (opensItem.MatchString(next) || !full && !endsOpen.MatchString(strings.TrimSpace(line))):
			out.WriteByte('\n')
		case !text.IsChinese(line):
			out.WriteByte(' ')
		default:
			lines[i+1] = strings.TrimLeft(next, " \t")
		}
	}
	return out.String() + lines[len(lines)-1]
}

var (
	spaces      = regexp.MustCompile(`\s+`)
	straySpaces = regexp.MustCompile(`([\p{Han}，、；：。．]) | ([\p{Han}，、；：。．])`)
	danglers    = regexp.MustCompile(`(?i)^(?:[\s,，、;；:：.。．…—–/=]|- |and |because |so |因为|所以)+|(?:[\s,，、;；:：.。．…—–=]| -| and)+$`)
)

// tidy trims what a list leaves around an item.
func tidy(item string) string {
	return danglers.ReplaceAllString(straySpaces.ReplaceAllString(spaces.ReplaceAllString(item, " "), "$1$2"), "")
}
