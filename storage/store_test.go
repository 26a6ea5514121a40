package storage

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"zhupi/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) *Store {
	t.Helper()
	store := must(Open(filepath.Join(t.TempDir(), "我的 考试", "a#b?c%20.db")))
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func saved(t *testing.T, store *Store) *Exam {
	t.Helper()
	exam := everything()
	check(t, store.Save(nil, exam, Progress{Read: 1}))
	return exam
}

// same compares two exams by what they hold, whatever the zones of their times.
func same(t *testing.T, got, want *Exam) {
	t.Helper()
	for _, part := range [][2]any{{got.About, want.About}, {got.Questions, want.Questions}, {got.Students, want.Students}} {
		if !reflect.DeepEqual(part[0], part[1]) {
			t.Fatalf("got  %s\nwant %s", must(column(&part[0]).Value()), must(column(&part[1]).Value()))
		}
	}
	if len(got.Log) != len(want.Log) {
		t.Fatalf("got %d actions, want %d", len(got.Log), len(want.Log))
	}
	for i, action := range want.Log {
		if g := got.Log[i]; g.Kind != action.Kind || !g.At.Equal(action.At) || !reflect.DeepEqual(g.Changes, action.Changes) {
			t.Fatalf("action %d: got %+v, want %+v", i, g, action)
		}
	}
}

func TestAnEditIsSavedAsItsDifference(t *testing.T) {
	store := newStore(t)
	before := saved(t, store)
	same(t, must(store.Load(before.ID)), before)

	after := before.Record(Commented, map[AnswerID]Note{{0, 1}: {Comment: "'); DROP TABLE notes; --"}})
	after.Students = []scoring.Student{before.Students[0], {ID: "2", Name: "renamed"}, {ID: "3"}}
	after.Questions[1] = &Question{Question: before.Questions[1].Question, Notes: map[int]Note{}, Answers: []Answer{{Student: 2, Status: scoring.Answered, Text: "a\x00b"}}}
	check(t, store.Save(before, after, Progress{}))
	same(t, must(store.Load(before.ID)), after)
	same(t, before, everything())
}

func TestASecondWriterIsToldAndChangesNothing(t *testing.T) {
	store := newStore(t)
	exam := saved(t, store)
	first := exam.Record(Commented, map[AnswerID]Note{{0, 1}: {Comment: "first"}})
	check(t, store.Save(exam, first, Progress{}))
	if err := store.Save(exam, exam.Record(Commented, map[AnswerID]Note{{0, 1}: {Comment: "second"}}), Progress{}); !errors.Is(err, ErrStale) {
		t.Fatalf("got %v", err)
	}
	same(t, must(store.Load(exam.ID)), first)

	late := everything()
	late.ID = must(store.NextID())
	saved(t, store)
	if err := store.Save(nil, late, Progress{}); !errors.Is(err, ErrStale) {
		t.Fatalf("got %v for an ID that was taken", err)
	}
}

func TestManyOpenOneNewFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.db")
	var group sync.WaitGroup
	for range 6 {
		group.Go(func() {
			store, err := Open(path)
			if err == nil {
				err = errors.Join(store.Save(nil, everything(), Progress{}), store.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if exams := must(ReadFile(path)); len(exams) != 6 {
		t.Fatalf("%d exams", len(exams))
	}
}

func withSecondMigration(t *testing.T) fs.FS {
	t.Helper()
	scripts := fstest.MapFS{"9999_later.sql": {Data: []byte("-- +goose Up\nALTER TABLE exams ADD COLUMN later TEXT;")}}
	for _, name := range must(fs.Glob(migrations, "migrations/*")) {
		scripts[filepath.Base(name)] = &fstest.MapFile{Data: must(migrations.ReadFile(name))}
	}
	return scripts
}

func TestAMigrationIsBackedUpAndTheOlderProgramRefusesTheFile(t *testing.T) {
	store := newStore(t)
	exam := saved(t, store)
	check(t, store.Close())
	newer := must(open(store.path, withSecondMigration(t)))
	same(t, must(newer.Load(exam.ID)), exam)
	check(t, newer.Close())

	backups := must(Backups(store.path))
	if len(backups) != 1 || !backups[0].BeforeUpgrade {
		t.Fatalf("backups: %v", backups)
	}
	same(t, must(ReadFile(backups[0].Path))[0].Exam, exam)
	refusedUntouched(t, store.path, "newer Zhupi")
}

func refusedUntouched(t *testing.T, path, words string) {
	t.Helper()
	folder := func() string { return fmt.Sprint(must(filepath.Glob(filepath.Join(filepath.Dir(path), "*")))) }
	content, files := must(os.ReadFile(path)), folder()
	_, openErr := Open(path)
	_, readErr := ReadFile(path)
	for _, err := range []error{openErr, readErr} {
		if err == nil || !strings.Contains(err.Error(), words) || !strings.Contains(scoring.Explain(err, scoring.Chinese), path) {
			t.Fatalf("got %v, want the path and %q", err, words)
		}
	}
	if !bytes.Equal(content, must(os.ReadFile(path))) || files != folder() {
		t.Fatal("the refused file was touched")
	}
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	text := filepath.Join(t.TempDir(), "answers.csv")
	check(t, os.WriteFile(text, bytes.Repeat([]byte("student,answer\n"), 20), 0o644))
	refusedUntouched(t, text, "not a Zhupi file")

	foreign := filepath.Join(t.TempDir(), "other.db")
	db := must(connect(foreign, url.Values{}))
	must(db.Exec("CREATE TABLE recipes (name)"))
	check(t, db.Close())
	refusedUntouched(t, foreign, "another program")
}

func TestAFileWithImpossibleIndexesIsDamaged(t *testing.T) {
	for _, damage := range []string{
		"UPDATE answers SET student = 99 WHERE question = 0 AND student = 0",
		"DELETE FROM actions WHERE id = 0",
		"DELETE FROM questions WHERE id = 1",
		"UPDATE questions SET definition = '{}'",
		"UPDATE answers SET issued = replace(issued, '\"End\":6', '\"End\":600')",
	} {
		store := newStore(t)
		exam := saved(t, store)
		check(t, store.exec(damage))
		if _, err := store.Load(exam.ID); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: got %v", damage, err)
		}
	}
}

func TestBackupsRotate(t *testing.T) {
	store := newStore(t)
	saved(t, store)
	start := time.Date(2020, 1, 1, 9, 0, 0, 0, time.Local)
	for day := range 20 {
		for hour := range 3 {
			check(t, store.backUp(start.AddDate(0, 0, day).Add(time.Duration(hour)*time.Hour), time.Minute))
		}
	}
	backups := must(Backups(store.path))
	// Both of the last two days whole, and the last of each of twelve days before.
	if oldest := backups[len(backups)-1].At; len(backups) != 18 || !oldest.Equal(start.AddDate(0, 0, 6).Add(2*time.Hour)) {
		t.Fatalf("%d backups, from %v", len(backups), oldest)
	}
	later := time.Now().Add(time.Hour)
	check(t, store.backUp(later, 0))
	check(t, store.backUp(later.Add(time.Hour), 0))
	if newest := must(Backups(store.path))[0].At; newest.After(later) {
		t.Fatal("an unchanged database was backed up again")
	}
}

func TestRecoverKeepsTheDamagedFile(t *testing.T) {
	store := newStore(t)
	exam := saved(t, store)
	check(t, errors.Join(store.BackUp(0), store.Close(), os.WriteFile(store.path, bytes.Repeat([]byte("x"), 999), 0o600)))
	if _, err := Open(store.path); !errors.Is(err, ErrDamaged) {
		t.Fatalf("got %v", err)
	}
	check(t, Recover(store.path, must(Backups(store.path))[0]))
	recovered := must(Open(store.path))
	defer recovered.Close()
	same(t, must(recovered.Load(must(recovered.List())[0].ID)), exam)
	if mode := new(string); recovered.db.QueryRow("PRAGMA journal_mode").Scan(mode) != nil || *mode != "wal" {
		t.Errorf("the journal is %q", *mode)
	}
	files := fmt.Sprint(must(os.ReadDir(filepath.Dir(store.path))))
	if !strings.Contains(files, ".damaged-") {
		t.Fatal(files)
	}
}

func TestOnlyTheOwnerCanRead(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	store := newStore(t)
	exam, folder := saved(t, store), filepath.Dir(store.path)
	cache := NewCache(filepath.Join(folder, "encodings", "cache.db"))
	defer cache.Close()
	cache.Put([][32]byte{{1}}, [][]byte{[]byte("value")})
	if got := fmt.Sprintf("%q", cache.Get([][32]byte{{1}, {2}})); got != `["value" ""]` {
		t.Errorf("the cache gives %s", got)
	}
	check(t, errors.Join(store.BackUp(0), WriteFile(filepath.Join(folder, "exam.zhupi"), Copy{Exam: exam})))
	check(t, filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
		return err
	}))
}

func TestAPurgedExamLeavesNoText(t *testing.T) {
	store := newStore(t)
	exam := saved(t, store)
	check(t, errors.Join(store.Delete(exam.ID), store.Purge(time.Now().Add(-time.Hour)), store.Undelete(exam.ID)))
	same(t, must(store.Load(exam.ID)), exam)
	check(t, errors.Join(store.Delete(exam.ID), store.Purge(time.Now().Add(time.Hour)), store.Close()))
	if bytes.Contains(must(os.ReadFile(store.path)), []byte("涵养")) {
		t.Fatal("an answer is still in the file")
	}
}
