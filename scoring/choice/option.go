package choice

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"zhupi/scoring"
	"zhupi/scoring/text"
	"zhupi/scoring/wording"
)

// set has a bit for each option from A, and one each for true and false.
type set uint32

const (
	mostOptions     = 10
	yes         set = 1 << mostOptions
	no          set = yes << 1
)

func (s set) size() int { return bits.OnesCount32(uint32(s)) }

func letter(r rune) set { return 1 << (unicode.ToUpper(r) - 'A') }

// options are the choices that a question offers.
type options struct {
	words   []string // of each option from A, where the prompt gives them
	verdict bool     // the question is true or false
	digits  bool     // the key numbers the options from 1
	reader  *wording.Reader
}

func fold(written string) string {
	return strings.TrimSpace(text.Normalise(wording.Simplify(written), nil).Text)
}

var (
	label      = regexp.MustCompile(`(?:\(([A-Ja-j])\)|([A-Ja-j]) ?[.、):])`)
	bareLabel  = regexp.MustCompile(`(?:^|\s)([A-J])()\s`)
	separators = regexp.MustCompile(`(?i)[\s,;.、。┋|/&+()\[\]【】:!"“”]+|\b(?:and|the|my|answers?|is|are|options?|choice|i|choose|chose|pick|think)\b|我?选择?项?|答案?[是为]?|应该?|[和与及项]`)
	letters    = regexp.MustCompile(`^[A-Ja-j]*$`)
	labelled   = regexp.MustCompile(`(?:^|[┋|;,\n] ?)\(?([A-Ja-j])(?:[.、):]|\p{Han})`)
	loneLetter = regexp.MustCompile(`\b[A-J]+\b`)
	disowned   = regexp.MustCompile(`\b[A-Ja-j]选?项?是?[不错]`)
	digits     = regexp.MustCompile(`^[1-9]+$`)
)

func readOptions(prompt string) options {
	o := options{reader: wording.NewReader(scoring.Glossary{})}
	prompt = fold(prompt)
	for _, pattern := range []*regexp.Regexp{label, bareLabel} {
		var labels [][]int
		for _, at := range pattern.FindAllStringSubmatchIndex(prompt, -1) {
			switch index := int(prompt[max(at[2], at[4])]|0x20) - 'a'; {
			case index == len(labels):
				labels = append(labels, at)
			case index == 0 && len(labels) < 2:
				labels = [][]int{at}
			}
		}
		if len(labels) < 2 {
			continue
		}
		for i, at := range labels {
			end := len(prompt)
			if i+1 < len(labels) {
				end = labels[i+1][0]
			}
			o.words = append(o.words, strings.Trim(prompt[at[1]:end], " \t\n,;。."))
		}
		break
	}
	return o
}

var ticks = strings.NewReplacer("√", "对", "✓", "对", "✔", "对", "☑", "对", "✅", "对", "×", "错", "✗", "错", "✘", "错", "✕", "错", "✖", "错", "❌", "错")

func (o options) readVerdict(written string) set {
	switch strings.ToLower(strings.Trim(written, " ().。")) {
	case "x", "0":
		return no
	case "v", "1":
		return yes
	}
	var said set
	for _, clause := range wording.Clauses(o.reader.Terms(ticks.Replace(written), nil)) {
		verdict := wording.Verdict(clause)
		if verdict == 0 {
			break // the reason for the judgement
		}
		said |= map[int]set{1: yes, -1: no}[verdict]
	}
	return said
}

// read finds the options that a text chooses, by letter or by their words, and reports whether it is sure.
func (o options) read(written string) (set, bool) {
	written = fold(written)
	if run := o.inOrder(written); o.digits && run != "" {
		return setOf(run), true
	}
	if !o.verdict {
		chosen, sure := o.readLetters(written)
		if said := o.readVerdict(written); !sure && said != 0 { // × for "B.错"
			if i := slices.IndexFunc(o.words, func(words string) bool { return o.readVerdict(words) == said }); i >= 0 {
				return 1 << i, true
			}
		}
		return chosen, sure
	}
	said := o.readVerdict(written)
	if chosen, ok := o.readLetters(written); ok && said == 0 {
		for i, words := range o.words {
			if chosen&(1<<i) != 0 {
				said |= o.readVerdict(words)
			}
		}
	}
	if said == 0 {
		said = o.readVerdict(labelled.ReplaceAllString(written, "")) // "B.错误" from a form
	}
	return said, said == yes || said == no
}

// lettered turns the numbers of options into their letters.
func lettered(numbers string) string {
	return strings.Map(func(r rune) rune { return r - '1' + 'A' }, numbers)
}

func setOf(letters string) (chosen set) {
	for _, r := range letters {
		chosen |= letter(r)
	}
	return chosen
}

// inOrder gives a text's letters as they were written, if it has nothing else.
func (o options) inOrder(written string) string {
	bare := separators.ReplaceAllString(fold(written), "")
	switch {
	case o.digits && digits.MatchString(bare):
		return lettered(bare)
	case letters.MatchString(bare):
		return strings.ToUpper(bare)
	default:
		return ""
	}
}

func (o options) readLetters(written string) (chosen set, sure bool) {
	bare := separators.ReplaceAllString(written, "")
	// An option may itself be spelt with the letters, as "bad" is.
	isOption := func(word string) bool { return len(word) > 1 && slices.Contains(o.words, word) }
	if !letters.MatchString(bare) || isOption(written) || slices.ContainsFunc(separators.Split(written, -1), isOption) {
		var byWords set
		byWords, written = o.takeWords(written)
		chosen, bare = byWords, separators.ReplaceAllString(written, "")
	}
	if !letters.MatchString(bare) {
		for _, m := range labelled.FindAllStringSubmatch(written, -1) {
			chosen |= letter(rune(m[1][0]))
		}
		// With no options in the prompt, "B.风能" has words that cannot be checked.
		others := setOf(strings.Join(loneLetter.FindAllString(written, -1), "")) &^ chosen
		return chosen, chosen != 0 && o.words == nil && others == 0 && !disowned.MatchString(written)
	}
	byLetter := setOf(bare)
	agree := chosen == 0 || byLetter == 0 || chosen&^byLetter == 0
	offered := o.words == nil || byLetter>>len(o.words) == 0
	return cmp.Or(byLetter, chosen), agree && offered && chosen|byLetter != 0
}

// takeWords takes the options' own words out of a text, the longest first.
func (o options) takeWords(written string) (chosen set, rest string) {
	if i := slices.Index(o.words, written); i >= 0 { // CO is not Co
		return 1 << i, ""
	}
	rest = written
	for _, words := range slices.SortedStableFunc(slices.Values(o.words), func(a, b string) int { return len(b) - len(a) }) {
		if words == "" {
			continue
		}
		at := strings.Index(rest, words)
		if lower := strings.ToLower(rest); at < 0 && len(lower) == len(rest) {
			at = strings.Index(lower, strings.ToLower(words))
		}
		if at >= 0 {
			chosen |= 1 << slices.Index(o.words, words)
			rest = rest[:at] + " " + rest[min(at+len(words), len(rest)):]
		}
	}
	return chosen, rest
}
