package storage

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The newest backups are kept, and the last of each of the latest days with any.
const (
	recentBackups = 6
	dailyBackups  = 14
)

const (
	backupTime      = "2006-01-02_150405Z"
	rotating        = ".db"
	beforeMigrating = "-before-upgrade.db"
)

// Backup is a copy of a whole database.
type Backup struct {
	Path          string
	At            time.Time
	BeforeUpgrade bool // never rotated away
}

func backupFolder(database string) string { return database + ".backups" }

// Backups lists the backups of the database at a path, the newest first. It
// works on one that no longer opens.
func Backups(database string) ([]Backup, error) {
	files, err := os.ReadDir(backupFolder(database))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	var backups []Backup
	for _, file := range slices.Backward(files) {
		stamp, upgrade := strings.CutSuffix(file.Name(), beforeMigrating)
		if at, err := time.Parse(backupTime, strings.TrimSuffix(stamp, rotating)); err == nil {
			backups = append(backups, Backup{filepath.Join(backupFolder(database), file.Name()), at.Local(), upgrade})
		}
	}
	return backups, explain(backupFolder(database), err)
}

// BackUp copies the database, if an exam has changed since the last backup and
// that is at least as old as pause, and removes the backups that it replaces.
func (s *Store) BackUp(pause time.Duration) error { return s.backUp(time.Now(), pause) }

func (s *Store) backUp(now time.Time, pause time.Duration) error {
	backups, err := Backups(s.path)
	if err != nil {
		return err
	}
	exams, err := s.List()
	if err != nil || len(exams) == 0 {
		return err
	}
	if len(backups) > 0 && (now.Sub(backups[0].At).Abs() < pause || exams[0].Changed.Before(backups[0].At)) {
		return nil
	}
	if err := s.copyTo(s.backupPath(now, rotating)); err != nil {
		return err
	}
	return s.rotate()
}

func (s *Store) backUpBeforeMigrating() error {
	return s.copyTo(s.backupPath(time.Now(), beforeMigrating))
}

func (s *Store) backupPath(at time.Time, suffix string) string {
	return filepath.Join(backupFolder(s.path), at.UTC().Format(backupTime)+suffix)
}

func (s *Store) rotate() error {
	backups, err := Backups(s.path)
	days := map[string]bool{}
	for i, backup := range slices.DeleteFunc(backups, func(b Backup) bool { return b.BeforeUpgrade }) {
		day := backup.At.Format(time.DateOnly)
		lastOfDay := !days[day]
		days[day] = true
		if i >= recentBackups && (!lastOfDay || len(days) > dailyBackups) {
			err = errors.Join(err, os.Remove(backup.Path))
		}
	}
	return explain(backupFolder(s.path), err)
}

// copyTo writes a compact copy, which has its name only once it is whole.
func (s *Store) copyTo(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return explain(path, err)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return explain(path, err)
	}
	defer os.Remove(partial.Name())
	_, err = s.db.Exec("VACUUM INTO ?", partial.Name())
	if err = errors.Join(err, partial.Close()); err == nil {
		err = os.Rename(partial.Name(), path)
	}
	return explain(path, err)
}

// Recover puts the exams of a backup in the place of a database that does not
// open. The damaged files are kept beside it.
func Recover(database string, backup Backup) error {
	exams, err := ReadFile(backup.Path)
	if err != nil {
		return err
	}
	aside := database + ".damaged-" + time.Now().UTC().Format(backupTime)
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(database+suffix, aside+suffix); err != nil && !errors.Is(err, os.ErrNotExist) {
			return explain(database, err)
		}
	}
	return WriteFile(database, exams...)
}
