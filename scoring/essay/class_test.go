package essay_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"zhupi/scoring"
)

var (
	lateStart = scoring.Question{
		Name: "1", Type: scoring.Essay, Min: 100, Max: 600, Step: 100,
		Prompt: "Some people think that the school day should start later. Write to the school board, giving your own view and your reasons for it.",
	}
	waiting = scoring.Question{Name: "2", Type: scoring.Essay, Max: 6000, Step: 100, Prompt: "请以“等待”为题，写一篇记叙文，讲述你的一次经历，要有真情实感，不得抄袭。"}
)

// essays reads a class from testdata, the weakest first.
func essays(tb testing.TB, language string) []string {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + language + ".txt")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n---\n")
}

// class is a marker whose texts are known by their place in the test's own list.
type class struct {
	scoring.Marker
	index []int
}

func read(tb testing.TB, method scoring.Method, question scoring.Question, texts ...string) class {
	tb.Helper()
	cohort := scoring.Cohort{Question: question, Texts: slices.Sorted(slices.Values(texts)), Counts: slices.Repeat([]int{1}, len(texts))}
	marker, err := method.Read(tb.Context(), cohort)
	if err != nil {
		tb.Fatal(err)
	}
	c := class{Marker: marker}
	for _, written := range texts {
		c.index = append(c.index, slices.Index(cohort.Texts, written))
	}
	return c
}

func (c class) teaching(marks map[int]scoring.Mark, comparisons ...scoring.Comparison) scoring.Teaching {
	var teaching scoring.Teaching
	for i, mark := range marks {
		teaching.Lessons = append(teaching.Lessons, scoring.Lesson{Text: c.index[i], Mark: mark})
	}
	slices.SortFunc(teaching.Lessons, func(a, b scoring.Lesson) int { return a.Text - b.Text })
	for _, pair := range comparisons {
		teaching.Comparisons = append(teaching.Comparisons, scoring.Comparison{Better: c.index[pair.Better], Worse: c.index[pair.Worse]})
	}
	return teaching
}

func (c class) results(marks map[int]scoring.Mark, comparisons ...scoring.Comparison) []scoring.Result {
	outcome, results := c.Mark(c.teaching(marks, comparisons...)), make([]scoring.Result, len(c.index))
	for i, at := range c.index {
		results[i] = outcome.Results[at]
	}
	return results
}

// invented is a large class of texts made from the fixtures' words, with how many sentences each has.
func invented(tb testing.TB, n int) (texts []string, sentences []int) {
	tb.Helper()
	random, words := rand.New(rand.NewPCG(1, 2)), strings.Fields(strings.ToLower(strings.Join(essays(tb, "english")[1:], " ")))
	for range n {
		var written strings.Builder
		count := 3 + random.IntN(12)
		for range count {
			written.WriteString("We")
			for range 8 + random.IntN(6) {
				fmt.Fprint(&written, " ", strings.Trim(words[random.IntN(len(words))], ".,;?"))
			}
			written.WriteString(". ")
		}
		texts, sentences = append(texts, written.String()), append(sentences, count)
	}
	return texts, sentences
}
