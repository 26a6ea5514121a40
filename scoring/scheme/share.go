package scheme

import (
	"cmp"
	"slices"

	"zhupi/scoring"
)

// shareOf is the i-th of n shares of a total, which add up to it exactly. None is nothing.
func shareOf(total scoring.Mark, n, i int) scoring.Mark {
	share := total / scoring.Mark(n)
	if scoring.Mark(i) < total%scoring.Mark(n) {
		share++
	}
	return max(share, 1)
}

func (p *parser) sayShared(total scoring.Mark, points int) {
	p.SharedOut = true
	p.guess("No marks are stated for %[2]d points, so %[1]s are shared evenly among them. This is a guess.",
		"有 %[2]d 个得分点未注明分值，暂将 %[1]s 分平均分配，这只是推测。", total, points)
}

func sayNoNumber(point string) scoring.Message {
	return scoring.Say("A range is given for “%s”, which has no number.", "“%s”中没有数值，所给的范围未采用。", point)
}

func (g *settling) unmarked() (points []*Point) {
	for i := range g.Points {
		if g.Points[i].Worth == 0 && len(g.Levels) == 0 {
			points = append(points, &g.Points[i])
		}
	}
	return points
}

// slots is how many of the group's unmarked points can count.
func (g *settling) slots() int {
	n := len(g.unmarked())
	return min(n, cmp.Or(g.Any, g.First, n))
}

// fill gives each unmarked point its worth. Where only some count, all are worth the same.
func (g *settling) fill(worth func(slot int) scoring.Mark) {
	some := g.slots() < len(g.unmarked())
	for i, point := range g.unmarked() {
		if point.Worth = worth(i); some {
			point.Worth = worth(0)
		}
	}
}

func (g *settling) most() scoring.Mark {
	return Rule{Groups: []Group{g.trimmed(1 << 30)}}.most()
}

// share gives a worth to every point that has none: from its group's notes,
// else from a note on the whole scheme, else evenly from the marks left.
func (p *parser) share(groups []*settling) {
	if len(groups) == 1 {
		p.takeCountFromPrompt(groups[0])
	}
	for _, g := range groups {
		g.settleLevels()
		if g.each > 0 {
			g.fill(func(int) scoring.Mark { return g.each })
		}
		total := cmp.Or(g.total, g.Cap)
		if left, slots := total-g.most(), g.slots(); left > 0 && slots > 0 && (total < p.question.Max || len(groups) == 1) {
			if slots > 1 && g.Any+g.First == 0 {
				p.sayShared(left, slots)
			}
			g.fill(func(slot int) scoring.Mark { return shareOf(left, slots, slot) })
		}
	}
	p.shareRest(groups)
}

func (p *parser) shareRest(groups []*settling) {
	left, slots, longest := p.question.Max, 0, map[[2]int]int{}
	rule := Rule{}
	for _, g := range groups {
		rule.Groups = append(rule.Groups, g.trimmed(p.question.Max))
		longest[[2]int{g.Part, g.Version}] += g.slots()
	}
	left -= rule.most()
	// Each version of a part shares the part's marks among its own points.
	partSlots := map[int]int{}
	for key, n := range longest {
		partSlots[key[0]] = max(partSlots[key[0]], n)
	}
	for _, n := range partSlots {
		slots += n
	}
	if slots == 0 {
		return
	}
	if each := cmp.Or(groups[0].each, groups[len(groups)-1].each); each > 0 && each*scoring.Mark(slots) >= left {
		for _, g := range groups {
			g.fill(func(int) scoring.Mark { return each })
		}
		return
	}
	if left <= 0 {
		p.guess("The stated marks already reach the maximum, so the points with none are taken to be worth one step each.",
			"已注明的分值已达满分，未注明分值的得分点暂按每点一个步长计。")
		left = p.question.Step * scoring.Mark(slots)
	} else if onlyCounted := len(groups) == 1 && groups[0].Any+groups[0].First > 0; slots > 1 && !onlyCounted {
		p.sayShared(left, slots)
	} else if slots == 1 && len(rule.Points()) == 1 {
		p.SharedOut = true
	}
	taken := 0
	for _, g := range groups {
		own, all, from := longest[[2]int{g.Part, g.Version}], partSlots[g.Part], taken
		if g.Version == 0 {
			taken += g.slots()
		}
		g.fill(func(slot int) scoring.Mark {
			if g.Version > 0 {
				return shareOf(shareOf(left, slots, 0)*scoring.Mark(all), own, 0)
			}
			return shareOf(left, slots, from+slot)
		})
	}
}

// settleLevels sorts a group's levels. A lone level is read as what it comes to:
// "答出一点给2分" is 2 a point, and "答出三点给6分" is any three.
func (g *settling) settleLevels() {
	g.Levels = slices.DeleteFunc(g.Levels, func(l Level) bool { return l.Points == 0 || l.Mark == 0 })
	if len(g.Levels) == 1 && g.Levels[0].Points == 1 && len(g.Points) > 1 {
		g.each, g.Levels = g.Levels[0].Mark, nil
	}
	if len(g.Levels) == 1 && g.Levels[0].Points < len(g.Points) {
		g.Any, g.total, g.Levels = g.Levels[0].Points, g.Levels[0].Mark, nil
	}
	if len(g.Levels) == 0 {
		g.Levels = nil
		return
	}
	for i := range g.Levels {
		g.Levels[i].Points = min(g.Levels[i].Points, len(g.Points))
	}
	slices.SortFunc(g.Levels, func(a, b Level) int { return cmp.Or(b.Points-a.Points, cmp.Compare(b.Mark, a.Mark)) })
	g.Levels = slices.CompactFunc(g.Levels, func(a, b Level) bool { return a.Points == b.Points })
	for i := range g.Points {
		g.Points[i].Worth = 0
	}
}

var askedCount = grammar(`(?i)(?:写出|说出|列举|举出|列出|答出|提出|给出|至少)(?:至少|任意|其中|出)*<N><items>|\b(?:give|name|state|list|suggest|identify|describe|explain|include)(?: at least| any)? ([2-9]|one|two|three|four|five|six)\b`)

// takeCountFromPrompt reads "Give two reasons" as "any two", where the scheme lists more and sets no marks.
func (p *parser) takeCountFromPrompt(g *settling) {
	asked := askedCount.FindAllStringSubmatch(p.question.Prompt, -1)
	if len(asked) != 1 || g.each > 0 || g.Any+g.First > 0 || len(g.unmarked()) < len(g.Points) {
		return
	}
	if n := int(ValueOf(firstOf(asked[0]))); n > 0 && n < len(g.Points) && IsList(p.question.Scheme) {
		g.Any, p.SharedOut = n, true
		p.guess("The question asks for %[1]d, so any %[1]d of the points earn full marks. This is a guess.", "题目要求答出 %[1]d 点，暂按任答 %[1]d 点得满分，这只是推测。", n)
	}
}
