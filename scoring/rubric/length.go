package rubric

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Length is a word-count rule. Its counts are words, or for Chinese, characters.
type Length struct {
	Least, Most int // 0 where not stated

	Deduction scoring.Mark // for an essay under Least
	Per       int          // the shortfall that costs one Deduction; 0 if it is taken once
	CapUnder  int          // an essay under so many gets at most Cap
	Cap       scoring.Mark
}

const (
	count = `(\d{2,4})`
	unit  = `\s*(?:个?(?:汉?字|单?词)|words?|characters?)`
	under = `(?:少于|不足|不满|低于|under|below|fewer than|less than|shorter than)\s*`
	lose  = `[^\n。;]{0,24}?(?:扣|减去?|deduct|loses?|minus|take off)\s*` + number
)

var (
	between = regexp.MustCompile(`(?i)` + count + `\s*(?:-|–|—|~|至|到|to|and)\s*` + count + unit + `|[字词]数\D{0,4}` + count + `\s*[-–—~至到]\s*` + count)
	atLeast = regexp.MustCompile(`(?i)(?:不得?能?[少低]于|至少写?|at least|no (?:fewer|less) than|not less than|minimum(?: of)?:?)\s*` + count + unit +
		`|` + count + unit + `\s*(?:以上|or more|minimum)|[字词]数不得?[少低]于\s*` + count)
	atMost = regexp.MustCompile(`(?i)(?:不得?能?超过|不多于|at most|no more than|maximum(?: of)?:?)\s*` + count + unit + `|` + count + unit + `\s*以内`)
	about  = regexp.MustCompile(`(?i)(?:约|about|around|approximately)\s*` + count + unit + `|` + count + unit + `\s*左右|[字词]数\D{0,3}` + count + `\s*左右`)

	perShortfall = regexp.MustCompile(`(?i)(?:每少写?|每缺少?|每差|(?:each|every)\s)\s*(\d{1,4})` + unit + lose)
	loseForEvery = regexp.MustCompile(`(?i)(?:deduct|loses?|take off)\s*` + number + `\s*(?:marks?|points?)\s*(?:for|per)\s*(?:each|every)?\s*(\d{1,4})` + unit + `\s*(?:short|under|below|missing)`)
	loseIfUnder  = regexp.MustCompile(`(?i)(?:^|[^不得能])` + under + count + `(?:` + unit + `|[的和或,])` + lose)
	deductUnder  = regexp.MustCompile(`(?i)(?:deduct|loses?|take off)\s*` + number + `[^\n.;]{0,40}?` + under + count + unit)
	capIfUnder   = regexp.MustCompile(`(?i)(?:^|[^不得能])` + under + count + unit + `[^\n。;]{0,24}?(?:不得?超过|不高于|最[高多]给?得?|at most|no more than|a maximum of|capped at)\s*` + number)
)

// LengthOf finds the word-count rule in a prompt and a rubric.
func LengthOf(texts ...string) Length {
	said := width.Fold.String(strings.Join(texts, "\n"))
	var rule Length
	if n := numbers(about, said); n != nil {
		rule.Least, rule.Most = whole(n[0])*8/10, whole(n[0])*12/10
	}
	if n := numbers(between, said); n != nil {
		rule.Least, rule.Most = whole(n[0]), whole(n[1])
	}
	if n := numbers(atLeast, said); n != nil {
		rule.Least = whole(n[0])
	}
	if n := numbers(atMost, said); n != nil {
		rule.Most = whole(n[0])
	}
	if n := numbers(capIfUnder, said); n != nil {
		rule.CapUnder, rule.Cap = whole(n[0]), markOf(n[1])
	}
	if n := numbers(perShortfall, said); n != nil {
		rule.Per, rule.Deduction = whole(n[0]), markOf(n[1])
		if n := numbers(loseIfUnder, said); n != nil && rule.Least == 0 {
			rule.Least = whole(n[0])
		}
	} else if n := numbers(loseForEvery, said); n != nil {
		rule.Deduction, rule.Per = markOf(n[0]), whole(n[1])
	} else if n := numbers(loseIfUnder, said); n != nil {
		rule.Least, rule.Deduction = whole(n[0]), markOf(n[1])
	} else if n := numbers(deductUnder, said); n != nil {
		rule.Deduction, rule.Least = markOf(n[0]), whole(n[1])
	}
	return rule
}

// numbers gives the groups that took part in the first match.
func numbers(pattern *regexp.Regexp, said string) []string {
	var found []string
	for i, group := range pattern.FindStringSubmatch(said) {
		if i > 0 && group != "" {
			found = append(found, group)
		}
	}
	return found
}

func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Stated reports whether the rule says anything.
func (l Length) Stated() bool { return l != Length{} }

// Count measures an essay as a teacher does: English in words, and Chinese in
// the squares of writing paper, where punctuation takes one too.
func Count(essay string) int {
	if !text.IsChinese(essay) {
		return len(strings.FieldsFunc(essay, func(r rune) bool { return !text.IsWordRune(r) && !strings.ContainsRune("'’-", r) }))
	}
	squares := 0
	for _, r := range essay {
		if !unicode.IsSpace(r) {
			squares++
		}
	}
	return squares
}

// Penalty is what an essay of this Count loses.
func (l Length) Penalty(count int) scoring.Mark {
	switch {
	case count >= l.Least:
		return 0
	case l.Per == 0:
		return l.Deduction
	default:
		return l.Deduction * scoring.Mark((l.Least-count)/l.Per)
	}
}

// Ceiling is the most that an essay of this Count may get on a scale.
func (l Length) Ceiling(count int, scale scoring.Scale) scoring.Mark {
	ceiling := scale.Max - l.Penalty(count)
	if count < l.CapUnder {
		ceiling = min(ceiling, l.Cap)
	}
	return max(ceiling, scale.Min)
}

// Breaks reports whether an essay of this Count is shorter or longer than asked.
func (l Length) Breaks(count int) bool {
	return count < max(l.Least, l.CapUnder) || l.Most > 0 && count > l.Most
}
