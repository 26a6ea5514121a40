package scheme

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"zhupi/scoring"
)

// note is what one bracket or sentence tells the marker.
type note struct {
	// Of the point beside it.
	worth, unitWorth, unitPenalty scoring.Mark
	ahead                         bool // the worth is for the words that follow
	also                          []string
	exact                         bool
	gate                          bool // the part's judgement gates it
	gateHere                      bool // this very point does
	within                        *Range
	plusMinus                     float64
	percent                       bool

	// Of its group.
	each, cap          scoring.Mark
	any, first         int
	levels             []Level
	ordered, unordered bool
	rejected           []string

	open   bool
	unread string // the words of a direction that the grammar does not know
}

func (n *note) ofGroup() bool {
	return n.each > 0 || n.cap > 0 || n.any > 0 || n.first > 0 || len(n.levels) > 0 || n.ordered || n.unordered
}

// phrase is one production of the grammar of directions.
type phrase struct {
	pattern *regexp.Regexp
	apply   func(n *note, parts []string)
}

// The grammar's words. N is a numeral, M a number of marks, V a value, and X free words.
var shorthand = strings.NewReplacer(
	"<N>", "("+Numeral+")", "<n>", Numeral,
	"<M>", "("+Numeral+") ?(?:分|(?:marks?|pts?|points?)\\b)",
	"<V>", `(-?\d+(?:\.\d+)?)`,
	"<X>", `((?:"[^"]*"|“[^”]*”|[^,;。])+?)`,
	"<end>", `(?:[,;。]|\.?$)`,
	"<items>", `(?:个?(?:要点|方面|原因|理由|措施|角度|步骤|关键词|得分点)|[点条项个种处空例句步问])`,
	"<things>", `(?:(?:correct|valid|relevant|key|marking|different) )*(?:points?|answers?|items?|ideas?|steps?|reasons?|ways?|examples?|responses?|blanks?|factors?|correct)`,
	"<says>", `(?:回答|答|写|填|说|列举|列|举|选|涉及|提到)(?:出|对|到|成|为|中|了)?`,
	"<earns>", `(?:即可|就|可|均|都|只|各|则)?(?:得|给|计|记|赋|为)?`,
	"<nothing>", `(?:,? ?(?:则|本题|整题|全题|该题|此题|本小题|该空|均|都|一律|后面|理由)*(?:不[给得计记]分|不能得分|不予[给计]分|[得给计记为]?[0零]分|无分))`,
	"<none>", `(?:(?:no|0|zero) (?:marks?|credit|points?)|scores? (?:0|zero|nothing))`,
	"<nounit>", `(?:(?:无|没有?|漏写?|不写|未写|缺少?|不带|没写)单位|单位(?:错误?|不对|有误|缺失|写错|漏写|不写)(?:或(?:错误|写错|漏写|不写|缺失))?|或者?|、)+`,
	"<verdict>", `(?:判断|结论|观点|表态|选择)`,
)

func markOf(written string) scoring.Mark { return scoring.MarkOf(ValueOf(written)) }

// firstOf is the one group that matched, where a pattern has several branches.
func firstOf(parts []string) string { return cmp.Or(parts[1:]...) }

func addLevel(n *note, count, mark string) {
	n.levels = append(n.levels, Level{int(ValueOf(count)), markOf(mark)})
}

