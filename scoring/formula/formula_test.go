package formula_test

import (
	"slices"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/formula"
)

var scale = scoring.Scale{Max: 4 * scoring.One, Step: scoring.One}

func TestASchemeStandsInForAMissingReference(t *testing.T) {
	const scheme = "①涵养水源（2分）；②保持水土（2分）"
	for _, c := range []struct {
		question scoring.Question
		want     []string
	}{
		{scoring.Question{References: []string{" ", "调节气候"}, Scheme: scheme}, []string{"调节气候"}},
		{scoring.Question{References: []string{""}, Scheme: scheme}, []string{"涵养水源; 保持水土"}},
		{scoring.Question{}, nil},
	} {
		c.question.Scale = scale
		if got := formula.References(c.question); !slices.Equal(got, c.want) {
			t.Errorf("%+v: %q", c.question, got)
		}
	}
}

func TestOneOddMarkDoesNotMoveTheSettingAndSeveralDo(t *testing.T) {
	cohort := scoring.Cohort{Question: scoring.Question{Scale: scale}, Texts: []string{"a", "b", "c", "d"}, Counts: []int{1, 1, 1, 1}}
	marker := formula.NewMarker(cohort, make([]scoring.Result, 4), []formula.Setting{
		{Fraction: func(int) float64 { return 0.75 }, Distance: 1},
		{Fraction: func(int) float64 { return 0.5 }},
	})
	var teaching scoring.Teaching
	for text, want := range []scoring.Mark{200, 200, 300} {
		result := marker.Mark(teaching).Results[3]
		if result.Mark != want || !result.Doubtful || !slices.Contains(result.Flags, scoring.FlagNoKey) {
			t.Errorf("after %d marks: %+v, want the mark %v and the flag that there is no key", text, result, want)
		}
		teaching.Lessons = append(teaching.Lessons, scoring.Lesson{Text: text, Mark: 300})
	}
}
