// Package keys turns keystrokes into marks, with as few of them as a mark allows.
package keys

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"zhupi/scoring"
)

// Plain gives the key that was pressed for a character from a Chinese input
// method, or typed with Caps Lock on.
func Plain(typed rune) rune {
	switch typed {
	case '。':
		return '.'
	case '、':
		return '/'
	case '【':
		return '['
	case '】':
		return ']'
	}
	return []rune(strings.ToLower(width.Narrow.String(string(typed))))[0]
}

// Outcome is what a keystroke did to a mark being typed.
type Outcome int

// The outcomes of a keystroke.
const (
	Ignored  Outcome = iota // no part of a number
	Waiting                 // more digits could follow
	Complete                // the mark is settled
	Refused                 // outside the scale; typing starts again
	Reopened                // a point after a whole mark: it belongs to the answer just left
)

// Typing is a mark being typed. A mark is complete as soon as no further whole
// digit could follow, so most take one key. The teacher who then goes on with
// ".5" means the same answer, and gets it back.
type Typing struct {
	digits string
	whole  string // the whole mark that the last keystroke completed
}

// Digits is what has been typed so far.
func (t *Typing) Digits() string { return t.digits }

// Reset forgets what was typed.
func (t *Typing) Reset() { *t = Typing{} }

// Erase takes back one character, and reports whether there was one.
func (t *Typing) Erase() bool {
	had := t.digits != ""
	*t = Typing{digits: t.digits[:max(0, len(t.digits)-1)]}
	return had
}

// Type takes one Plain character. The mark counts only if the outcome is Complete.
func (t *Typing) Type(key rune, scale scoring.Scale) (scoring.Mark, Outcome) {
	whole := t.whole
	t.whole = ""
	switch {
	case key == '.' || key == ',':
		return 0, t.point(whole)
	case key < '0' || key > '9':
		return 0, Ignored
	}
	t.digits += string(key)
	_, fraction, pointed := strings.Cut(t.digits, ".")
	mark := t.mark()
	switch {
	case pointed && len(fraction) == 1 && (key == '2' || key == '7'): // a quarter may follow
		return 0, Waiting
	case !pointed && mark > 0 && 10*mark <= scale.Max:
		return 0, Waiting
	}
	digits := t.digits
	mark, outcome := t.Enter(scale)
	if outcome == Complete && !pointed {
		t.whole = digits
	}
	return mark, outcome
}

func (t *Typing) point(whole string) Outcome {
	switch {
	case whole != "":
		t.digits = whole + "."
		return Reopened
	case t.digits == "":
		t.digits = "0."
	case !strings.Contains(t.digits, "."):
		t.digits += "."
	}
	return Waiting
}

// Enter settles what has been typed. With nothing typed it is Ignored.
func (t *Typing) Enter(scale scoring.Scale) (scoring.Mark, Outcome) {
	mark, typed := t.mark(), t.digits != ""
	t.Reset()
	switch {
	case !typed:
		return 0, Ignored
	case !scale.Contains(mark):
		return mark, Refused
	}
	return mark, Complete
}

func (t *Typing) mark() scoring.Mark {
	marks, _ := strconv.ParseFloat(t.digits, 64) // only digits and one point get in; nothing typed is 0
	return scoring.MarkOf(marks)
}
