package rubric_test

import (
	"fmt"
	"slices"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/rubric"
)

func TestLengthOf(t *testing.T) {
	for said, want := range map[string]rubric.Length{
		"不少于８００字。每少50字扣1分，错别字每个扣1分。":                                           {Least: 800, Deduction: 100, Per: 50},
		"不少于600字，不足300字的最高给20分":                                                {Least: 600, CapUnder: 300, Cap: 2000},
		"不足600字，每少30字扣0.5分":                                                    {Least: 600, Deduction: 50, Per: 30},
		"词数100左右。词数少于80的，从总分中减去2分。":                                            {Least: 80, Most: 120, Deduction: 200},
		"写一篇400字以上的记叙文，不超过600字":                                                {Least: 400, Most: 600},
		"不少于800字，缺标题扣2分":                                                       {Least: 800},
		"Write 150-200 words.":                                                 {Least: 150, Most: 200},
		"At least 250 words. Deduct 1 mark for every 25 words short.":          {Least: 250, Deduction: 100, Per: 25},
		"Essays under 100 words lose 2 marks.":                                 {Least: 100, Deduction: 200},
		"Deduct 3 points if it has fewer than 120 words":                       {Least: 120, Deduction: 300},
		"An essay of fewer than 50 words gets at most 2.":                      {CapUnder: 50, Cap: 200},
		"Score Point 3: few details. A rating of 0-3 on the following traits.": {},
		"一类文54-60分，二类文48-53分":                                                  {},
	} {
		if got := rubric.LengthOf(said); got != want {
			t.Errorf("%s: got %+v, want %+v", said, got, want)
		}
	}
}

func TestRuleApplies(t *testing.T) {
	rule, scale := rubric.Length{Least: 800, Deduction: 100, Per: 50, CapUnder: 400, Cap: 2000}, scoring.Scale{Max: 6000, Step: 100}
	for count, want := range map[int][2]scoring.Mark{800: {0, 6000}, 751: {0, 6000}, 750: {100, 5900}, 400: {800, 5200}, 399: {800, 2000}} {
		if got := [2]scoring.Mark{rule.Penalty(count), rule.Ceiling(count, scale)}; got != want || rule.Breaks(count) != (count < 800) {
			t.Errorf("%d characters: penalty and ceiling %v, want %v", count, got, want)
		}
	}
	if zh, en := rubric.Count("春天来了，\n 花开了。"), rubric.Count("It's a well-known fact,isn't it?"); zh != 9 || en != 6 {
		t.Errorf("counted %d squares and %d words", zh, en)
	}
}

func TestTraits(t *testing.T) {
	for scheme, want := range map[string]string{
		"满分60分：内容20分，表达20分，发展等级20分。每少50字扣1分":                  "[{内容 20} {表达 20} {发展等级 20}]",
		"基础等级40分：内容（20分）、表达（20分）；特征（20分）":                     "[{内容 20} {表达 20} {特征 20}]",
		"1. Content: 30 marks\n2. Use of language (30 marks)": "[{Content 30} {Use of language 30}]",
		"内容20分，表达20分":      "[]",
		"一类文40分，二类文20分":    "[]",
		"缺标题扣20分，字迹潦草扣40分": "[]",
	} {
		if got := fmt.Sprint(rubric.Traits(scheme, 6000)); got != want {
			t.Errorf("%s: got %s, want %s", scheme, got, want)
		}
	}
}

func TestPoints(t *testing.T) {
	for scheme, want := range map[string][]string{
		"内容要点：1.活动的时间和地点；2.活动内容；3.表达期待。不少于100字。\n一类文：要点齐全": {"活动的时间和地点", "活动内容", "表达期待"},
		"【要点】①感谢老师 ②回忆一件事":                                                        {"感谢老师", "回忆一件事"},
		"Key points:\n- says why sleep matters\n- gives advice\n\nBand 5: fluent": {"says why sleep matters", "gives advice"},
		"Must include: 1. the date 2. the place":                                  {"the date", "the place"},
		"Score Point 2: Contains only general reasons.\n第五档：覆盖所有内容要点；语言流畅":        nil,
	} {
		if got := rubric.Points(scheme); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", scheme, got, want)
		}
	}
}
