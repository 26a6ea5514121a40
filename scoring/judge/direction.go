package judge

import (
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/wording"
)

// stance is how the direction of a clause of the answer compares with one of the key.
type stance struct {
	differ                    bool
	firmness                  float64 // from 0 to 1: how plainly the difference bears on the words that match
	flag                      scoring.Flag
	ownDirected, saidDirected bool
}

// side is one of the two clauses.
type side struct {
	terms  []wording.Term
	anchor []bool // the term has a match in the other clause
	paired []bool // the term has been set against its like or its opposite there
}

// tally is the words that give a clause its direction.
type tally struct {
	denials, lesses, poles int
	firmDenial, firmLess   bool // one stands at a word that matches
}

// compareDirections multiplies signs: every denial, word of less, opposite and swap turns a clause round.
func compareDirections(ph *phrasing, ownTerms []wording.Term, content []*keyTerm, saidTerms []term) stance {
	own := side{ownTerms, make([]bool, len(ownTerms)), make([]bool, len(ownTerms))}
	said := side{make([]wording.Term, len(saidTerms)), make([]bool, len(saidTerms)), make([]bool, len(saidTerms))}
	links := map[int][]int{} // from each own term to those that it matches
	for j := range saidTerms {
		said.terms[j] = saidTerms[j].Term
		for _, t := range content {
			i := slices.IndexFunc(ownTerms, func(o wording.Term) bool { return o.Start == t.Start })
			lexical, semantic := saidTerms[j].offers(t)
			if t.IsTopic() && semantic >= contrary {
				own.anchor[i], said.anchor[j] = true, true
			}
			if lexical >= matched {
				links[i] = append(links[i], j)
			}
		}
	}
	setAside(ph, own, said, saidTerms)
	anchored := slices.Contains(said.anchor, true) || !slices.ContainsFunc(ownTerms, wording.Term.IsTopic)
	turns, pairs := pairOpposites(own, said)
	if isSwapped(own, said, links) {
		turns++
	}
	o, s := own.tally(), said.tally()
	if stands, moves := slices.ContainsFunc(ownTerms, wording.Term.IsSteady), slices.ContainsFunc(said.terms, wording.Term.IsSteady); pairs == 0 && stands != moves && o.denials+s.denials == 0 {
		if stands && s.poles > 0 && o.poles == 0 || moves && o.poles > 0 && s.poles == 0 { // it rises, against it stays the same
			return stance{true, 0.5 + 0.5*is(anchored), scoring.FlagOpposite, true, true}
		}
	}
	st := stance{
		differ: (turns+o.denials+o.lesses+s.denials+s.lesses)%2 == 1, flag: scoring.FlagOpposite,
		ownDirected: o.denials+o.poles+pairs > 0, saidDirected: s.denials+s.poles+pairs+turns > 0,
	}
	switch {
	case (turns+o.lesses+s.lesses)%2 == 0:
		st.flag = scoring.FlagNegation
		st.firmness = is(s.denials > o.denials && s.firmDenial || o.denials > s.denials && o.firmDenial)
	case turns > 0:
		st.firmness = 1
	default:
		st.firmness = is(anchored && (o.poles > 0 && s.poles > 0 || s.firmLess))
	}
	// The more signs there are, the likelier one is misread.
	st.firmness /= 1 + 0.4*float64(max(o.denials+s.denials+max(o.lesses-s.lesses, s.lesses-o.lesses)+turns-2, 0))
	return st
}

// setAside takes out of the count the answer's directions that are another
// clause's, or are part of one of the key's words, as 低 is of 低平.
func setAside(ph *phrasing, own, said side, saidTerms []term) {
	for j, t := range said.terms {
		if t.Sign() == 0 || said.anchor[j] && !t.IsAmount() {
			continue
		}
		for _, o := range ph.content {
			lexical, _ := saidTerms[j].offers(o)
			elsewhere := o.Clause != own.terms[0].Clause && !t.IsAmount() && lexical >= contrary
			said.paired[j] = said.paired[j] || elsewhere || o.Sign() == 0 && len(t.Key) == len("低") && o.Count > 0 && strings.Contains(o.Key, t.Key)
		}
	}
}

