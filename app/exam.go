package app

import (
	"context"
	"errors"
	"sync"

	"zhupi/scoring"
	"zhupi/storage"
)

// Exam is an open exam. Its edits are saved before they return, and one that
// fails changes nothing.
type Exam struct {
	service *Service
	marking *marking
	cache   *storage.Cache
	editing sync.Mutex
}

// Exam opens an exam and starts marking it in the background. Until it is
// closed, asking again gives the same one.
func (s *Service) Exam(id int64) (*Exam, error) {
	if exam := s.opened(id); exam != nil {
		return exam, nil
	}
	record, err := s.store.Load(id)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[id] == nil {
		cache := storage.NewCache(s.options.encodingsOf(record.About))
		reader := reader{models: s.models, cache: cache, past: newPast(s.store, record.About)}
		s.open[id] = &Exam{service: s, cache: cache, marking: startMarking(record, reader, forReview, &s.workers)}
	}
	return s.open[id], nil
}

// Close stops the marking, without waiting for it. Nothing is left to save.
func (e *Exam) Close() error {
	e.service.mu.Lock()
	snapshot := e.Snapshot()
	wasOpen := e.service.open[snapshot.ID] == e
	if wasOpen {
		delete(e.service.open, snapshot.ID)
	}
	e.service.mu.Unlock()
	e.marking.close()
	e.cache.Close()
	if !wasOpen || !snapshot.Complete() {
		return nil
	}
	return e.service.store.SetProgress(snapshot.record, progressOf(snapshot.record, snapshot))
}

// Snapshot gives the exam as it stands, at once.
func (e *Exam) Snapshot() *Snapshot { return e.marking.latest.Load() }

// Watch calls changed with the present snapshot and then with each newer one,
// on a goroutine of its own, until ctx ends or the exam is closed. Snapshots
// that come while changed runs are skipped for the last.
func (e *Exam) Watch(ctx context.Context, changed func(*Snapshot)) {
	go func() {
		_, _ = e.marking.until(ctx, func(s *Snapshot) bool { changed(s); return false })
	}()
}

// Wait gives the first snapshot in which no marking is under way.
func (e *Exam) Wait(ctx context.Context) (*Snapshot, error) {
	return e.marking.wait(ctx)
}

// Prefer names the question on the screen, which is read, and kept up to date, before the others.
func (e *Exam) Prefer(question int) { e.marking.prefer(question) }

// Pause cancels the reading of answers. What is read stays, and the teacher can still mark.
func (e *Exam) Pause() { e.marking.pause() }

// Resume goes on after Pause, and tries again the questions that failed.
func (e *Exam) Resume() { e.marking.resume() }

// SetMethod chooses one of [Methods], and marks again.
func (e *Exam) SetMethod(name string) error {
	if err := checkMethod(name); err != nil {
		return err
	}
	return e.update(editAbout(func(about *storage.About) { about.Method = name }))
}

// SetCare chooses how much goes to review.
func (e *Exam) SetCare(care Care) error {
	return e.update(editAbout(func(about *storage.About) { about.Care = string(care) }))
}

// SaveFile writes the whole exam as one file, for a colleague's [Service.AddFile].
func (e *Exam) SaveFile(path string) error {
	snapshot := e.Snapshot()
	return e.service.writeExamFile(path, storage.Copy{Exam: snapshot.record, Progress: progressOf(snapshot.record, snapshot)})
}

func (s *Service) writeExamFile(path string, exam storage.Copy) error {
	if err := checkNotInput(path, s.options.Database); err != nil {
		return err
	}
	return storage.WriteFile(path, exam)
}

// edit derives an exam's next record. It gives its argument if there is nothing to do.
type edit func(*storage.Exam) (*storage.Exam, error)

func editAbout(change func(*storage.About)) edit {
	return func(record *storage.Exam) (*storage.Exam, error) {
		next := record.Edit()
		change(&next.About)
		return next, nil
	}
}

var errClosed = scoring.Say("This exam has been closed", "这场考试已关闭")

// update saves an edit and shows it. If another process has saved since, the
// edit is made again on top of that.
func (e *Exam) update(edit edit) error {
	e.editing.Lock()
	defer e.editing.Unlock()
	for {
		snapshot := e.Snapshot()
		if snapshot.closed {
			return errClosed
		}
		next, err := edit(snapshot.record)
		if err != nil || next == snapshot.record {
			return err
		}
		err = e.service.store.Save(snapshot.record, next, progressOf(next, snapshot))
		if err == nil {
			e.marking.show(next)
		}
		if !errors.Is(err, storage.ErrStale) {
			return err
		}
		saved, err := e.service.store.Load(snapshot.ID)
		if err != nil {
			return err
		}
		e.marking.show(saved)
	}
}
