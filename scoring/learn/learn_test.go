package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhupi/scoring"
)

var outOfTen = scoring.Scale{Max: 1000, Step: 100}

// camps is a class in which text i belongs to camp i%count and the prior knows nothing.
func camps(n, count int) Problem {
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([][]float32, n)
	for i := range rows {
		rows[i] = make([]float32, 64)
		for k := range rows[i] {
			rows[i][k] = float32(random.NormFloat64() / 50)
		}
		rows[i][i%count]++
	}
	return Problem{outOfTen, slices.Repeat([]int{1}, n), slices.Repeat([]float64{0.5}, n), []Likeness{Constant, Smooth(rows, 1)}}
}

var campWeights = Weights{[]float64{0.03, 0.1}, 0.005}

func TestMarksSpreadToLikeTexts(t *testing.T) {
	for _, n := range []int{30, 2 * maxRank} {
		learner := New(camps(n, 3), campWeights)
		want := []scoring.Mark{0, 600, 1000}
		var lessons []scoring.Lesson
		for i := range 9 {
			lessons = append(lessons, scoring.Lesson{Text: i, Mark: want[i%3]})
		}
		before, after := learner.Learn(nil), learner.Learn(lessons)
		for i := range n {
			if got := after.Result(i); !outOfTen.Agree(got.Mark, want[i%3]) || got.Confidence <= before.Result(i).Confidence {
				t.Fatalf("text %d of %d: %v at %.2f, want %v and more confidence", i, n, got.Mark, got.Confidence, want[i%3])
			}
		}
	}
}

func TestQueueStartsWithOneOfEachDoubt(t *testing.T) {
	order := New(camps(40, 4), campWeights).Learn(nil).Outcome().Order
	seen := map[int]bool{}
	for _, i := range order[:4] {
		seen[i%4] = true
	}
	if len(seen) != 4 || len(slices.Compact(slices.Sorted(slices.Values(order)))) != 40 {
		t.Errorf("order %v", order)
	}
}

func TestFitWeightsFindsTheKernelThatExplainsTheMarks(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var examples []Example
	for range 20 {
		example := Example{Problem: camps(40, 5)}
		example.Kernels = append(example.Kernels, camps(40, 7).Kernels[1])
		var qualities [5]float64
		for k := range qualities {
			qualities[k] = 0.5 + 0.3*random.NormFloat64()
		}
		for i := range 40 {
			example.Lessons = append(example.Lessons, scoring.Lesson{Text: i, Mark: outOfTen.Snap(qualities[i%5] + 0.1*random.NormFloat64())})
		}
		examples = append(examples, example)
	}
	w := FitWeights(examples)
	if w.Kernels[1] < 0.03 || w.Kernels[2] > 0.003 || w.Noise > 0.02 {
		t.Errorf("weights %+v, want about 0.09 for the camps, 0 for the other kernel and at most 0.01 of noise", w)
	}
}

func TestAroundTrustsAFormulaAsFarAsTheTeacherHasAgreed(t *testing.T) {
	cohort := scoring.Cohort{Question: scoring.Question{Scale: scoring.Scale{Max: 100, Step: 100}}, Counts: slices.Repeat([]int{1}, 21)}
	marks := slices.Repeat([]scoring.Mark{100}, 21)
	confidence := func(teacher scoring.Mark) float64 {
		var lessons []scoring.Lesson
		for i := range 20 {
			lessons = append(lessons, scoring.Lesson{Text: i, Mark: teacher})
		}
		return Around(cohort, marks, lessons).Results[20].Confidence
	}
	if upheld, overruled := confidence(100), confidence(0); upheld < 0.85 || overruled > 0.15 {
		t.Errorf("confidence %.2f when upheld and %.2f when overruled", upheld, overruled)
	}
}

func TestRidgeAndBoostRecoverAFunction(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var rows [][]float64
	var straight, stepped []float64
	for range 500 {
		a, b := random.Float64(), 10*random.Float64()
		rows, straight = append(rows, []float64{a, b, 7}), append(straight, 1+2*a-b)
		stepped = append(stepped, math.Round(a)*math.Round(b/10))
	}
	if got := Ridge(rows, Squared(straight, nil), 1e-3).Predict([]float64{2, 3, 7}); math.Abs(got-2) > 1e-3 {
		t.Errorf("line gives %v, want 2", got)
	}
	trees := Boost(rows, Squared(stepped, nil), Boosting{Trees: 60, Depth: 2, Rate: 0.3, Penalty: 1, Columns: 1})
	if high, low := trees.Predict([]float64{0.8, 8, 7}), trees.Predict([]float64{0.8, 2, 7}); high < 0.9 || low > 0.1 {
		t.Errorf("trees give %v and %v, want 1 and 0", high, low)
	}
}

func BenchmarkCorrection(b *testing.B) {
	for _, n := range []int{150, 1500, 2000, 15000} {
		learner := New(camps(n, 60), campWeights)
		var lessons []scoring.Lesson
		for i := range n * 2 / 5 {
			lessons = append(lessons, scoring.Lesson{Text: i, Mark: outOfTen.Level(i % 60 % 11)})
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				learner.Learn(lessons).Outcome()
			}
		})
	}
}
