package app_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"

	"zhupi/app"
	"zhupi/scoring"
)

func TestAMarkMovesTheUnreadAndOutlastsTheProgram(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	before := exam.Snapshot()
	equal(t, "draft", marks(before, 0), "1 3 1 0 - 2")
	equal(t, "queue, without the absent", len(before.Questions[0].Queue), 5)

	give(t, exam, 0, 0, 2)
	after := settled(t, exam)
	equal(t, "learned", marks(after, 0), "2* 2 2 2 - 2")
	equal(t, "moved", fmt.Sprint(after.Questions[0].Moved), "[{1 3 2} {2 1 2} {3 0 2}]")
	equal(t, "the twin is read last", after.Questions[0].Queue[3], 2)
	equal(t, "proposed", *after.Questions[0].Answers[0].Proposed, scoring.One)
	equal(t, "the old snapshot", marks(before, 0), "1 3 1 0 - 2")
	equal(t, "the other question", after.Questions[1], before.Questions[1])
	equal(t, "readings", s.method.reads.Load(), 2)

	check(t, s.Close())
	s = s.again()
	equal(t, "read, in the list", must(s.Exams())[0].Read, 1)
	equal(t, "reopened", marks(settled(t, must(s.Exam(after.ID))), 0), "2* 2 2 2 - 2")
}

func TestABadMarkChangesNothing(t *testing.T) {
	exam := newSchool(t).biology()
	inRange, outOfRange := at(t, exam, 1, 0).ID, at(t, exam, 0, 0).ID
	refused(t, exam.Give(app.Marking{Mark: 5 * scoring.One}, inRange, outOfRange), "outside the range")
	refused(t, exam.Give(app.Marking{}, app.AnswerID{Question: 9}), "no longer")
	refused(t, exam.Give(app.Marking{Ticks: []bool{true}}, outOfRange), "points")
	refused(t, exam.Accept(at(t, exam, 0, 4).ID), "no proposed mark")
	equal(t, "can undo", exam.Snapshot().CanUndo, false)
}

func TestUndoAndRedoRestoreEverythingExactly(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	state := func() (all []app.Answer) {
		for _, q := range settled(t, exam).Questions {
			all = append(all, q.Answers...)
		}
		return all
	}
	random := rand.New(rand.NewPCG(1, 2))
	states := [][]app.Answer{state()}
	for len(states) < 40 {
		q := exam.Snapshot().Questions[random.IntN(2)]
		ids := q.IDs(random.Perm(6)[:1+random.IntN(2)]...)
		switch random.IntN(5) {
		case 0:
			check(t, exam.Clear(ids...))
		case 1:
			check(t, exam.Comment(fmt.Sprint("note ", len(states)), ids...))
		default:
			check(t, exam.Give(app.Marking{Mark: scoring.Mark(random.IntN(401))}, ids...))
		}
		if now := state(); !reflect.DeepEqual(now, states[len(states)-1]) {
			states = append(states, now)
		}
	}
	id := exam.Snapshot().ID
	for i := len(states) - 2; i >= 0; i-- {
		if i == 20 {
			check(t, exam.Close())
			exam = must(s.Exam(id))
		}
		if len(must(exam.Undo())) == 0 || !reflect.DeepEqual(state(), states[i]) {
			t.Fatalf("undo to step %d differs", i)
		}
	}
	equal(t, "answers touched with nothing to undo", len(must(exam.Undo())), 0)
	for i := 1; i < 30; i++ {
		if must(exam.Redo()); !reflect.DeepEqual(state(), states[i]) {
			t.Fatalf("redo to step %d differs", i)
		}
	}
	check(t, exam.Comment("a new action", at(t, exam, 0, 0).ID))
	equal(t, "can redo", exam.Snapshot().CanRedo, false)
}

