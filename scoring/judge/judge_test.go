package judge

import (
	"slices"
	"testing"

	"zhupi/internal/testkit"
	"zhupi/scoring"
	"zhupi/scoring/scheme"
)

func judged(t *testing.T, prompt, written, answer string, glossary scoring.Glossary) Judgement {
	t.Helper()
	question := scoring.Question{Prompt: prompt, Scheme: written, Scale: scoring.Scale{Max: 4 * scoring.One, Step: scoring.One}}
	cohort := scoring.Cohort{Question: question, Glossary: glossary, Texts: []string{answer}, Counts: []int{1}}
	judgements, err := New(testkit.Encoder(t), nil).Judge(t.Context(), cohort, scheme.For(question))
	if err != nil {
		t.Fatal(err)
	}
	return judgements[0]
}

func made(j Judgement) (ticks string) {
	for _, found := range j.Findings {
		ticks += map[bool]string{true: "1", false: "0"}[found.Probability > 0.5]
	}
	return ticks
}

func TestRulesSettleTheSchemesOwnWords(t *testing.T) {
	const blanks = "酶的本质是____，它的作用是____。"
	for _, c := range [][4]string{
		{"", "吸收热量；体积膨胀", "體積膨脹，吸收熱量。", "11"},
		{"", "it doesn't melt; it sinks", "IT DOESN’T MELT", "10"},
		{"", "热胀冷缩；冷缩", "热胀冷缩", "10"},
		{"", "蛋白质（或“酶”）；淀粉", "酶，蛋白质", "10"},
		{"", "Aa；aa", "aa", "01"},
		{blanks, "蛋白质；催化", "蛋白质 催化", "11"},
		{"", "铁、铜、铝（每个1分，只评前两个）", "铝、铁、铜", "101"},
		{"", "错误（1分）；质量不变（3分）", "这种说法不正确，因为质量不变", "11"},
		{"", "No (1); mass is conserved (3)", "Yes, mass is conserved", "01"},
		{"", "1.5 kg（4分，无单位扣1分）", "m = 1500 g", "11"},
		{"", "1.5 kg（4分，无单位扣1分）", "1.5", "10"},
		{"", "-3 ℃", "3℃", "0"},
	} {
		if j := judged(t, c[0], c[1], c[2], scoring.Glossary{}); made(j) != c[3] || !j.Decided {
			t.Errorf("%q against %q: %s, decided %v; want %s", c[2], c[1], made(j), j.Decided, c[3])
		}
	}
}

func TestResemblanceLosesToAReason(t *testing.T) {
	for _, c := range []struct {
		prompt, point, answer string
		lost                  scoring.Flag
	}{
		{"", "可以导电", "不可以导电", scoring.FlagNegation},
		{"", "the wire conducts heat", "the wire never conducts heat", scoring.FlagNegation},
		{"", "溶解度增大", "溶解度变小", scoring.FlagOpposite},
		{"", "the metal expands", "the metal contracts", scoring.FlagOpposite},
		{"", "lead is denser than tin", "tin is denser than lead", scoring.FlagOpposite},
		{"", "电能转化为光能", "光能转化为电能", scoring.FlagOpposite},
		{"", "it boils at 78 °C", "it boils at 87 °C", scoring.FlagWrongNumber},
		{"", "the rod is 5 cm long", "the rod is 5 kg long", scoring.FlagWrongUnit},
		{"", "血液流回静脉", "血液流回动脉", scoring.FlagWrongTerm},
		{"", "属于正反馈调节", "属于负反馈调节", scoring.FlagWrongTerm},
		{"", "it takes O(n log n) time", "it takes O(n) time", scoring.FlagWrongTerm},
		{"为什么会起雾？", "空气中的水蒸气遇冷液化", "空气、水蒸气、液化", scoring.FlagKeywordsOnly},
	} {
		if found := judged(t, c.prompt, c.point, c.answer, scoring.Glossary{}).Findings[0]; found.Probability > 0.5 || found.Lost != c.lost {
			t.Errorf("%q against %q: %.2f, lost to %q; want %q", c.answer, c.point, found.Probability, found.Lost, c.lost)
		}
	}
}

