package decide

import (
	"cmp"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Twins lists the answers identical to answer i, itself among them. They are read once.
func (c *Class) Twins(i int) []int {
	if c.groupOf[i] == none {
		return []int{i}
	}
	return slices.Clone(c.groups[c.groupOf[i]].members)
}

// Neighbour is a text nearly equal to another. Since 升高 and 降低 are nearly
// equal, it may be marked with the other only while its differences are shown.
type Neighbour struct {
	Text    string
	Answers []int
	Added   []scoring.Span // of Text: what the other lacks
	Missing []scoring.Span // of the other: what Text lacks
}

// Alike lists the texts nearly equal to answer i, closest first.
func (c *Class) Alike(i int) []Neighbour {
	if c.groupOf[i] == none {
		return nil
	}
	own := text.Units(c.answers[i].Text)
	most := min(max(len(own)/2, 1), 8)
	var alike []Neighbour
	for n, units := range c.units() {
		g := c.groups[n]
		if n == c.groupOf[i] || len(g.members) == 0 {
			continue
		}
		if missing, added, near := text.Differences(own, units, most); near && len(missing) < len(own) {
			alike = append(alike, Neighbour{g.text, slices.Clone(g.members), added, missing})
		}
	}
	slices.SortStableFunc(alike, func(a, b Neighbour) int {
		return cmp.Compare(len(a.Added)+len(a.Missing), len(b.Added)+len(b.Missing))
	})
	return alike
}

func (c *Class) cutUnits() [][]text.Unit {
	units := make([][]text.Unit, len(c.groups))
	for n, g := range c.groups {
		units[n] = text.Units(g.text)
	}
	return units
}

func (c *Class) inconsistencies(given Given) [][]int {
	var sets [][]int
	place := map[string]int{}
	for _, i := range c.byRoll {
		if _, read := given.Marks[i]; !read || c.groupOf[i] == none {
			continue
		}
		g := c.groups[c.groupOf[i]]
		gist := cmp.Or(g.gist, g.text)
		if _, seen := place[gist]; !seen {
			place[gist], sets = len(sets), append(sets, nil)
		}
		sets[place[gist]] = append(sets[place[gist]], i)
	}
	return slices.DeleteFunc(sets, func(set []int) bool {
		return !slices.ContainsFunc(set, func(i int) bool { return given.Marks[i].Mark != given.Marks[set[0]].Mark })
	})
}
