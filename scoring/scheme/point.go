package scheme

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhupi/scoring/quantity"
	"zhupi/scoring/text"
)

// splitOutside cuts at a separator that is not inside brackets or quotation marks.
func splitOutside(s string, separator *regexp.Regexp) []string {
	var pieces []string
	start := 0
	for _, at := range separator.FindAllStringIndex(s, -1) {
		before := s[:at[0]]
		count := func(marks string) (n int) {
			for _, r := range marks {
				n += strings.Count(before, string(r))
			}
			return n
		}
		thousands := thousandsComma.MatchString(s[max(at[0]-1, 0):min(at[0]+4, len(s))])
		if count("(（“《[") <= count(")）”》]") && !thousands {
			pieces, start = append(pieces, s[start:at[0]]), at[1]
		}
	}
	return slices.DeleteFunc(append(pieces, s[start:]), func(piece string) bool { return !hasWords(piece) })
}

var (
	thousandsComma = regexp.MustCompile(`^\d,\d{3}`)
	semicolon      = regexp.MustCompile(`[;；]`)
	pause          = regexp.MustCompile(`、`)
	comma          = regexp.MustCompile(`[,，](?: and | or )?`)
	listComma      = regexp.MustCompile(`[,，、](?: and | or )?| and |以及`)
	slash          = regexp.MustCompile(` / |\s*／\s*| OR `)
	tightSlash     = regexp.MustCompile(`^(\p{Han}{2,}|[a-z]{4,})(?:/(\p{Han}{2,}|[a-z]{4,}))+$`)
	space          = regexp.MustCompile(` `)
	leadIn         = regexp.MustCompile(`^[^、]*(?:包括|分为|主要有|分别是|分别为)`)
	etcetera       = regexp.MustCompile(`(?:等等?|,? etc)$`)
	lastAnd        = regexp.MustCompile(`^(..+)[和及](..+)$`)
	unitLabel      = regexp.MustCompile(`(?i)^(?:单位(?:正确)?|(?:correct )?units?)\s*[:：]?\s*`)
	plusMinus      = regexp.MustCompile(`\s*(?:±|\+/-)\s*(\d+(?:\.\d+)?)(%?)`)
)

// enumeration cuts "细胞膜、细胞质和细胞核" into its terms. A sentence with a list inside stays whole.
func enumeration(words string) []string {
	terms := splitOutside(etcetera.ReplaceAllString(leadIn.ReplaceAllString(tidy(words), ""), ""), pause)
	if len(terms) < 2 || len(splitOutside(terms[0], comma)) > 1 {
		return nil
	}
	if m := lastAnd.FindStringSubmatch(terms[len(terms)-1]); m != nil && len(m[0]) > len(terms[0])+3 {
		terms = append(terms[:len(terms)-1], m[1], m[2])
	}
	shortest := slices.MinFunc(terms, func(a, b string) int { return len(a) - len(b) })
	if slices.ContainsFunc(terms, func(term string) bool {
		return comma.MatchString(term) || utf8.RuneCountInString(term) > 3*utf8.RuneCountInString(shortest)+2
	}) {
		return nil
	}
	return terms
}

// pieces cuts a group's only item into points. Where the scheme counts points, any separator will do.
func pieces(words string, counted bool) []string {
	if terms := enumeration(words); terms != nil {
		return terms
	}
	separators := []*regexp.Regexp{semicolon, comma}
	if counted {
		separators = []*regexp.Regexp{semicolon, listComma, slash}
		if text.IsChinese(words) {
			separators = append(separators, space)
		}
	}
	for _, separator := range separators {
		if cut := splitOutside(words, separator); len(cut) > 1 {
			return cut
		}
	}
	return []string{words}
}

// point makes an item's point, and reports whether it has any words.
func (p *parser) point(it *item) (Point, bool) {
	words := tidy(it.words)
	notes := it.notes
	if m := plusMinus.FindStringSubmatch(words); m != nil {
		words = strings.Replace(words, m[0], "", 1)
		notes = append(slices.Clip(notes), &note{plusMinus: valueOfDecimal(m[1]), percent: m[2] != ""})
	}
	wordings := splitOutside(words, slash)
	if tightSlash.MatchString(words) {
		wordings = strings.Split(words, "/")
	}
	var point Point
	for _, n := range notes {
		wordings = append(wordings, n.also...)
		point.Exact, point.Gate = point.Exact || n.exact, point.Gate || n.gateHere || n.gate && n.worth > 0
	}
	wordings = p.distinct(wordings)
	if len(wordings) == 0 {
		return point, false
	}
	point.Text, point.Also = wordings[0], append([]string(nil), wordings[1:]...)
	for _, n := range notes {
		if n.within != nil || n.plusMinus > 0 {
			point.Range = p.rangeOf(point.Text, n)
		}
	}
	return point, true
}

// distinct tidies wordings, and drops the empty and the repeated.
func (p *parser) distinct(wordings []string) []string {
	var kept []string
	for _, wording := range wordings {
		if wording = p.restore(tidy(wording)); hasWords(wording) && !slices.Contains(kept, wording) {
			kept = append(kept, wording)
		}
	}
	return kept
}

func valueOfDecimal(written string) float64 {
	value, _ := strconv.ParseFloat(written, 64)
	return value
}

func (p *parser) rangeOf(words string, n *note) *Range {
	found := quantity.Find(words)
	if len(found) == 0 {
		p.Unread = append(p.Unread, sayNoNumber(words))
		return nil
	}
	if n.within != nil {
		return n.within
	}
	value, margin := found[len(found)-1].Value, n.plusMinus
	if n.percent {
		margin *= math.Abs(value) / 100
	}
	// Twelve figures turn 9.8 + 0.1 back into 9.9.
	round := func(x float64) float64 { return valueOfDecimal(strconv.FormatFloat(x, 'g', 12, 64)) }
	if r := (Range{round(value - margin), round(value + margin)}); !math.IsInf(r.High-r.Low, 0) && r.Low <= r.High {
		return &r
	}
	return nil
}

// lastUnit is the unit, as written, of the last number in some words.
func lastUnit(words string) string {
	found := quantity.Find(words)
	if len(found) == 0 {
		return ""
	}
	last := found[len(found)-1]
	return strings.TrimSpace(words[last.NumberEnd:last.End])
}

// markUnits finds the points that are only the unit of the number before them.
func markUnits(points []Point) {
	for i := 1; i < len(points); i++ {
		unit := unitLabel.ReplaceAllString(points[i].Text, "")
		if unit == "" { // "unit [1]"
			unit = lastUnit(points[i-1].Text)
		}
		if _, ok := quantity.ReadUnit(unit); ok && len(quantity.Find(points[i-1].Text)) > 0 && !points[i-1].Unit {
			points[i].Text, points[i].Unit = unit, true
		}
	}
}
