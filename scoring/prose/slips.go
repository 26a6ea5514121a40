package prose

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
)

// A false alarm costs marks, so each rule here is one that is seldom wrong.
// Together they find only a small part of a student's mistakes.

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// neverAfter lists, for groups of words, the words that cannot follow them.
var neverAfter = func() map[string]map[string]bool {
	rules := map[string]map[string]bool{}
	for _, rule := range [][2]string{
		{"he she", "don't are am"},
		{"they we", "is was has does doesn't am isn't wasn't"},
		{"i", "is are has does doesn't isn't"},
		{"people children", "doesn't"},
		{"could should would must", "of"},
		{"can could should would must to didn't don't doesn't can't", "has does went goes came took gave knew"},
		{"more most", "better worse easier harder faster happier bigger smarter best"},
		{"their", "is are was were going not a the"},
		{"your", "not a the going gonna"},
		{"its", "a an the not because just like"},
		{"there", "own parents friends family families children kids homework lives"},
		{"better worse rather other", "then"},
		{"don't didn't doesn't can't", "nothing nobody"},
		{"an", "good bad very great big lot new person"},
		{"a", "apple egg hour old idea important example easy effect other essay amazing interesting article adult animal author"},
	} {
		for word := range strings.FieldsSeq(rule[0]) {
			if rules[word] == nil {
				rules[word] = map[string]bool{}
			}
			for next := range strings.FieldsSeq(rule[1]) {
				rules[word][next] = true
			}
		}
	}
	return rules
}()

var (
	mayDouble      = setOf("had that very so really no ha bye")
	neverDoubled   = setOf("的 把 被")
	lostApostrophe = setOf("cant wont")
	abbreviation   = regexp.MustCompile(`(?i)(\.\.|\b(etc|[a-z]|vs|mrs?|ms|dr|st))\.$`)
)

// slips finds faults of English grammar and of capitals, and doubled Chinese particles.
func (e Essay) slips() []scoring.Span {
	var slips []scoring.Span
	for n, sentence := range stretchesOf(e.Sentences, e.Wording) {
		words := e.Wording[sentence.first:sentence.end]
		for i, word := range words {
			first, _ := utf8.DecodeRuneInString(word.Of(e.Text))
			if !e.Chinese && (lostApostrophe[word.Form] || word.Of(e.Text) == "i" || i == 0 && unicode.IsLower(first) && e.needsCapital(n)) {
				slips = append(slips, word.Span)
			}
			if i == 0 || len(e.Text[words[i-1].End:word.Start]) > 1 || strings.TrimSpace(e.Text[words[i-1].End:word.Start]) != "" {
				continue
			}
			before := words[i-1].Form
			doubled := before == word.Form && !mayDouble[before] && (!word.Han && !strings.ContainsFunc(before, unicode.IsDigit) || neverDoubled[before])
			if doubled || neverAfter[before][word.Form] {
				slips = append(slips, scoring.Span{Start: words[i-1].Start, End: word.End})
			}
		}
	}
	return slips
}

// needsCapital reports whether sentence n is the first or follows a true full stop.
func (e Essay) needsCapital(n int) bool {
	if strings.HasSuffix(e.Text[:e.Sentences[n].Start], "      ") {
		return false // its true start was padding
	}
	if n == 0 {
		return true
	}
	before := e.Sentences[n-1].Of(e.Text)
	return strings.HasSuffix(before, ".") && !abbreviation.MatchString(before[max(len(before)-5, 0):])
}

// miswritten is well-known wrong forms of Chinese words (错别字).
var miswritten = regexp.MustCompile(strings.Join(strings.Fields(`
	按装 甘败下风 自抱自弃 针贬 泊来品 脉博 松驰 一愁莫展 穿流不息 精萃 重迭 渡假 防碍 幅射 一幅对联 天翻地复 言简意骇 气慨 一股作气
	悬梁刺骨 粗旷 食不裹腹 震憾 凑和 侯车 迫不急待 一如继往 草管人命 娇揉造作 挖墙角 一诺千斤 不径而走 峻工 不落巢臼 烩炙人口 打腊
	死皮癞脸 兰天白云 鼎立相助 再接再励 老俩口 黄梁美梦 了望台 水笼头 杀戳 痉孪 美仑美奂 罗唆 蛛丝蚂迹 萎糜不振 沉缅 名信片 默守成规
	大姆指 沤心沥血 凭添 出奇不意 修茸 亲睐 磬竹难书 入场卷 声名雀起 发韧 搔痒病 欣尝 谈笑风声 人情事故 有持无恐 额首称庆 追朔 鬼鬼崇崇
	金榜提名 走头无路 趋之若骛 迁徒 洁白无暇 九宵 渲泄 寒喧 弦律 膺品 尤如 竭泽而鱼 滥芋充数 世外桃园 脏款 醮水 蜇伏 装祯
	饮鸠止渴 坐阵 旁证博引 灸手可热 姿意妄为 编篡 做月子 莫明其妙 情不自尽 坚持不泄 兴高彩烈 无精打彩 变本加利`), "|"))

func (e Essay) wrongCharacters() []scoring.Span {
	var spans []scoring.Span
	for _, match := range miswritten.FindAllStringIndex(e.Text, -1) {
		spans = append(spans, scoring.Span{Start: match[0], End: match[1]})
	}
	return spans
}
