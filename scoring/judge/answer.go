package judge

import (
	"regexp"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/scheme"
	"zhupi/scoring/wording"
)

// answer is one text as it is being judged.
type answer struct {
	*key
	text    string
	terms   []term
	line    line
	clauses []*clause
	taken   []bool // for each byte of the line, whether a phrasing has claimed it
	found   []Finding
	settled []bool // for each point, whether a rule has had the last word
	flags   []scoring.Flag

	onTopic  float64 // as in Features
	familiar float64 // share of its words that the key or the prompt has
}

type term struct {
	wording.Term
	part  int  // the sub-question that it stands under, if the answer says
	place int  // which item of the answer's list it is in, from 1
	spent bool // a rule has accounted for it
	// The likeness of each of the key's terms to it, by the lexicons and by the encoder.
	lexical, semantic []float32
}

type clause struct {
	from, to int // terms
	span     scoring.Span
	sentence int
	echo     bool // it only repeats the prompt
	vector   []float32
}

var endsSentence = regexp.MustCompile(`[。．.；;!！?？\n•\pN]`)

// termsOf reads a text without its list markers. A Chinese word that the
// lexicon lacks takes the direction that its synonyms in Cilin agree on.
func (k *key) termsOf(written string, markers []scheme.Marker) []wording.Term {
	var skip []scoring.Span
	for _, m := range markers {
		if strings.TrimSpace(written) != m.Of(written) { // a lone "3." is an answer
			skip = append(skip, m.Span)
		}
	}
	terms := k.reader.Terms(written, skip)
	for i, t := range terms {
		if t.Senses == nil && t.Role == 0 && t.Count > 0 && len(t.Key) > len("字") {
			terms[i].Senses = k.borrowedSenses(t.Key)
		}
	}
	return terms
}

func (k *key) read(written string) *answer {
	markers := scheme.Markers(written)
	terms := k.termsOf(written, markers)
	a := &answer{key: k, text: written, line: lineOf(terms), found: make([]Finding, len(k.points)), settled: make([]bool, len(k.points))}
	a.taken = make([]bool, len(a.line.text))
	for _, t := range terms {
		a.terms = append(a.terms, term{Term: t, spent: k.inHeading[t.Key] && !slices.ContainsFunc(k.terms, func(own *keyTerm) bool { return own.Key == t.Key })})
	}
	from := 0
	for _, run := range wording.Clauses(terms) {
		c := &clause{from: from, to: from + len(run), span: scoring.Span{Start: run[0].Start, End: run[len(run)-1].End}}
		start, end := a.line.of(c.from, c.to)
		c.echo = count(run, wording.Term.IsContent) >= 2 && strings.Contains(k.promptLine.text, a.line.text[start:end])
		if from > 0 {
			last := a.clauses[len(a.clauses)-1]
			c.sentence = last.sentence + int(is(endsSentence.MatchString(written[min(last.span.End, c.span.Start):c.span.Start])))
		}
		a.clauses, from = append(a.clauses, c), c.to
	}
	for i := range a.found {
		a.found[i].Probability = never
	}
	a.findParts(markers)
	a.findPlaces(markers)
	return a
}

// findParts follows the answer's numbers, where they are those of the rule's sub-questions.
func (a *answer) findParts(markers []scheme.Marker) {
	if len(markers) == 0 || markers[0].Style == scheme.Circled && !strings.Contains(a.prompt, "①") {
		return
	}
	style := markers[0].Style
	markers = slices.DeleteFunc(slices.Clone(markers), func(m scheme.Marker) bool { return m.Style != style })
	for i, m := range markers {
		known := slices.ContainsFunc(a.rule.Groups, func(g scheme.Group) bool { return g.Part == m.Number })
		if !known || slices.ContainsFunc(markers[:i], func(earlier scheme.Marker) bool { return earlier.Number == m.Number }) {
			return
		}
	}
	part := 0
	for i := range a.terms {
		for ; len(markers) > 0 && markers[0].Start < a.terms[i].Start; markers = markers[1:] {
			part = markers[0].Number
		}
		a.terms[i].part = part
	}
}

