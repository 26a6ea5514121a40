package scoring

import "testing"

func TestRationaleQuotesEachPoint(t *testing.T) {
	answer := "sweats; hairs\nrise"
	result := Result{
		Points:   []Point{{Text: "sweating", Worth: 150, Made: true}, {Text: "hairs lie flat", Lost: FlagOpposite}, {Text: "100% more"}},
		Evidence: []Evidence{{Span{0, 6}, "sweating"}, {Span{8, 18}, "hairs lie flat"}},
	}
	for language, want := range map[Language][]string{
		English: {"Made (1.5): sweating — “sweats”", "Missed: hairs lie flat. Says the opposite of the key — “hairs rise”", "Missed: 100% more"},
		Chinese: {"答出（1.5 分）：sweating——“sweats”", "未答出：hairs lie flat。与参考答案的方向相反——“hairs rise”", "未答出：100% more"},
	} {
		for i, line := range Rationale(result, answer) {
			if got := line.In(language); got != want[i] {
				t.Errorf("got %q, want %q", got, want[i])
			}
		}
	}
}