// phrases are tried in order, and each takes its words out of the note.
var phrases = sync.OnceValue(func() (list []phrase) {
	add := func(apply func(n *note, parts []string), patterns ...string) {
		list = append(list, phrase{regexp.MustCompile("(?i)" + shorthand.Replace(strings.Join(patterns, "|"))), apply})
	}
	add(func(n *note, p []string) { n.unitPenalty = markOf(firstOf(p)) },
		`<nounit>,?的?[扣减]<M>`,
		`(?:deduct|lose|minus|subtract|penali[sz]e|-) ?<N>(?: marks?)? (?:for|if|when|without) [a-z /]*units?[a-z /]*`,
		`(?:no|missing|wrong|incorrect)[a-z /]* units?[:, ]+(?:deduct|loses?|minus|costs?|-) ?<N>(?: marks?)?`)
	add(func(n *note, p []string) { n.unitWorth = markOf(firstOf(p)) },
		`单位(?:正确)?<earns>占?<M>`, `<N>(?: marks?)? for (?:the |a )?(?:correct )?units?\b`)
	add(func(n *note, _ []string) { n.gateHere = true },
		`(?:答错此点|此点答?错误?)<nothing>`, `<none> (?:at all )?if (?:wrong|incorrect)`, `(?:must be correct|required|essential|needed) (?:to score|for any (?:other )?marks?)`)
	add(func(n *note, _ []string) { n.gate = true },
		`(?:若|如果?)?(?:<verdict>(?:错误?|不正确|不对|有误)|(?:不|未|没有?)作?<verdict>|或|、)+的?者?<nothing>`,
		`<verdict>正确[^,;]{0,6}才[^,;]{0,3}分`,
		`<none> (?:at all |for the (?:reason|explanation|rest) )?(?:if|unless|without) (?:the |a |this )?(?:correct )?(?:judge?ment|choice|decision|conclusion|verdict|first point|point|answer)(?: is)?(?: wrong| incorrect| correct| right| missed)?`,
		`(?:if (?:the )?)?(?:(?:wrong|incorrect) (?:judge?ment|choice|decision|conclusion|verdict)|(?:judge?ment|choice|decision|conclusion|verdict) is (?:wrong|incorrect))[,:= ]+(?:award |gets? |scores? )?(?:<none>|0|zero)`)
	add(func(n *note, _ []string) { n.exact = true },
		`(?:有|出现|写)?(?:错别字|错字|别字|漏字|多字|添字|少字|写错|错写|拼写错误|其[他它](?:答案|说法|写法)|<nounit>|或|、)+的?<nothing>`,
		`(?:必须|须)(?:写|答)?(?:全称|原词|准确|完全一致|与答案一致|[带有写]单位)|答案唯一`,
		`(?:correct|exact) (?:spelling|term|word(?:ing|s)?)(?: only| required| needed)?|spelling must be (?:correct|exact)|must be spel(?:t|led) correctly`,
		`<none> (?:for|if) (?:misspel\w+|spelling \w+|wrong spelling)|<none> without (?:the |a )?units?|units? (?:is |are )?(?:required|needed)|\bcao\b|^(?:exact|only)$`)
	add(func(n *note, _ []string) { n.open = true },
		`(?:其[他它余]的?)?(?:答案|回答|说法|观点)?,?(?:若|如|只要)?(?:言之[有成]理|言之有据|合理|符合题意|有道理)的?者?(?:答案|回答)?,?(?:即可|[亦也均皆都]?可以?|也)?(?:酌情)?(?:[给得评]分)?`,
		`(?:可以?)?酌情[给评]分|答案不唯一|[^,;。]*(?:[只仅][作供]参考|不作为唯一)[^,;。]*`,
		`(?:(?:accept|allow|credit|or) )?(?:any )?other (?:valid|reasonable|sensible|suitable|correct|relevant|appropriate) \w+|(?:accept|allow|credit) any (?:valid|reasonable|sensible|suitable) \w+|\bavp\b|answers (?:may|will) vary`)
	add(func(*note, []string) {}, // what the judge does unasked
		`(?:意思|大意|含义|意)(?:对|相近|相同|相符|正确|一致|接近|符合|答对|近)(?:即可|[也均亦]可)?(?:[给得]分)?|(?:同义|近义)(?:词|表述)[也均亦]可`,
		`(?:答错|错答|多答)不扣分|不重复[给计得]分|\bowtte\b|\bora\b|\bAW\b|or words to that effect|or (?:equivalent|similar)|or reverse argument|(?:accept|allow) (?:phonetic spellings?|equivalent wording|converse)`)
	add(func(n *note, _ []string) { n.unordered = true },
		`(?:顺序|次序|位置|[两三四]空|答案)+(?:可以?(?:颠倒|互换|调换|交换)|不限|不[作做]要求|无关)|不分(?:先后|顺序)|可(?:互换|颠倒)|(?:in )?(?:any|either) order`)
	add(func(n *note, _ []string) { n.ordered = true },
		`(?:顺序|次序)(?:不[能可得](?:颠倒|互换|调换)|(?:颠倒|错误?)<nothing>)|(?:必须|须)?按顺序(?:作答)?|(?:must be )?in (?:this|that|the correct|correct) order(?: only)?|^in order$`)
	add(func(n *note, p []string) { n.first = int(ValueOf(firstOf(p))) },
		`(?:(?:多[答写填]|超过<n><items>?)的?者?,?)?[只仅]?(?:[评看取阅批按计以算]|批改|评阅)前<N><items>?(?:答案)?(?:[给计评]分|为准)?`,
		`(?:(?:mark|count|credit|consider|accept) )?(?:only )?(?:the )?first <N>(?: <things>)?(?: given)?(?: only| counts?| (?:are|is|will be) (?:marked|counted))+`,
		`(?:only )?(?:mark|count|credit|consider) (?:only )?(?:the )?first <N>(?: <things>)?(?: given)?`)
	add(func(n *note, p []string) { n.each = markOf(firstOf(p)) },
		`每(?:正确)?(?:<says>)?[一1]?(?:<items>|小题|题),?<earns><M>`, `各<earns><M>`, `<M>[/一每]<items>`,
		`<N> marks? (?:for each|per) [a-z]+(?:,|$)`,
		`<N> ?(?:marks?|pts?|points?)? (?:for )?(?:each|apiece|per)\b(?: <things>| of| bullet| line)?`,
		`each(?: <things>)?(?: is)?(?: worth| scores| earns| gets|:| =)? <M>`)
	add(func(n *note, p []string) { n.any = int(ValueOf(firstOf(p))) },
		`(?:<says>)?(?:其中|以上|上述|下列|以下)?的?任(?:意|何)?(?:<says>)?(?:其中|以上|上述)?的?<N><items>?`,
		`(?:<says>|有)(?:其中|以上|上述)?的?<N><items>(?:[及或]以上)?,?(?:即可|就可以?|<earns>满分)`, `<n>选<N>`,
		`\bany <N>(?: <things>)?`, `\b<N> (?:from|of the following)\b`)
	add(func(n *note, p []string) { addLevel(n, cmp.Or(p[1], p[3]), cmp.Or(p[2], p[4])) },
		`(?:<says>|对)?<N><items>?(?:[-~至到或、]<n>)?<items>(?:[及或]?以上)?(?:正确)?的?者?[,:]?<earns><M>`,
		`<N>(?:(?: ?[-–] ?| or | to )<n>|\+| or more)? <things>(?: or more| correct| made| given)* ?(?:[:=→–-]|scores?|earns?|gets?|for) ?<N>(?: ?(?:marks?|pts?|points?)\b)?`)
	add(func(n *note, p []string) { addLevel(n, p[2], p[1]) },
		`<M> ?(?:for|if|[:=]) ?(?:all |any |at least )?<N>(?:(?: ?[-–] ?| or | to )<n>|\+| or more)?(?: <things>(?: correct| made| given)?|<items>|<end>)`)
	add(func(n *note, p []string) { addLevel(n, "9999", firstOf(p)) },
		`(?:全部?(?:答对|正确|答出|对)|答全)才?<earns><M>`, `(?:all|both)(?: <n>)?(?: <things>| needed| required)* ?(?:[:=]|for) ?<M>`, `<M> for (?:all|both)(?: <things>)?`)
	add(func(n *note, p []string) { n.cap = markOf(firstOf(p)) },
		`(?:总分|总计|一共|共计?|合计|满分|最多|最高|至多|不超过|上限|[给得]满)+<earns><M>(?:为止)?`,
		`(?:(?:up )?to a )?\b(?:max(?:imum)?\.?|total|up to|capped at)(?: of| marks?)?:? ?<N>(?: ?(?:marks?|pts?|points?)\b)?`, `<M> (?:max(?:imum)?|in total|total)\b`)
	add(func(n *note, p []string) {
		n.plusMinus, _ = strconv.ParseFloat(cmp.Or(p[1], p[3]), 64)
		n.percent = p[2]+p[4] != ""
	}, `(?:(?:允许|相对)?误差|tolerance(?: of)?|accept|allow)?:? ?(?:±|\+/?-) ?<V> ?(%)?(?:以?内)?[^,;\p{Han}]{0,7}`,
		`(?:(?:允许)?误差(?:不超过|在|范围|为)*|within |tolerance(?: of|:)? )<V> ?(%)?[^,;\p{Han}]{0,7}(?:以?内)?`)
	add(func(n *note, p []string) {
		low, _ := strconv.ParseFloat(p[1], 64)
		high, _ := strconv.ParseFloat(p[2], 64)
		n.within = &Range{min(low, high), max(low, high)}
	}, `(?:^|[,;] ?)(?:(?:accept|allow|any|answers?|values?|anything|in|the|range|of|from|between|答案|结果|数值|范围|在|答)[ :]*)*`+
		`<V>[^,;\d\p{Han}]{0,7}?(?:[~至到–—〜-]| to | and ) ?<V>(?:[^,;\p{Han}]{0,7}(?:之间|范围|以?内)*(?:[均都皆即]可|[均都]?[给得]分|[均都]算?正确)?<end>)`)
	add(func(n *note, p []string) { n.reject(firstOf(p)) },
		`(?:do not|don't|never) (?:accept|allow|credit):? <X><end>`, `<none> for <X><end>`, `(?:^|[,;] ?)(?:reject|ignore|(?-i:NOT)):? <X><end>`,
		`(?:^|[,;] ?)not (['"“‘].*?)<end>`, `不接受:?<X><end>`, `(?:若|如)?[只仅]?(?:<says>)?<X>的?者?(?:<nothing>|不算对|不可<end>)`,
		`<X> (?:is not (?:accepted|enough|sufficient)|is insufficient|(?:scores|gets|earns) (?:0|zero|nothing|no marks?))`)
	add(func(n *note, p []string) { n.also = append(n.also, options(firstOf(p))...) },
		`(?:^|[,;] ?)(?:(?:also )?(?:accept|allow)|or):? <X><end>`, `(?:^|[,;])(?:(?:或者?|[也亦]可以?)(?:<says>|作)?|可(?:答|写|填)[成为作]?):?<X>(?:[也亦均]可)?<end>`,
		`(?:<says>)?<X>(?:[也亦均]可以?(?:[给得]分)?|[也亦均同样]+[给得]分|也算?(?:对|正确))<end>`, `<X> (?:is )?also accept(?:ed|able)`)
	add(func(n *note, p []string) { n.worth += markOf(firstOf(p)) },
		`<earns><M>(?: for (?:the )?(?:correct )?(?:value|number|answer))?`)
	return list
})

