package report

import (
	"strconv"
	"strings"

	"zhupi/scoring"
)

// WriteKey writes a key that reads back the same. With no questions it is a
// template, with an example of each type to write over.
func WriteKey(path string, questions []scoring.Question, glossary scoring.Glossary, language scoring.Language) error {
	if len(questions) == 0 {
		questions = exampleQuestions(language)
	}
	references := 1
	for _, q := range questions {
		references = max(references, len(q.References))
	}
	columns := []column{{sayQuestion, 10}, {scoring.Say("Type", "题型"), 9}, {scoring.Say("Prompt", "题干"), 40}}
	for i := range references {
		number := ""
		if i > 0 {
			number = " " + strconv.Itoa(i+1)
		}
		columns = append(columns, column{scoring.Say("Reference%s", "参考答案%s", number), 36})
	}
	columns = append(columns, column{scoring.Say("Scheme", "评分标准"), 44}, column{scoring.Say("Min", "最低分"), 8}, column{sayMax, 8},
		column{scoring.Say("Step", "步长"), 8}, column{scoring.Say("Set", "选做组"), 9}, column{scoring.Say("Choose", "选做数"), 9},
		column{scoring.Say("Traits", "分项"), 26})
	return writeGrid(path, language, func(g *grid) {
		g.sheet(scoring.Say("Key", "答案表"), 1, columns...)
		for _, q := range questions {
			g.row(keyRow(q, references)...)
		}
		g.sheet(scoring.Say("Glossary", "词表"), 0, column{scoring.Say("Synonyms", "同义词"), 44}, column{scoring.Say("Terms", "术语"), 28})
		for i := range max(len(glossary.Synonyms), len(glossary.Terms)) {
			row := make([]any, 2)
			if i < len(glossary.Synonyms) {
				row[0] = strings.Join(glossary.Synonyms[i], ", ")
			}
			if i < len(glossary.Terms) {
				row[1] = glossary.Terms[i]
			}
			g.row(row...)
		}
	})
}

var typeNames = map[scoring.Type]any{
	scoring.Short:  scoring.Say("short", "简答"),
	scoring.Essay:  scoring.Say("essay", "作文"),
	scoring.Choice: scoring.Say("choice", "选择"),
}

func keyRow(q scoring.Question, references int) []any {
	row := append([]any{styled{q.Name, lookText}, typeNames[q.Type], q.Prompt}, make([]any, references)...)
	for i, reference := range q.References {
		row[len(row)-references+i] = reference
	}
	var scale [3]any
	if q.Max > q.Min {
		scale = [3]any{q.Min, q.Max, q.Step}
	}
	var choose any
	if q.Set != "" {
		choose = q.Choose
	}
	var traits []string
	for _, t := range q.Traits {
		traits = append(traits, t.Name+" "+t.Max.String())
	}
	return append(row, q.Scheme, scale[0], scale[1], scale[2], q.Set, choose, strings.Join(traits, "; "))
}

func exampleQuestions(language scoring.Language) []scoring.Question {
	say := func(english, chinese string) string { return scoring.Say(english, chinese).In(language) }
	outOf := func(marks scoring.Mark) scoring.Scale {
		return scoring.Scale{Max: marks * scoring.One, Step: scoring.One}
	}
	return []scoring.Question{
		{Name: "1", Type: scoring.Choice, Scale: outOf(2), References: []string{"B"},
			Prompt: say("Which gas do leaves take in by day? A oxygen, B carbon dioxide", "叶片在白天主要吸收哪种气体？A 氧气 B 二氧化碳")},
		{Name: "2", Type: scoring.Short, Scale: outOf(4),
			Prompt:     say("Why does washing dry faster on a warm, windy day?", "为什么湿衣服在温暖有风的天气干得快？"),
			References: []string{say("Warmth speeds evaporation, and wind carries the vapour away.", "温度高，蒸发快；风加快了空气流动。")},
			Scheme:     say("Warmth speeds evaporation (2 marks); wind carries the vapour away (2 marks)", "温度高，蒸发快（2分）；风加快空气流动（2分）")},
		{Name: "3", Type: scoring.Essay, Scale: outOf(30),
			Prompt: say("Write about a time that you changed your mind.", "以“那一次，我改变了想法”为题写一篇作文。"),
			Traits: []scoring.Trait{{Name: say("Content", "内容"), Max: 20 * scoring.One}, {Name: say("Language", "表达"), Max: 10 * scoring.One}}},
	}
}
