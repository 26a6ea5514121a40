package decide_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/decide"
)

// unsure gives every text 1 mark, with all of it as evidence.
type unsure struct{ texts []string }

func (unsure) Read(_ context.Context, c scoring.Cohort) (scoring.Marker, error) {
	return unsure{c.Texts}, nil
}

func (u unsure) Mark(scoring.Teaching) (o scoring.Outcome) {
	for i, text := range u.texts {
		evidence := []scoring.Evidence{{Span: scoring.Span{End: len(text)}}}
		o.Results, o.Order = append(o.Results, scoring.Result{Mark: 100, Confidence: 0.75, Evidence: evidence}), append(o.Order, i)
	}
	return o
}

func class(t *testing.T, texts []string, precedents ...decide.Precedent) *decide.Class {
	t.Helper()
	statuses := map[string]scoring.Status{"": scoring.Blank, "缺考": scoring.Absent, "picture": scoring.Unreadable}
	var answers []scoring.Answer
	for i, text := range texts {
		status, special := statuses[text]
		if !special {
			status = scoring.Answered
		}
		answers = append(answers, scoring.Answer{Student: scoring.Student{ID: fmt.Sprint(i)}, Status: status, Text: text})
	}
	question := scoring.Question{References: []string{"钻石更硬"}, Scale: scoring.Scale{Max: 400, Step: 100}}
	c, err := decide.Read(t.Context(), unsure{}, question, scoring.Glossary{}, answers, precedents...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func given(marks map[int]scoring.Mark) decide.Given {
	g := decide.Given{Marks: map[int]decide.TeacherMark{}}
	for i, mark := range marks {
		g.Marks[i] = decide.TeacherMark{Mark: mark}
	}
	return g
}

func TestWhatDecidesAMark(t *testing.T) {
	c := class(t, []string{"很亮", "很 亮。", "", "钻石更硬。", "缺考", "picture", "很贵", "很贵", "很重", "去年的"},
		decide.Precedent{Text: "去年的", Mark: 300})
	decision := c.Decide(given(map[int]scoring.Mark{0: 25}), decide.Balanced)
	want := []string{
		"0.25 teacher 0", "0.25 passes 5", "0 passes 8", "4 passes 6", "none passes 9",
		"none review 1", "1 review 2", "1 review 4", "1 review 3", "3 passes 7",
	}
	for i, v := range decision.Verdicts {
		mark, state := v.Mark.String(), "passes"
		if v.Withheld {
			mark = "none"
		}
		if v.ByTeacher {
			state = "teacher"
		} else if v.Review {
			state = "review"
		}
		if got := fmt.Sprint(mark, " ", state, " ", v.Rank); got != want[i] {
			t.Errorf("answer %d: %s, want %s", i, got, want[i])
		}
	}
	if o := decision.Outlook; o.Read != 1 || o.Unread != 8 || o.ToReview != 4 || o.Summary().In(scoring.Chinese) != "8 份未阅答案中，约 2 份的分数可能有偏差" {
		t.Errorf("outlook %+v: %s", o, o.Summary().In(scoring.Chinese))
	}
	if got := decision.Verdicts[0].Evidence[0].Of("很亮"); got != "很亮" {
		t.Errorf("a twin's evidence is %q", got)
	}
	if c.Decide(decide.Given{}, decide.Quick).Verdicts[6].Review {
		t.Error("a quick teacher is asked to read a fairly sure mark")
	}
}

func TestTheTeachersInconsistencyIsPointedOut(t *testing.T) {
	decision := class(t, []string{"很亮", "很亮", "很亮", "因为很亮的", "很贵"}).Decide(given(map[int]scoring.Mark{0: 0, 1: 200, 3: 0, 4: 100}), decide.Quick)
	if v := decision.Verdicts[2]; !v.Review || v.Rank != 1 || !slices.Contains(v.Flags, scoring.FlagTwinsDiffer) {
		t.Errorf("the third twin: %+v", v)
	}
	if got := fmt.Sprint(decision.Inconsistencies); got != "[[0 1 3]]" {
		t.Errorf("inconsistencies %s", got)
	}
}

func TestNearlyEqualAnswersShowTheirDifferencesAndShareNoMark(t *testing.T) {
	c := class(t, []string{"溶液的温度会慢慢升高", "溶液的温度会慢慢降低", "完全是另一回事"})
	alike := c.Alike(0)
	if len(alike) != 1 || alike[0].Added[0].Of(alike[0].Text)+alike[0].Added[1].Of(alike[0].Text) != "降低" {
		t.Errorf("alike %+v", alike)
	}
	if got := c.Decide(given(map[int]scoring.Mark{0: 400}), decide.Balanced).Verdicts[1].Mark; got != 100 {
		t.Errorf("the opposite answer has %v", got)
	}
}
