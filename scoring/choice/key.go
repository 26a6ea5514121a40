package choice

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/scheme"
)

// key is the right options, and what fewer of them earn.
type key struct {
	scale   scoring.Scale
	options options
	right   []set  // any of which earns full marks
	order   string // the letters of a key whose order matters: a run of items, or things to arrange

	part                             scoring.Mark // for some right options and no wrong one
	inProportion                     bool
	byCount                          map[int]scoring.Mark
	eachRight, eachMissed, eachWrong scoring.Mark
	rulesOnWrong                     bool // the key says what a wrong option does

	unclear  bool // a direction was not understood
	warnings []scoring.Message
}

func grammar(pattern string) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + strings.ReplaceAll(pattern, "<N>", "("+scheme.Numeral+")"))
}

var (
	// A key's directions start at the first of these.
	directions   = grammar(`[(\[,;。\n]? ?(?:全部?[选答]?对|全选|[少漏多错]选|[选答]对|选错|每|部分|不全|\d+(?:\.\d+)? ?(?:分|marks?\b|points?\b)|\b(?:all correct|partial|half marks?|one mark|no marks?|award|deduct)\b)`)
	answerLabel  = grammar(`^(?:【答案】|(?:正确|参考|标准)?答案[:是为]?|(?:correct )?answers?:)`)
	alternatives = grammar(`或者?| or `)
	clauseBreak  = regexp.MustCompile(`[,;。()\[\]\n]|\. `)

	amount     = grammar(`<N> ?(?:分|marks?\b|points?\b)|[:=] ?<N>|(?:scores?|gets?|earns?|deduct|lose|minus) <N>|<N> (?:for|if|per)\b`)
	nothing    = grammar(`不[得给计]分|\bnothing\b`)
	half       = grammar(`一半|半数|\bhalf (?:the )?(?:marks|credit)`)
	deducts    = grammar(`[扣减]|deduct|lose|minus|-\d`)
	each       = grammar(`每|\b(?:each|per|every)\b|[少漏]选[一1]`)
	ofWrong    = grammar(`错|多选|不选|wrong|incorrect|extra|otherwise`)
	ofPart     = grammar(`[少漏]选|不全|部分|未选全|partial|partly|incomplete|\bsome\b|missing|missed|omi[st]|fewer`)
	ofAll      = grammar(`全|\b(?:all|both)\b`)
	ofCount    = grammar(`对<N>[个项]|<N> (?:correct|right)`)
	proportion = grammar(`部分分|比例|partial credit|pro rata|proportion`)
)

func readKey(q scoring.Question) key {
	k := key{scale: q.Scale, options: readOptions(q.Prompt), byCount: map[int]scoring.Mark{}}
	var notes []string
	for _, written := range append([]string{q.Scheme}, q.References...) {
		written = answerLabel.ReplaceAllString(fold(written), "")
		if _, whole := k.options.readLetters(written); !whole || k.options.words == nil {
			if at := directions.FindStringIndex(written); at != nil {
				written, notes = written[:at[0]], append(notes, written[at[0]:])
			}
		}
		k.addRight(strings.TrimSpace(written))
	}
	if len(k.right) == 0 {
		k.warnings = append(k.warnings, scoring.Say("The key names no option. Write its letters, or true or false.", "答案中没有找到选项，请填写选项字母，或“对”“错”。"))
		return k
	}
	directed := strings.Join(notes, ";")
	k.readDirections(directed)
	k.rulesOnWrong = ofWrong.MatchString(directed) || ofPart.MatchString(directed)
	if ofPart.MatchString(directed) || len(k.right) > 1 {
		k.order = ""
	}
	if k.order != "" {
		k.warnings = append(k.warnings, scoring.Say("The key's letters are not in alphabetical order, so their order counts.", "答案的字母不是按字母顺序排列的，因此按先后顺序评分。"))
	} else if k.right[0].size() > 1 && len(notes) == 0 {
		k.warnings = append(k.warnings, scoring.Say("The key gives no marks for some of the right options, so only all of them earn marks.", "答案未说明少选如何给分，因此全部选对才得分。"))
	}
	return k
}

