package scheme

import (
	"cmp"
	"regexp"
	"slices"

	"zhupi/scoring"
)

// settling is a group on its way from a draft to the rule.
type settling struct {
	Group
	each, total scoring.Mark
	gated       bool // a note says that a wrong judgement earns nothing
}

// settle gives every draft its points and limits, and every point its worth.
func (p *parser) settle(drafts []*draft) []Group {
	var groups []*settling
	var waiting []*note // notes that came before their group's first point
	for _, d := range drafts {
		if len(d.items) == 0 && d.heading != "" && d.version == 0 {
			d.items, d.heading = []*item{{words: d.heading}}, ""
		}
		d.notes = append(waiting, d.notes...)
		if g := p.group(d, len(drafts) == 1); len(g.Points) > 0 {
			groups, waiting = append(groups, g), nil
		} else {
			waiting = d.notes
		}
	}
	if len(groups) == 0 {
		return nil
	}
	slices.SortStableFunc(groups, func(a, b *settling) int { return cmp.Or(a.Part-b.Part, a.Version-b.Version) })
	placeGate(groups)
	p.share(groups)
	rule := Rule{Scale: p.Rule.Scale}
	for _, g := range groups {
		rule.Groups = append(rule.Groups, g.trimmed(rule.Scale.Max))
	}
	if most := rule.most(); most < rule.Scale.Max {
		p.guess("The scheme's marks add up to %s, though the question is out of %s.", "评分标准各点合计 %s 分，而本题满分为 %s 分。", most, rule.Scale.Max)
	}
	return rule.Groups
}

func (p *parser) group(d *draft, alone bool) *settling {
	g := &settling{Group: Group{Part: d.part, Version: d.version, Heading: p.restore(tidy(d.heading))}}
	var all note
	var rejected []string
	for _, n := range d.notes {
		g.each, g.Cap, g.total = cmp.Or(n.each, g.each), cmp.Or(n.cap, g.Cap), cmp.Or(n.worth, g.total)
		g.Any, g.First, g.Levels = cmp.Or(n.any, g.Any), cmp.Or(n.first, g.First), append(g.Levels, n.levels...)
		all.exact, all.gate = all.exact || n.exact, all.gate || n.gate || n.gateHere
		all.ordered, all.unordered = all.ordered || n.ordered, all.unordered || n.unordered
		all.unitPenalty, all.unitWorth = cmp.Or(n.unitPenalty, all.unitPenalty), cmp.Or(n.unitWorth, all.unitWorth)
		rejected = append(rejected, n.rejected...)
		if len(d.items) > 0 && (n.also != nil || n.within != nil || n.plusMinus > 0) {
			last := d.items[len(d.items)-1]
			last.notes = append(last.notes, &note{also: n.also, within: n.within, plusMinus: n.plusMinus, percent: n.percent})
		}
	}
	items := p.split(d, g, alone)
	for i, it := range items {
		point, ok := p.point(it)
		unit := all
		for _, n := range it.notes {
			rejected = append(rejected, n.rejected...)
			unit.unitPenalty, unit.unitWorth = cmp.Or(n.unitPenalty, unit.unitPenalty), cmp.Or(n.unitWorth, unit.unitWorth)
			// After a list, a note with no mark of its own speaks of the whole list.
			listWide := !d.bulleted && i == len(items)-1 && (n.worth == 0 || i > 0 && items[i-1].worth == n) && !slices.ContainsFunc(items[:i], func(it *item) bool { return len(it.notes) > 0 })
			all.exact = all.exact || n.exact && listWide
			all.gate = all.gate || n.gate && n.worth == 0
		}
		if !ok {
			continue
		}
		point.Worth = p.worthOf(it, items)
		g.Points = append(g.Points, p.withUnit(point, unit, g)...)
	}
	markUnits(g.Points)
	for i := range g.Points {
		g.Points[i].Exact = g.Points[i].Exact || all.exact
	}
	g.gated = all.gate
	g.Rejected = p.distinct(rejected)
	blanks := len(blank.FindAllString(p.question.Prompt, -1))
	g.Ordered = all.ordered || alone && !all.unordered && !d.bulleted && blanks == len(g.Points) && joints(p.question.Prompt) == 0
	p.bestOfBands(g, items)
	return g
}