func TestTicksAndTraitsGiveTheMark(t *testing.T) {
	exam := newSchool(t).biology()
	check(t, exam.Give(app.Marking{Ticks: []bool{true, false}}, at(t, exam, 0, 0).ID))
	ticked := at(t, exam, 0, 0)
	equal(t, "by ticks", fmt.Sprint(ticked.Mark, ticked.Ticked, ticked.Points[0].Made, ticked.Points[1].Made), "2 true true false")

	edited := exam.Snapshot().Key()
	edited.Rows[1].Traits = []scoring.Trait{{Name: "内容", Max: 600}, {Name: "表达", Max: 400}}
	check(t, exam.SetKey(edited))
	id := at(t, exam, 1, 0).ID
	refused(t, exam.Give(app.Marking{Traits: []scoring.Mark{100, 500}}, id), "表达 is out of 4")
	check(t, exam.Give(app.Marking{Traits: []scoring.Mark{450, 300}}, id))
	equal(t, "by traits", fmt.Sprint(at(t, exam, 1, 0).Mark, at(t, exam, 1, 0).Traits), "7.5 [4.5 3]")

	edited.Rows[1].Type, edited.Rows[1].Traits, edited.Rows[1].Scheme = scoring.Essay, nil, "内容4分，表达6分"
	check(t, exam.SetKey(edited))
	equal(t, "the scheme's traits", fmt.Sprint(settled(t, exam).Questions[1].Traits), "[{内容 4} {表达 6}]")
	refused(t, at(t, exam, 1, 0).Misfit, "traits have changed")
}

func TestCommentsAndHistory(t *testing.T) {
	exam := newSchool(t).biology()
	first, second := exam.Snapshot().Questions[0], exam.Snapshot().Questions[1]
	check(t, exam.Comment("Say more", second.IDs(1, 2, 3)...))
	check(t, exam.Comment(" Good ", first.IDs(0)...))
	equal(t, "bank", fmt.Sprint(exam.Snapshot().Comments(first.ID)), "[Good Say more]")
	give(t, exam, 0, 0, 2)
	give(t, exam, 0, 0, 3)
	must(exam.Undo())

	var history []string
	for _, event := range exam.Snapshot().History(first.Answers[0].ID.Student) {
		history = append(history, event.Summary().In(scoring.English))
	}
	equal(t, "history", fmt.Sprintf("%q", history), `["comment: Good" "marked 2" "mark changed from 2 to 3" "undo: mark changed from 3 to 2"]`)
	equal(t, "comment in the gradebook", exam.Snapshot().Gradebook().Papers[0].Entries[0].Comment, "Good")
}

func TestCareSetsWhatGoesToReview(t *testing.T) {
	exam := newSchool(t).biology()
	give(t, exam, 0, 0, 2)
	equal(t, "balanced", settled(t, exam).Questions[0].Outlook.ToReview, 0)
	check(t, exam.SetCare(app.Careful))
	equal(t, "careful", settled(t, exam).Questions[0].Outlook.ToReview, 3)
}

func TestASpotCheckIncludesConfidentMarks(t *testing.T) {
	exam := newSchool(t).biology()
	give(t, exam, 0, 0, 2)
	q := settled(t, exam).Questions[0]
	drawn := q.SpotCheck(10)
	slices.SortFunc(drawn, app.AnswerID.Compare)
	equal(t, "drawn", fmt.Sprint(drawn), fmt.Sprint(q.IDs(1, 2, 3, 5)))

	check(t, exam.Give(app.Marking{Mark: 2 * scoring.One, Spot: true}, drawn[0], drawn[1]))
	check(t, exam.Give(app.Marking{Mark: 0, Spot: true}, drawn[2]))
	give(t, exam, 0, 5, 1)
	equal(t, "result", settled(t, exam).Questions[0].SpotResult().Summary().In(scoring.English),
		"You agreed with 2 of 3 hidden marks, so probably 21% to 94% of the unread marks are right")
}

