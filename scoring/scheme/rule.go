// Package scheme reads a teacher's marking scheme into a rule, prints a rule
// back as text, and works out marks from the points that an answer makes.
package scheme

import (
	"zhupi/scoring"
)

// Rule turns the set of points that an answer makes into a mark.
type Rule struct {
	Groups []Group
	Scale  scoring.Scale
	Open   bool // other sound answers earn marks too (言之有理即可)
}

// Group is points that are counted together. Its zero fields set no limit.
type Group struct {
	Part    int // the number of its sub-question
	Version int // of the versions of one part (示例一, 示例二) only the best counts
	Heading string
	Points  []Point

	Any      int          // only the best so many points count
	First    int          // only the first so many items of an answer are read
	Cap      scoring.Mark // the most that the group earns
	Levels   []Level      // highest first; they take the place of the points' worths
	Ordered  bool         // the points are blanks, to be filled in order
	Rejected []string     // answers that earn nothing here
}

// Level is the mark for making at least so many of a group's points.
type Level struct {
	Points int
	Mark   scoring.Mark
}

// Point is one thing that an answer may say.
type Point struct {
	Text  string
	Also  []string // other wordings that the scheme accepts
	Worth scoring.Mark
	Exact bool   // only the very words will do (错别字不给分)
	Gate  bool   // without it, its part earns nothing
	Unit  bool   // it is the unit of the number in the point before
	Range *Range // the values accepted for its number, in that number's unit
}

// Range is the values from Low to High, both included.
type Range struct{ Low, High float64 }

// Points lists every point, in the order that ticks and probabilities follow.
func (r Rule) Points() []Point {
	var points []Point
	for _, group := range r.Groups {
		points = append(points, group.Points...)
	}
	return points
}

// Mark is what the ticked points earn. Points past the end of ticks are missed.
func (r Rule) Mark(ticks []bool) scoring.Mark { return r.Scale.Level(r.level(r.total(ticks))) }

func (r Rule) total(ticks []bool) scoring.Mark {
	var t tally
	for _, s := range r.steps() {
		t = s.take(t, s.point < len(ticks) && ticks[s.point])
	}
	return t.done
}

func (r Rule) level(total scoring.Mark) int { return r.Scale.Nearest(r.Scale.Fraction(total)) }

// most is what the rule gives for every point, before the question's maximum binds it.
func (r Rule) most() scoring.Mark {
	r.Scale.Max = 1 << 30
	var t tally
	for _, s := range r.steps() {
		t = s.take(t, true)
	}
	return t.done
}
