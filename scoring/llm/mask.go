package llm

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// mask hides the names and IDs that students write inside their answers.
type mask struct {
	secrets map[string]bool // in lower case
	lengths []int           // theirs, in bytes, longest first
}

// A shorter ID is a seat number, and would hide the numbers in a calculation.
const shortestID = 5

// newMask spares what the question itself says, since a student may share a name with its subject.
func newMask(question scoring.Question, students []scoring.Student) mask {
	key := lower(strings.Join(append([]string{question.Prompt, question.Scheme}, question.References...), "\n"))
	m := mask{secrets: map[string]bool{}}
	add := func(secret string, shortest int) {
		if secret = lower(secret); utf8.RuneCountInString(secret) >= shortest && !strings.Contains(key, secret) {
			m.secrets[secret], m.lengths = true, append(m.lengths, len(secret))
		}
	}
	for _, student := range students {
		add(student.Name, 2)
		if strings.ContainsFunc(student.ID, text.IsHan) { // a name, where the sheet has no numbers
			add(student.ID, 2)
		}
		add(student.ID, shortestID)
	}
	slices.SortFunc(m.lengths, func(a, b int) int { return cmp.Compare(b, a) })
	m.lengths = slices.Compact(m.lengths)
	return m
}

// lower keeps every offset.
func lower(written string) string {
	lowered := []byte(written)
	for at, r := range written {
		if small := unicode.ToLower(r); small != r && utf8.RuneLen(small) == utf8.RuneLen(r) {
			utf8.EncodeRune(lowered[at:], small)
		}
	}
	return string(lowered)
}

// over puts an asterisk for each byte of a secret, so that offsets hold.
func (m mask) over(answer string) string {
	masked, lowered := []byte(answer), lower(answer)
	for start := range lowered {
		for _, length := range m.lengths {
			end := start + length
			if end <= len(lowered) && m.secrets[lowered[start:end]] && !insideWord(lowered, start) && !insideWord(lowered, end) {
				copy(masked[start:], strings.Repeat("*", length))
				break
			}
		}
	}
	return string(masked)
}

func insideWord(written string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(written[:at])
	after, _ := utf8.DecodeRuneInString(written[at:])
	spelled := func(r rune) bool { return unicode.IsLetter(r) && !text.IsHan(r) }
	return spelled(before) && spelled(after) || unicode.IsDigit(before) && unicode.IsDigit(after)
}