// findPlaces counts the items of the answer's list, within each part.
func (a *answer) findPlaces(markers []scheme.Marker) {
	sentences := slices.ContainsFunc(a.points, func(p *point) bool { return p.isSentence && len(p.phrasings) > 0 && p.phrasings[0].clauses > 1 })
	place, last := 0, -1
	for i := range a.terms {
		t := &a.terms[i]
		if i > 0 && t.part != a.terms[i-1].part {
			place, last = 0, -1
		}
		idle := !t.IsContent() && !t.Is(wording.Yes|wording.Negator) || t.spent || a.inPrompt[t.Key] && !slices.ContainsFunc(a.key.terms, func(own *keyTerm) bool { return own.Key == t.Key })
		if !idle {
			apart := last < 0 || a.terms[last].Item != t.Item
			if last >= 0 && len(markers) > 1 && t.part == 0 {
				apart = slices.ContainsFunc(markers, func(m scheme.Marker) bool { return a.terms[last].End <= m.Start && m.End <= t.Start })
			} else if last >= 0 && sentences {
				apart = strings.ContainsAny(a.text[min(a.terms[last].End, t.Start):t.Start], "；;。.\n")
			}
			if last = i; apart {
				place++
			}
		}
		t.place = max(place, 1)
	}
}

// mayEarn reports whether a term stands where it can earn a point.
func (a *answer) mayEarn(p *point, t *term) bool {
	g, end := p.group, a.terms[len(a.terms)-1]
	switch {
	case g.First > 0 && t.place > g.First && (t.part > 0 || len(a.rule.Groups) == 1):
		return false
	case p.isSentence:
		return true // a long point is itself under whatever number it is written
	case t.part > 0 && g.Part > 0:
		return t.part == g.Part
	case end.part == 0 && end.place == len(a.points) && a.areBlanks():
		return t.place == p.index+1
	}
	return true
}

// areBlanks reports whether every point fills a blank of its own, so that an unnumbered list goes by position.
func (k *key) areBlanks() bool {
	return !slices.ContainsFunc(k.points, func(p *point) bool {
		return len(p.phrasings) == 0 || !p.group.Ordered && (p.group.Part == 0 || len(p.group.Points) > 1) ||
			p.phrasings[0].terms[len(p.phrasings[0].terms)-1].Item > 0
	})
}

func (a *answer) flag(flag scoring.Flag) {
	if !slices.Contains(a.flags, flag) {
		a.flags = append(a.flags, flag)
	}
}

func (a *answer) spend(from, to int) {
	for i := from; i < to; i++ {
		a.terms[i].spent = true
	}
}

func (a *answer) spanOf(from, to int) scoring.Span {
	return scoring.Span{Start: a.terms[from].Start, End: a.terms[to-1].End}
}

func (a *answer) plain(from, to int) []wording.Term {
	terms := make([]wording.Term, to-from)
	for i := range terms {
		terms[i] = a.terms[from+i].Term
	}
	return terms
}

// isOpen reports whether a clause says anything that no rule has accounted for.
func (a *answer) isOpen(c *clause) bool {
	terms := a.terms[c.from:c.to]
	partly := slices.ContainsFunc(terms, func(t term) bool { return t.spent })
	return !c.echo && slices.ContainsFunc(terms, func(t term) bool {
		return t.IsContent() && !t.spent && (!partly || !a.inPrompt[t.Key] && t.IsTopic())
	})
}

// echoed is the length of the line that only repeats the prompt.
func (a *answer) echoed() (size int) {
	for _, c := range a.clauses {
		if start, end := a.line.of(c.from, c.to); c.echo {
			size += end - start
		}
	}
	return size
}
