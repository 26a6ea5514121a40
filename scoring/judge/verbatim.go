package judge

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/wording"
)

// claim is a phrasing found word for word, in bytes of the answer's line.
type claim struct {
	*phrasing
	start, end int
}

// settleByRule settles all that needs no model.
func (a *answer) settleByRule() {
	if len(a.terms) == 0 {
		return
	}
	for _, p := range a.points {
		if p.verdict != 0 {
			a.settleVerdict(p)
		}
	}
	a.settleVerbatim()
	a.settleNumbers()
	for i := range a.terms {
		t := &a.terms[i]
		t.spent = t.spent || len(a.rule.Groups) == 1 && a.rule.Groups[0].First > 0 && t.place > a.rule.Groups[0].First
	}
	for _, p := range a.points {
		a.settled[p.index] = a.settled[p.index] || p.Exact || p.Unit || len(p.phrasings) == 0
	}
	if 10*a.echoed() >= 7*len(a.line.text) && !slices.ContainsFunc(a.found, func(f Finding) bool { return f.Probability > 0.5 }) {
		a.flag(scoring.FlagCopiedPrompt)
	}
}

// settleVerbatim lets each phrasing claim its own words, the longest first, so that no words earn twice.
func (a *answer) settleVerbatim() {
	var claims []claim
	claimed := slices.Clone(a.settled)
	take := func(ph *phrasing, ownPart bool) bool {
		for start := range a.line.find(ph.line.text) {
			c := claim{ph, start, start + len(ph.line.text)}
			if (!ownPart || a.terms[a.line.terms[start]].part == ph.group.Part) && a.isFree(c) {
				a.mark(c, true)
				claims = append(claims, c)
				return true
			}
		}
		return false
	}
	all := slices.Concat(a.phrasings, a.rejected)
	slices.SortStableFunc(all, func(a, b *phrasing) int { return len(b.line.text) - len(a.line.text) })
	for _, ph := range all {
		if ph.point == nil {
			take(ph, false)
		} else if !claimed[ph.point.index] && (ph.point.number == nil || ph.text != ph.point.Text) {
			claimed[ph.point.index] = take(ph, true) || take(ph, false)
		}
	}
	for _, ph := range a.phrasings { // saying it again earns nothing more, but is accounted for
		for again := ph.point.number == nil && ph.point.verdict == 0; again; {
			again = take(ph, false)
		}
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool {
		inside := a.isInsideWord(c)
		a.mark(c, !inside)
		return inside
	})
	for _, c := range claims {
		a.spend(a.line.terms[c.start], a.line.terms[c.end-1]+1)
	}
	for _, c := range claims {
		a.credit(c)
	}
}

func (a *answer) mark(c claim, taken bool) {
	for i := c.start; i < c.end; i++ {
		a.taken[i] = taken
	}
}

func (a *answer) isFree(c claim) bool {
	first := &a.terms[a.line.terms[c.start]]
	if c.partial || slices.Contains(a.taken[c.start:c.end], true) {
		return false
	}
	if c.point == nil {
		return first.part == 0 || first.part == c.group.Part
	}
	// Words copied with the prompt around them earn nothing.
	if in := a.clauses[first.Clause]; in.echo {
		start, end := a.line.of(in.from, in.to)
		if 10*(c.end-c.start) < 7*(end-start) || 10*a.echoed() >= 8*len(a.promptLine.text) {
			return false
		}
	}
	return a.mayEarn(c.point, first)
}

// isInsideWord reports whether a short claim is only part of another word, as 甲状腺激素 is of 促甲状腺激素.
func (a *answer) isInsideWord(c claim) bool {
	before := c.start > 0 && !a.taken[c.start-1] && a.line.terms[c.start-1] == a.line.terms[c.start]
	after := c.end < len(a.taken) && !a.taken[c.end] && a.line.terms[c.end] == a.line.terms[c.end-1]
	return before && a.terms[a.line.terms[c.start]].Is(wording.Negator) || (before || after) && count(c.terms, wording.Term.IsContent) < 3 && (c.point == nil || !c.point.isSentence)
}

