package scheme

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"zhupi/scoring/text"
)

// draft is a group as the scheme sets it out, before its marks are settled.
type draft struct {
	part, version int
	heading       string
	items         []*item
	notes         []*note // those that speak of the whole group
	bulleted      bool
}

// item is the words between two markers or stops, with the notes that follow them.
type item struct {
	words  string
	listed bool  // it has a marker of its own
	worth  *note // shared by the items that one mark covers
	notes  []*note
}

// outliner sorts tokens into drafts.
type outliner struct {
	*parser
	drafts  []*draft
	current *draft
	open    *item // the item that further words join
	joiner  string
	listed  bool  // the next words follow a marker
	pending *note // a worth that came before its words
	closed  bool  // a note has ended the group's list
	midLine bool
}

func (p *parser) outline(tokens []token) []*draft {
	o := &outliner{parser: p}
	o.start(0, 0)
	partStyle, hasParts := p.partStyle(tokens)
	for i, t := range tokens {
		switch {
		case t.marker != nil && hasParts && t.marker.Style == partStyle:
			o.start(t.marker.Number, 0)
		case t.marker != nil:
			o.open, o.listed = nil, true
			o.current.bulleted = t.marker.Style == Bullet
		case t.heading != "":
			o.heading(t.heading, tokens[i+1:])
		case t.note != nil:
			o.note(t.note, tokens[i+1:])
		case t.words != "":
			o.words(t.words)
		case o.open != nil && o.open.listed && t.stop != '\n' && t.stop != 0:
			o.joiner = string(t.stop) + " "
		default:
			o.open = nil
		}
		o.midLine = !t.isStop() && t.marker == nil
	}
	return o.drafts
}

func (o *outliner) start(part, version int) {
	o.current = &draft{part: part, version: version}
	o.drafts = append(o.drafts, o.current)
	o.open, o.pending, o.listed, o.closed = nil, nil, false, false
}

func (o *outliner) heading(words string, rest []token) {
	if m := version.FindStringSubmatch(words); m != nil {
		o.start(o.current.part, int(ValueOf(m[1])))
		return
	}
	// In "①天时：……" the heading is part of the point.
	if (o.listed || o.open != nil && o.open.listed) && rest[0].words != "" {
		o.words(words)
		if o.joiner = ": "; text.IsChinese(words) {
			o.joiner = "："
		}
		return
	}
	if len(o.current.items) > 0 {
		o.start(o.current.part, o.current.version)
	}
	o.current.heading, o.listed = strings.TrimSpace(o.current.heading+" "+words), false
}

func (o *outliner) words(words string) {
	if o.open != nil {
		o.open.words += o.joiner + words
		o.joiner = " "
		return
	}
	if o.closed {
		listed, bulleted := o.listed, o.current.bulleted
		o.start(o.current.part, o.current.version)
		o.listed, o.current.bulleted = listed, bulleted
	}
	o.open, o.joiner = &item{words: words, listed: o.listed, worth: o.pending}, " "
	o.current.items, o.listed = append(o.current.items, o.open), false
}

func (o *outliner) note(n *note, rest []token) {
	d := o.current
	o.Rule.Open = o.Rule.Open || n.open
	if n.unread != "" {
		o.cannotRead(n.unread)
	}
	next := slices.IndexFunc(rest, func(t token) bool { return !t.isStop() && t.marker == nil })
	wordsFollow := next >= 0 && rest[next].words != ""
	if n.ofGroup() || len(d.items) == 0 && n.worth == 0 {
		if n.ahead && wordsFollow && len(d.items) > 0 {
			o.start(d.part, d.version)
		}
		o.current.notes = append(o.current.notes, n)
		o.closed, o.open = len(o.current.items) > 0, nil
		return
	}
	if n.worth > 0 && !o.placeWorth(n, len(rest) > 0 && rest[0].words != "") {
		return
	}
	last := d.items[len(d.items)-1]
	last.notes = append(last.notes, n)
	if len(n.also) > 0 && o.open == last && rest[0].words != "" && !strings.ContainsAny(rest[0].words[:1], ",") && !strings.HasPrefix(rest[0].words, "，") {
		n.also = spliced(last.words, n.also, rest[0].words)
	}
}

