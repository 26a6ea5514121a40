package albertcilin_test

import (
	"slices"
	"testing"

	"zhupi/internal/testkit/parts"
	"zhupi/scoring"
	"zhupi/scoring/albertcilin"
)

func TestMarksFollowTheFormulaUntilTheTeacherRefitsIt(t *testing.T) {
	texts := []string{
		"A man is cutting an onion.", "A man is playing the guitar.", "A man is slicing a tomato slowly.",
		"A person is slicing up an onion.", "The man slices onions.", "The onion market is closed for the man.",
	}
	scale := scoring.Scale{Max: 100 * scoring.One, Step: scoring.One}
	marker, err := albertcilin.New(parts.Albert(t), nil).Read(t.Context(), scoring.Cohort{
		Question: scoring.Question{References: []string{"A man is slicing an onion."}, Scale: scale},
		Texts:    texts, Counts: slices.Repeat([]int{1}, len(texts)),
	})
	if err != nil {
		t.Fatal(err)
	}
	// This teacher goes by TextSim alone.
	var teaching scoring.Teaching
	gated := 0
	cold := marker.Mark(teaching).Results
	for i, result := range cold {
		text, want := result.Signals["text"], result.Signals["keyword"]
		if text >= 0.7 {
			want = (text + want) / 2
			gated++
		}
		if result.Mark != scale.Snap(want) || result.Method != albertcilin.Name {
			t.Errorf("%s: %+v", texts[i], result)
		}
		teaching.Lessons = append(teaching.Lessons, scoring.Lesson{Text: i, Mark: scale.Snap(text)})
	}
	if gated == 0 || gated == len(texts) {
		t.Errorf("%d of the texts reach beta, so one branch is untested", gated)
	}
	squaredError := func(results []scoring.Result) (sum float64) {
		for _, lesson := range teaching.Lessons {
			miss := (results[lesson.Text].Mark - lesson.Mark).Float()
			sum += miss * miss
		}
		return sum
	}
	if before, after := squaredError(cold), squaredError(marker.Mark(teaching).Results); after > 0.6*before {
		t.Errorf("the squared error went from %v to %v", before, after)
	}
}

func BenchmarkSignals(b *testing.B) {
	method := albertcilin.New(parts.Albert(b), parts.Cilin(b))
	for _, name := range []string{"ads", "mohler"} {
		cohorts := parts.Cohorts(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, cohort := range cohorts {
					if _, err := method.Signals(b.Context(), cohort); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
