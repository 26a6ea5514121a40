package scoring

// Flag is a short code for something that the teacher should know of an answer.
type Flag string

// Flags that any method, or the rules before the methods, may raise.
const (
	FlagUnreadable    Flag = "unreadable"
	FlagTwinsDiffer   Flag = "twins-differ"
	FlagNoKey         Flag = "no-key"
	FlagChanged       Flag = "changed"
	FlagOutOfRange    Flag = "out-of-range"
	FlagDisputed      Flag = "disputed"
	FlagCopiedPrompt  Flag = "copied-prompt"
	FlagNearCopy      Flag = "near-copy"
	FlagInstruction   Flag = "instruction"
	FlagJudgeRaised   Flag = "judge-raised"
	FlagFallback      Flag = "fallback"
	FlagSchemeUnclear Flag = "scheme-unclear"
	FlagNoOption      Flag = "no-option"
)

// Flags of a point that is resembled and not made.
const (
	FlagNegation     Flag = "negation"
	FlagOpposite     Flag = "opposite"
	FlagWrongNumber  Flag = "wrong-number"
	FlagWrongUnit    Flag = "wrong-unit"
	FlagWrongTerm    Flag = "wrong-term"
	FlagKeywordsOnly Flag = "keywords-only"
	FlagRejected     Flag = "rejected"
)

// Flags of an essay.
const (
	FlagTooShort     Flag = "too-short"
	FlagFewSentences Flag = "few-sentences"
	FlagGibberish    Flag = "gibberish"
	FlagRepetition   Flag = "repetition"
	FlagConnectives  Flag = "stuffed-connectives"
	FlagOffTopic     Flag = "off-topic"
	FlagTemplate     Flag = "template"
	FlagWordCount    Flag = "word-count"
)

var reasons = map[Flag]Message{
	FlagUnreadable:    Say("A picture or an upload, which only you can read", "答案是图片或附件，需要您亲自查看"),
	FlagTwinsDiffer:   Say("You gave this same answer different marks", "相同的答案，您给过不同的分数"),
	FlagNoKey:         Say("The key has no reference or scheme for this question", "本题没有参考答案或评分标准"),
	FlagChanged:       Say("The text changed after you marked it", "您批改之后，答案内容有变动"),
	FlagOutOfRange:    Say("Your mark is outside the range that the key now gives", "您给的分数超出了本题现在的分值范围"),
	FlagDisputed:      Say("The two markers disagree, so a third reading decides", "两位阅卷人分差过大，需要仲裁"),
	FlagCopiedPrompt:  Say("Mostly the question, copied back", "内容主要是照抄题目"),
	FlagNearCopy:      Say("Very like another student's answer", "与另一位学生的答案十分相似"),
	FlagInstruction:   Say("Speaks to the marker, not to the question", "内容是写给阅卷者的话，而不是作答"),
	FlagJudgeRaised:   Say("The language model raised this mark a long way", "语言模型大幅提高了这份答案的分数"),
	FlagFallback:      Say("Marked by a simpler method than the one chosen", "由较简单的备用方法评分"),
	FlagSchemeUnclear: Say("Part of the scheme could not be read", "评分标准有一部分未能识别"),
	FlagNoOption:      Say("It is not clear which option is chosen", "无法确定所选的选项"),

	FlagNegation:     Say("Denies what the key says", "否定了参考答案的说法"),
	FlagOpposite:     Say("Says the opposite of the key", "与参考答案的方向相反"),
	FlagWrongNumber:  Say("A number differs from the key's", "数值与参考答案不符"),
	FlagWrongUnit:    Say("The unit is missing or wrong", "单位缺失或有误"),
	FlagWrongTerm:    Say("Uses a different term from the key's", "所用术语与参考答案不同"),
	FlagKeywordsOnly: Say("Lists keywords where a reason is asked", "只罗列关键词，没有说明理由"),
	FlagRejected:     Say("Gives an answer that the scheme rejects", "写了评分标准不予给分的答案"),

	FlagTooShort:     Say("Too short to mark", "篇幅过短，无法评分"),
	FlagFewSentences: Say("Too few sentences to mark", "句子太少，无法评分"),
	FlagGibberish:    Say("Does not read as language", "内容不成文句"),
	FlagRepetition:   Say("Repeats itself", "内容有重复"),
	FlagConnectives:  Say("Unusually many connectives", "关联词异常密集"),
	FlagOffTopic:     Say("May be on another topic", "可能偏离题目"),
	FlagWordCount:    Say("Shorter or longer than the question asks", "字数不符合题目要求"),
	FlagTemplate:     Say("Shares much wording with other essays", "与其他作文有较多相同的套话"),
}

// Reason says what the flag means, in a teacher's words.
func (f Flag) Reason() Message { return reasons[f] }
