package choice

import (
	"testing"

	"zhupi/scoring"
)

func markOne(t *testing.T, prompt, key, answer string) (scoring.Result, []scoring.Message) {
	t.Helper()
	question := scoring.Question{Type: scoring.Choice, Prompt: prompt, Scheme: key, Scale: scoring.Scale{Max: 600, Step: 100}}
	marker, err := New().Read(t.Context(), scoring.Cohort{Question: question, Texts: []string{answer}, Counts: []int{1}})
	if err != nil {
		t.Fatal(err)
	}
	outcome := marker.Mark(scoring.Teaching{})
	return outcome.Results[0], outcome.Warnings
}

const (
	metals = "下列是金属的有（ ）A.铁 B.氧化铁 C.铜 D.汞"
	gases  = "Which is a noble gas?\n(a) Argon\n(b) Carbon dioxide\n(c) Air"
)

func TestMarksExactly(t *testing.T) {
	for _, c := range []struct {
		prompt, key string
		marks       map[string]float64
	}{
		{metals, "A", map[string]float64{"A": 6, "ａ": 6, "（A）": 6, "选A": 6, "A.铁": 6, "鐵": 6, "氧化铁": 0, "AB": 0, "C": 0}},
		{metals, "铜", map[string]float64{"C": 6, "A": 0}},
		{metals, "A或C", map[string]float64{"C": 6, "A": 6, "B": 0}},
		{metals, "答案：C。解析：铜是金属", map[string]float64{"C": 6, "A": 0}},
		{metals, "ACD", map[string]float64{"d，c，a": 6, "AC": 0}},
		{metals, "A、C、D（全对得6分，少选得2分，错选、多选不得分）", map[string]float64{"A.铁┋C.铜┋D.汞": 6, "铁和铜": 2, "D": 2, "ABC": 0}},
		{metals, "ACD（漏选得一半分）", map[string]float64{"AC": 3}},
		{metals, "ACD（少选得部分分）", map[string]float64{"AC": 4, "A": 2, "AB": 0}},
		{metals, "ACD 少选且正确的，每个选项得1分", map[string]float64{"AC": 2, "ACD": 6, "AB": 0}},
		{metals, "ACD（选对1个得2分，选对2个得5分，选对3个得6分）", map[string]float64{"A": 2, "CD": 5}},
		{metals, "ACD（每选对一个得2分，每选错一个扣3分）", map[string]float64{"ABCD": 3, "AB": 0, "AC": 4}},
		{metals, "ACD（每漏选一项扣1分）", map[string]float64{"AC": 5, "A": 4}},
		{"", "B, D (6 marks for both; 2 marks if incomplete; no marks if any is wrong)", map[string]float64{"b and d": 6, "B": 2, "B C": 0, "B.风能┋D.水能": 6}},
		{gases, "a", map[string]float64{"A": 6, "argon": 6, "The answer is (a)": 6, "c) Air": 0}},
		{"", "对", map[string]float64{"√": 6, "正确": 6, "T": 6, "true": 6, "Yes.": 6, "是": 6, "對": 6, "A.正确": 6, "不对": 0, "不正确": 0, "×": 0, "x": 0, "F": 0}},
		{"", "BAC（每小题2分）", map[string]float64{"b a c": 6, "ABC": 2, "CBA": 0}},
		{"", "AABABB 每题1分", map[string]float64{"AABABB": 6, "ABABAB": 2}},
		{"", "DAC（少选得2分）", map[string]float64{"ACD": 6, "C": 2}},
		{"", "BCE 答对一项给2分，答对两项给4分", map[string]float64{"B": 2, "BE": 4}},
		{"", "①③", map[string]float64{"3,1": 6, "①②": 0}},
		{"", "2", map[string]float64{"(2)": 6, "1": 0}},
		{"A. Co B. CO C. Ca", "B", map[string]float64{"CO": 6, "Co": 0}},
		{"A. good B. dull C. bad", "C", map[string]float64{"C (bad)": 6}},
		{"", "F", map[string]float64{"False": 6, "错，因为真空不能传声": 6, "T": 0}},
		{"声音能在真空中传播。A.对 B.错", "错", map[string]float64{"B": 6, "A": 0}},
		{"声音能在真空中传播。A.对 B.错", "B", map[string]float64{"错": 6, "×": 6, "正确": 0}},
	} {
		for answer, want := range c.marks {
			if got, _ := markOne(t, c.prompt, c.key, answer); got.Mark != scoring.MarkOf(want) || got.Confidence != 1 || got.Doubtful {
				t.Errorf("%q against %q: %+v, want a sure %v", answer, c.key, got, want)
			}
		}
	}
}

func TestAsksWhereItCannotTell(t *testing.T) {
	for _, c := range [][3]string{
		{metals, "A", "看不清"}, {metals, "A", "A.铜"}, {metals, "A", "不是A"}, {metals, "A", "G"}, {"", "对", "也许吧"},
		{metals, "AC（少选酌情处理）", "A"}, {metals, "见课本", "A"},
		{"", "A", "A不对，选B"}, {"", "A", "B改为A"}, {"", "A", "A项错误"}, {"", "AC", "A. wind C. water"},
		{"", "CABD", "ABCD"}, {"", "BAC（每小题2分）", "AC"}, {"", "A/C", "A"}, {"", "A, C (3 marks each)", "AB"},
	} {
		if got, _ := markOne(t, c[0], c[1], c[2]); !got.Doubtful && !got.Withheld || len(got.Flags) == 0 {
			t.Errorf("%q against %q: %+v", c[2], c[1], got)
		}
	}
}

func TestSaysWhatItGuesses(t *testing.T) {
	for key, want := range map[string]int{"AC": 1, "AC（少选得部分分）": 1, "AC（少选得2分）": 0, "A": 0} {
		if _, warnings := markOne(t, metals, key, "A"); len(warnings) != want {
			t.Errorf("%q: %v", key, warnings)
		}
	}
}