// placeWorth gives a mark to the items before it, and reports whether it did; else it is for those that follow.
func (o *outliner) placeWorth(n *note, beforeWords bool) bool {
	d := o.current
	from := len(d.items)
	for from > 0 && d.items[from-1].worth == nil {
		from--
	}
	switch {
	case n.ahead || beforeWords && !o.midLine && (o.listed || from == len(d.items) && from > 0):
		o.pending, o.open = n, nil
		return false
	case from == len(d.items):
		if !slices.ContainsFunc(d.items, func(it *item) bool { return it.worth == o.pending }) || len(d.items) == 0 || !o.midLine {
			d.notes = append(d.notes, n) // the group's total
			return false
		}
		from-- // a mark before the group was its total, and this one is the point's
	}
	for _, it := range d.items[from:] {
		it.worth = n
	}
	o.open, o.pending = nil, nil
	return true
}

// spliced writes out "细胞呼吸（或呼吸作用）增强": each option takes the place of as many words before it.
func spliced(before string, options []string, after string) []string {
	units := text.Units(before)
	var whole []string
	for _, option := range options {
		kept := ""
		if n := len(units) - len(text.Units(option)); n > 0 && n < len(units) {
			kept = before[:units[n].Start]
		}
		whole = append(whole, kept+option+" "+after)
	}
	return whole
}

var blank = regexp.MustCompile(`[_＿]{2,}|\x{3000}[ \x{3000}]+\x{3000}|[(（][ \x{3000}]+[)）]|\.{6,}`)

// HasBlanks reports whether a prompt has blanks to fill.
func HasBlanks(prompt string) bool { return blank.MatchString(prompt) }

// partStyle finds the style of marker that numbers sub-questions, if one does.
func (p *parser) partStyle(tokens []token) (Style, bool) {
	first := slices.IndexFunc(tokens, func(t token) bool { return t.marker != nil })
	if first < 0 {
		return 0, false
	}
	style := tokens[first].marker.Style
	if style == Bullet || style == Circled && !HasBlanks(p.question.Prompt) {
		return 0, false
	}
	last, nested, pieces, lists := 0, false, 0, 0
	for i, t := range tokens[first:] {
		switch {
		case t.marker != nil && t.marker.Style == style:
			if t.marker.Number <= last {
				return 0, false
			}
			last, pieces = t.marker.Number, 0
			lists++
		case t.marker != nil:
			nested = true
		case t.words != "":
			pieces++
			nested = nested || pieces > 1 && style != Dotted
		case t.note != nil && t.note.ofGroup():
			nested = nested || slices.ContainsFunc(tokens[first+i:], func(t token) bool { return t.marker != nil && t.marker.Style == style })
			if !nested && !HasBlanks(p.question.Prompt) && t.note.any+t.note.first+len(t.note.levels) > 0 {
				return 0, false
			}
		}
	}
	asked := 0
	for _, m := range Markers(p.question.Prompt) {
		if m.Style == style && (style != Dotted || HasBlanks(p.question.Prompt)) {
			asked++
		}
	}
	blanks := len(blank.FindAllString(p.question.Prompt, -1))
	return style, nested || style == Ordinal && lists > 1 && pieces > 1 || cmp.Or(asked, blanks) >= max(lists, 2) && (asked > 0 || joints(p.question.Prompt) < blanks-1)
}

var listJoint = regexp.MustCompile(`^(?:[\s,，、]|和|与|及|以及|或|and|or)*$`)

// joints counts the blanks that only go on a list, as two of "__、__和__" do.
func joints(prompt string) (n int) {
	between := blank.Split(prompt, -1)
	for i := 1; i < len(between)-1; i++ {
		if listJoint.MatchString(between[i]) {
			n++
		}
	}
	return n
}
