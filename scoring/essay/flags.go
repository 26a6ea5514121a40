package essay

import (
	"zhupi/scoring"
	"zhupi/scoring/plea"
	"zhupi/scoring/prose"
)

// Padding earns nothing whatever its amount. These are the amounts worth a teacher's look.
const (
	repeatedShare, repeatedWords = 0.2, 16
	promptedShare, promptedWords = 0.12, 18
	stuffedWords                 = 4

	farFromClass, farShare = 0.46, 0.68 // a cosine, and a share of the class's median cosine
	nearPrompt, farPrompt  = 0.4, 0.15
	topicClass             = 4 // essays from which the class shows its topic better than the prompt does
)

// suspect raises the flags that ask for a reading, with the words behind them.
func (c *Class) suspect(p *paper, usualToClass float64, result *scoring.Result) {
	raise := func(flag scoring.Flag, spans []scoring.Span) {
		result.Doubtful = true
		if flag != p.stopped {
			result.Flags = append(result.Flags, flag)
		}
		result.Evidence = append(result.Evidence, evidence(string(flag), spans...)...)
	}
	much := func(padding prose.Padding, share, words float64) bool {
		return padding.Words >= max(words, share*(padding.Words+p.Words))
	}
	if much(p.Repeated, repeatedShare, repeatedWords) {
		raise(scoring.FlagRepetition, p.Repeated.Spans)
	}
	if much(p.Prompted, promptedShare, promptedWords) || p.stopped == scoring.FlagCopiedPrompt {
		raise(scoring.FlagCopiedPrompt, p.Prompted.Spans)
	}
	if p.Stuffed.Words >= stuffedWords {
		raise(scoring.FlagConnectives, p.Stuffed.Spans)
	}
	if p.likeness.Flag != "" {
		raise(p.likeness.Flag, p.likeness.Spans)
	}
	if span, pleads := plea.Find(c.cohort.Texts[p.index]); pleads {
		raise(scoring.FlagInstruction, []scoring.Span{span})
	}
	if c.offTopic(p, usualToClass) {
		raise(scoring.FlagOffTopic, nil)
	}
}

func (c *Class) offTopic(p *paper, usualToClass float64) bool {
	switch {
	case p.stopped != "" || c.cohort.Question.Type != scoring.Essay:
		return false
	case p.Chinese != c.chinese:
		return true
	case !c.encoded:
		return false
	case len(c.marked) < topicClass:
		return c.subject != nil && p.toPrompt < farPrompt
	}
	// The share keeps a class with a free choice of topic from being flagged whole.
	return p.toClass < min(farFromClass, farShare*usualToClass) && p.toPrompt < nearPrompt
}

func evidence(point string, spans ...scoring.Span) []scoring.Evidence {
	found := make([]scoring.Evidence, len(spans))
	for i, span := range spans {
		found[i] = scoring.Evidence{Span: span, Point: point}
	}
	return found
}

func (c *Class) warnings(pointsUnchecked bool) []scoring.Message {
	var warnings []scoring.Message
	warn := func(when bool, english, chinese string) {
		if when {
			warnings = append(warnings, scoring.Say(english, chinese))
		}
	}
	warn(!c.encoded, "The encoder is not available, so these essays are marked by their surface alone and their topic is not checked",
		"编码模型不可用，这些作文仅按文字表面特征评分，未检查是否切题")
	warn(c.foreign, "These essays seem to be in neither English nor Chinese, so each mark is only the middle of a wide interval",
		"这些作文似乎既不是中文也不是英文，所给分数只是一个较宽区间的中点")
	warn(pointsUnchecked, "The rubric's key points could not be checked", "未能检查评分标准中的要点")
	warn(c.subject != nil && len(c.marked) >= topicClass && median(c.marked, func(p *paper) float64 { return p.toPrompt }) < farPrompt,
		"Most of these essays seem far from the prompt; check that it is the right one", "多数作文与题目相去较远，请确认题目是否对应")
	return warnings
}
