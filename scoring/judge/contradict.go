package judge

import (
	"cmp"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/wording"
)

// contradict completes a match with what the passage says against the point.
func (a *answer) contradict(m *match) {
	f, ph := &m.features, m.phrasing
	var turned scoring.Flag
	for _, own := range wording.Clauses(ph.terms) {
		content := slices.DeleteFunc(slices.Clone(ph.content), func(t *keyTerm) bool { return t.Clause != own[0].Clause })
		said, cover := a.answering(m, content)
		if ph.clauses > 1 && cover < 0.4 {
			continue
		}
		s := compareDirections(ph, own, content, said)
		if s.differ {
			turned = s.flag
		}
		f[opposed] = max(f[opposed], is(s.differ)*s.firmness)
		f[looselyOpposed] = max(f[looselyOpposed], is(s.differ && s.saidDirected)*(1-s.firmness))
		f[agrees] = max(f[agrees], is(!s.differ && s.ownDirected && s.saidDirected))
		f[undirected] = max(f[undirected], is(s.ownDirected && !s.saidDirected)/float64(ph.clauses))
	}
	f[agrees] *= 1 - f[opposed]
	f[rivalTerm], f[siblingTerm] = a.wrongTerms(m)
	number := a.numbersDiffer(ph, m.from, m.to)
	f[otherNumber] = is(number != "")

	f[kept], f[opposedWorded] = 1, f[opposed]*f[worded]
	support, keeps := a.weights.Chances(f)
	m.support, m.chance = support, support*keeps
	switch {
	case f[opposed] > 0.5:
		m.lost = turned
	case f[rivalTerm] > 0:
		m.lost = cmp.Or(number, scoring.FlagWrongTerm)
	default:
		m.lost = cmp.Or(number, turned, scoring.FlagWrongTerm)
	}
}

// answering finds the clause of a passage that speaks of some of the key's terms, and how much of them it covers.
func (a *answer) answering(m *match, content []*keyTerm) (said []term, best float64) {
	best = -1
	for i, c := range m.clauses {
		cover, total := 0.0, 1e-9
		for _, own := range content {
			_, semantic := bestOffer(a.terms[c.from:c.to], own)
			cover, total = cover+own.weight*semantic, total+own.weight
		}
		if cover/total <= best {
			continue
		}
		said, best = a.terms[c.from:c.to], cover/total
		// "As for the rate, it falls."
		if i+1 < len(m.clauses) && !slices.ContainsFunc(a.terms[c.to:m.clauses[i+1].to], func(t term) bool { return t.IsTopic() && t.Sign() == 0 }) {
			said = a.terms[c.from:m.clauses[i+1].to]
		}
	}
	return said, best
}

// wrongTerms looks for a word of the point that is absent, with a rival in its place.
func (a *answer) wrongTerms(m *match) (rival, kin float64) {
	terms := a.terms[m.from:m.to]
	start, end := a.line.of(m.from, m.to)
	for _, own := range m.phrasing.content {
		found, _ := bestOffer(terms, own)
		if found >= synonym {
			continue
		}
		// One word of a long point may be wrong and the point still be made.
		stake := min(own.weight*4, 1) * (1 - 0.5*is(found >= matched))
		foiled := own.Sign() == 0 && !hasSense(own.Term, wording.Opposites) && slices.ContainsFunc(own.foils, func(foil string) bool {
			return strings.Contains(a.line.text[start:end], foil) && !strings.Contains(m.phrasing.line.text, foil)
		})
		if foiled || own.Strict {
			rival = max(rival, min(own.weight*4, 1), is(own.Strict))
		}
		for i := range terms {
			t := &terms[i]
			if used, _ := t.use(m.phrasing.content); t.lexical == nil || t.spent || used >= synonym {
				continue
			}
			given := a.inPrompt[t.Key] && !a.inPrompt[own.Key]
			if areRivals(own.Term, t.Term) || own.Symbol && t.Symbol || own.Sign() == 0 && isFoil(own, t.Key) {
				rival = max(rival, stake*(1-0.6*is(given)))
			} else if t.lexical[own.index] == sibling && !given {
				kin = max(kin, stake)
			}
		}
	}
	return rival, kin
}

func areRivals(a, b wording.Term) bool {
	return slices.ContainsFunc(a.Senses, func(s wording.Sense) bool {
		return s.Kind == wording.Rivals && slices.ContainsFunc(b.Senses, func(o wording.Sense) bool { return o.Kind == s.Kind && o.Class == s.Class && o.Member != s.Member })
	})
}
