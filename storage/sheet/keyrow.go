package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"zhupi/scoring"
)

var typeWords = map[scoring.Type]words{
	scoring.Short: wordsOf("short|short answer|text|open|fill in|fill in the blank|fill in the blanks|blank|cloze|gap fill|number|numeric|numerical|calculation|definition|translation|简答|簡答|问答|問答|填空|主观|论述|論述|解答|名词解释|材料|材料分析|分析|计算|实验|翻译|默写|阅读|综合|辨析|应用|证明|探究|实验探究|阅读理解|改错|简述|案例分析"),
	scoring.Essay: wordsOf("essay|composition|writing|作文|写作|寫作|书面表达|大作文|小作文"),
	scoring.Choice: wordsOf("choice|multiple choice|single choice|multiple select|multiple answer|multi select|yes/no|mcq|mc|true or false|true/false|tf|" +
		"选择|選擇|单选|單選|多选|多選|单项选择|多项选择|不定项选择|不定项|判断|判斷|是非|客观"),
}

func (k keySheet) question(row int) (scoring.Question, error) {
	name := k.place(row, nameField)
	q := scoring.Question{
		Name:       k.cell(row, name.column).label(),
		Prompt:     strings.Join(k.texts(row, promptField), "\n"),
		References: k.texts(row, referenceField),
		Scheme:     strings.Join(k.texts(row, schemeField), "\n"),
		Set:        k.place(row, setField).text(),
	}
	if whole := strings.TrimSuffix(q.Name, ".0"); isDigits(whole) {
		q.Name = whole // a number that has been through a program
	}
	if q.Name == "" {
		return q, name.say("the question has no name or number", "缺少题号")
	}
	var err error
	if q.Type, err = readType(k.place(row, typeField)); err != nil {
		return q, err
	}
	if q.Scale, err = k.scale(row); err != nil {
		return q, err
	}
	q.Traits, err = readTraits(k.place(row, traitsField), q.Max)
	return q, err
}

func readType(p place) (scoring.Type, error) {
	if p.text() == "" {
		return scoring.Short, nil
	}
	for kind, spellings := range typeWords {
		if spellings.has(strings.TrimRight(p.text(), "题題")) {
			return kind, nil
		}
	}
	return "", p.say("the type %q is not short, essay or choice", "题型“%s”无法识别，请写简答、作文或选择", short(p.text()))
}

func (k keySheet) scale(row int) (scoring.Scale, error) {
	var s scoring.Scale
	if p := k.place(row, maxField); p.text() == "" {
		return s, p.say("the question has no max", "缺少满分")
	}
	for f, mark := range []*scoring.Mark{&s.Min, &s.Max, &s.Step} {
		if p := k.place(row, minField+field(f)); p.text() != "" {
			var err error
			if *mark, err = p.mark(); err != nil {
				return s, err
			}
		}
	}
	if s.Max <= s.Min {
		return s, k.place(row, maxField).say("the max, %v, must be above the min, %v", "满分（%v）必须高于最低分（%v）", s.Max, s.Min)
	}
	step := k.place(row, stepField)
	if step.text() == "" {
		s.Step = DefaultStep(s.Min, s.Max, append(k.texts(row, schemeField), k.texts(row, referenceField)...)...)
	}
	const mostLevels = 1001
	if s.Step <= 0 || s.Step > s.Max-s.Min || s.Levels() > mostLevels {
		step.column = cmp.Or(step.column+1, k.place(row, maxField).column+1) - 1
		return s, step.say("a step of %v does not suit marks from %v to %v: it must make from 1 to 1,000 steps",
			"步长 %v 不适合 %v 至 %v 分：须分成 1 至 1000 档", s.Step, s.Min, s.Max)
	}
	return s, nil
}

var halfMark = regexp.MustCompile(`(?i)(\d\.5|½|半|half a)\s*(分($|[^钟米子贝之])|marks?|points?|pts?)|[(\[（]\s*(\d\.5|½)\s*[)\]）]`)

// DefaultStep is 1, or 0.5 where a question's range or its scheme has halves.
func DefaultStep(lowest, highest scoring.Mark, scheme ...string) scoring.Mark {
	step := scoring.One
	if lowest%step != 0 || highest%step != 0 || slices.ContainsFunc(scheme, halfMark.MatchString) {
		step /= 2
	}
	return min(step, highest-lowest)
}

var traitPattern = regexp.MustCompile(`([^\d,;、:=()|\n]+?)\s*[:=(]?\s*(\d+(?:\.\d+)?)\s*(?:分|marks?|points?)?\)?`)

// readTraits reads "内容 20；表达 20" and the like.
func readTraits(p place, full scoring.Mark) ([]scoring.Trait, error) {
	if p.text() == "" {
		return nil, nil
	}
	var traits []scoring.Trait
	var sum scoring.Mark
	for _, m := range traitPattern.FindAllStringSubmatch(norm.NFKC.String(p.text()), -1) {
		worth, _ := cell{text: m[2]}.quantity()
		traits = append(traits, scoring.Trait{Name: strings.TrimSpace(m[1]), Max: scoring.MarkOf(min(worth, largestMark))})
		sum += traits[len(traits)-1].Max
	}
	if sum != full {
		return nil, p.say("the traits add up to %v, not to the max, %v; write them as Content 20; Language 10",
			"各分项合计 %v 分，与满分 %v 不符；写法如“内容 20；表达 10”", sum, full)
	}
	return traits, nil
}

// settleSets says for each optional question how many of its set count: what any
// of the set's rows says, or else one.
func (k keySheet) settleSets(questions []scoring.Question, rows map[string]int) error {
	sizes, counts := map[string]int{}, map[string]int{}
	for _, q := range questions {
		sizes[q.Set]++
	}
	for _, q := range questions {
		p := k.place(rows[q.Name], chooseField)
		if p.text() == "" {
			continue
		}
		number, _ := k.cell(p.row, p.column).quantity()
		count := int(number)
		if q.Set == "" || float64(count) != number || count < 1 || count > sizes[q.Set] || count != cmp.Or(counts[q.Set], count) {
			return p.say("how many count must be one whole number for the whole set, from 1 to its size, beside the set's name",
				"选做数须与选做组一起填写，是同组一致的整数，且不超过该组题数")
		}
		counts[q.Set] = count
	}
	for i, q := range questions {
		if q.Set != "" {
			questions[i].Choose = max(counts[q.Set], 1)
		}
	}
	return nil
}
