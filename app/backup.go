package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"uuid"

	"zhupi/storage"
)

const (
	backupEvery = 20 * time.Minute
	// encodingsLast is how long they are kept for an exam that nobody touches. They are far larger than its text.
	encodingsLast = 60 * 24 * time.Hour
	// DeletedExamsLast is how long a deleted exam can be brought back.
	DeletedExamsLast = 7 * 24 * time.Hour
)

// upkeep purges and backs up a database while it is open.
type upkeep struct {
	store *storage.Store
	stop  context.CancelFunc
	done  sync.WaitGroup
}

func startUpkeep(store *storage.Store, options Options) *upkeep {
	ctx, stop := context.WithCancel(context.Background())
	u := &upkeep{store: store, stop: stop}
	u.done.Go(func() {
		sweep(store, options)
		for ticks := time.Tick(backupEvery); ; {
			_ = store.BackUp(backupEvery / 2) // finish tries again, and reports a failure
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	})
	return u
}

// sweep erases long-deleted exams, and encodings that are long unused or that a
// killed run left with no exam. What it fails to erase waits for the next start.
func sweep(store *storage.Store, options Options) {
	_ = store.Purge(time.Now().Add(-DeletedExamsLast))
	exams, err := store.List()
	if err != nil {
		return
	}
	files, _ := os.ReadDir(options.Encodings)
	for _, file := range files {
		name, isCache := strings.CutSuffix(file.Name(), ".db")
		id, idErr := uuid.Parse(name)
		info, err := file.Info()
		if !isCache || idErr != nil || err != nil {
			continue
		}
		age := time.Since(info.ModTime())
		owner := slices.IndexFunc(exams, func(e Summary) bool { return e.UUID == id && e.Deleted.IsZero() })
		if owner < 0 && age > time.Hour || owner >= 0 && min(age, time.Since(exams[owner].Changed)) > encodingsLast {
			_ = storage.RemoveCache(filepath.Join(options.Encodings, file.Name()))
		}
	}
}

func (u *upkeep) finish() error {
	u.stop()
	u.done.Wait()
	return u.store.BackUp(0)
}

// Backups lists a library's backups, the newest first, even if it does not open.
func Backups(options Options) ([]Backup, error) {
	options, err := options.resolved()
	if err != nil {
		return nil, err
	}
	return storage.Backups(options.Database)
}

// Recover puts a backup in the place of a library that does not open, and keeps the damaged file beside it.
func Recover(options Options, backup Backup) error {
	options, err := options.resolved()
	if err != nil {
		return err
	}
	return storage.Recover(options.Database, backup)
}

// Backups lists the backups, the newest first.
func (s *Service) Backups() ([]Backup, error) { return storage.Backups(s.options.Database) }

// Restore adds each exam of a backup that is now gone or different, with the
// backup's time in its title. It replaces nothing, so it can lose nothing.
func (s *Service) Restore(backup Backup) (restored []int64, err error) {
	copies, err := storage.ReadFile(backup.Path)
	if err != nil {
		return nil, err
	}
	present, err := s.Exams()
	if err != nil {
		return nil, err
	}
	for _, saved := range copies {
		if slices.ContainsFunc(present, func(e Summary) bool { return e.UUID == saved.UUID && e.Revision == saved.Revision }) {
			continue
		}
		exam := copyOf(saved.Exam, saved.Title+" ("+backup.At.Format("2006-01-02 15:04")+")")
		if err := s.store.Save(nil, exam, saved.Progress); err != nil {
			return restored, err
		}
		restored = append(restored, exam.ID)
	}
	return restored, nil
}
