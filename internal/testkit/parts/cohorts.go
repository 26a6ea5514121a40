// Package parts gives tests what whole methods are made of. It is apart from
// testkit so that those parts can use testkit in their own tests.
package parts

import (
	"math"
	"slices"
	"testing"

	"zhupi/internal/exams"
	"zhupi/internal/testkit"
	"zhupi/scoring"
)

// Cohorts are the questions of a public exam, each with its distinct answers, for benchmarks.
func Cohorts(tb testing.TB, name string) []scoring.Cohort {
	tb.Helper()
	exam, err := exams.Load(testkit.Shared(tb, "exams/"+name), math.MaxInt)
	if err != nil {
		tb.Fatal(err)
	}
	var cohorts []scoring.Cohort
	for _, q := range exam.Questions {
		var texts []string
		for _, answer := range q.Answers {
			texts = append(texts, answer.Text)
		}
		texts = slices.Compact(slices.Sorted(slices.Values(texts)))
		cohorts = append(cohorts, scoring.Cohort{Question: q.Question, Texts: texts, Counts: slices.Repeat([]int{1}, len(texts))})
	}
	return cohorts
}
