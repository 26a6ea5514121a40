package scheme

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring/text"
)

// token is one of: words, a heading, a marker, a note, or a stop.
type token struct {
	words, heading string
	marker         *Marker
	note           *note
	stop           rune
}

func (t token) isStop() bool {
	return t.words == "" && t.heading == "" && t.marker == nil && t.note == nil
}

var (
	bareMark     = regexp.MustCompile(`^ ?(\d{1,2}(?:\.\d+)?|½) ?$`)
	trailingMark = regexp.MustCompile(`(?m)[^\s:：)）][ \t]+[(（]\d(?:\.\d+)?[)）][ \t]*(?:[.;,。；，]|$)|\p{Han}[(（]\d[)）][ \t]*(?:[;。；]|$)`)
	abbreviation = regexp.MustCompile(`(?i)\b(?:e\.g|i\.e|etc|vs|mrs?|ms|dr|st|approx|max|fig)$`)
	leadingColon = regexp.MustCompile(`^ ?[:：]`)
	closers      = map[rune]string{'(': ")）", '（': ")）", '[': "]", '【': "】"}
)

// closing finds the end of the bracket that opens a text, or 0.
func closing(s string) int {
	opener, _ := utf8.DecodeRuneInString(s)
	if closers[opener] == "" {
		return 0
	}
	const longest = 1000
	depth := 0
	for at, r := range s[:min(len(s), longest)] {
		if closers[r] == closers[opener] {
			depth++
		} else if strings.ContainsRune(closers[opener], r) {
			if depth--; depth == 0 {
				return at + utf8.RuneLen(r)
			}
		}
	}
	return 0
}

func inside(bracket string) string {
	runes := []rune(bracket)
	return string(runes[1 : len(runes)-1])
}

// lex cuts a cleaned scheme into tokens.
func (p *parser) lex(s string) []token {
	// In "less dense (1) because … (2)." the numbers are marks, not a list's.
	numbersAreMarks := trailingMark.MatchString(s)
	markers := Markers(s)
	chinese := text.IsChinese(s)
	start := 0
	cut := func(at, next int, t token) int {
		p.sentence(s[start:at], t)
		start = next
		return next
	}
	for at := 0; at < len(s); {
		for len(markers) > 0 && markers[0].Start < at {
			markers = markers[1:]
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		end := at + closing(s[at:])
		if end > at {
			line := s[strings.LastIndexByte(s[:at], '\n')+1 : at]
			if n := bracketNote(s[at:end], line, numbersAreMarks, end == len(s) || s[end] == '\n'); n != nil {
				if colon := leadingColon.FindString(s[end:]); colon != "" { // 原因（4分）：
					p.sentence(s[start:at]+colon, token{note: n})
					start, at = end+len(colon), end+len(colon)
					continue
				}
				at = cut(at, end, token{note: n})
				continue
			}
		}
		switch {
		case len(markers) > 0 && markers[0].Start == at:
			at = cut(at, markers[0].End, token{marker: &markers[0]})
		case end > at:
			at = end
		case r == '\n' || strings.ContainsRune("；;。！？", r) || isFullStop(s, at, r) || chinese && isGap(s, at):
			at = cut(at, at+size, token{stop: r})
		default:
			at += size
		}
	}
	cut(len(s), len(s), token{stop: '\n'})
	return p.tokens
}

func isFullStop(s string, at int, r rune) bool {
	next, _ := utf8.DecodeRuneInString(s[at+utf8.RuneLen(r):])
	if r == '．' {
		return !unicode.IsDigit(next)
	}
	return r == '.' && (next == utf8.RuneError || unicode.IsSpace(next) || text.IsHan(next)) && !abbreviation.MatchString(s[max(at-8, 0):at])
}

// isGap finds the wide spaces that part the answers to a row of blanks.
func isGap(s string, at int) bool {
	previous, _ := utf8.DecodeLastRuneInString(s[:at])
	return (s[at] == '\t' || strings.HasPrefix(s[at:], "  ")) && !unicode.IsSpace(previous) && !strings.ContainsRune("，、：,:", previous)
}

func bracketNote(bracket, line string, numbersAreMarks, endsLine bool) *note {
	words := inside(bracket)
	if bareMark.MatchString(words) {
		touching, _ := utf8.DecodeLastRuneInString(line)
		spelled := touching < utf8.RuneSelf && text.IsWordRune(touching) // O(1), a[2]
		if !spelled && (numbersAreMarks && hasWords(line) || bracket[0] == '[' && (hasWords(line) || endsLine)) {
			return &note{worth: markOf(strings.TrimSpace(words))}
		}
		return nil
	}
	n, whole := readNote(strings.ReplaceAll(words, "\n", ""))
	switch {
	case whole:
		return n
	case ofMarking.MatchString(words) || n != nil && (n.worth > 0 || n.ofGroup()):
		return partlyRead(words)
	case strings.HasPrefix(words, "或"):
		return &note{also: []string{strings.TrimLeft(words, "或者：: ")}}
	}
	return nil
}

var clauseBreak = regexp.MustCompile(`[,;，；。]`)

// partlyRead keeps those clauses of a direction that can be read alone.
func partlyRead(words string) *note {
	var known, unknown []string
	for _, clause := range clauseBreak.Split(words, -1) {
		if n, whole := readNote(clause); whole && n.unread == "" {
			known = append(known, clause)
		} else if hasWords(clause) {
			unknown = append(unknown, strings.TrimSpace(clause))
		}
	}
	n, whole := readNote(strings.Join(known, ";"))
	if !whole {
		n = &note{}
	}
	n.unread = strings.Join(unknown, "; ")
	return n
}