var (
	// cue is in every direction, so that most of a scheme need not meet the grammar.
	cue = regexp.MustCompile(`(?i)分|可|任|[顺次]序|前.[点条项个种]|参考|唯一|选.$|^或|接受|须|也算|误差|[±~～〜]|\+/?-|\d ?[-–—至] ?\d|` +
		`\b(?:marks?|pts?|points?|each|any|max\w*|total|accept\w*|allow|reject|ignore|credit|only|order|units?|spel\w+|exact|or|not|from|following|within|tolerance|between|to|first|scores?|vary|owtte|ora|aw|avp|cao|correct|insufficient)\b`)
	filler = regexp.MustCompile(`(?i)^(?:[\s,;:.。、!()\[\]=-]|即可|均可|[得给]?满分|[给得]分|本小?题|此题|该题|注意?|说明|备注|评分|以上|以下|下列|其中|但是?|且|要求|数值|结果|答案|` +
		`\b(?:award|give|for|from|of|the|following|these|below|above|and|with|note|only|up|to|full marks|is|are|required|needed|accept|worth)\b)*$`)
	// ofMarking is words that speak to a marker, and are seldom an answer.
	ofMarking = regexp.MustCompile(`(?i)[给得扣计评赋]分(?:[^子析配解布泌裂化类别离散]|$)|[给得扣计加减]` + Numeral + `分(?:[^钟之]|$)|满分|酌情|\b(?:\d marks?|marks? (?:for|if|only|should)|(?:no|full|half|the|this|one|partial) (?:marks?|credit)\b|deduct|penali[sz]e|ecf|candidates? (?:must|should|may))`)
	// A condition on the answer's form is no answer that could be looked for.
	ofForm = regexp.MustCompile(`(?i)` + Numeral + `[点项个条]|过程|步骤|理由|分析|解释|说明|照抄|抄袭|[多少漏错不未][答写选]|答错|否则|\b(?:working|explanation|references? to|answers? (?:that|which|with\w*)|vague|unqualified|copying)\b`)
	quoted = regexp.MustCompile(`“([^”]+)”|"([^"]+)"|「([^」]+)」|‘([^’]+)’|(?:^|\s)'(.+?)'(?:$|[\s,.;])`)
	either = regexp.MustCompile(`、|或者?| or | / `)
)

