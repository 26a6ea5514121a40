package conformance

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"zhupi/scoring"
	"zhupi/scoring/decide"
)

// forEach runs a check for every method on every paper.
func forEach(t *testing.T, check func(t *testing.T, name string, method scoring.Method, p paper)) {
	t.Helper()
	methods := freshMethods(t)
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		for _, p := range papers {
			t.Run(name+"/"+p.Name, func(t *testing.T) { check(t, name, methods[name], p) })
		}
	}
}

// verdicts are a class's, by student.
type verdicts map[string]scoring.Verdict

// mark gives the verdicts under each of the paper's markings.
func mark(ctx context.Context, method scoring.Method, p paper, answers []scoring.Answer) ([]verdicts, error) {
	class, err := decide.Read(ctx, method, p.Question, p.glossary, answers)
	if err != nil {
		return nil, err
	}
	var all []verdicts
	for _, marking := range p.markings() {
		given, byStudent := decide.Given{Marks: map[int]decide.TeacherMark{}}, verdicts{}
		for i, answer := range answers {
			if m, read := marking[answer.Student.ID]; read {
				given.Marks[i] = decide.TeacherMark{Mark: m}
			}
		}
		for i, verdict := range class.Decide(given, decide.Balanced).Verdicts {
			byStudent[answers[i].Student.ID] = verdict
		}
		all = append(all, byStudent)
	}
	return all, nil
}

func mustMark(t *testing.T, method scoring.Method, p paper, answers []scoring.Answer) []verdicts {
	t.Helper()
	all, err := mark(t.Context(), method, p, answers)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func same(t *testing.T, got, want []verdicts) {
	t.Helper()
	for marking := range want {
		for student, verdict := range want[marking] {
			if !reflect.DeepEqual(got[marking][student], verdict) {
				t.Fatalf("student %s under marking %d:\n got %+v\nwant %+v", student, marking, got[marking][student], verdict)
			}
		}
	}
}

func TestRowsAndThreadsChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	onOneThread := map[[2]string][]verdicts{}
	forEach(t, func(t *testing.T, name string, method scoring.Method, p paper) {
		t.Helper()
		onOneThread[[2]string{name, p.Name}] = mustMark(t, method, p, p.answers())
	})
	runtime.GOMAXPROCS(5)
	random := rand.New(rand.NewPCG(1, 2))
	forEach(t, func(t *testing.T, name string, method scoring.Method, p paper) {
		t.Helper()
		answers := p.answers()
		random.Shuffle(len(answers), func(i, j int) { answers[i], answers[j] = answers[j], answers[i] })
		same(t, mustMark(t, method, p, answers), onOneThread[[2]string{name, p.Name}])
	})
}

// Undo rests on this: a marker remembers no teaching, and the window may ask it from any goroutine.
func TestMarkingIsPure(t *testing.T) {
	forEach(t, func(t *testing.T, _ string, method scoring.Method, p paper) {
		t.Helper()
		texts := slices.Compact(slices.Sorted(slices.Values(p.texts)))
		cohort := scoring.Cohort{Question: p.Question, Glossary: p.glossary, Texts: texts, Counts: slices.Repeat([]int{1}, len(texts))}
		var untouched, used scoring.Marker
		for _, marker := range []*scoring.Marker{&untouched, &used} {
			var err error
			if *marker, err = method.Read(t.Context(), cohort); err != nil {
				t.Fatal(err)
			}
		}
		before := used.Mark(scoring.Teaching{})
		var group sync.WaitGroup
		for _, m := range []scoring.Mark{p.Min, p.Max} {
			group.Go(func() { used.Mark(scoring.Teaching{Lessons: []scoring.Lesson{{Mark: m}}}) })
		}
		group.Wait()
		want := untouched.Mark(scoring.Teaching{})
		if !reflect.DeepEqual(before, want) || !reflect.DeepEqual(used.Mark(scoring.Teaching{}), want) {
			t.Error("a lesson that was taken back has left a trace")
		}
	})
}

// fuse is a context that is cancelled once it has been asked so many times, so that no test depends on a clock.
type fuse struct {
	context.Context
	cancel func()
	left   atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

func TestCancellingStopsAndSpoilsNothing(t *testing.T) {
	reference := freshMethods(t)
	forEach(t, func(t *testing.T, name string, method scoring.Method, p paper) {
		t.Helper()
		want := mustMark(t, reference[name], p, p.answers())
		for _, asks := range []int64{0, 1, 3, 10, 30} {
			ctx := &fuse{}
			ctx.Context, ctx.cancel = context.WithCancel(t.Context())
			ctx.left.Store(asks)
			if got, err := mark(ctx, method, p, p.answers()); err == nil {
				same(t, got, want)
			} else if !errors.Is(err, context.Canceled) {
				t.Errorf("cancelled at check %d: %v", asks, err)
			}
			ctx.cancel()
		}
		same(t, mustMark(t, method, p, p.answers()), want)

		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := mark(cancelled, method, p, p.answers()); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled beforehand, with every text in the caches: %v", err)
		}
	})
}
