// Package text cuts and normalises Chinese and English text, and keeps every
// offset true to the text as written.
package text

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

// Mapped is a normalised text that remembers where each byte came from.
type Mapped struct {
	Text    string
	sources []scoring.Span
}

// Normalise applies NFKC and then change, if there is one, to every rune. As in
// strings.Map, a negative rune is dropped.
func Normalise(written string, change func(rune) rune) Mapped {
	var out strings.Builder
	sources := make([]scoring.Span, 0, len(written))
	for start := 0; start < len(written); {
		end := start + norm.NFKC.NextBoundaryInString(written[start:], true)
		piece := norm.NFKC.String(written[start:end])
		if change != nil {
			piece = strings.Map(change, piece)
		}
		out.WriteString(piece)
		for range len(piece) {
			sources = append(sources, scoring.Span{Start: start, End: end})
		}
		start = end
	}
	return Mapped{out.String(), sources}
}

// Written maps a span of Text, which must not be empty, back to the text as written.
func (m Mapped) Written(span scoring.Span) scoring.Span {
	return scoring.Span{Start: m.sources[span.Start].Start, End: m.sources[span.End-1].End}
}
