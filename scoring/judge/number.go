package judge

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/quantity"
)

// fit is how a quantity in an answer compares with the key's.
type fit struct {
	right     bool // its value is, in the key's unit or as written
	rounded   bool // it is the key's to more or fewer figures
	unitRight bool
	unitWrong bool // there is one, and it is not the key's
}

func compare(got, want quantity.Quantity, accepts func(float64) bool) fit {
	value, sameKind := got.In(want.Unit)
	if !want.Unit.Known() || sameKind && accepts(value) {
		return fit{right: accepts(value), rounded: isRounding(value, want.Value), unitRight: true}
	}
	if accepts(got.Value) {
		return fit{right: true, unitWrong: got.Unit.Known()}
	}
	return fit{rounded: sameKind && isRounding(value, want.Value), unitRight: sameKind}
}

// isRounding reports whether one value is the other to two or three significant figures.
func isRounding(a, b float64) bool {
	return slices.ContainsFunc([]float64{2, 3}, func(figures float64) bool {
		place := math.Pow(10, math.Floor(math.Log10(math.Abs(b)))+1-figures)
		round := func(x float64) float64 { return math.Round(x/place) * place }
		whole := a == math.Trunc(a) && b == math.Trunc(b) // a year or a count is not rounded
		return !whole && (quantity.Equal(round(a), b) || quantity.Equal(a, round(b)))
	})
}

func (p *point) accepts(value float64) bool {
	if r := p.Range; r != nil {
		return value >= r.Low && value <= r.High || quantity.Equal(value, r.Low) || quantity.Equal(value, r.High)
	}
	return quantity.Equal(value, p.number.Value)
}

// stated is a quantity of the answer, and its terms.
type stated struct {
	quantity.Quantity
	from, to int
}

func (a *answer) quantities(from, to int) (found []stated) {
	span := a.spanOf(from, to)
	span.Start = len(strings.TrimRight(a.text[:span.Start], "-−－"))
	if to == len(a.terms) {
		span.End = len(a.text)
	} else {
		span.End = max(span.End, a.terms[to].Start)
	}
	for _, q := range quantity.Find(span.Of(a.text)) {
		q.Start, q.End, q.NumberEnd = q.Start+span.Start, q.End+span.Start, q.NumberEnd+span.Start
		s := stated{Quantity: q, from: from}
		for s.from < to && a.terms[s.from].End <= q.Start {
			s.from++
		}
		for s.to = s.from; s.to < to && a.terms[s.to].Start < q.End; {
			s.to++
		}
		if s.from < s.to { // else it is a list's number
			found = append(found, s)
		}
	}
	return found
}

var (
	// These stand beside a number that is not given as the answer: "5 or 6", "not 6", "x > 6", "6π".
	either   = regexp.MustCompile(`(?i)(?:\bor|或者?|还是|\d[,，、]? ) ?$`)
	disowned = regexp.MustCompile(`(?i)(?:\bnot|n['’]t|不是|不等于|[<＜＞≤≥≠±√]|(?:^|[^-=])>) ?$|(?:^|[\s=])\.$`)
	factor   = regexp.MustCompile(`^(?:[π!]|[a-z]\b)`)
	// Numbers that quantity does not read: .5, 2,5, 2 1/2, and a fraction that a spreadsheet made a date.
	otherNotation = regexp.MustCompile(`(?:^|[\s=-])\.\d|\d,\d\d?\b|\d(?: \d+/\d|[½¼¾⅓⅔])|\d月\d+日|\d{4}-\d\d-\d\d`)
)

// isAltered reports whether what stands beside a number makes it another than the key's.
func (a *answer) isAltered(s stated, want quantity.Quantity) bool {
	percent := strings.ContainsAny(s.Of(a.text), "%％") && !strings.ContainsAny(a.prompt, "%％") && !want.Unit.Known()
	return percent || disowned.MatchString(a.text[:s.Start]) || s.End == s.NumberEnd && factor.MatchString(a.text[s.End:])
}

// mayBeRight reports whether a number that is not the key's could be it, written another way.
func (a *answer) mayBeRight(s stated, p *point) bool {
	percent := strings.ContainsAny(s.Of(a.text), "%％") && p.accepts(s.Value/100) || strings.ContainsAny(p.Text, "%％") && !s.Unit.Known() && p.accepts(s.Value*100)
	return percent || otherNotation.MatchString(a.text)
}

