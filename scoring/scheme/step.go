package scheme

import (
	"cmp"
	"slices"

	"zhupi/scoring"
)

// tally is all that the points so far can mean for the mark. Paths with equal
// tallies merge, which is what keeps the tree narrow.
type tally struct {
	done    scoring.Mark // from finished parts, and from groups that nothing limits
	best    scoring.Mark // the best finished version of this part
	version scoring.Mark // the finished groups of this version
	group   scoring.Mark
	count   int  // points made in this group, where that matters
	barred  bool // a gate of this part was missed
}

// step is the decision on one point.
type step struct {
	point                            int // its index in Rule.Points
	worth, max                       scoring.Mark
	gate                             bool
	group                            *Group
	endsGroup, endsVersion, endsPart bool
}

// steps orders the points within a group by worth,
// so that the first N made are the best N.
func (r Rule) steps() []step {
	var steps []step
	for g := range r.Groups {
		group, start := &r.Groups[g], len(steps)
		for _, p := range group.Points {
			steps = append(steps, step{point: len(steps), worth: p.Worth, max: r.Scale.Max, gate: p.Gate, group: group})
		}
		slices.SortStableFunc(steps[start:], func(a, b step) int { return cmp.Compare(b.worth, a.worth) })
	}
	for i := range steps {
		s, last := &steps[i], i == len(steps)-1
		s.endsPart = last || steps[i+1].group.Part != s.group.Part
		s.endsVersion = s.endsPart || steps[i+1].group.Version != s.group.Version
		s.endsGroup = s.endsVersion || steps[i+1].group != s.group
	}
	payEarly(steps)
	return steps
}

func (s step) take(t tally, made bool) tally {
	g := s.group
	switch {
	case !made:
		t.barred = t.barred || s.gate
	case len(g.Levels) > 0:
		t.count = min(t.count+1, g.Levels[0].Points)
	case g.Any > 0 && t.count == g.Any:
	case g.Any > 0:
		t.count++
		fallthrough
	default:
		t.group = min(t.group+s.worth, cmp.Or(g.Cap, s.max))
	}
	if s.endsGroup || g.Cap == 0 && len(g.Levels) == 0 {
		if i := slices.IndexFunc(g.Levels, func(l Level) bool { return t.count >= l.Points }); i >= 0 {
			t.group = g.Levels[i].Mark
		}
		t.version, t.group = min(t.version+t.group, s.max), 0
	}
	if s.endsGroup {
		t.count = 0
	}
	if t.barred {
		t.version, t.group, t.count = 0, 0, 0
	}
	if s.endsVersion {
		t.best, t.version, t.barred = max(t.best, t.version), 0, false
	}
	if s.endsPart {
		t.done, t.best = min(t.done+t.best, s.max), 0
	}
	return t
}

// payEarly lets a part with no gate and no rival versions pay out at
// every step, so that its running total need not be kept apart.
func payEarly(steps []step) {
	start := 0
	for i := range steps {
		if !steps[i].endsPart {
			continue
		}
		part := steps[start : i+1]
		if !slices.ContainsFunc(part, func(s step) bool { return s.gate || s.endsVersion && !s.endsPart }) {
			for j := range part {
				part[j].endsVersion, part[j].endsPart = true, true
			}
		}
		start = i + 1
	}
}
