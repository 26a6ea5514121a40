package app_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"zhupi/app"
	"zhupi/scoring"
)

// watchFor gives the first snapshot in which a question is in a state.
func watchFor(t *testing.T, exam *app.Exam, question int, state app.State) *app.Snapshot {
	t.Helper()
	ctx, found := context.WithCancel(t.Context())
	var snapshot atomic.Pointer[app.Snapshot]
	exam.Watch(ctx, func(s *app.Snapshot) {
		if s.Questions[question].State == state && snapshot.CompareAndSwap(nil, s) {
			found()
		}
	})
	<-ctx.Done()
	return snapshot.Load()
}

func TestOneQuestionIsReviewedWhileAnotherIsRead(t *testing.T) {
	s := newSchool(t)
	release := make(chan struct{})
	s.method.before = func(ctx context.Context, cohort scoring.Cohort) error {
		if cohort.Question.Name == "1" {
			return nil
		}
		select {
		case <-release:
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	exam := s.importInto(nil, answers, key)
	snapshot := watchFor(t, exam, 0, app.Ready)
	equal(t, "progress", snapshot.Progress(), 0.5)
	equal(t, "not yet read", marks(snapshot, 1), "- - - - - -")
	check(t, exam.Give(app.Marking{Mark: 700}, snapshot.Questions[1].IDs(0)...))
	equal(t, "marked ahead of the machine", marks(exam.Snapshot(), 1), "7* - - - - -")

	exam.Pause()
	equal(t, "paused", settled(t, exam).Questions[1].State, app.Waiting)
	exam.Resume()
	close(release)
	equal(t, "learned", marks(settled(t, exam), 1), "7* 7 7 0 - 7")
}

func TestAFailingMethodCostsOnlyItsQuestion(t *testing.T) {
	s := newSchool(t)
	var mended atomic.Bool
	s.method.before = func(_ context.Context, cohort scoring.Cohort) error {
		if cohort.Question.Name == "1" && !mended.Load() {
			panic("index out of range")
		}
		return nil
	}
	exam := s.biology()
	equal(t, "the other question", exam.Snapshot().Questions[1].State, app.Ready)
	refused(t, exam.Snapshot().Err(), "by hand")
	refused(t, exam.Finalise(t.Context()), "by hand")
	path := filepath.Join(t.TempDir(), "marks.xlsx")
	_, err := exam.Export(t.Context(), app.Workbook, path, scoring.English)
	refused(t, err, "by hand")

	check(t, exam.Give(app.Marking{Mark: 100}, exam.Snapshot().Questions[0].IDs(0, 1, 2, 3, 5)...))
	must(exam.Export(t.Context(), app.Workbook, path, scoring.English))
	mended.Store(true)
	exam.Resume()
	equal(t, "tried again", settled(t, exam).Complete(), true)
}

func TestImportingAgainKeepsMarksAndSendsChangedTextBack(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	give(t, exam, 0, 0, 2)
	give(t, exam, 0, 1, 4)
	again := append(answers.with(2, 2, "no idea").with(1, 2, " they contain  chlorophyll."), []string{"07", "Gus", "light", "food"})
	preview := must(s.Preview(t.Context(), exam, again.save(t, "again.csv")))
	equal(t, "preview", preview.Intake, app.Intake{Students: 7, NewStudents: 1, Added: 2, Replaced: 1, Unmarked: 1})
	equal(t, "before it is saved", marks(exam.Snapshot(), 0), "2* 4* 2 2 - 2")

	q := settled(t, must(preview.Save())).Questions[0]
	equal(t, "marks", marks(exam.Snapshot(), 0), "2* 2 2 2 - 2 2")
	changed := q.Answers[1]
	equal(t, "changed", fmt.Sprint(changed.Review, changed.Rank, changed.Flags, q.Queue[0], q.Misfits), "true 1 [changed] 1 [1]")
	refused(t, changed.Misfit, "You gave 4")
	equal(t, "with the first text again", marks(settled(t, s.importInto(exam, answers)), 0), "2* 4* 2 2 - 2 2")
}

func TestPreviewSortsFilesAndTakesCorrections(t *testing.T) {
	s := newSchool(t)
	roster := table{{"student", "name"}, {"01", "Ann"}, {"99", "Zed"}}
	preview := must(s.Preview(t.Context(), nil, roster.save(t, "roster.csv"), answers.save(t, "Biology.csv"), key.save(t, "key.csv")))
	check(t, preview.Problem)
	equal(t, "title", preview.Title, "Biology")
	equal(t, "who is missing", slices.ContainsFunc(preview.Warnings, func(m scoring.Message) bool { return m.Error() == "99 Zed is on the roster, and has no paper" }), true)
	file := slices.IndexFunc(preview.Files, func(f app.ImportFile) bool { return f.Kind == app.AnswersFile })
	preview.Files[file].Layouts[0].Columns[3].Role = app.IgnoredRole
	preview.Check()
	equal(t, "answers without that column", preview.Added, 6)

	missing := must(s.Preview(t.Context(), nil, answers.save(t, "a.csv"), filepath.Join(t.TempDir(), "gone.csv")))
	_, err := missing.Save()
	refused(t, err, "gone.csv")
	refused(t, must(s.Preview(t.Context(), nil, key.with(1, 4, "lots").save(t, "key.csv"))).Problem, "lots")
	equal(t, "exams saved", len(must(s.Exams())), 0)
}

func TestAnswersMayComeBeforeTheKey(t *testing.T) {
	s := newSchool(t)
	exam := s.importInto(nil, answers)
	give(t, exam, 0, 1, 4)
	loaded, _, err := exam.Snapshot().ReadKey(key.save(t, "key.csv"))
	check(t, errors.Join(err, exam.SetKey(loaded)))
	q := settled(t, exam).Questions[0]
	equal(t, "with the key", fmt.Sprint(q.Max, " ", marks(exam.Snapshot(), 0)), "4 4 4* 4 4 - 4")
	refused(t, q.Answers[1].Misfit, "when the range was 0 to 10")
}

func TestAChangedKeySaysWhatMovedAndWhatNoLongerFits(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	check(t, exam.Give(app.Marking{Ticks: []bool{true, false}}, at(t, exam, 0, 0).ID))
	give(t, exam, 0, 1, 4)
	settled(t, exam)
	original, edited := exam.Snapshot().Key(), exam.Snapshot().Key()
	edited.Rows[0].Max, edited.Rows[0].Scheme = 300, "1. reflects green light (2 marks)\n2. chlorophyll (1 mark)"
	edited.Rows[0].References = []string{"paint"}
	check(t, exam.SetKey(edited))

	q := settled(t, exam).Questions[0]
	equal(t, "readings", s.method.reads.Load(), 3)
	equal(t, "marks", marks(exam.Snapshot(), 0), "2* 2 2 3 - 2")
	equal(t, "moved and misfits", fmt.Sprint(q.Moved, q.Misfits), "[{3 2 3}] [0 1]")
	refused(t, q.Answers[0].Misfit, "now earn 1")
	equal(t, "out of range", fmt.Sprint(q.Answers[1].Flags, q.Answers[1].Review), "[out-of-range] true")
	check(t, exam.SetKey(original))
	equal(t, "with the old key", fmt.Sprint(marks(settled(t, exam), 0), exam.Snapshot().Questions[0].Misfits), "2* 4* 2 2 - 2[]")
}

func TestAQuestionThatLeavesTheKeyComesBackWithItsMarks(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	give(t, exam, 0, 0, 2)
	s.importInto(exam, table{key[0], key[2]})
	equal(t, "questions", len(exam.Snapshot().Questions), 1)
	equal(t, "back", marks(settled(t, s.importInto(exam, key)), 0), "2* 2 2 2 - 2")
	renumbered := table{key[0], key[2], key[1]}.with(1, 0, "1").with(2, 0, "2")
	equal(t, "renumbered", marks(settled(t, s.importInto(exam, renumbered)), 1), "2* 2 2 2 - 2")

	bad := exam.Snapshot().Key()
	bad.Rows[1].Name = bad.Rows[0].Name
	refused(t, exam.SetKey(bad), "Two questions")
	bad.Rows[0].Max = 0
	refused(t, exam.SetKey(bad), "max above its min")
}

func TestTryingAnAnswerChangesNothing(t *testing.T) {
	exam := newSchool(t).biology()
	give(t, exam, 1, 2, 1)
	before := settled(t, exam)
	row := before.Key().Rows[1]
	equal(t, "as taught", must(exam.Try(t.Context(), row, scoring.Glossary{}, "sip")).Mark, scoring.One)
	row.References = []string{"sip"}
	equal(t, "under a draft key", must(exam.Try(t.Context(), row, scoring.Glossary{}, "sip")).Mark, 10*scoring.One)
	equal(t, "snapshot", exam.Snapshot(), before)
}

func TestAQuestionUsedAgainStartsFromWhatItLearned(t *testing.T) {
	s := newSchool(t)
	first := s.biology()
	give(t, first, 0, 3, 3.5)
	next := must(s.Exam(must(s.Reuse(first.Snapshot().ID, "next year"))))
	s.importInto(next, table{answers[0], {"01", "Hal", "dye", "eat"}})
	equal(t, "taught", marks(settled(t, next), 0), "3.5")

	edited := next.Snapshot().Key()
	edited.Rows[0].References = []string{"They absorb red and blue"}
	check(t, next.SetKey(edited))
	equal(t, "under another key", marks(settled(t, next), 0), "0")

	twin := must(s.Exam(must(s.Duplicate(first.Snapshot().ID, "copy"))))
	equal(t, "the copy", marks(settled(t, twin), 0), marks(settled(t, first), 0))
	must(twin.Undo())
	equal(t, "the copy learns nothing from its original", marks(settled(t, twin), 0), "1 3 1 0 - 2")
}

func TestIssuedMarksStandStill(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	check(t, exam.Finalise(t.Context()))
	equal(t, "can undo", exam.Snapshot().CanUndo, false)
	check(t, s.Close())
	s, readings := s.again(), s.method.reads.Load()
	exam = must(s.Exam(1))
	equal(t, "reopened", marks(exam.Snapshot(), 0), "1 3 1 0 - 2")
	equal(t, "readings", s.method.reads.Load(), readings)

	give(t, exam, 0, 0, 4)
	equal(t, "an appeal moves nobody else, not even a twin", marks(settled(t, exam), 0), "4* 3 1 0 - 2")
	s.importInto(exam, answers.with(5, 2, "late but here").with(2, 2, "a new version"))
	equal(t, "a late paper, and a new version", marks(settled(t, exam), 0), "4* 3 1 0 4 2")
	equal(t, "the new version", fmt.Sprint(at(t, exam, 0, 1).Flags), "[changed]")
	var changed []string
	for _, answer := range exam.Snapshot().Changes() {
		changed = append(changed, answer.Student.Name+answer.Question)
	}
	equal(t, "changes", fmt.Sprint(changed), "[Ann1 Ed1]")

	edited := exam.Snapshot().Key()
	edited.Rows[0].Max = 2 * scoring.One
	refused(t, exam.SetKey(edited), "have been issued")
	must(exam.Undo())
	equal(t, "the appeal undone", at(t, exam, 0, 0).Mark, scoring.One)
}

func TestASecondMarker(t *testing.T) {
	exam := newSchool(t).biology()
	for row, mark := range []float64{6, 2, 5} {
		give(t, exam, 1, row, mark)
	}
	check(t, exam.Comment("private", at(t, exam, 1, 0).ID))
	path := filepath.Join(t.TempDir(), "second"+app.ExamFileExtension)
	check(t, exam.SaveBlindCopy(path, 1, exam.Snapshot().Questions[1].ID))
	for _, secret := range []string{"Ann", "private", "Given", "they contain"} {
		equal(t, secret+" is in the copy", contains(path, secret), false)
	}
	_, err := exam.Merge(path)
	refused(t, err, "no marks yet")

	colleague := newSchool(t)
	blind := must(colleague.Exam(must(colleague.AddFile(path))))
	for _, answer := range blind.Snapshot().Questions[0].Answers {
		mark := map[string]scoring.Mark{"take in water": 700, "hold the plant up in the wind": 800, "drink": 500, "they grow down into the soil": 100}[answer.Text]
		equal(t, "nothing is proposed", settled(t, blind).Answer(answer.ID).Withheld, true)
		check(t, blind.Give(app.Marking{Mark: mark}, answer.ID))
	}
	check(t, blind.SaveFile(path))
	equal(t, "readings for a blind copy", colleague.method.reads.Load(), 0)
	_, err = newSchool(t).biology().Merge(path)
	refused(t, err, "not a second marker's copy")

	merged := must(exam.Merge(path))
	equal(t, "pairs, averaged, disputed, taken", fmt.Sprint(merged.Pairs, merged.Averaged, merged.Disputed, merged.Taken), "3 1 1 1")
	equal(t, "marks", marks(settled(t, exam), 1), "6.5* 2* 5* 0 - 1*")
	equal(t, "first in the queue", exam.Snapshot().Questions[1].Queue[0], 1)
	equal(t, "merged twice", must(exam.Merge(path)).Skipped, 4)
	give(t, exam, 1, 1, 7)
	equal(t, "arbitrated", fmt.Sprint(at(t, exam, 1, 1).Review, *at(t, exam, 1, 1).Second.First), "false 2")
	sections := must(exam.Quality(exam.Snapshot().Questions[1].ID))
	equal(t, "the report has the merger", fmt.Sprint(sections[len(sections)-1].Lines), fmt.Sprint(merged.Sections[0].Lines))
}

func contains(path, words string) bool {
	return bytes.Contains(must(os.ReadFile(path)), []byte(words))
}

func TestTheLibrary(t *testing.T) {
	s := newSchool(t)
	exam := s.biology()
	id := exam.Snapshot().ID
	give(t, exam, 0, 0, 2)
	settled(t, exam)
	check(t, s.Rename(id, " 生物 "))
	listed := must(s.Exams())[0]
	equal(t, "listed", fmt.Sprintf("%s %+v", listed.Title, listed.Progress), "生物 {Students:6 Questions:2 Answers:10 Read:1 ToReview:4}")
	equal(t, "one sample", must(s.Sample()), must(s.Sample()))
	settings := app.Settings{Language: scoring.Chinese, Care: app.Careful, TextSize: 1.25}
	check(t, errors.Join(s.SetSettings(settings), s.Close()))

	s = s.again()
	equal(t, "settings", s.Settings(), settings)
	check(t, s.Delete(id))
	equal(t, "exams and deleted", fmt.Sprint(len(must(s.Exams())), len(must(s.Deleted()))), "1 1")
	restored := must(s.Restore(must(s.Backups())[0]))
	equal(t, "only what is gone is restored", len(restored), 1)
	check(t, s.Undelete(id))
	for _, id := range append(restored, id) {
		equal(t, "marks", marks(settled(t, must(s.Exam(id))), 0), "2* 2 2 2 - 2")
	}
	refused(t, must(s.Exam(id)).SaveFile(s.Database()), "reads from")
}

func TestEveryFormatExports(t *testing.T) {
	exam := newSchool(t).biology()
	give(t, exam, 0, 0, 2)
	for _, format := range app.Formats {
		path := filepath.Join(t.TempDir(), "成绩 1"+format.Extension)
		must(exam.Export(t.Context(), format, path, scoring.Chinese))
		equal(t, format.Name, contains(path, map[string]string{".xlsx": "xl/workbook", ".pdf": "%PDF", ".csv": "01"}[format.Extension]), true)
	}
}
