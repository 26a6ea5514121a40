package app_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"zhupi/app"
	"zhupi/internal/testkit"
	"zhupi/scoring"
)

func TestEachTextIsEncodedOnce(t *testing.T) {
	testkit.Files(t)
	options := app.Options{Database: filepath.Join(t.TempDir(), "exams.db")}
	encodings := func() []string { return must(filepath.Glob(options.Database + ".encodings/*")) }
	s := openSchool(t, options, nil)
	exam := s.biology()
	give(t, exam, 0, 1, 4)
	before := settled(t, exam)
	check(t, before.Err())
	equal(t, "the first opening encodes", s.Models().TextsRead() > 0, true)
	check(t, s.Close())

	s = s.again()
	exam = must(s.Exam(before.ID))
	for question := range before.Questions {
		equal(t, "marks", marks(settled(t, exam), question), marks(before, question))
	}
	equal(t, "texts encoded on reopening", s.Models().TextsRead(), 0)

	edited := exam.Snapshot().Key()
	edited.Rows[1].References = []string{"Anchorage"}
	check(t, exam.SetKey(edited))
	check(t, settled(t, exam).Err())
	equal(t, "texts encoded for a new reference", s.Models().TextsRead(), 1)

	check(t, s.Delete(before.ID))
	equal(t, "encodings of a deleted exam", len(encodings()), 0)
}

func TestEncodingsThatNoExamOwnsAreSwept(t *testing.T) {
	s := newSchool(t)
	s.biology()
	folder := s.Database() + ".encodings"
	check(t, os.Mkdir(folder, 0o700))
	kept := map[string]bool{must(s.Exams())[0].UUID.String() + ".db": true, "00000000-0000-4000-8000-000000000000.db": false, "notes.db": true}
	for name := range kept {
		check(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		check(t, os.Chtimes(filepath.Join(folder, name), time.Time{}, time.Now().AddDate(-1, 0, 0)))
	}
	check(t, s.again().Close())
	for name, want := range kept {
		_, err := os.Stat(filepath.Join(folder, name))
		equal(t, name, err == nil, want)
	}
}

func TestBeforeSetUpTheTeacherCanStillMark(t *testing.T) {
	t.Setenv("ZHUPI_CACHE", t.TempDir())
	s := openSchool(t, app.Options{Database: filepath.Join(t.TempDir(), "exams.db")}, nil)
	equal(t, "ready", s.Models().Ready(), false)
	exam := s.biology()
	refused(t, exam.Snapshot().Err(), "not set up")
	give(t, exam, 0, 0, 2)
	equal(t, "marked", at(t, exam, 0, 0).Mark, 2*scoring.One)

	check(t, exam.SetMethod("essay"))
	check(t, settled(t, exam).Err())
	equal(t, "the essay method falls back, and says so", slices.Contains(at(t, exam, 1, 1).Flags, scoring.FlagFallback), true)
}