func (k *key) addRight(written string) {
	if bare := separators.ReplaceAllString(written, ""); k.options.words == nil && len(k.right) == 0 && digits.MatchString(bare) && bare != "1" {
		k.options.digits, written = true, lettered(bare)
	}
	if chosen, sure := k.options.readLetters(written); sure && !k.options.verdict && (k.options.words != nil || k.options.digits || written != "F") && !alternatives.MatchString(written) {
		k.right = append(k.right, chosen)
		if run := k.options.inOrder(written); len(run) > 2 && setOf(run) == chosen && (len(run) > chosen.size() || !slices.IsSorted([]byte(run))) {
			k.order = run
		}
		if strings.Contains(written, "/") && chosen.size() > 1 { // either, or both
			k.cannotRead(written)
		}
		return
	}
	if either := alternatives.Split(strings.TrimRight(written, "均都皆可 "), -1); len(either) > 1 {
		for _, one := range either {
			k.addRight(one)
		}
		return
	}
	if verdict := k.options.readVerdict(written); (verdict == yes || verdict == no) && (len(k.right) == 0 || k.options.verdict) {
		k.right, k.options.verdict = append(k.right, verdict), true
		return
	}
	// "B。解析：……" and "B, because …"
	if at := clauseBreak.FindStringIndex(written); at != nil && at[0] > 0 {
		k.addRight(written[:at[0]])
	}
}

// readDirections reads clauses that each have a case and what it earns, such as 选对但不全得2分.
func (k *key) readDirections(notes string) {
	carried := ""
	for _, clause := range clauseBreak.Split(notes, -1) {
		clause = carried + clause
		mark, stated := scoring.Mark(0), nothing.MatchString(clause)
		if m := amount.FindStringSubmatch(clause); m != nil {
			mark, stated = scoring.MarkOf(scheme.ValueOf(cmp.Or(m[1:]...))), true
		}
		if half.MatchString(clause) {
			mark, stated = k.scale.Snap(0.5), true
		}
		if !stated && proportion.MatchString(clause) {
			k.inProportion, stated = true, true
			k.warnings = append(k.warnings, scoring.Say("The key does not say how much some of the right options earn, so they earn their share of the marks. This is a guess.",
				"答案未说明部分分是多少，暂按选对的比例给分，这只是推测。"))
		} else if stated && !k.apply(clause, mark) {
			k.cannotRead(clause)
		}
		if carried = ""; !stated {
			carried = clause + " "
		}
	}
	if slices.ContainsFunc([]*regexp.Regexp{ofPart, ofWrong, each}, func(r *regexp.Regexp) bool { return r.MatchString(carried) }) {
		k.cannotRead(carried)
	}
}

func (k *key) apply(clause string, mark scoring.Mark) bool {
	count := ofCount.FindStringSubmatch(clause)
	switch {
	case mark == 0:
	case deducts.MatchString(clause) && ofPart.MatchString(clause) && each.MatchString(clause):
		k.eachMissed = mark
	case deducts.MatchString(clause) && ofPart.MatchString(clause):
		k.part = k.scale.Max - mark
	case deducts.MatchString(clause):
		k.eachWrong = mark
		return ofWrong.MatchString(clause)
	case each.MatchString(clause) && mark < k.scale.Max:
		k.eachRight = mark
	case count != nil:
		k.byCount[int(scheme.ValueOf(cmp.Or(count[1:]...)))] = mark
	case ofPart.MatchString(clause):
		k.part, k.inProportion = mark, false
	default:
		return mark == k.scale.Max || ofAll.MatchString(clause)
	}
	return true
}

func (k *key) cannotRead(clause string) {
	k.unclear, k.warnings = true, append(k.warnings, scheme.NotUnderstood(strings.TrimSpace(clause)))
}
