package app

import (
	"context"
	"slices"
	"sync"
	"time"

	"zhupi/storage"
)

const (
	backupEvery = 20 * time.Minute
	// DeletedExamsLast is how long a deleted exam can be brought back.
	DeletedExamsLast = 7 * 24 * time.Hour
)

// upkeep purges and backs up a database while it is open.
type upkeep struct {
	store *storage.Store
	stop  context.CancelFunc
	done  sync.WaitGroup
}

func startUpkeep(store *storage.Store) *upkeep {
	ctx, stop := context.WithCancel(context.Background())
	u := &upkeep{store: store, stop: stop}
	u.done.Go(func() {
		// A failure here is tried again, and at last reported, by finish.
		_ = store.Purge(time.Now().Add(-DeletedExamsLast))
		for ticks := time.Tick(backupEvery); ; {
			_ = store.BackUp(backupEvery / 2)
			select {
			case <-ticks:
			case <-ctx.Done():
				return
			}
		}
	})
	return u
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
