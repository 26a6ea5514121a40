package scoring

import (
	"cmp"
	"slices"
)

// Total is a paper's sum.
type Total struct {
	Mark    Mark
	Counted []bool // for each question, whether its mark is in the sum

	Marked      bool // it has a mark at all; otherwise Mark is no zero, and is not to be shown
	Absent      bool // it has no mark because the student did not sit the exam
	Complete    bool // no question that counts lacks a mark, so it belongs in averages
	Provisional bool // some entry is
}

// Totals sums every paper. Of a set of optional questions, the best marks count.
func (g *Gradebook) Totals() []Total {
	// A question that nobody has an answer to leaves no paper incomplete.
	groups := g.groups(func(question int) bool {
		return slices.ContainsFunc(g.Papers, func(p Paper) bool { return p.Entries[question] != nil })
	})
	totals := make([]Total, len(g.Papers))
	for i, paper := range g.Papers {
		totals[i] = paper.total(groups)
	}
	return totals
}

// FullMark is the highest total that a paper can have.
func (g *Gradebook) FullMark() Mark {
	perfect := Paper{Entries: make([]*Entry, len(g.Questions))}
	for i, q := range g.Questions {
		perfect.Entries[i] = &Entry{Verdict: Verdict{Result: Result{Mark: q.Max}}}
	}
	return perfect.total(g.groups(func(int) bool { return true })).Mark
}

// group is a compulsory question, or a set of optional ones, and how many count.
type group struct {
	questions []int
	count     int
}

func (g *Gradebook) groups(include func(question int) bool) []group {
	var groups []group
	sets := map[string]int{}
	for i, q := range g.Questions {
		if !include(i) {
			continue
		}
		if n, ok := sets[q.Set]; ok && q.Set != "" {
			groups[n].questions = append(groups[n].questions, i)
		} else {
			sets[q.Set] = len(groups)
			groups = append(groups, group{[]int{i}, max(q.Choose, 1)})
		}
	}
	return groups
}

func (p Paper) total(groups []group) Total {
	t := Total{Counted: make([]bool, len(p.Entries)), Complete: true}
	var marked []int
	for _, group := range groups {
		marked = marked[:0]
		blanks, waiting := 0, false
		for _, i := range group.questions {
			switch e := p.Entries[i]; {
			case e.HasMark():
				marked = append(marked, i)
				blanks += p.blank(i)
			case e.Provisional():
				waiting = true
			}
		}
		slices.SortStableFunc(marked, func(a, b int) int {
			return cmp.Or(cmp.Compare(p.Entries[b].Mark, p.Entries[a].Mark), p.blank(a)-p.blank(b))
		})
		for _, i := range marked[:min(len(marked), group.count)] {
			t.Mark += p.Entries[i].Mark
			t.Counted[i], t.Marked = true, true
		}
		// The blanks of options not taken do not stand in for one that waits to be read.
		if needed := min(group.count, len(group.questions)); len(marked) < needed || waiting && len(marked)-blanks < needed {
			t.Complete = false
		}
	}
	t.Provisional = slices.ContainsFunc(p.Entries, (*Entry).Provisional)
	t.Absent = !t.Marked && !t.Provisional && slices.ContainsFunc(p.Entries, (*Entry).IsAbsent)
	t.Complete = t.Complete && t.Marked
	return t
}

func (p Paper) blank(question int) int {
	if p.Entries[question].Status == Blank {
		return 1
	}
	return 0
}
