package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"zhupi/scoring"
)

var straightQuotes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`)

// Identity is equal for two answers that no teacher would mark differently:
// they differ only in width, spacing, quotes, a final stop or a sentence's first
// capital. Other case and superscripts count, since Aa is not AA, nor 10² 102.
func Identity(answer string) string {
	words := strings.Fields(straightQuotes.Replace(width.Fold.String(answer)))
	var out strings.Builder
	last := ' '
	for _, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		if isSpelled(last) && isSpelled(first) {
			out.WriteByte(' ')
		}
		if out.Len() == 0 && len(words) > 2 && word[size:] == strings.ToLower(word[size:]) {
			word = string(unicode.ToLower(first)) + word[size:]
		}
		out.WriteString(word)
		last, _ = utf8.DecodeLastRuneInString(word)
	}
	return strings.TrimRight(out.String(), ".。")
}

// Carry moves a span of one text to the same words in another of equal Identity.
func Carry(span scoring.Span, from, to string) scoring.Span {
	visible := func(s string) int { return utf8.RuneCountInString(strings.Join(strings.Fields(s), "")) }
	first, last := visible(from[:span.Start]), visible(from[:span.End])
	carried, seen := scoring.Span{Start: len(to), End: len(to)}, 0
	for at, r := range to {
		if seen == last {
			return scoring.Span{Start: min(carried.Start, at), End: at}
		}
		if !unicode.IsSpace(r) {
			if seen == first {
				carried.Start = at
			}
			seen++
		}
	}
	return carried
}
