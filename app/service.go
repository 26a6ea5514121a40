// Package app is what a teacher does: import, mark, correct, undo, audit and
// export. The window and the command line both go through it.
//
// A [Service] is the library of exams and an [Exam] is one that is open. An
// edit returns once it is on the disk. Marking runs in the background, and is
// seen through a [Snapshot], which never changes and never waits. Everything
// is safe to call from any goroutine.
package app

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"zhupi/scoring"
	"zhupi/storage"
)

// Options are what a Service is made from.
type Options struct {
	Database  string         // empty for the teacher's own, in their settings folder
	Encodings string         // a folder; empty for one beside a named database, or else in the user's cache
	Method    scoring.Method // if set, it stands in for every method, and no model is loaded
}

// Service is a teacher's exams and settings.
type Service struct {
	options Options
	store   *storage.Store
	upkeep  *upkeep
	workers sync.WaitGroup

	mu       sync.Mutex
	settings Settings
	models   *Models
	retired  []*Models // of earlier settings, which open exams may still use
	open     map[int64]*Exam
}

// Open opens or creates the library. It loads no model. If the error is
// [ErrDamaged], [Backups] and [Recover] still work.
func Open(options Options) (*Service, error) {
	options, err := options.resolved()
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(options.Database)
	if err != nil {
		return nil, err
	}
	s := &Service{options: options, store: store, open: map[int64]*Exam{}}
	if err := store.Settings(&s.settings); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	s.models = newModels(s.settings.ModelChoices, options.Method)
	s.upkeep = startUpkeep(store, options)
	return s, nil
}

func (o Options) resolved() (Options, error) {
	if o.Database != "" {
		if o.Encodings == "" {
			o.Encodings = o.Database + ".encodings"
		}
		return o, nil
	}
	settings, err := os.UserConfigDir()
	cache, cacheErr := os.UserCacheDir()
	if err := errors.Join(err, cacheErr); err != nil {
		return o, scoring.Say("There is no folder for your exams (%v). Name a file with --db", "找不到保存考试的文件夹（%v），请用 --db 指定文件", err)
	}
	o.Database = filepath.Join(settings, "zhupi", "exams.db")
	if o.Encodings == "" {
		o.Encodings = filepath.Join(cache, "zhupi-encodings")
	}
	return o, nil
}

func (o Options) encodingsOf(about storage.About) string {
	return filepath.Join(o.Encodings, about.UUID.String()+".db")
}

// Close closes the open exams, and backs up what has changed.
func (s *Service) Close() error {
	s.mu.Lock()
	exams, models := slices.Collect(maps.Values(s.open)), append(slices.Clone(s.retired), s.models)
	s.mu.Unlock()
	var err error
	for _, exam := range exams {
		err = errors.Join(err, exam.Close())
	}
	s.workers.Wait()
	err = errors.Join(err, s.upkeep.finish())
	for _, m := range models {
		m.Close()
	}
	return errors.Join(err, s.store.Close())
}

// Database is the file that holds the exams.
func (s *Service) Database() string { return s.options.Database }

// Models gives the models of the present settings.
func (s *Service) Models() *Models {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.models
}

// Settings are the teacher's preferences. Each zero value is the default.
type Settings struct {
	Language  scoring.Language // empty to follow the system
	Theme     string           // "light" or "dark"; empty to follow the system
	TextSize  float32          // a factor
	HideNames bool
	Method    string // of new exams, as is Care
	Care      Care
	ModelChoices
}

// Settings gives the saved settings.
func (s *Service) Settings() Settings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settings
}

// SetSettings saves the settings. An exam that is open keeps the models that
// it was opened with, so that no mark on the screen changes.
func (s *Service) SetSettings(settings Settings) error {
	if err := cmp.Or(checkMethod(settings.Method), settings.check()); err != nil {
		return err
	}
	if err := s.store.SaveSettings(settings); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if settings.ModelChoices != s.settings.ModelChoices {
		s.retired, s.models = append(s.retired, s.models), newModels(settings.ModelChoices, s.options.Method)
	}
	s.settings = settings
	return nil
}
