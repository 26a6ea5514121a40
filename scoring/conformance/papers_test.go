package conformance

import (
	"fmt"
	"strings"

	"zhupi/scoring"
)

// paper is a question and what a class wrote for it.
type paper struct {
	scoring.Question
	glossary scoring.Glossary
	texts    []string
}

func scale(low, high, step float64) scoring.Scale {
	return scoring.Scale{Min: scoring.MarkOf(low), Max: scoring.MarkOf(high), Step: scoring.MarkOf(step)}
}

// odd texts change their length when they are normalised, or have no words, or are longer than any model's window.
var odd = []string{
	"？？？", "👍🏽 𠮷", "0", "ＣＯ₂ ㈱ ½ ﬁve İ cafe\u0301\r\n\t①水\u200b土", "[SEP] </s> <unk>", "soil \xff\xfe 水土",
	strings.Repeat("森林 roots，", 70),
}

var papers = []paper{
	{
		Question: scoring.Question{
			Name: "chinese", Type: scoring.Short, Scale: scale(0, 6, 1), Prompt: "简述森林的生态作用。",
			References: []string{"涵养水源；保持水土；调节气候。"},
			Scheme:     "①涵养水源（2分）；②保持水土（2分）；③调节气候（2分）",
		},
		glossary: scoring.Glossary{Synonyms: [][]string{{"保持水土", "固土"}}, Terms: []string{"水源"}},
		texts: append([]string{
			"涵养水源；保持水土；调节气候。", "涵养水源，防止泥土被冲走", "涵养水源,防止泥土被冲走。", "涵养水源，防止泥土被冲走",
			"树根能固土，还能让气候湿润", "森林不能保持水土", "简述森林的生态作用。", "提供木材", "涵養水源，調節氣候",
		}, odd...),
	},
	{
		Question: scoring.Question{
			Name: "english, from 1 by a step that does not divide the range", Type: scoring.Short, Scale: scale(1, 3.25, 0.5),
			Prompt:     "How does a stack differ from a queue?",
			References: []string{"A stack removes the newest item; a queue removes the oldest.", "Stacks are LIFO and queues are FIFO."},
		},
		texts: []string{
			"Stacks pop the newest item, queues the oldest.", "  stacks   pop the newest item, queues the oldest", "A stack is LIFO.",
			"A stack removes the oldest item; a queue removes the newest.", "They don't differ.", "the", "栈后进先出",
		},
	},
	{
		Question: scoring.Question{Name: "a scheme alone, and one answer", Type: scoring.Short, Scale: scale(0, 2, 1), Scheme: "9.8 m/s²（2分）"},
		texts:    []string{"g＝９．８ m/s²"},
	},
	{
		Question: scoring.Question{Name: "no key", Type: scoring.Short, Scale: scale(0, 100, 1)},
		texts:    []string{"因为地球自转", "The Earth turns.", "不知道"},
	},
	{
		Question: scoring.Question{Name: "choice", Type: scoring.Choice, Scale: scale(0, 3, 1), References: []string{"AC"}},
		texts:    []string{"AC", "ｃ，ａ", "A", "B", "不会"},
	},
	{
		Question: scoring.Question{Name: "essay", Type: scoring.Essay, Scale: scale(0, 60, 1), Prompt: "以“坚持”为题写一篇作文。"},
		texts: []string{
			"去年秋天，我开始学习游泳。第一次下水，我呛了好几口水，几乎想要放弃。教练告诉我，害怕是正常的，只要每天进步一点就好。\n" +
				"于是我每天放学都去练习换气。三个月以后，我终于游完了五十米。虽然速度不快，但是我明白了：坚持并不是咬牙硬撑，而是愿意再试一次。",
			"爷爷在山上种了三十年的树。起初土地贫瘠，树苗总是枯死，邻居都劝他算了。他却挑水上山，一棵一棵地补种。\n" +
				"如今山坡已经绿了，鸟儿也回来了。每当我遇到难题，就会想起那条被他踩出来的小路。因此，我也不肯轻易停下脚步。",
			"I started running last spring. At first I could not finish one lap, and my legs hurt for days. However, my sister ran " +
				"beside me every morning. By autumn I had finished a race. I learned that small habits matter more than talent.",
			strings.Repeat("坚持就是胜利。", 20), "坚持。", odd[3],
		},
	},
}

// answers are the paper's texts, and then each way of having none.
func (p paper) answers() []scoring.Answer {
	var answers []scoring.Answer
	add := func(status scoring.Status, written string) {
		student := scoring.Student{ID: fmt.Sprintf("%03d", len(answers))}
		answers = append(answers, scoring.Answer{Student: student, Question: p.Name, Status: status, Text: written})
	}
	for _, written := range p.texts {
		add(scoring.Answered, written)
	}
	add(scoring.Answered, " \u3000\n")
	for _, status := range []scoring.Status{scoring.Blank, scoring.Absent, scoring.Unreadable} {
		add(status, "")
	}
	return answers
}

// markings are what a teacher may have given, by student: nothing, a few marks that need not be on the step, and all.
func (p paper) markings() []map[string]scoring.Mark {
	few, all := map[string]scoring.Mark{"000": p.Max, "001": p.Min + 33}, map[string]scoring.Mark{}
	for i := range p.texts {
		all[fmt.Sprintf("%03d", i)] = p.Level(i * 5 % p.Levels())
	}
	return []map[string]scoring.Mark{nil, few, all}
}
