package storage

import (
	"database/sql"
	"time"

	"zhupi/scoring"
)

// List gives every exam, deleted ones included, the last changed first.
func (s *Store) List() (exams []Summary, err error) {
	var exam Summary
	var changed int64
	var deleted sql.Null[int64]
	fields := []any{&exam.ID, &exam.Revision, column(&exam.About), column(&exam.Progress), &changed, &deleted}
	err = s.transact(true, func(tx *sql.Tx) error {
		return each(tx, "SELECT id, revision, about, progress, changed, deleted FROM exams ORDER BY changed DESC, id DESC", nil, fields, func() error {
			exam.Changed, exam.Deleted = time.Unix(changed, 0), time.Time{}
			if deleted.Valid {
				exam.Deleted = time.Unix(deleted.V, 0)
			}
			exams = append(exams, exam)
			return nil
		})
	})
	return exams, err
}

// Keys gives every exam's questions, retired ones included, without loading any answer.
func (s *Store) Keys() (map[int64][]scoring.Question, error) {
	keys := map[int64][]scoring.Question{}
	var exam int64
	var question scoring.Question
	return keys, s.transact(true, func(tx *sql.Tx) error {
		return each(tx, "SELECT exam, definition FROM questions ORDER BY exam, id", nil, []any{&exam, column(&question)}, func() error {
			keys[exam] = append(keys[exam], question)
			return nil
		})
	})
}

// NextID is the ID that the next new exam will get.
func (s *Store) NextID() (id int64, err error) {
	err = s.db.QueryRow("SELECT coalesce(max(seq), 0) + 1 FROM sqlite_sequence WHERE name = 'exams'").Scan(&id)
	return id, explain(s.path, err)
}

// SetProgress updates the figures in the list, unless the exam has been saved since.
func (s *Store) SetProgress(exam *Exam, progress Progress) error {
	return s.exec("UPDATE exams SET progress = ?1 WHERE id = ?2 AND revision = ?3 AND progress <> ?1", column(&progress), exam.ID, exam.Revision)
}

// Delete hides an exam, until it is undeleted or purged.
func (s *Store) Delete(id int64) error {
	return s.exec("UPDATE exams SET deleted = ? WHERE id = ?", time.Now().Unix(), id)
}

// Undelete brings back a deleted exam.
func (s *Store) Undelete(id int64) error {
	return s.exec("UPDATE exams SET deleted = NULL WHERE id = ?", id)
}

// Purge overwrites the exams that were deleted before a time.
func (s *Store) Purge(before time.Time) error {
	return s.exec("DELETE FROM exams WHERE deleted < ?", before.Unix())
}

func (s *Store) exec(query string, args ...any) error {
	_, err := s.db.Exec(query, args...)
	return explain(s.path, err)
}
