package gui

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// form is the fields of the chosen question.
func (k *keyEditor) form() kit.Object {
	row := k.row()
	var faults []error
	// checked makes a field whose text must be understood before the key is saved.
	checked := func(label, text, hint string, lines int, take func(string) bool) kit.Object {
		field, fault := kit.NewField(text, hint, lines), len(faults)
		faults = append(faults, nil)
		field.OnEscape = k.Unfocus
		field.OnChanged = func(text string) {
			if faults[fault] = nil; !take(text) {
				faults[fault] = scoring.Say("“%s” cannot be read as it is typed", "“%s”填写有误", label)
			}
			k.mistyped = errors.Join(faults...)
			k.edited()
		}
		return labelled(label, field)
	}
	text := func(label string, value *string, hint string, lines int) kit.Object {
		return checked(label, *value, hint, lines, func(text string) bool { *value = text; return true })
	}
	number := func(label string, value *scoring.Mark) kit.Object {
		return kit.Sized(look.Pane(56), 0, checked(label, value.String(), "", 1, func(text string) bool {
			mark, ok := parseMark(text)
			if ok {
				*value = mark
			}
			return ok
		}))
	}
	kind := choice(row.Type, func(kind scoring.Type) {
		row.Type = kind
		k.edited()
		k.show(k)
	}, option[scoring.Type]{scoring.Short, k.Say("Short", "简答")}, option[scoring.Type]{scoring.Essay, k.Say("Essay", "作文")},
		option[scoring.Type]{scoring.Choice, k.Say("Choice", "选择")})

	referenceHint := k.Say("A model answer. Part several with a line of ---", "标准答案。有多个时，用单独一行的 --- 隔开。")
	if row.Type == scoring.Choice {
		referenceHint = k.Say("The right letters, such as B or ACD; or true or false", "正确选项，如 B、ACD，或“对”“错”")
	}
	var traits kit.Object
	if row.Type == scoring.Essay || len(row.Traits) > 0 {
		traits = kit.Grow(checked(k.Say("Traits, which add up", "评分项（合计为满分）"), k.printTraits(row.Traits), k.Say("Content 20, Style 10", "内容 20，表达 20"), 1,
			func(text string) (ok bool) { row.Traits, ok = parseTraits(text); return ok }))
	}
	choose := ""
	if row.Choose > 0 {
		choose = strconv.Itoa(row.Choose)
	}
	return kit.Column(10,
		kit.Hang(10, kit.Sized(100, 0, text(k.Say("Number", "题号"), &row.Name, "", 1)), kit.Grow(labelled(k.Say("Type", "题型"), kind)),
			number(k.Say("Out of", "满分"), &row.Max), number(k.Say("Lowest", "最低分"), &row.Min), number(k.Say("Step", "步长"), &row.Step)),
		text(k.Say("Question", "题目"), &row.Prompt, k.Say("As the students saw it", "学生看到的题目"), 3),
		checked(k.Say("Reference answer", "参考答案"), strings.Join(row.References, "\n---\n"), referenceHint, 4, func(text string) bool {
			row.References = referenceBreak.Split(text, -1)
			return true
		}),
		text(k.Say("Marking scheme, if there is one", "评分标准（可不填）"), &row.Scheme,
			k.Say("Any two from: holds water; holds soil; cools the air (2 marks each)", "①涵养水源；②保持水土；③调节气候。（每点2分，答出任意两点即可）"), 5),
		kit.Hang(10, traits, kit.Sized(look.Scaled(120), 0, text(k.Say("Optional set", "选做题组"), &row.Set, k.Say("None", "无"), 1)),
			kit.Sized(look.Scaled(90), 0, checked(k.Say("Best how many", "计分题数"), choose, "", 1, func(text string) bool {
				count, ok := parseMark(text)
				row.Choose = int(count / scoring.One)
				return ok || text == ""
			}))),
		kit.Row(0, kit.Link(k.Say("Remove this question", "移除本题"), k.remove)))
}

var (
	referenceBreak = regexp.MustCompile(`\n\s*-{3,}\s*\n`)
	traitPattern   = regexp.MustCompile(`^(.*?)[\s:：]*([\d.]+)\s*分?$`)
)

func (k *keyEditor) printTraits(traits []scoring.Trait) string {
	var parts []string
	for _, trait := range traits {
		parts = append(parts, trait.Name+" "+trait.Max.String())
	}
	return strings.Join(parts, k.Say(", ", "，"))
}

func parseTraits(text string) (traits []scoring.Trait, ok bool) {
	for _, part := range words(text) {
		match := traitPattern.FindStringSubmatch(part)
		if match == nil || match[1] == "" {
			return nil, false
		}
		most, ok := parseMark(match[2])
		if !ok {
			return nil, false
		}
		traits = append(traits, scoring.Trait{Name: match[1], Max: most})
	}
	return traits, true
}

func (k *keyEditor) editGlossary() {
	var sets []string
	for _, set := range k.key.Glossary.Synonyms {
		sets = append(sets, strings.Join(set, " = "))
	}
	synonyms := kit.NewField(strings.Join(sets, "\n"), k.Say("carbon dioxide = CO2", "二氧化碳 = CO2"), 7)
	terms := kit.NewField(strings.Join(k.key.Glossary.Terms, "\n"), k.Say("mitochondrion", "线粒体"), 7)
	dialog := &shell.Dialog{Title: k.Say("Synonyms and terms of this exam", "本场考试的同义词和术语"), Width: 700, Field: synonyms}
	terms.OnEscape = dialog.Close
	dialog.Body = kit.Hang(16,
		kit.Grow(kit.Column(4, labelled(k.Say("Synonyms", "同义词"), synonyms),
			kit.NewText(k.Say("One set a line. Its words count as the same.", "每行一组，同一组里的词视为相同。"), look.Small))),
		kit.Grow(kit.Column(4, labelled(k.Say("Subject terms", "学科术语"), terms),
			kit.NewText(k.Say("One a line. A term is kept whole, and no similar word stands for it.", "每行一个。术语不会被拆开，也不能用近义词代替。"), look.Small))))
	dialog.Actions = []shell.Action{{Label: k.Say("Save", "保存"), Do: func() {
		key := k.key
		key.Glossary = scoring.Glossary{Terms: lines(terms.Text)}
		for line := range strings.Lines(synonyms.Text) {
			key.Glossary.Synonyms = append(key.Glossary.Synonyms, words(line))
		}
		key.Glossary.Synonyms = slices.DeleteFunc(key.Glossary.Synonyms, func(set []string) bool { return len(set) == 0 })
		k.replace(key, "")
	}}}
	k.Open(dialog)
}