// credit gives a claim its point, unless the words around it turn it round.
func (a *answer) credit(c claim) {
	from, to := a.line.terms[c.start], a.line.terms[c.end-1]+1
	turned, first, last := a.turnedAround(from, to, c.point != nil && c.point.isSentence)
	if c.point == nil {
		if turned == "" {
			a.flag(scoring.FlagRejected)
		}
		return
	}
	finding := Finding{Probability: surely, Span: a.spanOf(first, last)}
	if turned != "" {
		finding.Probability, finding.Lost, finding.Contradiction = 0.08, turned, 0.9
	}
	if index := c.point.index; !a.settled[index] || turned == "" && a.found[index].Lost != "" && c.point.verdict == 0 {
		a.found[index], a.settled[index] = finding, true
	}
}

// turnedAround looks for a denial before some terms, or a word that reverses
// them, and gives the terms with it.
func (a *answer) turnedAround(from, to int, reversible bool) (flag scoring.Flag, first, last int) {
	first, last = from, to
	turn := func(why scoring.Flag, at int) {
		if first, last = min(first, at), max(last, at+1); flag == "" {
			flag = why
		} else {
			flag = ""
		}
	}
	between := 0
	for i := from - 1; i >= a.clauses[a.terms[from].Clause].from && between < 3; i-- {
		switch t := a.terms[i]; {
		case t.spent:
			if t.Is(wording.Negator) {
				between = 3 // it belongs to the point before
			}
		case t.Is(wording.Saying):
			between = 3
		case t.Is(wording.Negator) && (between == 0 || reversible):
			turn(scoring.FlagNegation, i)
		case t.Sign() < 0 && between == 0 && (reversible || !t.IsAmount()) && t.Item == a.terms[from].Item:
			turn(scoring.FlagOpposite, i)
		case t.IsContent():
			between++
		}
	}
	// "… does not happen", "……是不对的"
	rest := a.terms[to:a.clauses[a.terms[to-1].Clause].to]
	if len(rest) > 0 && !slices.ContainsFunc(rest, func(t term) bool { return t.spent }) && wording.Verdict(a.plain(to, to+len(rest))) < 0 {
		turn(scoring.FlagNegation, to+len(rest)-1)
	}
	return flag, first, last
}

// settleVerdict finds the answer's yes or no: the first clause that is only a judgement, or that ends in one.
func (a *answer) settleVerdict(p *point) {
	for _, c := range a.clauses {
		from := slices.IndexFunc(a.terms[c.from:c.to], func(t term) bool { return !t.spent }) + c.from
		if from < c.from || !a.mayEarn(p, &a.terms[from]) {
			continue
		}
		to := c.to
		verdict := wording.Verdict(a.plain(from, to))
		// "No it does not", 不对因为……, 小明的说法是错的
		if opens := from == 0 || a.terms[from-1].part != a.terms[from].part; verdict == 0 && opens && p.index == 0 {
			from, to, verdict = a.verdictAtEdge(from, to)
		}
		if verdict == 0 {
			continue
		}
		a.spend(from, to)
		start, end := a.line.of(from, to)
		a.mark(claim{start: start, end: end}, true)
		a.found[p.index], a.settled[p.index] = Finding{Probability: surely, Span: a.spanOf(from, to)}, true
		if verdict != p.verdict {
			a.found[p.index].Probability, a.found[p.index].Lost = never, scoring.FlagOpposite
		}
		return
	}
}

func (a *answer) verdictAtEdge(from, to int) (first, last, verdict int) {
	outright := func(t term) bool { return t.Is(wording.Yes|wording.No) && t.IsContent() && !t.Symbol }
	if t := a.terms[from]; outright(t) && len(t.Key) > len("对") || t.Key == "yes" {
		return from, from + 1, wording.Verdict(a.plain(from, from+1))
	}
	for i := from + 1; i < to; i++ {
		if verdict := wording.Verdict(a.plain(i, to)); verdict != 0 && slices.ContainsFunc(a.terms[i:to], outright) {
			return i, to, verdict
		}
	}
	return from, to, 0
}
