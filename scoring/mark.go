// Package scoring holds the words that every part of Zhupi shares: questions,
// answers, marks, results, and the interface of a marking method.
package scoring

import (
	"math"
	"strconv"
)

// Mark is a number of hundredths of a mark, so that totals are exact.
type Mark int32

// One is one whole mark.
const One Mark = 100

// MarkOf rounds a number of marks to the nearest hundredth.
func MarkOf(marks float64) Mark { return Mark(math.Round(marks * float64(One))) }

// Float gives the number of marks.
func (m Mark) Float() float64 { return float64(m) / float64(One) }

// String writes the mark as a teacher would: 2, 2.5 or 2.25.
func (m Mark) String() string { return strconv.FormatFloat(m.Float(), 'f', -1, 64) }

// Scale is the marks that a question can earn. Step binds only the machine.
type Scale struct{ Min, Max, Step Mark }

// Contains reports whether a teacher may give m.
func (s Scale) Contains(m Mark) bool { return s.Min <= m && m <= s.Max }

// Levels counts the marks that the machine may give. Max is always one of
// them, even where Step does not divide the range.
func (s Scale) Levels() int { return int((s.Max-s.Min+s.Step-1)/s.Step) + 1 }

// Level is the i-th mark that the machine may give, from Min at 0.
func (s Scale) Level(i int) Mark { return min(s.Min+Mark(i)*s.Step, s.Max) }

// Fraction places m in the range, from 0 at Min to 1 at Max.
func (s Scale) Fraction(m Mark) float64 { return float64(m-s.Min) / float64(s.Max-s.Min) }

// Nearest is the index of the level closest to a fraction of the range.
func (s Scale) Nearest(fraction float64) int {
	above := min(max(fraction, 0), 1) * float64(s.Max-s.Min)
	low := int(above / float64(s.Step))
	if high := low + 1; high < s.Levels() && 2*above >= float64(s.Level(low)+s.Level(high)-2*s.Min) {
		return high
	}
	return low
}

// Snap is the level closest to a fraction of the range.
func (s Scale) Snap(fraction float64) Mark { return s.Level(s.Nearest(fraction)) }

// Agree reports whether two marks are within a tenth of the range, which is
// what "right" means wherever Zhupi speaks of confidence.
func (s Scale) Agree(a, b Mark) bool { return 10*max(a-b, b-a) <= s.Max-s.Min }