// options cuts a list of accepted or rejected answers.
func options(list string) []string {
	var found []string
	for _, quote := range quoted.FindAllStringSubmatch(list, -1) {
		found = append(found, firstOf(quote))
	}
	if found == nil {
		found = either.Split(list, -1)
	}
	return found
}

func (n *note) reject(list string) {
	if ofForm.MatchString(quoted.ReplaceAllString(list, "")) {
		n.unread = list
		return
	}
	n.rejected = append(n.rejected, options(list)...)
}

var foldedStops = strings.NewReplacer("､", "、", "｡", "。")

// readNote reads words as directions to the marker, and reports whether that is all they are.
func readNote(written string) (*note, bool) {
	rest := straySpaces.ReplaceAllString(foldedStops.Replace(width.Fold.String(strings.TrimSpace(written))), "$1$2")
	if !cue.MatchString(rest) {
		return nil, false
	}
	n, matched := &note{}, false
	for _, ph := range phrases() {
		// Two phrases may share the comma between them, so each is sought after the last is taken out.
		for parts := ph.pattern.FindStringSubmatch(rest); parts != nil; parts = ph.pattern.FindStringSubmatch(rest) {
			ph.apply(n, parts)
			rest, matched = strings.Replace(rest, parts[0], ";", 1), true
		}
	}
	if mark := strings.TrimRight(rest, ",; "); matched && n.worth == 0 && bareMark.MatchString(mark) { // (1, accept …)
		n.worth, rest = markOf(mark), ""
	}
	whole := matched && filler.MatchString(rest)
	if n.unread != "" || !whole {
		n.unread = strings.TrimSpace(written)
	}
	return n, whole
}