// pairOpposites sets each word that has an opposite against the other clause, and counts those that meet it there.
func pairOpposites(own, said side) (turns, pairs int) {
	for i, t := range own.terms {
		for _, sense := range t.Senses {
			if sense.Kind != wording.Opposites || own.paired[i] {
				continue
			}
			opposite := wording.Sense{Kind: sense.Kind, Class: sense.Class, Member: 1 - sense.Member}
			j := said.unpaired(sense)
			if j < 0 && own.unpaired(opposite) < 0 {
				if j = said.unpaired(opposite); j >= 0 && !slices.ContainsFunc(own.terms, func(o wording.Term) bool { return o.Key == said.terms[j].Key }) {
					turns++
				} else {
					j = -1
				}
			}
			if j >= 0 {
				own.paired[i], said.paired[j], own.anchor[i], said.anchor[j] = true, true, true, true
				pairs++
			}
		}
	}
	// Two opposites, as in "cold air sinks" for "warm air rises", may or may not cancel. Take it that they do not.
	return min(turns, 1), pairs
}

func (s side) unpaired(sense wording.Sense) int {
	for i, t := range s.terms {
		if !s.paired[i] && slices.Contains(t.Senses, sense) {
			return i
		}
	}
	return -1
}

// distance counts the content words from a term to the nearest anchor in one direction.
func (s side) distance(from, step int) int {
	const far = 99
	for i, between := from+step, 0; i >= 0 && i < len(s.terms); i += step {
		if s.anchor[i] {
			return between
		}
		if s.terms[i].IsTopic() {
			between++
		}
	}
	return far
}

func (s side) tally() (t tally) {
	// In a short clause every word bears on the rest.
	short := count(s.terms, wording.Term.IsContent) <= 5 || !slices.Contains(s.anchor, true)
	for i, word := range s.terms {
		ahead, behind := s.distance(i, 1), s.distance(i, -1)
		switch near := min(ahead, behind); {
		case word.Is(wording.Negator):
			next := slices.IndexFunc(s.terms[i+1:], wording.Term.IsContent)
			// It denies what follows it, or a direction of what came before: "the rate does not rise".
			ofAnchor := ahead <= 1 || behind <= 1 && (next < 0 || s.terms[i+1+next].Sign() != 0)
			if next >= 0 && s.terms[i+1+next].Is(wording.Saying) && !s.anchor[i+1+next] {
				continue
			}
			if ofAnchor || ahead <= 3 || short {
				t.denials++
				t.firmDenial = t.firmDenial || ofAnchor
			}
		case word.Sign() != 0 && !s.paired[i] && (short || near <= 2 || s.anchor[i]):
			t.poles++
			if word.Sign() < 0 {
				t.lesses++
				t.firmLess = t.firmLess || near == 0
			}
		}
	}
	return t
}

// isSwapped reports whether the two sides of a comparison, a source and its
// goal, or a verb's subject and object, have changed places.
func isSwapped(own, said side, links map[int][]int) bool {
	crossed := func(i, j int) bool {
		var left, right bool
		for at, matches := range links {
			left = left || at < i && slices.Min(matches) > j
			right = right || at > i && slices.Max(matches) < j
		}
		return i >= 0 && j >= 0 && left && right
	}
	if crossed(own.pivot(wording.Than), said.pivot(wording.Than)) {
		return true
	}
	passive := func(t wording.Term) bool { return t.Is(wording.From) || t.Key == "由" }
	if i, j := own.pivot(wording.Into|wording.From), said.pivot(wording.Into|wording.From); crossed(i, j) {
		return passive(own.terms[i]) == passive(said.terms[j]) && !slices.ContainsFunc(said.terms[:j], func(t wording.Term) bool { return t.Key == "由" })
	}
	if slices.ContainsFunc(own.terms, passive) != slices.ContainsFunc(said.terms, passive) || len(links) < count(own.terms, wording.Term.IsContent) {
		return false
	}
	for i, t := range own.terms {
		verb := t.IsContent() && (t.Count == 0 || t.Tag == "v") || t.Key == "为"
		if verb && crossed(i, slices.IndexFunc(said.terms, func(o wording.Term) bool { return o.Key == t.Key })) {
			return true
		}
	}
	return false
}

// pivot is the last word with one of the roles that has content on both sides.
func (s side) pivot(roles wording.Role) int {
	for i, t := range slices.Backward(s.terms) {
		if t.Is(roles) && slices.ContainsFunc(s.terms[:i], wording.Term.IsContent) && slices.ContainsFunc(s.terms[i+1:], wording.Term.IsContent) {
			return i
		}
	}
	return -1
}
