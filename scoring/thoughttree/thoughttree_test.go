package thoughttree

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zhupi/app/setup"
	"zhupi/internal/testkit"
	"zhupi/scoring"
	"zhupi/scoring/cilin"
	"zhupi/scoring/judge"
)

var slow = flag.Bool("slow", false, "also run the tests that take minutes")

var lexicon *cilin.Lexicon

func method(tb testing.TB) *Method {
	tb.Helper()
	if lexicon == nil {
		var err error
		if lexicon, err = cilin.Load(testkit.Path(tb, setup.Cilin)); err != nil {
			tb.Fatal(err)
		}
	}
	return New(judge.New(testkit.Encoder(tb), lexicon))
}

func study(t *testing.T, question scoring.Question, texts ...string) *Study {
	t.Helper()
	s, err := method(t).Study(t.Context(), scoring.Cohort{Question: question, Texts: texts, Counts: slices.Repeat([]int{1}, len(texts))})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func outOf(most scoring.Mark, prompt, scheme string) scoring.Question {
	return scoring.Question{Prompt: prompt, Scheme: scheme, Scale: scoring.Scale{Max: most * scoring.One, Step: scoring.One}}
}

func TestATickOrATotalTeachesThePointForLikeAnswers(t *testing.T) {
	s := study(t, outOf(2, "Why did the town grow?", "a railway was built (1); coal was found nearby (1)"),
		"the iron horse arrived", "The iron horse had arrived there", "people liked the weather")
	if before := s.Results(nil); before[1].Mark != 0 {
		t.Fatalf("the judge knew already: %+v", before[1])
	}
	for name, lesson := range map[string]scoring.Lesson{
		"tick":  {Text: 0, Mark: scoring.One, Ticks: []bool{true, false}},
		"total": {Text: 0, Mark: scoring.One},
	} {
		outcome := s.Mark(scoring.Teaching{Lessons: []scoring.Lesson{lesson}})
		if like, other := outcome.Results[1], outcome.Results[2]; like.Mark != scoring.One || !like.Points[0].Made || other.Mark != 0 {
			t.Errorf("after a %s: %+v and %+v", name, like.Points, other.Points)
		}
		if !slices.Equal(slices.Sorted(slices.Values(outcome.Order)), []int{1, 2}) {
			t.Errorf("after a %s the order is %v", name, outcome.Order)
		}
		if again := s.Mark(scoring.Teaching{Lessons: []scoring.Lesson{lesson}}); !reflect.DeepEqual(again, outcome) {
			t.Errorf("the same %s gave other results", name)
		}
	}
}

func TestTheBestAnswerUnderARuleShortOfFullMarksIsRead(t *testing.T) {
	results := study(t, outOf(3, "", "tin (1); lead (1)"), "tin and lead", "tin").Results(nil)
	if !results[0].Doubtful || results[1].Doubtful {
		t.Errorf("%+v", results)
	}
}

func TestEvidenceIsInTheTextAsWritten(t *testing.T) {
	answer := "首先，（１）減少蒸發；其次不能增加光照。"
	result := study(t, outOf(2, "", "减少蒸发（1分）；增加光照（1分）"), answer).Results(nil)[0]
	var lines []string
	for _, line := range scoring.Rationale(result, answer) {
		lines = append(lines, line.In(scoring.Chinese))
	}
	want := []string{"答出（1 分）：减少蒸发——“減少蒸發”", "未答出：增加光照。否定了参考答案的说法——“不能增加光照”"}
	if !slices.Equal(lines, want) || result.Mark != scoring.One {
		t.Errorf("mark %s, rationale %q", result.Mark, lines)
	}
}

func TestAPlainReferenceServesAsAScheme(t *testing.T) {
	question := outOf(2, "Why is copper used for wires?", "")
	question.References = []string{"It conducts electricity well, and it bends easily."}
	s := study(t, question, "it is a good conductor of electricity", "zebras")
	if results := s.Results(nil); s.Stated || results[0].Mark != scoring.One || results[1].Mark != 0 || results[0].Confidence > 0.85 {
		t.Errorf("stated %v: %+v", s.Stated, results)
	}
}

func TestNoKeyGivesNoMark(t *testing.T) {
	outcome := study(t, outOf(2, "Why?", ""), "because").Mark(scoring.Teaching{})
	if result := outcome.Results[0]; !result.Withheld || !slices.Contains(result.Flags, scoring.FlagNoKey) || len(outcome.Order) != 1 {
		t.Errorf("%+v", outcome)
	}
}

func TestAtExplainsAnotherMark(t *testing.T) {
	s := study(t, outOf(2, "", "it melts (1); it boils (1)"), "it melts and then it turns to steam")
	for mark, want := range map[scoring.Mark][]bool{0: {false, false}, 100: {true, false}, 200: {true, true}} {
		result := s.At(s.Results(nil)[0], 0, mark)
		if got := []bool{result.Points[0].Made, result.Points[1].Made}; !slices.Equal(got, want) {
			t.Errorf("at %s: %v", mark, got)
		}
	}
}

// BenchmarkPoints reads and marks a class of 150 against schemes of two sizes, with the encoder's work done.
func BenchmarkPoints(b *testing.B) {
	nouns := strings.Fields("river forest market engine harbour library glacier orchard")
	verbs := strings.Fields("grows freezes floods burns closes")
	for _, points := range []int{4, 40} {
		b.Run(strconv.Itoa(points), func(b *testing.B) {
			cohort := scoring.Cohort{Question: outOf(scoring.Mark(points), "What happens?", ""), Counts: slices.Repeat([]int{1}, 150)}
			for p := range points {
				cohort.Question.Scheme += fmt.Sprintf("the %s %s (1)\n", nouns[p%8], verbs[p%5])
			}
			var teaching scoring.Teaching
			for i := range 150 {
				cohort.Texts = append(cohort.Texts, fmt.Sprintf("The %s slowly %s, and a %s is sold", nouns[i%8], verbs[i%5], nouns[i/20]))
				if i%5 == 0 {
					teaching.Lessons = append(teaching.Lessons, scoring.Lesson{Text: i, Mark: scoring.One})
				}
			}
			marker, err := method(b).Read(b.Context(), cohort)
			if err != nil {
				b.Fatal(err)
			}
			perPoint := func(name string, work func()) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						work()
					}
					b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*points), "ms/point")
				})
			}
			perPoint("read", func() { _, _ = method(b).Read(b.Context(), cohort) })
			perPoint("mark", func() { marker.Mark(teaching) })
		})
	}
}