// split cuts those items that hold several points.
func (p *parser) split(d *draft, g *settling, alone bool) []*item {
	counted := g.each > 0 || g.Any > 0 || g.First > 0 || len(g.Levels) > 0
	var items []*item
	for _, it := range d.items {
		var cut []string
		switch {
		case it.listed && (len(d.items) > 1 || d.bulleted):
		case len(d.items) == 1 && it.worth == nil && (counted || alone):
			cut = pieces(it.words, counted)
		case it.worth == nil && (counted || len(d.items) == 1):
			cut = enumeration(it.words)
		case it.worth != nil:
			if terms := enumeration(it.words); len(terms) > 0 && it.worth.worth%(scoring.Mark(len(terms))*p.question.Step) == 0 {
				cut = terms
			}
		}
		if len(cut) < 2 {
			items = append(items, it)
			continue
		}
		for _, words := range cut {
			items = append(items, &item{words: words, worth: it.worth})
		}
		items[len(items)-1].notes = it.notes
	}
	// In "a；b；c（6分），任答两点" the mark is the group's.
	if len(items) > 1 && counted && items[0].worth != nil && items[0].worth == items[len(items)-1].worth {
		g.total = items[0].worth.worth
		for _, it := range items {
			it.worth = nil
		}
	}
	return items
}

// worthOf is an item's share of the mark that covers it, or 0 where none does.
func (p *parser) worthOf(it *item, items []*item) scoring.Mark {
	if it.worth == nil {
		return 0
	}
	covered := slices.DeleteFunc(slices.Clone(items), func(other *item) bool { return other.worth != it.worth })
	if len(covered) > 1 && covered[0] == it {
		p.sayShared(it.worth.worth, len(covered))
	}
	return shareOf(it.worth.worth, len(covered), slices.Index(covered, it))
}

// withUnit makes a point of its own for a unit that the scheme marks.
func (p *parser) withUnit(point Point, n note, g *settling) []Point {
	worth, unit := cmp.Or(n.unitPenalty, n.unitWorth), lastUnit(point.Text)
	if worth == 0 || unit == "" {
		return []Point{point}
	}
	if n.unitPenalty > 0 || point.Worth == 0 {
		point.Worth = cmp.Or(point.Worth, g.each, g.total, p.question.Max) - worth
	}
	if point.Worth <= 0 {
		point.Worth, point.Exact = point.Worth+worth, true
		return []Point{point}
	}
	return []Point{point, {Text: unit, Worth: worth, Unit: true}}
}

// bestOfBands reads "3 marks: … 2 marks: … 1 mark: …" as bands, of which an answer is in one.
func (p *parser) bestOfBands(g *settling, items []*item) {
	if len(g.Points) < 2 || g.Any > 0 || g.Points[0].Worth != p.question.Max {
		return
	}
	if !slices.ContainsFunc(items, func(it *item) bool { return it.worth == nil || !it.worth.ahead }) {
		g.Any = 1
		p.guess("The descriptions are taken as bands: the highest that an answer meets gives its mark.", "各条描述按等级处理：以答案达到的最高一级给分。")
	}
}

var verdict = regexp.MustCompile(`(?i)^(?:.{0,6}(?:正确|错误?|对|同意|赞同|合理|可行|能|会|是|否|可以)|yes|no|true|false|(?:in)?correct|wrong|(?:dis)?agree)$`)

// placeGate gives a gate that was stated apart from its point to the part's judgement.
func placeGate(groups []*settling) {
	for _, g := range groups {
		if !g.gated {
			continue
		}
		first := groups[slices.IndexFunc(groups, func(other *settling) bool { return other.Part == g.Part })]
		if verdict.MatchString(groups[0].Points[0].Text) && !verdict.MatchString(first.Points[0].Text) {
			first = groups[0]
		}
		first.Points[max(slices.IndexFunc(first.Points, func(p Point) bool { return verdict.MatchString(p.Text) }), 0)].Gate = true
	}
	// A judgement that is a whole sub-question gates the others.
	if first := groups[0]; len(groups) > 1 && len(first.Points) == 1 && first.Points[0].Gate && groups[1].Part != first.Part {
		for _, g := range groups {
			g.Part, g.Version = 0, 0
		}
	}
}

// trimmed drops the limits that cannot bind, so that equal rules are written alike.
func (g *settling) trimmed(most scoring.Mark) Group {
	group := g.Group
	if group.Any >= len(group.Points) || len(group.Levels) > 0 {
		group.Any = 0
	}
	group.Cap = 0
	unlimited := Rule{Groups: []Group{group}}.most()
	if limit := cmp.Or(g.Cap, g.total); limit < min(unlimited, most) && len(group.Levels) == 0 {
		group.Cap = limit
	}
	group.Ordered = group.Ordered && len(group.Points) > 1
	return group
}
