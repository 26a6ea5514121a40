package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
)

// Sentences finds the sentences of a text, each with its closing punctuation.
func Sentences(text string) []scoring.Span { return split(text, "。！？；!?;\n", ".．") }

// Clauses is Sentences, cut at commas and colons too.
func Clauses(text string) []scoring.Span { return split(text, "。！？；!?;\n，：", ".．,:") }

// split cuts after every stop, and after a softStop unless it stands inside a
// number or a name such as 9.8, 1,000 or node.next.
func split(text, stops, softStops string) []scoring.Span {
	var spans []scoring.Span
	start, previous := 0, ' '
	cut := func(end int) {
		part := text[start:end]
		if !strings.ContainsFunc(part, unicode.IsLetter) && end < len(text) {
			return // a list's "1." belongs to what follows
		}
		if trimmed := strings.TrimSpace(part); strings.ContainsFunc(trimmed, IsWordRune) {
			first := start + strings.Index(part, trimmed)
			spans = append(spans, scoring.Span{Start: first, End: first + len(trimmed)})
		}
		start = end
	}
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		next, _ := utf8.DecodeRuneInString(text[at:])
		inside := isSpelled(previous) && isSpelled(next) && !unicode.IsUpper(next)
		if strings.ContainsRune(stops, r) || strings.ContainsRune(softStops, r) && !inside {
			at = len(text) - len(strings.TrimLeft(text[at:], "”’」』）)。！？!?."))
			cut(at)
		}
		previous = r
	}
	cut(len(text))
	return spans
}

func isSpelled(r rune) bool { return IsWordRune(r) && !IsHan(r) }