func TestValuesMustBeAsWritten(t *testing.T) {
	for _, c := range []struct {
		point        string
		right, wrong []string
	}{
		{"y>4", []string{"Y > 4", "所以y＞4。"}, []string{"y≥4", "y>-4", "y=4", "y>4.5"}},
		{"a^2+2a+1", []string{"a²+2a+1"}, []string{"a^2-2a+1"}},
		{"p=F/S", []string{"p = F/S"}, []string{"p=S/F"}},
		{"(1,-5)", []string{"（1，-5）"}, []string{"(1,5)", "(-5,1)"}},
		{"2:7", []string{"2：7"}, []string{"7:2"}},
		{"1919年5月4日", []string{"1919年5月4日"}, []string{"1919年4月5日", "1919年"}},
		{"14 July 1789", []string{"on 14 July 1789"}, []string{"14 June 1789"}},
		{"sang", []string{"Sang."}, []string{"sung", "sing"}},
		{"its", []string{"ITS"}, []string{"it's"}},
		{"lǜ", []string{"lǜ"}, []string{"lù"}},
		{"CO", []string{"co"}, []string{"Co"}},
		{"8", []string{"2 × 4 => 8"}, []string{"7 or 8", "not 8", "x>8", "±8", "8π", "√8", ".8", "8%", "6 7 8"}},
		{"3x", []string{"3x"}, []string{"-3x", "3", "3x+1"}},
		{"C + O2 → CO2", []string{"C+O₂=CO₂"}, []string{"CO2 → C + O2"}},
		{"变多", []string{"变多"}, []string{"变多或变少"}},
		{"-8", []string{"负8"}, []string{"8"}},
	} {
		for _, answer := range slices.Concat(c.right, c.wrong) {
			if j := judged(t, "", c.point, answer, scoring.Glossary{}); (made(j) == "1") != slices.Contains(c.right, answer) {
				t.Errorf("%q against %q: %s", answer, c.point, made(j))
			}
		}
	}
}

func TestANumberInAnotherNotationIsNotSurelyWrong(t *testing.T) {
	for _, c := range [][2]string{{"1.5", "1,5"}, {"1.5", "1 1/2"}, {"0.2", ".2"}, {"0.2", "20%"}, {"20%", "1/5"}, {"3/4", "3月4日"}} {
		if j := judged(t, "", c[0], c[1], scoring.Glossary{}); j.Decided {
			t.Errorf("%q against %q: %+v", c[1], c[0], j)
		}
	}
}

func TestBlanksOutOfTurnAreDoubted(t *testing.T) {
	if j := judged(t, "食盐是____，熔点是____℃，呈____性。", "NaCl；801；中", "801；NaCl；中", scoring.Glossary{}); made(j)[:2] != "00" {
		t.Error(made(j))
	}
}

func TestTwoTurnsCancel(t *testing.T) {
	for _, c := range [][2]string{{"lead is heavier than tin", "tin is lighter than lead"}, {"保持体温", "减少体温的散失"}} {
		if found := judged(t, "", c[0], c[1], scoring.Glossary{}).Findings[0]; found.Probability < 0.5 {
			t.Errorf("%q against %q: %.2f", c[1], c[0], found.Probability)
		}
	}
}

func TestThePromptCopiedBackEarnsNothing(t *testing.T) {
	prompt := "Does salt lower the freezing point of water?"
	if j := judged(t, prompt, "salt lowers the freezing point", prompt, scoring.Glossary{}); made(j) != "0" || len(j.Flags) != 1 || j.Flags[0] != scoring.FlagCopiedPrompt {
		t.Errorf("%+v", j)
	}
}

func TestBlanksMustBeInTheirPlaces(t *testing.T) {
	for _, answer := range []string{"（1）催化（2）蛋白质", "催化；蛋白质"} {
		if j := judged(t, "（1）酶的本质是____。（2）它的作用是____。", "（1）蛋白质（2）催化", answer, scoring.Glossary{}); made(j) != "00" {
			t.Errorf("%q: %s", answer, made(j))
		}
	}
}

func TestTheGlossaryGoesFirst(t *testing.T) {
	glossary := scoring.Glossary{Synonyms: [][]string{{"栈", "叠盘子"}}, Terms: []string{"force"}}
	if j := judged(t, "", "使用栈", "使用叠盘子", glossary); made(j) != "1" || !j.Decided {
		t.Errorf("a synonym: %+v", j)
	}
	if j := judged(t, "", "a force acts on the ball", "a push acts on the ball", glossary); made(j) != "0" {
		t.Errorf("a term: %+v", j)
	}
}

// Rules run before the encoder is needed, so that they can be fuzzed quickly.
func FuzzRules(f *testing.F) {
	f.Add("（1）甲____（2）乙____", "（1）不对（1分）（2）9.8 m/s（2分，无单位扣1分）", "(1)对 (2)-9.8m/s ㈱½O(n)")
	f.Add("Why?", "a, b; O(1); Aa (mark only the first 2)", "1. no 2. ﬁ aa\xff")
	f.Fuzz(func(t *testing.T, prompt, written, text string) {
		question := scoring.Question{Prompt: prompt, Scheme: written, Scale: scoring.Scale{Max: 4 * scoring.One, Step: scoring.One}}
		a := newKey(scoring.Cohort{Question: question}, scheme.For(question), nil, trained()).read(text)
		a.settleByRule()
		for _, found := range a.found {
			if found.Span.Start > found.Span.End || found.Span.End > len(text) {
				t.Errorf("span %v in %q", found.Span, text)
			}
		}
	})
}
