package quality_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/quality"
)

func TestMergeAveragesOneBandAndDisputesMore(t *testing.T) {
	six, sixty := scoring.Scale{Min: 100, Max: 600, Step: 100}, scoring.Scale{Max: 6000, Step: 100}
	for _, c := range []struct {
		scale scoring.Scale
		pair  quality.Pair
		want  quality.Settled
	}{
		{six, quality.Pair{First: 400, Second: 400}, quality.Settled{Mark: 400}},
		{six, quality.Pair{First: 400, Second: 300}, quality.Settled{Mark: 350}},
		{six, quality.Pair{First: 401, Second: 400}, quality.Settled{Mark: 401}},
		{six, quality.Pair{First: 200, Second: 400}, quality.Settled{Mark: 200, Disputed: true}},
		{sixty, quality.Pair{First: 4000, Second: 5000}, quality.Settled{Mark: 4500}},
		{sixty, quality.Pair{First: 5100, Second: 4000}, quality.Settled{Mark: 5100, Disputed: true}},
		{scoring.Scale{Max: 100, Step: 100}, quality.Pair{First: 0, Second: 100}, quality.Settled{Disputed: true}},
	} {
		if got := quality.Merge(c.scale, []quality.Pair{c.pair}).Marks[0]; got != c.want {
			t.Errorf("%+v on %+v: got %+v, want %+v", c.pair, c.scale, got, c.want)
		}
	}
}

func TestMergeCallsASchemeUnclearAboveFifteenPercent(t *testing.T) {
	scale := scoring.Scale{Max: 500, Step: 100}
	for disputed, unclear := range map[int]bool{3: false, 4: true} {
		pairs := append(slices.Repeat([]quality.Pair{{Second: 300}}, disputed), make([]quality.Pair, 20-disputed)...)
		if merger := quality.Merge(scale, pairs); merger.Unclear != unclear || merger.Disputed != disputed {
			t.Errorf("%d of 20 disputed: %d counted, unclear %v", disputed, merger.Disputed, merger.Unclear)
		}
	}
}

var question = scoring.Question{Type: scoring.Essay, Max: 2000, Step: 100}

// class has 60 read essays of 40 to 320 words, which the machine overmarks as told.
func class(perDoubling, forTemplate float64) []quality.Case {
	random := rand.New(rand.NewPCG(1, 2))
	cases := make([]quality.Case, 60)
	for i := range cases {
		doublings, templated := i%4, i%3 == 0
		var words []string
		for w := range 40 << doublings {
			if !templated || w%40 >= 30 {
				w = 1000 + random.IntN(1e6)
			}
			words = append(words, fmt.Sprint("w", w))
		}
		mark := scoring.Mark(500 + 100*random.IntN(8))
		extra := perDoubling*float64(doublings) + 0.2*random.NormFloat64()
		if templated {
			extra += forTemplate
		}
		cases[i] = quality.Case{Text: strings.Join(words, " "), Batch: fmt.Sprint(i / 30), Mark: mark, Proposed: new(mark + scoring.MarkOf(extra))}
	}
	return cases
}

func TestAssessTellsLengthBiasFromTemplateBias(t *testing.T) {
	for _, c := range []struct{ length, template float64 }{{0, 0}, {2, 0}, {0, 3}, {2, 3}} {
		r := quality.Assess(question, class(c.length, c.template), nil, nil)
		if math.Abs(r.LengthBias.Marks-c.length) > 0.2 || r.LengthBias.Notable != (c.length > 0) || r.TemplateBias.Notable != (c.template > 0) {
			t.Errorf("%+v: length %+v, template %+v", c, r.LengthBias, r.TemplateBias)
		}
		if r.ByTemplate[1].Count != 20 || r.ByLength[0].Count+r.ByLength[1].Count+r.ByLength[2].Count != 60 {
			t.Errorf("%+v: groups %+v %+v", c, r.ByTemplate, r.ByLength)
		}
	}
}

func TestMonitors(t *testing.T) {
	cases := class(0, 0)
	if r := quality.Assess(question, cases, nil, nil); !r.MarkDrift.Known || r.MarkDrift.Notable || r.InputDrift.Notable || r.Upheld != 1 {
		t.Errorf("two like classes: %+v", r)
	}
	earlier := slices.Clone(cases)
	for i := range 30 {
		cases[i].Mark += 800
		earlier[i].Text, earlier[30+i].Text = "brief", "brief too"
	}
	cases[0].Flags, cases[1].Flags = []scoring.Flag{scoring.FlagRepetition}, []scoring.Flag{scoring.FlagFallback}
	if r := quality.Assess(question, cases, nil, nil); !r.MarkDrift.Notable || r.MarkDrift.Batch == "" || r.Upheld != 0.5 || r.Flagged != 1 {
		t.Errorf("one class marked up: %+v", r)
	}
	if r := quality.Assess(question, cases, earlier, nil); !r.InputDrift.Notable || r.InputDrift.Batch != "" {
		t.Errorf("against shorter, earlier answers: %+v", r.InputDrift)
	}
}

func TestReportIgnoresRowOrderAndReadsInBothLanguages(t *testing.T) {
	for _, n := range []int{0, 1, 60} {
		cases, second := class(1, 1)[:n], []quality.Pair{{First: 0, Second: 2000}}
		report := quality.Assess(question, cases, nil, second)
		slices.Reverse(cases)
		if !reflect.DeepEqual(report, quality.Assess(question, cases, nil, second)) {
			t.Errorf("%d cases: the order of rows changed the report", n)
		}
		for _, section := range report.Sections() {
			for _, line := range section.Lines {
				if said := line.Value.In(scoring.English) + line.Value.In(scoring.Chinese); strings.Contains(said, "%!") || strings.Contains(said, "NaN") {
					t.Errorf("%d cases: %s", n, said)
				}
			}
		}
	}
}
