package auto_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"zhupi/internal/exams"
	"zhupi/internal/testkit"
	"zhupi/internal/testkit/parts"
	"zhupi/scoring"
	"zhupi/scoring/auto"
	"zhupi/scoring/decide"
	"zhupi/scoring/evaluate"
)

func method(tb testing.TB) *auto.Method {
	tb.Helper()
	return auto.New(testkit.Encoder(tb), parts.Albert(tb), parts.Cilin(tb))
}

func class(tb testing.TB, question scoring.Question, texts ...string) *decide.Class {
	tb.Helper()
	var answers []scoring.Answer
	for i, text := range texts {
		answers = append(answers, scoring.Answer{Student: scoring.Student{ID: fmt.Sprint(i)}, Status: scoring.Answered, Text: text})
	}
	c, err := decide.Read(tb.Context(), method(tb), question, scoring.Glossary{}, answers)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func giving(mark scoring.Mark, answers ...int) decide.Given {
	given := decide.Given{Marks: map[int]decide.TeacherMark{}}
	for _, i := range answers {
		given.Marks[i] = decide.TeacherMark{Mark: mark}
	}
	return given
}

var puddle = scoring.Question{
	Prompt: "Why does a puddle disappear on a sunny day?", References: []string{"The sun heats the water and it evaporates into the air."},
	Scale: scoring.Scale{Max: 400, Step: 100},
}

var (
	right = []string{
		"The water is heated by the sun and evaporates.", "Heat from the sun makes the water evaporate into the air.",
		"The sun warms the water so it turns into vapour.", "It evaporates into the air because the sun heats it.",
		"Sunlight heats it up and the water evaporates.", "The water gets hot in the sun and becomes a gas in the air.",
		"The sun's heat evaporates the water.", "Water evaporates into the air when the sun warms it up.",
	}
	wrong = []string{
		"Dogs drink it.", "I do not know.", "Cars drive through it.", "Somebody mops it up.",
		"It is magic.", "Children jump in it.", "It freezes.", "The road is flat.",
	}
)

func TestTheDraftTellsRightFromWrongAndAsksToBeRead(t *testing.T) {
	for i, v := range class(t, puddle, slices.Concat(right, wrong)...).Decide(decide.Given{}, decide.Balanced).Verdicts {
		if isRight := i < len(right); isRight != (v.Mark > 200) || !v.Review || isRight && len(v.Evidence) == 0 {
			t.Errorf("answer %d: %v, review %v, evidence %v", i, v.Mark, v.Review, v.Evidence)
		}
	}
}

func TestAClassOfOne(t *testing.T) {
	for text, want := range map[string][2]scoring.Mark{right[0]: {300, 400}, wrong[0]: {0, 100}, "?!": {0, 100}, puddle.References[0]: {400, 400}, " ": {0, 0}} {
		if v := class(t, puddle, text).Decide(decide.Given{}, decide.Balanced).Verdicts[0]; v.Mark < want[0] || v.Mark > want[1] || math.IsNaN(v.Confidence) {
			t.Errorf("%q: %v at %v, want from %v to %v", text, v.Mark, v.Confidence, want[0], want[1])
		}
	}
}

func TestAnEvenClassIsNotSpreadAlongACurve(t *testing.T) {
	for want, texts := range map[scoring.Mark][]string{400: right, 0: wrong} {
		c := class(t, puddle, texts...)
		for i, v := range c.Decide(decide.Given{}, decide.Balanced).Verdicts {
			if max(v.Mark-want, want-v.Mark) > 200 {
				t.Errorf("with nothing read, %q is on the wrong side of half with %v", texts[i], v.Mark)
			}
		}
		for i, v := range c.Decide(giving(want, 0, 2, 5), decide.Balanced).Verdicts {
			if v.Mark != want {
				t.Errorf("with three read, %q has %v", texts[i], v.Mark)
			}
		}
	}
}

func TestAnAnswerThatTheKeyLacksIsLearned(t *testing.T) {
	soaks := []string{"It soaks into the ground.", "It sinks down into the soil.", "The ground soaks it up.", "It seeps into the ground below."}
	c := class(t, puddle, slices.Concat(soaks, wrong, right)...)
	given := giving(400, 0, 1, 2)
	given.Marks[4], given.Marks[6] = decide.TeacherMark{}, decide.TeacherMark{}
	before, after := c.Decide(decide.Given{}, decide.Balanced).Verdicts, c.Decide(given, decide.Balanced).Verdicts
	if before[3].Mark > 200 || after[3].Mark < 300 || after[5].Mark > 100 {
		t.Errorf("the like answer went from %v to %v, and a shrug has %v", before[3].Mark, after[3].Mark, after[5].Mark)
	}
}

func TestAKindTeacherOnOneQuestionIsExpectedOnTheNext(t *testing.T) {
	total := func(elsewhere scoring.Habits) (sum scoring.Mark) {
		question := scoring.Question{Prompt: "为什么铁会生锈？", References: []string{"铁与空气中的氧气和水发生反应"}, Scale: puddle.Scale}
		for _, v := range class(t, question, "因为放久了", "沾了水", "颜色变了").Decide(decide.Given{Elsewhere: elsewhere}, decide.Balanced).Verdicts {
			sum += v.Mark
		}
		return sum
	}
	kind := class(t, puddle, slices.Concat(wrong, right)...).Habits(giving(300, 0, 2, 3, 5, 6))
	if before, after := total(nil), total(kind); after <= before {
		t.Errorf("the marks add up to %v, and after kind marks elsewhere to %v", before, after)
	}
}

func TestASchemeIsFollowedUntilTheTeacherDepartsFromIt(t *testing.T) {
	question := scoring.Question{Prompt: "湿地有什么作用？", Scheme: "①净化水质；②调蓄洪水；③提供栖息地。（每点2分）", Scale: scoring.Scale{Max: 600, Step: 100}}
	c := class(t, question, "净化水质，调蓄洪水", "调蓄洪水", "净化水质", "提供栖息地", "净化水质，提供栖息地")
	v := c.Decide(decide.Given{}, decide.Balanced).Verdicts[0]
	if v.Mark != 400 || v.Review || len(v.Points) != 3 || !v.Points[1].Made || v.Points[2].Made {
		t.Errorf("%+v", v)
	}
	if got := c.Decide(giving(600, 1, 2, 3, 4), decide.Balanced).Verdicts[0].Mark; got != 600 {
		t.Errorf("a teacher who gives any point full marks would give 6, not %v", got)
	}
}

func TestAValueIsNotMarkedByLikeness(t *testing.T) {
	question := scoring.Question{Prompt: "求电流。", References: []string{"0.5 A"}, Scale: scoring.Scale{Max: 200, Step: 100}}
	texts, want := []string{"0.5A", "500mA", "-0.5A", "0.5 mA", "5 A"}, []scoring.Mark{200, 200, 0, 0, 0}
	for i, v := range class(t, question, texts...).Decide(decide.Given{}, decide.Balanced).Verdicts {
		if v.Mark != want[i] {
			t.Errorf("%q has %v, want %v", texts[i], v.Mark, want[i])
		}
	}
}

func TestWithNoKeyEverythingIsRead(t *testing.T) {
	question := scoring.Question{Prompt: puddle.Prompt, Scale: puddle.Scale}
	for _, v := range class(t, question, right...).Decide(decide.Given{}, decide.Quick).Verdicts {
		if !v.Review || !slices.Contains(v.Flags, scoring.FlagNoKey) {
			t.Errorf("%+v", v)
		}
	}
}

// The shipped model has seen this exam, so this is no measure: it catches a model that no longer fits the signals.
func TestTheShippedModelFitsTheSignals(t *testing.T) {
	exam, err := exams.Load(testkit.Shared(t, "exams/mohler_zh"), evaluate.First)
	if err != nil {
		t.Fatal(err)
	}
	report, err := evaluate.Run(t.Context(), method(t), scoring.Glossary{}, exam.Questions, evaluate.Read)
	if err != nil || report.Cold < 0.4 || report.Share > 0.4 {
		t.Errorf("cold %.2f, share %.2f, error %v", report.Cold, report.Share, err)
	}
}

// BenchmarkCorrection is from one more mark to new marks and a new queue, with a fifth of the class read.
func BenchmarkCorrection(b *testing.B) {
	exam, err := exams.Load(testkit.Shared(b, "exams/scientsbank"), math.MaxInt)
	if err != nil {
		b.Fatal(err)
	}
	var pool []string
	for _, question := range exam.Questions {
		for _, answer := range question.Answers {
			pool = append(pool, answer.Text)
		}
	}
	for _, n := range []int{150, 1500, 2000, 15000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			texts, given := make([]string, n), giving(0)
			for i := range texts {
				texts[i] = fmt.Sprint(pool[i*7%len(pool)], " ", i/len(pool))
				if i%5 == 0 {
					given.Marks[i] = decide.TeacherMark{Mark: puddle.Level(len(texts[i]) / 20 % 5)}
				}
			}
			c := class(b, puddle, texts...)
			b.ReportAllocs()
			for b.Loop() {
				c.Decide(given, decide.Balanced)
			}
		})
	}
}
