package scheme

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhupi/scoring/text"
)

func grammar(pattern string) *regexp.Regexp { return regexp.MustCompile(shorthand.Replace(pattern)) }

var (
	worthBefore = grammar(`(?i)^\s*(?:(?:award|give) )?<M> ?(?:[:：–-]|for (?:(?:stating|saying|mentioning|identifying|explaining|the idea(?: of)?) )?(?:that )?) ?(\S.*)$`)
	worthAfter  = grammar(`(?i)^\s*(?:(?:能?答[出到对]?|写[出到]|指出|提到) ?)?(.*?[^\d.第十时点度])(?:的?[,，]?[可即]?[得给计记]|[\s…—–:：=,，-]*)(\d{1,2}(?:\.\d+)?) ?(?:分|marks?|pts?)\s*$`)
	bothOf      = regexp.MustCompile(`^.+?\d分\s*[,，、]`)
	commas      = regexp.MustCompile(`[,，]`)
	headed      = regexp.MustCompile(`^([^:：,，“"]+?)\s*[:：]\s*((?:[^\d/].*)?|\d+[^\d:：].{3,})$`)
	// weakVerb starts a direction or an answer: "allow water in", "reject the hypothesis".
	weakVerb = regexp.MustCompile(`^\s*(?:(?i:allow|reject|ignore|or)\s[^'"“‘]|或|[也亦]?可|.*[也亦均]可以?\s*$|.*不可\s*$|-?\d[\d.]*\D{0,7}\d[\d.]*\D{0,7}$)`)
	version  = regexp.MustCompile(`(?i)^\s*(?:(?:参考)?(?:答案)?(?:示例|观点|答案|方案|解法)|(?:version|alternative|option) )([一二三四五\d])\s*$`)
)

// sentence reads the words before a token, which may hold headings and directions, and adds both.
func (p *parser) sentence(words string, then token) {
	p.words(strings.TrimSpace(words), then)
	p.tokens = append(p.tokens, then)
}

func (p *parser) words(s string, then token) {
	if !hasWords(s) {
		return
	}
	emit := func(t token) { p.tokens = append(p.tokens, t) }
	if n := p.direction(s, then); n != nil {
		emit(token{note: n})
		return
	}
	if m := worthBefore.FindStringSubmatch(s); m != nil {
		emit(token{note: &note{worth: markOf(m[1]), ahead: true}})
		p.words(m[2], then)
		return
	}
	if before, after, ok := strings.Cut(strings.Replace(s, "：", ":", 1), ":"); ok && p.leadingNote(before) {
		p.words(strings.TrimSpace(after), then)
		return
	}
	if m := headed.FindStringSubmatch(s); m != nil && !isWorth(m[2]) && p.heading(m[1], m[2] == "") {
		p.words(m[2], then)
		return
	}
	if version.MatchString(s) {
		emit(token{heading: s})
		return
	}
	if at := bothOf.FindStringIndex(s); at != nil && worthAfter.MatchString(tidy(s[:at[1]])) {
		p.words(tidy(s[:at[1]]), token{})
		emit(token{})
		p.words(s[at[1]:], then)
		return
	}
	// A direction may hang on the end of a list: 甲、乙、丙，每点1分，共3分.
	const lastClauses = 4
	breaks := commas.FindAllStringIndex(s, -1)
	for _, at := range breaks[max(len(breaks)-lastClauses, 0):] {
		if n := p.direction(s[at[1]:], then); n != nil && !weakVerb.MatchString(s[at[1]:]) {
			p.words(s[:at[0]], token{note: n})
			emit(token{note: n})
			return
		}
	}
	if m := worthAfter.FindStringSubmatch(s); m != nil && hasWords(m[1]) && markOf(m[2]) <= p.question.Max && !strings.ContainsAny(m[1], "扣每") {
		emit(token{words: strings.TrimSuffix(strings.Trim(m[1], "“” "), "项")})
		emit(token{note: &note{worth: markOf(m[2])}})
		return
	}
	if ofMarking.MatchString(s) {
		emit(token{note: partlyRead(s)})
		return
	}
	emit(token{words: s})
}

func isWorth(s string) bool {
	n, whole := readNote(s)
	return whole && n.worth > 0
}

// direction reads words outside brackets as a note, unless they could as well be a point.
func (p *parser) direction(s string, then token) *note {
	n, whole := readNote(s)
	if !whole {
		return nil
	}
	// The free words of "X不给分" must not swallow the points before them.
	if commas.MatchString(s) && len(n.rejected)+len(n.also) > 0 && n.worth > 0 {
		return nil
	}
	if weakVerb.MatchString(s) && !n.open && !n.unordered {
		last := -1
		for i, t := range slices.Backward(p.tokens) {
			if !t.isStop() {
				last = i
				break
			}
		}
		first, _ := utf8.DecodeRuneInString(s)
		startsItem := last < 0 || p.tokens[last].marker != nil || p.tokens[last].heading != ""
		if startsItem || then.note != nil && then.note.worth > 0 || !strings.ContainsRune("ARIOo或", first) {
			return nil
		}
	}
	return n
}

// leadingNote adds the words before a colon, if they are a direction.
func (p *parser) leadingNote(s string) bool {
	n, whole := readNote(s)
	if !whole || n.also != nil || n.rejected != nil {
		return false
	}
	n.ahead = true
	p.tokens = append(p.tokens, token{note: n})
	return true
}

// heading adds the words before a colon, if they are short enough to be a heading.
func (p *parser) heading(s string, endsLine bool) bool {
	size, longest := utf8.RuneCountInString(s), 12
	if !text.IsChinese(s) {
		size, longest = len(strings.Fields(s)), 4
	}
	if size > longest && !endsLine && (len(p.tokens) > 0 || size > 3*longest) {
		return false
	}
	p.tokens = append(p.tokens, token{heading: s})
	return true
}
