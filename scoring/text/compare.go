package text

import (
	"slices"
	"strings"
	"unicode"

	"zhupi/scoring"
)

// Unit is a spelled word, a Chinese character or a sign such as + or <: what
// texts are compared by when no dictionary is wanted.
type Unit struct {
	Folded string
	scoring.Span
}

// Units cuts a text into units, in lower case and without punctuation.
func Units(written string) []Unit {
	mapped := Normalise(written, unicode.ToLower)
	var units []Unit
	add := func(start, end int) {
		span := scoring.Span{Start: start, End: end}
		units = append(units, Unit{span.Of(mapped.Text), mapped.Written(span)})
	}
	word := -1
	for at, r := range mapped.Text + " " {
		if isSpelled(r) {
			if word < 0 {
				word = at
			}
			continue
		}
		if word >= 0 {
			add(word, at)
			word = -1
		}
		if IsHan(r) || unicode.Is(unicode.Sm, r) {
			add(at, at+len(string(r)))
		}
	}
	return units
}

var particles = []string{"的", "了", "呢", "啊", "吧", "the", "an", "because"}

// Gist is equal for two texts that differ only in case, punctuation and particles.
func Gist(written string) string {
	var kept []string
	for _, unit := range Units(strings.ReplaceAll(written, "因为", "")) {
		if !slices.Contains(particles, unit.Folded) {
			kept = append(kept, unit.Folded)
		}
	}
	return strings.Join(kept, " ")
}

// Differences finds the units of each text that the other lacks, in order. It
// gives up, quickly, where there are more than most in all.
func Differences(a, b []Unit, most int) (onlyA, onlyB []scoring.Span, ok bool) {
	if max(len(a)-len(b), len(b)-len(a)) > most {
		return nil, nil, false
	}
	// Myers's search: each round holds, for each diagonal, the furthest path with one edit more.
	round := []*path{{}}
	for range most + 1 {
		next := make([]*path, len(round)+1)
		for k, p := range round {
			if p == nil {
				continue
			}
			for p.x < len(a) && p.y < len(b) && a[p.x].Folded == b[p.y].Folded {
				p.x, p.y = p.x+1, p.y+1
			}
			if p.x == len(a) && p.y == len(b) {
				onlyA, onlyB = p.edits()
				return onlyA, onlyB, true
			}
			if p.y < len(b) && (next[k] == nil || next[k].x < p.x) {
				next[k] = &path{x: p.x, y: p.y + 1, before: p, ofB: &b[p.y].Span}
			}
			if p.x < len(a) {
				next[k+1] = &path{x: p.x + 1, y: p.y, before: p, ofA: &a[p.x].Span}
			}
		}
		round = next
	}
	return nil, nil, false
}

// path has matched x units of one text with y of the other. Its last edit left out ofA or ofB.
type path struct {
	x, y     int
	before   *path
	ofA, ofB *scoring.Span
}

func (p *path) edits() (onlyA, onlyB []scoring.Span) {
	if p.before == nil {
		return nil, nil
	}
	if onlyA, onlyB = p.before.edits(); p.ofA != nil {
		return append(onlyA, *p.ofA), onlyB
	}
	return onlyA, append(onlyB, *p.ofB)
}
