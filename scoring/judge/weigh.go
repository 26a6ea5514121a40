package judge

import (
	"cmp"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/wording"
)

// judge weighs the points that no rule has settled.
func (a *answer) judge(encodings map[string]*encoder.Encoding) Judgement {
	open := slices.ContainsFunc(a.clauses, a.isOpen)
	matches := make([]*match, len(a.points))
	if len(a.texts()) > 0 {
		a.embed(encodings)
		bySize := map[int][]*passage{}
		passages := func(size int) []*passage {
			if _, known := bySize[size]; !known {
				bySize[size] = a.passages(size, encodings[a.text].Vector)
			}
			return bySize[size]
		}
		for _, p := range a.points {
			if !a.settled[p.index] {
				matches[p.index] = a.weigh(p, passages)
			}
		}
		a.shareOut(matches)
	}
	a.checkLiterals()
	a.checkHedges()
	unsure := slices.ContainsFunc(a.found, func(f Finding) bool { return f.Probability > never && f.Probability < surely })
	return Judgement{Findings: a.found, Decided: !open && !unsure, Unexplained: a.unexplained(matches), Flags: a.flags}
}

// weigh finds the passage that best makes a point.
func (a *answer) weigh(p *point, passages func(size int) []*passage) *match {
	const finalists = 4
	var best []match
	for _, ph := range p.phrasings {
		for _, size := range slices.Compact([]int{1, 2, max(min(ph.clauses, len(a.clauses)), 2)}) {
			for _, w := range passages(size) {
				if size > ph.clauses && w.clauses[0].sentence != w.clauses[size-1].sentence {
					continue
				}
				if slices.ContainsFunc(a.terms[w.from:w.to], func(t term) bool { return t.lexical != nil && !t.spent && a.mayEarn(p, &t) }) {
					best = append(best, a.resemble(w, ph))
					slices.SortStableFunc(best, func(a, b match) int { return cmp.Compare(b.support, a.support) })
					best = best[:min(len(best), finalists)]
				}
			}
		}
	}
	if len(best) == 0 {
		return nil
	}
	for i := range best {
		a.contradict(&best[i])
	}
	// A passage that overlaps a better one escapes what that one says against the point only by leaving out a clause too many.
	m := &best[0]
	for i := range best {
		if other := &best[i]; other.chance > m.chance && (other.to <= best[0].from || other.from >= best[0].to || len(other.clauses) >= other.phrasing.clauses && len(other.clauses) < len(best[0].clauses)) {
			m = other
		}
	}
	found := Finding{Probability: min(max(m.chance, never), surely), Span: a.quotation(m), Gist: m.vector, Features: &m.features}
	found.Contradiction = max(m.support-found.Probability, 0)
	if p.isSentence && a.asksWhy && a.isBareList() {
		m.lost, found.Contradiction, found.Probability, found.Features = scoring.FlagKeywordsOnly, max(found.Probability, m.features[worded]), found.Probability/4, nil
	}
	if p.verdict != 0 && p.Gate { // the reason may imply the judgement
		found.Probability, found.Features = 0.4, nil
	}
	if found.Contradiction > 0.25 {
		found.Lost = m.lost
	}
	a.found[p.index] = found
	return m
}

// quotation is a passage without the words at its ends that another point has claimed.
func (a *answer) quotation(m *match) scoring.Span {
	from, to := m.from, m.to
	own := func(t term) bool { return !t.spent && !t.Is(wording.Joint|wording.And|wording.Turn) }
	if slices.ContainsFunc(a.terms[from:to], func(t term) bool { return t.spent }) {
		own = func(t term) bool { return !t.spent && (t.IsContent() || t.Is(wording.Negator)) }
	}
	for from < to-1 && !own(a.terms[from]) {
		from++
	}
	for to > from+1 && !own(a.terms[to-1]) {
		to--
	}
	return a.spanOf(from, to)
}

// shareOut keeps one phrase from earning two points: the less resembled keeps
// its chance only by a word that serves it better, even if the phrase denies the other.
func (a *answer) shareOut(matches []*match) {
	var order []*match
	for _, m := range matches {
		if m != nil && m.support > 0.05 {
			order = append(order, m)
		}
	}
	slices.SortStableFunc(order, func(a, b *match) int { return cmp.Compare(b.support, a.support) })
	for i, m := range order {
		found := &a.found[m.phrasing.point.index]
		for _, better := range order[:i] {
			rivals := m.phrasing.group.Version == better.phrasing.group.Version
			if !rivals || better.to <= m.from || better.from >= m.to || a.hasOwnWord(m, better) {
				continue
			}
			left := 1 - better.support
			found.Probability, found.Contradiction = max(found.Probability*left, never), found.Contradiction*left
			if left < 0.5 {
				found.Lost, found.Features = "", nil
			}
		}
	}
}

func (a *answer) hasOwnWord(m, better *match) bool {
	for i := m.from; i < m.to; i++ {
		t := &a.terms[i]
		_, own := t.use(m.phrasing.content)
		_, theirs := t.use(better.phrasing.content)
		if outside := i < better.from || i >= better.to; t.IsTopic() && !t.spent && own > 0.4 && (outside || own > theirs+0.2) {
			return true
		}
	}
	return false
}

func (a *answer) unexplained(matches []*match) float64 {
	explained := make([]float64, len(a.terms))
	for i, m := range matches {
		if m == nil {
			continue
		}
		for at := m.from; at < m.to; at++ {
			explained[at] = max(explained[at], a.found[i].Probability+a.found[i].Contradiction)
		}
	}
	left, all := 0.0, 0.0
	for i, t := range a.terms {
		if t.IsContent() {
			all++
			left += is(!t.spent && a.isOpen(a.clauses[t.Clause])) * (1 - min(explained[i], 1))
		}
	}
	return left / max(all, 1)
}
