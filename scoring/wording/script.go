// Package wording reads what a short answer says, as far as words alone can
// tell: its terms, their direction, what is denied, and where its clauses end.
package wording

import (
	"sync"
)

var simplifiedForms = sync.OnceValue(func() map[rune]rune {
	forms := map[rune]rune{}
	for line := range lines("simplified") {
		for pair := []rune(line); len(pair) > 1; pair = pair[2:] {
			forms[pair[0]] = pair[1]
		}
	}
	return forms
})

// Simplify writes traditional characters as simplified ones. Every offset stays as it was.
func Simplify(written string) string {
	forms := simplifiedForms()
	var out []byte
	for at, r := range written {
		if r < 0x3400 {
			continue
		}
		if simple, ok := forms[r]; ok {
			if out == nil {
				out = []byte(written)
			}
			copy(out[at:], string(simple))
		}
	}
	if out == nil {
		return written
	}
	return string(out)
}
