package app

import (
	"errors"
	"slices"
	"strings"
	"time"
	"uuid"

	"zhupi/scoring"
	"zhupi/storage"
)

// Exams lists the exams, the last changed first.
func (s *Service) Exams() ([]Summary, error) { return s.list(false) }

// Deleted lists the exams that can still be brought back.
func (s *Service) Deleted() ([]Summary, error) { return s.list(true) }

func (s *Service) list(deleted bool) ([]Summary, error) {
	exams, err := s.store.List()
	for i, summary := range exams {
		if exam := s.opened(summary.ID); exam != nil && exam.Snapshot().Complete() {
			exams[i].Progress = progressOf(exam.Snapshot().record, exam.Snapshot())
		}
	}
	return slices.DeleteFunc(exams, func(e Summary) bool { return e.Deleted.IsZero() == deleted }), err
}

func (s *Service) opened(id int64) *Exam {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open[id]
}

// Create adds an empty exam.
func (s *Service) Create(title string) (id int64, err error) {
	return s.add(newRecord(title, s.Settings()))
}

func newRecord(title string, settings Settings) *storage.Exam {
	identity := uuid.New()
	return &storage.Exam{About: storage.About{
		UUID: identity, Family: identity, Title: strings.TrimSpace(title), Created: time.Now(),
		Method: settings.Method, Care: string(settings.Care),
	}}
}

func (s *Service) add(record *storage.Exam) (id int64, err error) {
	err = s.store.Save(nil, record, progressOf(record, nil))
	return record.ID, err
}

// Rename changes an exam's title.
func (s *Service) Rename(id int64, title string) error {
	if strings.TrimSpace(title) == "" {
		return scoring.Say("An exam needs a title", "考试名称不能为空")
	}
	rename := editAbout(func(about *storage.About) { about.Title = strings.TrimSpace(title) })
	if exam := s.opened(id); exam != nil {
		return exam.update(rename)
	}
	record, progress, err := s.load(id)
	if err != nil {
		return err
	}
	renamed, _ := rename(record)
	return s.store.Save(record, renamed, progress)
}

func (s *Service) load(id int64) (*storage.Exam, storage.Progress, error) {
	record, err := s.store.Load(id)
	if err != nil {
		return nil, storage.Progress{}, err
	}
	exams, err := s.Exams()
	if i := slices.IndexFunc(exams, func(e Summary) bool { return e.ID == id }); i >= 0 {
		return record, exams[i].Progress, nil
	}
	return record, progressOf(record, nil), err
}

// Duplicate copies an exam with its answers and marks.
func (s *Service) Duplicate(id int64, title string) (int64, error) {
	record, progress, err := s.load(id)
	if err != nil {
		return 0, err
	}
	duplicate := copyOf(record, title)
	err = s.store.Save(nil, duplicate, progress)
	return duplicate.ID, err
}

func copyOf(record *storage.Exam, title string) *storage.Exam {
	duplicate := record.Edit()
	duplicate.ID, duplicate.UUID, duplicate.Title = 0, uuid.New(), strings.TrimSpace(title)
	return duplicate
}

// Reuse makes an exam for another class, with this one's key and no answers.
// Its questions start from what the teacher's marks have taught them.
func (s *Service) Reuse(id int64, title string) (int64, error) {
	record, err := s.store.Load(id)
	if err != nil {
		return 0, err
	}
	next := newRecord(title, Settings{Method: record.Method, Care: Care(record.Care)})
	next.Glossary = record.Glossary
	for place, id := range record.Order {
		next.Questions = append(next.Questions, &storage.Question{Question: record.Questions[id].Question})
		next.Order = append(next.Order, place)
	}
	return s.add(next)
}

// Delete closes an exam, erases its encodings and takes it off the list.
// [Service.Undelete] brings it back, for [DeletedExamsLast].
func (s *Service) Delete(id int64) error {
	if exam := s.opened(id); exam != nil {
		if err := exam.Close(); err != nil {
			return err
		}
	}
	exams, err := s.Exams()
	i := slices.IndexFunc(exams, func(e Summary) bool { return e.ID == id })
	if i < 0 {
		return err
	}
	return errors.Join(s.store.Delete(id), storage.RemoveCache(s.options.encodingsOf(exams[i].About)))
}

// Undelete brings back a deleted exam.
func (s *Service) Undelete(id int64) error { return s.store.Undelete(id) }

// AddFile adds the exam in a file that [Exam.SaveFile] or [Exam.SaveBlindCopy] wrote.
func (s *Service) AddFile(path string) (id int64, err error) {
	copies, err := storage.ReadFile(path)
	for _, saved := range copies {
		exam := copyOf(saved.Exam, saved.Title)
		if err := s.store.Save(nil, exam, saved.Progress); err != nil {
			return 0, err
		}
		id = exam.ID
	}
	return id, err
}

// progressOf counts a record. What is left to review comes from a snapshot,
// which may be nil, and may be one edit behind.
func progressOf(record *storage.Exam, snapshot *Snapshot) storage.Progress {
	progress := storage.Progress{Students: len(record.Students), Questions: len(record.Order)}
	for _, id := range record.Order {
		question := record.Questions[id]
		written, read := 0, 0
		for _, answer := range question.Answers {
			if answer.Status != scoring.Absent {
				written++
				if stands(question.Notes[answer.Student].Given, answer, question.Scale) {
					read++
				}
			}
		}
		left := written - read
		if snapshot != nil && snapshot.Question(id) != nil {
			left = min(left, snapshot.Question(id).Outlook.ToReview)
		}
		progress.Answers, progress.Read, progress.ToReview = progress.Answers+written, progress.Read+read, progress.ToReview+left
	}
	return progress
}
