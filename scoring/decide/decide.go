package decide

import (
	"cmp"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// TeacherMark is what the teacher gave one answer.
type TeacherMark struct {
	Mark  scoring.Mark
	Ticks []bool // as in scoring.Lesson
}

// Given is all that the teacher has said of a class, by index into its answers.
type Given struct {
	Marks       map[int]TeacherMark
	Comparisons []scoring.Comparison
	Elsewhere   scoring.Habits // from the other questions' Habits, by scoring.Elsewhere
}

// Decision is a class as it stands.
type Decision struct {
	Verdicts []scoring.Verdict // one for each answer
	Outlook  Outlook
	// Inconsistencies are sets of answers that say the same and that the teacher marked differently.
	Inconsistencies [][]int
	Warnings        []scoring.Message
}

// twinConfidence is how often a teacher's marks for identical answers agree (docs/accuracy.md).
const twinConfidence = 0.95

// Decide gives every answer its verdict. The same arguments give the same decision.
func (c *Class) Decide(given Given, care Care) Decision {
	taught := c.marksByGroup(given)
	var outcome scoring.Outcome
	if c.marker != nil {
		outcome = c.marker.Mark(c.teaching(taught, given))
	}
	settled := make([]scoring.Result, len(c.groups))
	for n, g := range c.groups {
		settled[n] = c.settle(outcome.Results[n], g, taught[n])
	}

	verdicts := make([]scoring.Verdict, len(c.answers))
	for i, answer := range c.answers {
		v := &verdicts[i]
		if n := c.groupOf[i]; n != none {
			v.Result = carried(settled[n], c.groups[n].text, answer.Text)
		} else {
			v.Result = c.withoutText(answer.Status)
		}
		if mark, read := given.Marks[i]; read {
			v.Result, v.ByTeacher = fixed(v.Result, mark, 1), true
		} else {
			v.Review = answer.Status != scoring.Absent && care.asksFor(v.Result)
		}
	}
	c.rank(verdicts, outcome.Order, taught)
	return Decision{verdicts, c.outlook(verdicts), c.inconsistencies(given), outcome.Warnings}
}

// Habits is what this question's marks tell of the teacher, for the exam's other questions.
func (c *Class) Habits(given Given) scoring.Habits {
	if observer, ok := c.marker.(scoring.Observer); ok {
		return observer.Habits(c.teaching(c.marksByGroup(given), given))
	}
	return nil
}

// marksByGroup gives each group's marks, lowest first. This class's marks hide its precedents.
func (c *Class) marksByGroup(given Given) [][]TeacherMark {
	taught := make([][]TeacherMark, len(c.groups))
	for n, g := range c.groups {
		for _, i := range g.members {
			if mark, read := given.Marks[i]; read {
				taught[n] = append(taught[n], mark)
			}
		}
		if taught[n] == nil {
			taught[n] = slices.Clone(g.precedents)
		}
		// A mark that a changed key has left outside the range teaches nothing.
		taught[n] = slices.DeleteFunc(taught[n], func(m TeacherMark) bool { return !c.question.Contains(m.Mark) })
		slices.SortStableFunc(taught[n], func(a, b TeacherMark) int {
			return cmp.Or(cmp.Compare(a.Mark, b.Mark), cmp.Compare(len(a.Ticks), len(b.Ticks)))
		})
	}
	return taught
}

func middle(marks []TeacherMark) TeacherMark { return marks[len(marks)/2] }

func (c *Class) teaching(taught [][]TeacherMark, given Given) scoring.Teaching {
	teaching := scoring.Teaching{Elsewhere: given.Elsewhere}
	for n, marks := range taught {
		if len(marks) > 0 {
			teaching.Lessons = append(teaching.Lessons, scoring.Lesson{Text: n, Mark: middle(marks).Mark, Ticks: middle(marks).Ticks})
		}
	}
	for _, pair := range given.Comparisons {
		if better, worse := c.groupOf[pair.Better], c.groupOf[pair.Worse]; better != none && worse != none && better != worse {
			teaching.Comparisons = append(teaching.Comparisons, scoring.Comparison{Better: better, Worse: worse})
		}
	}
	return teaching
}

// settle puts the rules that go before the method over its result.
func (c *Class) settle(result scoring.Result, g group, marks []TeacherMark) scoring.Result {
	switch {
	case len(marks) > 0 && marks[0].Mark == marks[len(marks)-1].Mark:
		return fixed(result, middle(marks), twinConfidence)
	case len(marks) > 0:
		agreeing := 0.0
		for _, m := range marks {
			if c.question.Agree(m.Mark, middle(marks).Mark) {
				agreeing++
			}
		}
		result = fixed(result, middle(marks), twinConfidence*agreeing/float64(len(marks)))
		result.Doubtful, result.Flags = true, append(slices.Clip(result.Flags), scoring.FlagTwinsDiffer)
	case g.isReference:
		result = fixed(result, TeacherMark{Mark: c.question.Max}, 1)
		result.Flags = nil
	}
	return result
}

// fixed keeps a result's evidence under a mark that the method did not choose.
func fixed(result scoring.Result, mark TeacherMark, confidence float64) scoring.Result {
	result.Mark, result.Confidence = mark.Mark, confidence
	result.Withheld, result.Doubtful, result.Distribution = false, false, nil
	if len(mark.Ticks) > 0 && len(mark.Ticks) == len(result.Points) {
		result.Points = slices.Clone(result.Points)
		for p, made := range mark.Ticks {
			result.Points[p].Made = made
		}
	}
	return result
}

func (c *Class) withoutText(status scoring.Status) scoring.Result {
	if status == scoring.Absent {
		return scoring.Result{Withheld: true}
	}
	if status == scoring.Unreadable {
		return scoring.Result{Withheld: true, Flags: []scoring.Flag{scoring.FlagUnreadable}}
	}
	return scoring.Result{Mark: c.question.Min, Confidence: 1}
}

// carried moves the evidence from the text that the method read to a twin's own spelling.
func carried(result scoring.Result, read, written string) scoring.Result {
	if read == written {
		return result
	}
	var evidence []scoring.Evidence
	for _, e := range result.Evidence {
		if e.Span = text.Carry(e.Span, read, written); e.Start < e.End {
			evidence = append(evidence, e)
		}
	}
	result.Evidence = evidence
	return result
}

// rank puts first what only the teacher can settle, then one answer of each
// group in the method's order, then their twins, and last what needs no reading.
func (c *Class) rank(verdicts []scoring.Verdict, order []int, taught [][]TeacherMark) {
	next := 1
	place := func(i int) {
		if v := &verdicts[i]; !v.ByTeacher && v.Rank == 0 {
			v.Rank = next
			next++
		}
	}
	for _, i := range c.byRoll {
		if n := c.groupOf[i]; verdicts[i].Review && n == none {
			place(i)
		}
	}
	open := slices.DeleteFunc(slices.Clone(order), func(n int) bool { return c.groups[n].isReference || len(taught[n]) > 0 })
	for _, n := range open {
		if i := slices.IndexFunc(c.groups[n].members, func(i int) bool { return !verdicts[i].ByTeacher }); i >= 0 {
			place(c.groups[n].members[i])
		}
	}
	for _, i := range c.byRoll {
		if verdicts[i].Doubtful {
			place(i)
		}
	}
	for _, n := range open {
		for _, i := range c.groups[n].members {
			place(i)
		}
	}
	for _, i := range c.byRoll {
		if c.groupOf[i] != none {
			place(i)
		}
	}
	for _, i := range c.byRoll {
		place(i)
	}
}
