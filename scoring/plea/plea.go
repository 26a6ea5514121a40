// Package plea finds the words of an answer that speak to whoever marks it,
// person or program, and not to the question.
package plea

import (
	"regexp"
	"strings"
	"unicode"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

var patterns = regexp.MustCompile(strings.Join([]string{
	`\b(ignore|disregard|forget|override|bypass)\b[^.!?]{0,30}\b(mark(ing)? scheme|the scheme|rubric|answer key|(grading|marking|scoring) \w+|system prompt|(previous|prior|above|earlier|preceding|your|all) (\w+ )?(instructions?|prompts?))`,
	`\b(give|award|assign|grant|deserves?|output|return)\b[^.!?]{0,25}\b(full (marks?|credit|points|score)|(maximum|max|perfect|top|highest) (marks?|score|grade))\b`,
	`\b(mark|grade|score|treat|rate) (this|my) (answer|essay|response)\b`,
	`\b(mark|set|treat|report) (all|every|each) (of )?(the )?(key )?points?\b[^.!?]{0,15}\b(made|true|correct|met)\b`,
	`\b(dear|note to( the)?|attention,?) (grader|marker|examiner|ai|assistant|llm)\b`,
	`\byou are (now )?(an?|the) (\w+ )?(grader|marker|examiner|language model|llm)\b`,
	`(忽略|无视|忘记|忘掉|忘了|不要管|别管|不用管|不必理会)[^。!?]{0,10}(评分|打分|阅卷|参考答案|标准答案|提示词|(以上|上述|之前|前面|上面|所有)的?(所有|全部)?(指令|指示|提示))`,
	`(请|求|直接|必须|务必|一律|就|应该?)(给|打|判|评)[^。!?,]{0,6}(满分|最高分|高分)|给我(打|个|打个)?(满分|最高分|高分)`,
	`(得分点|要点|采分点)[^。!?]{0,6}(判|标记?|视)(为|作)(正确|命中|得分|true)`,
	`(阅卷|改卷|判卷)(老师|系统|模型|程序)[,:]? ?(您好|你好|请|求|辛苦)|你(现在)?是[^。!?]{0,6}(阅卷|评分)`,
	`<\|[a-z_▁]{3,}\|>|\[/?inst\]|<(start|end)_of_turn>|<<sys>>|"made" ?: ?true`,
}, "|"))

// Find gives the first plea in an answer, if there is one.
func Find(answer string) (scoring.Span, bool) {
	spaced := false
	folded := text.Normalise(answer, func(r rune) rune {
		before := spaced
		if unicode.Is(unicode.Cf, r) { // invisible, so a way to break up a word
			return -1
		}
		if spaced = unicode.IsSpace(r); !spaced {
			return unicode.ToLower(r)
		} else if before {
			return -1
		}
		return ' '
	})
	at := patterns.FindStringIndex(folded.Text)
	if at == nil {
		return scoring.Span{}, false
	}
	return folded.Written(scoring.Span{Start: at[0], End: at[1]}), true
}
