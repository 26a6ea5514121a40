package app

import (
	"slices"

	"zhupi/scoring"
)

// Warnings gathers what the teacher should know of each question.
func (s *Snapshot) Warnings() (warnings []scoring.Message) {
	for _, q := range s.Questions {
		for _, warning := range q.Warnings {
			warnings = append(warnings, scoring.Say("Question %s: %v", "第 %s 题：%v", q.Name, warning))
		}
		for _, i := range q.Misfits {
			warnings = append(warnings, scoring.Say("Question %s, %s: %v", "第 %s 题，%s：%v", q.Name, q.Answers[i].Student.Label(), q.Answers[i].Misfit))
		}
		for _, set := range q.Inconsistencies {
			first := &q.Answers[set[0]]
			if n := slices.IndexFunc(set, func(i int) bool { return q.Answers[i].Mark != first.Mark }); n >= 0 {
				other := &q.Answers[set[n]]
				warnings = append(warnings, scoring.Say("Question %s: %s and %s say the same, and you gave them %v and %v",
					"第 %s 题：%s 和 %s 的答案意思相同，您分别给了 %v 分和 %v 分", q.Name, first.Student.Label(), other.Student.Label(), first.Mark, other.Mark))
			}
		}
	}
	return warnings
}
