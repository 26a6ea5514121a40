package scoring

import (
	"cmp"
	"strconv"
	"strings"
)

const twinMark = " #"

// Numbered tells apart the n-th of several students whom the sheets give one ID.
func (s Student) Numbered(n int) Student {
	s.ID += twinMark + strconv.Itoa(n)
	return s
}

// Number is the ID as the sheet had it, without what Numbered added.
func (s Student) Number() string {
	if id, n, ok := strings.CutLast(s.ID, twinMark); ok && n != "" && leadingDigits(n) == n {
		return id
	}
	return s.ID
}

// Label names a student in a message or a heading.
func (s Student) Label() string {
	if s.Name == s.Number() {
		s.Name = ""
	}
	return strings.Join(strings.Fields(s.Class+" "+s.ID+" "+s.Name), " ")
}

// Compare orders students by class, then by ID, with 2 before 10.
func (s Student) Compare(other Student) int {
	if s == other {
		return 0
	}
	return cmp.Or(compareNaturally(s.Class, other.Class), cmp.Compare(s.Class, other.Class),
		compareNaturally(s.ID, other.ID), cmp.Compare(s.ID, other.ID), cmp.Compare(s.Name, other.Name))
}

func compareNaturally(a, b string) int {
	for a != "" && b != "" {
		x, y := leadingDigits(a), leadingDigits(b)
		if x == "" || y == "" {
			x, y = a[:1], b[:1]
			if x != y {
				return cmp.Compare(x, y)
			}
		}
		a, b = a[len(x):], b[len(y):]
		x, y = strings.TrimLeft(x, "0"), strings.TrimLeft(y, "0")
		if order := cmp.Or(len(x)-len(y), cmp.Compare(x, y)); order != 0 {
			return order
		}
	}
	return len(a) - len(b)
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}
