package judge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
	"zhupi/scoring/scheme"
	"zhupi/scoring/segment"
	"zhupi/scoring/wording"
)

// literal is a point whose meaning is in what terms leave out: a formula's
// signs and order, a date's figures, or the form of the word for a blank.
type literal struct {
	written *regexp.Regexp // any of the point's wordings, in an evened text
	// otherwise is the most that an answer without them can be believed. It may
	// be an equal formula or a slip of the pen, which the teacher must say.
	otherwise float64
	suffices  bool // with them the point is made, however its terms read
}

// The probabilities of a point that a rule cannot settle: one that is withheld, and one that is given.
const doubted, likely = 0.3, 0.8

var (
	signs = strings.NewReplacer("−", "-", "–", "-", "≥", ">=", "≤", "<=", "×", "*", "·", "*", "÷", "/", "⁄", "/",
		"^", "", "→", "=", "->", "=", "∶", ":", "比", ":", "’", "'")
	formula     = regexp.MustCompile(`^[\w .,()\[\]±√π!]*(?:[-+*/=<>≠#:][-\w .,()\[\]±√π!+*/=<>≠#:]*|\d ?, ?-?[\d.]+[)\]])$|^-?(?:\d+[a-zπ]\d?|\d*√\d+|[a-z]\d)$`)
	prose       = regexp.MustCompile(`[a-z]{3}|^[\d.]+ ?- ?[\d.]+ ?\w*$`)
	functions   = regexp.MustCompile(`sin|cos|tan|log|sqrt`)
	defined     = regexp.MustCompile(`^\w ?=`)
	chineseDate = regexp.MustCompile(`^(\d+)年(\d+)月(?:(\d+)日)?$`)
	englishDate = regexp.MustCompile(`^(?:(\d\d?)[a-z]* ([A-Z][a-z]{2})[a-z]*|([A-Z][a-z]{2})[a-z]* (\d\d?)[a-z]*),? (\d{4})$`)
	oneWord     = regexp.MustCompile(`^[\p{Latin}']+$`)
	fewWords    = regexp.MustCompile(`^[\p{Latin}']+(?: [\p{Latin}']+){0,2}$`)
	element     = regexp.MustCompile(`^[A-Z][A-Za-z]$`)
)

func evened(written string) string { return signs.Replace(norm.NFKC.String(written)) }

// literalOf is nil for a point that other words can make.
func (k *key) literalOf(p *point) *literal {
	const shortWord = 5
	own, otherwise := evened(p.Text), doubted
	isWord := oneWord.MatchString(own) && len(k.points) == 1 || fewWords.MatchString(own) && scheme.HasBlanks(k.prompt)
	var patterns []string
	if p.number != nil || p.Unit || p.verdict != 0 {
		return nil
	} else if d := chineseDate.FindStringSubmatch(own); d != nil {
		patterns = []string{`\b` + strings.Join(slices.DeleteFunc(d[1:], func(s string) bool { return s == "" }), `\D{1,3}0?`) + `\b`}
	} else if d := englishDate.FindStringSubmatch(own); d != nil {
		day, month := `\b0?`+cmp.Or(d[1], d[4])+`\D{1,6}`, cmp.Or(d[2], d[3])+`\D{1,9}`
		patterns = []string{`(?i:` + day + month + `|` + month + day + `)` + d[5]}
	} else if formula.MatchString(own) && !prose.MatchString(functions.ReplaceAllString(own, "")) {
		patterns = []string{asWritten(defined.ReplaceAllString(own, "")), asWritten(own)}
	} else if !isWord {
		return nil
	} else if element.MatchString(own) { // CO is not Co
		patterns = []string{`\b(?:` + own + `|` + strings.ToLower(own) + `)\b`}
	} else if patterns = []string{asWritten(own)}; len(own) > shortWord {
		patterns, otherwise = append(patterns, asWritten(own+"s")), likely
	}
	for _, also := range p.Also {
		patterns = append(patterns, asWritten(evened(also)))
	}
	return &literal{regexp.MustCompile(strings.Join(patterns, "|")), otherwise, !isWord && len(k.points) == 1}
}

// asWritten matches a text however it is spaced, and not as part of a longer word or formula.
func asWritten(own string) string {
	var chars []string
	for _, r := range strings.ReplaceAll(own, " ", "") {
		chars = append(chars, regexp.QuoteMeta(string(r)))
	}
	before := `(?:^|[^-+*/\p{Latin}\d])`
	if strings.HasPrefix(own, "(") { // the point P(2,3)
		before = ""
	}
	return `(?i:` + before + strings.Join(chars, ` *`) + `(?:$|[^-+*/#.\p{Latin}\d]|\.(?:$|\D)))`
}

// checkLiterals doubts each literal point that was credited to something else.
func (a *answer) checkLiterals() {
	for _, p := range a.points {
		found := &a.found[p.index]
		isSynonym := func(t term) bool { return t.Tag == segment.Glossary && t.Span == found.Span }
		switch {
		case p.literal == nil || slices.ContainsFunc(a.terms, isSynonym):
		case !p.literal.written.MatchString(evened(a.text)):
			found.doubt(p.literal.otherwise)
		case p.literal.suffices && found.Probability < 0.5 && found.Lost != scoring.FlagNegation && len(a.texts()) > 0:
			*found = Finding{Probability: likely, Span: a.spanOf(0, len(a.terms))}
		}
	}
}

var orElse = regexp.MustCompile(`(?i)\bor\b|或|还是`)

// checkHedges doubts blanks that are filled out of turn, and a lone word that is offered beside another.
func (a *answer) checkHedges() {
	const fewTerms = 4
	if len(a.points) == 1 && a.points[0].number == nil && a.points[0].Also == nil && count(a.plain(0, len(a.terms)), wording.Term.IsContent) <= fewTerms && orElse.MatchString(a.text) && !orElse.MatchString(a.points[0].Text) {
		a.found[0].doubt(doubted)
	}
	var last *point
	for _, p := range a.points {
		if !p.group.Ordered || a.found[p.index].Probability < 0.5 {
			continue
		}
		if last != nil && last.group == p.group && a.found[p.index].Span.End <= a.found[last.index].Span.Start {
			a.found[last.index].doubt(doubted)
			a.found[p.index].doubt(doubted)
		}
		last = p
	}
}

// doubt lowers a finding to at most a probability, which the teacher is asked to confirm.
func (f *Finding) doubt(most float64) {
	if f.Probability > most {
		f.Probability, f.Contradiction, f.Lost, f.Features = most, 1-most, scoring.FlagWrongTerm, nil
	}
}
