package llm_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"zhupi/internal/testkit/chatmock"
	"zhupi/scoring"
	"zhupi/scoring/learn"
	"zhupi/scoring/llm"
	"zhupi/scoring/llm/chat"
)

var question = scoring.Question{
	Type: scoring.Short, Prompt: "What do forests do?", Scheme: "1. hold water\n2. keep soil\n(1 mark each)", Max: 2 * scoring.One, Step: scoring.One,
}

// blind is a local method that can tell no text from another, and reads them from the last.
type blind struct{ learner *learn.Learner }

func (blind) Read(_ context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	problem := learn.Problem{
		Scale: cohort.Question.Scale, Counts: cohort.Counts, Prior: slices.Repeat([]float64{0.5}, len(cohort.Texts)), Kernels: []learn.Likeness{learn.Constant},
	}
	return blind{learn.New(problem, learn.Weights{Kernels: []float64{0.001}, Noise: 0.02})}, nil
}

func (b blind) Mark(teaching scoring.Teaching) scoring.Outcome {
	outcome := b.learner.Advised(teaching.Advice).Learn(teaching.Lessons).Outcome()
	slices.Sort(outcome.Order)
	slices.Reverse(outcome.Order)
	return outcome
}

func cohortOf(q scoring.Question, texts ...string) scoring.Cohort {
	return scoring.Cohort{Question: q, Texts: texts, Counts: slices.Repeat([]int{1}, len(texts))}
}

// class has sixty answers, of which the even ones earn full marks and the odd ones none.
func class(q scoring.Question) scoring.Cohort {
	var texts []string
	for i := range 60 {
		texts = append(texts, fmt.Sprintf("%02d %s", i, []string{"good", "poor"}[i%2]))
	}
	return cohortOf(q, texts...)
}

func truth(text int) scoring.Mark { return scoring.Mark(1-text%2) * question.Max }

func taught(n int) (teaching scoring.Teaching) {
	for text := range n {
		teaching.Lessons = append(teaching.Lessons, scoring.Lesson{Text: text, Mark: truth(text)})
	}
	return teaching
}

func wise(r chatmock.Request) string { return r.Rating(float64(strings.Count(r.Answer, "good"))) }

func judge(t *testing.T, reply func(chatmock.Request) string) (llm.Method, *chatmock.Server) {
	t.Helper()
	server := chatmock.New(reply)
	t.Cleanup(server.Close)
	client, err := chat.New(chat.Options{URL: server.URL, Model: chatmock.Model})
	if err != nil {
		t.Fatal(err)
	}
	client.Pauses = nil
	return llm.Method{Local: blind{}, Client: client, Budget: time.Hour}, server
}

func read(t *testing.T, method scoring.Method, cohort scoring.Cohort) scoring.Marker {
	t.Helper()
	marker, err := method.Read(t.Context(), cohort)
	if err != nil {
		t.Fatal(err)
	}
	return marker
}

func marks(outcome scoring.Outcome) (all []scoring.Mark) {
	for _, r := range outcome.Results {
		all = append(all, r.Mark)
	}
	return all
}

func warns(outcome scoring.Outcome, words string) bool {
	return slices.ContainsFunc(outcome.Warnings, func(m scoring.Message) bool { return strings.Contains(m.Error(), words) })
}

type memory map[chat.Key][]byte

func (m memory) Get(key chat.Key) []byte        { return m[key] }
func (m memory) Put(key chat.Key, reply []byte) { m[key] = reply }
