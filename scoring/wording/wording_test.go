package wording

import (
	"slices"
	"strings"
	"testing"

	"zhupi/scoring"
)

func read(written string) []Term { return NewReader(scoring.Glossary{}).Terms(written, nil) }

func TestSimplifyKeepsOffsets(t *testing.T) {
	if written := "a 氣體𠮷\xff擴散"; Simplify(written) != "a 气体𠮷\xff扩散" {
		t.Errorf("got %q", Simplify(written))
	}
}

func TestDirectionAndDenial(t *testing.T) {
	for written, want := range map[string]string{
		"温度很低": "-", "效率高": "++", "防止水土流失": "--", "不受力": "!", "大气层的大小": "", "不断变化的未来": "",
		"it doesn’t go down": "!-", "not only hot": "+", "fewer losses": "--",
	} {
		got := ""
		for _, term := range read(written) {
			if got += map[int]string{1: "+", -1: "-"}[term.Sign()]; term.Is(Negator) {
				got += "!"
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestAClauseSaysOneThing(t *testing.T) {
	for _, want := range []string{
		"supply rises|and demand falls", "height and weight rise", "供给增加|需求减少", "不能导电和导热", "it cools|because it expands", "it costs 1,000.5 yen",
	} {
		written := strings.NewReplacer("|a", " a", "|b", " b", "|", "").Replace(want)
		var got []string
		for _, clause := range Clauses(read(written)) {
			got = append(got, written[clause[0].Start:clause[len(clause)-1].End])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestVerdict(t *testing.T) {
	for written, want := range map[string]int{"对": 1, "这种说法不正确": -1, "没错": 1, "The claim is not true": -1, "No": -1, "对环境有害": 0} {
		if got := Verdict(read(written)); got != want {
			t.Errorf("%s: got %d", written, got)
		}
	}
}

func TestFoils(t *testing.T) {
	if !slices.Contains(Foils("吸热"), "放热") || !slices.Contains(Foils("hypertonic"), "hypotonic") || Foils("ink") != nil {
		t.Error(Foils("吸热"), Foils("hypertonic"), Foils("ink"))
	}
}