// settleNumbers gives each numeric point the last number that fits it, since working comes before a result.
func (a *answer) settleNumbers() {
	numeric := slices.DeleteFunc(slices.Clone(a.points), func(p *point) bool { return p.number == nil || a.settled[p.index] })
	if len(numeric) == 0 {
		return
	}
	all := a.quantities(0, len(a.terms))
	free := func(p *point) []stated {
		return slices.DeleteFunc(slices.Clone(all), func(s stated) bool {
			t := &a.terms[s.from]
			return t.spent || !a.mayEarn(p, t) || a.clauses[t.Clause].echo
		})
	}
	for _, p := range numeric {
		offered := free(p)
		for i, s := range slices.Backward(offered) {
			if f := compare(s.Quantity, *p.number, p.accepts); f.right && !a.settled[p.index] {
				// A later number of the same kind may be the answer meant.
				hedged := len(numeric) == 1 && slices.ContainsFunc(offered[i+1:], func(later stated) bool { return later.Unit == s.Unit })
				rival := len(numeric) == 1 && i > 0 && !compare(offered[i-1].Quantity, *p.number, p.accepts).right
				hedged = hedged || rival && either.MatchString(a.text[:s.Start]) || a.isAltered(s, *p.number)
				a.creditNumber(p, s, f, hedged)
			}
		}
	}
	for _, p := range numeric {
		if offered := free(p); !a.settled[p.index] && len(offered) > 0 {
			s := offered[len(offered)-1]
			a.creditNumber(p, s, compare(s.Quantity, *p.number, p.accepts), false)
		}
	}
}

func (a *answer) creditNumber(p *point, s stated, f fit, hedged bool) {
	found := Finding{Probability: surely, Span: s.Span}
	lose := func(flag scoring.Flag, probability float64) {
		found.Probability, found.Lost = probability, flag
	}
	switch {
	case !f.right && f.rounded && p.Range == nil && !p.Exact:
		lose(scoring.FlagWrongNumber, 0.6)
	case !f.right && !p.Exact && a.mayBeRight(s, p):
		lose(scoring.FlagWrongNumber, doubted)
	case !f.right:
		lose(scoring.FlagWrongNumber, never)
	case hedged:
		lose(scoring.FlagWrongNumber, 0.4)
	case f.unitRight || p.marksUnit:
	case p.Exact:
		lose(scoring.FlagWrongUnit, never)
	case f.unitWrong:
		lose(scoring.FlagWrongUnit, 0.15)
	case !strings.Contains(a.prompt, a.unitOf(p)): // the scheme does not say what a missing unit costs
		lose(scoring.FlagWrongUnit, 0.65)
	}
	if found.Lost != "" && found.Probability > never {
		found.Contradiction = 1 - found.Probability
	}
	a.found[p.index], a.settled[p.index] = found, true
	if p.marksUnit {
		unit := Finding{Probability: never, Span: s.Span}
		if f.unitRight && found.Probability > never {
			unit.Probability = found.Probability
		} else if f.right {
			unit.Lost = scoring.FlagWrongUnit
		}
		a.found[p.index+1] = unit
	}
	// The working that leads to the number is accounted for with it.
	a.spend(s.from, s.to)
	for i := s.from - 1; i >= a.clauses[a.terms[s.from].Clause].from && (len(a.points) == 1 || len(a.points) == 2 && p.marksUnit); i-- {
		a.terms[i].spent = true
	}
}

func (a *answer) unitOf(p *point) string {
	return strings.TrimSpace(p.Text[p.number.NumberEnd:p.number.End])
}

// numbersDiffer compares the numbers inside a worded point with those of some terms.
func (a *answer) numbersDiffer(ph *phrasing, from, to int) scoring.Flag {
	if len(ph.quantities) == 0 {
		return ""
	}
	offered := a.quantities(from, to)
	fits := func(want quantity.Quantity, s stated) fit {
		return compare(s.Quantity, want, func(v float64) bool { return quantity.Equal(v, want.Value) })
	}
	stray := slices.ContainsFunc(offered, func(s stated) bool {
		return !slices.ContainsFunc(ph.quantities, func(want quantity.Quantity) bool { return fits(want, s).right })
	})
	for _, want := range ph.quantities {
		at := slices.IndexFunc(offered, func(s stated) bool { return fits(want, s).right })
		if at < 0 && stray {
			return scoring.FlagWrongNumber
		}
		if at >= 0 && fits(want, offered[at]).unitWrong {
			return scoring.FlagWrongUnit
		}
	}
	return ""
}
