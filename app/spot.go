package app

import (
	"math/rand/v2"

	"zhupi/scoring"
	"zhupi/scoring/metrics"
)

// SpotCheck draws up to n of the unread proposed marks at random, confident
// ones included. Show each without its mark, and give one with [Marking.Spot].
func (q *Question) SpotCheck(n int) []AnswerID {
	var drawn []AnswerID
	for _, i := range rand.Perm(len(q.Answers)) {
		if a := &q.Answers[i]; len(drawn) < n && a.Status == scoring.Answered && !a.ByTeacher && !a.Withheld {
			drawn = append(drawn, a.ID)
		}
	}
	return drawn
}

// SpotResult is how the hidden marks of a question's spot checks turned out.
type SpotResult struct {
	Checked, Agreed int     // agreeing is being within a tenth of the range
	Low, High       float64 // the 95% interval for the share of all unread marks that would agree
}

// SpotResult counts every spot check of a question so far.
func (q *Question) SpotResult() SpotResult {
	var result SpotResult
	for i := range q.Answers {
		if a := &q.Answers[i]; a.Spot && a.Proposed != nil {
			result.Checked++
			if q.Agree(a.Mark, *a.Proposed) {
				result.Agreed++
			}
		}
	}
	result.Low, result.High = metrics.Wilson(result.Agreed, result.Checked)
	return result
}

// Summary says the result in a teacher's terms.
func (r SpotResult) Summary() scoring.Message {
	if r.Checked == 0 {
		return scoring.Say("No spot check yet", "尚未抽查")
	}
	return scoring.Say("You agreed with %d of %d hidden marks, so probably %.0f%% to %.0f%% of the unread marks are right",
		"抽查 %[2]d 份，其中 %[1]d 份与您的给分一致；未阅答案的正确率很可能在 %.0[3]f%% 至 %.0[4]f%% 之间", r.Agreed, r.Checked, 100*r.Low, 100*r.High)
}