func TestComparisonsTeachAndUndo(t *testing.T) {
	exam := newSchool(t).biology()
	a, b, found := exam.Snapshot().NextPair(exam.Snapshot().Questions[1].ID)
	equal(t, "a pair", found, true)
	draft := marks(exam.Snapshot(), 1)
	check(t, exam.Compare(b, a))
	check(t, exam.Compare(a, b))
	equal(t, "the better", settled(t, exam).Answer(a).Mark, 10*scoring.One)
	equal(t, "the former choice stands", exam.Snapshot().Answer(b).Mark == 10*scoring.One, false)
	must(exam.Undo())
	must(exam.Undo())
	equal(t, "undone", marks(settled(t, exam), 1), draft)
}

func TestTwoProcessesLoseNothing(t *testing.T) {
	s := newSchool(t)
	mine := s.biology()
	theirs := must(s.again().Exam(mine.Snapshot().ID))
	give(t, mine, 0, 0, 2)
	give(t, theirs, 0, 1, 4)
	equal(t, "theirs", marks(settled(t, theirs), 0), "2* 4* 2 2 - 2")
	_, err := mine.Undo()
	refused(t, err, "Another window")
	equal(t, "mine", marks(settled(t, mine), 0), "2* 4* 2 2 - 2")
}

func TestMarksOnOneQuestionReachTheOthers(t *testing.T) {
	o := newOffice(t)
	o.method.passOn = true
	exam := o.biology()
	draft := marks(exam.Snapshot(), 1)
	give(t, exam, 0, 0, 2)
	equal(t, "the other question", marks(settled(t, exam), 1), "2 2 2 0 - 2")
	equal(t, "moved", len(exam.Snapshot().Questions[1].Moved), 4)
	must(exam.Undo())
	equal(t, "undone", marks(settled(t, exam), 1), draft)
	equal(t, "in a job", marks(o.grade(key, answers, []string{"01", "2", "3"}).Snapshot, 0), "3 3 3 3 - 3")
}

func TestHoweverEditsAndMarkingInterleaveTheEndIsTheSame(t *testing.T) {
	s := newSchool(t)
	s.method.passOn = true
	s.method.before = func(ctx context.Context, _ scoring.Cohort) error { runtime.Gosched(); return ctx.Err() }
	exam := s.importInto(nil, answers, key)
	var group sync.WaitGroup
	for seed := range uint64(3) {
		group.Go(func() {
			random := rand.New(rand.NewPCG(seed, 5))
			for range 30 {
				snapshot, question := exam.Snapshot(), random.IntN(2)
				var err error
				switch edited := snapshot.Key(); random.IntN(8) {
				case 0:
					edited.Rows[question].References = []string{answers[1+random.IntN(4)][2]}
					err = exam.SetKey(edited)
				case 1:
					exam.Pause()
				case 2:
					exam.Resume()
					exam.Prefer(question)
				case 3:
					_, err = exam.Undo()
				case 4:
					_, err = exam.Try(t.Context(), edited.Rows[question], edited.Glossary, "light")
				default:
					err = exam.Give(app.Marking{Mark: scoring.Mark(random.IntN(401))}, snapshot.Questions[question].IDs(random.IntN(3))...)
				}
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	exam.Resume()
	lived, fresh := settled(t, exam), settled(t, must(s.again().Exam(1)))
	for i, question := range lived.Questions {
		if !reflect.DeepEqual(question.Answers, fresh.Questions[i].Answers) {
			t.Errorf("%s after the edits, and %s on reopening", marks(lived, i), marks(fresh, i))
		}
	}
}

func TestMarksFromASheetAreOneAction(t *testing.T) {
	exam := newSchool(t).biology()
	sheet := table{{"student", "question", "mark"}, {"01", "1", "2"}, {"02", "1", "3.25"}}
	_, err := exam.ImportMarks(sheet.with(2, 2, "9").save(t, "marks.csv"))
	refused(t, err, "outside")
	must(exam.ImportMarks(sheet.save(t, "marks.csv")))
	must(exam.ImportMarks(sheet.save(t, "again.csv")))
	equal(t, "marks", marks(settled(t, exam), 0), "2* 3.25* 2 2 - 2")
	equal(t, "answers undone", len(must(exam.Undo())), 2)
	equal(t, "can undo", exam.Snapshot().CanUndo, false)
}
