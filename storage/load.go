package storage

import (
	"database/sql"
	"errors"
	"slices"
	"time"

	"zhupi/scoring"
)

// Load reads a whole exam.
func (s *Store) Load(id int64) (*Exam, error) {
	exam := &Exam{ID: id}
	err := s.transact(true, func(tx *sql.Tx) error {
		err := tx.QueryRow("SELECT revision, about FROM exams WHERE id = ?", id).Scan(&exam.Revision, column(&exam.About))
		if errors.Is(err, sql.ErrNoRows) {
			return scoring.Say("This exam no longer exists", "这场考试已不存在")
		} else if err != nil {
			return err
		}
		r := reader{tx, exam, damaged(s.path)}
		for _, read := range []func() error{r.students, r.questions, r.answers, r.actions, r.notes} {
			if err := read(); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return exam, nil
}

// reader checks every index that it reads, since an exam may come in a colleague's file.
type reader struct {
	tx      *sql.Tx
	exam    *Exam
	damaged error
}

func (r reader) rows(query string, valid func() bool, fields ...any) error {
	return each(r.tx, query, []any{r.exam.ID}, fields, func() error {
		if !valid() {
			return r.damaged
		}
		return nil
	})
}

func within[T any](i int, list []T) bool { return 0 <= i && i < len(list) }

func (r reader) known(id AnswerID) bool {
	return within(id.Question, r.exam.Questions) && within(id.Student, r.exam.Students)
}

func (r reader) students() error {
	var id int
	var student scoring.Student
	return r.rows("SELECT id, class, number, name FROM students WHERE exam = ? ORDER BY id", func() bool {
		r.exam.Students = append(r.exam.Students, student)
		return id == len(r.exam.Students)-1
	}, &id, &student.Class, &student.ID, &student.Name)
}

func (r reader) questions() error {
	var id int
	var question scoring.Question
	err := r.rows("SELECT id, definition FROM questions WHERE exam = ? ORDER BY id", func() bool {
		r.exam.Questions = append(r.exam.Questions, &Question{Question: question, Notes: map[int]Note{}})
		return id == len(r.exam.Questions)-1 && question.Step > 0 && question.Min < question.Max
	}, &id, column(&question))
	if err == nil && slices.ContainsFunc(r.exam.Order, func(id int) bool { return !within(id, r.exam.Questions) }) {
		return r.damaged
	}
	return err
}

func (r reader) answers() error {
	var id int
	var answer Answer
	return r.rows("SELECT question, student, status, text, sent, issued FROM answers WHERE exam = ? ORDER BY question, student", func() bool {
		if !r.known(AnswerID{id, answer.Student}) || answer.Issued != nil && slices.ContainsFunc(answer.Issued.Evidence, func(e scoring.Evidence) bool {
			return e.Start < 0 || e.End < e.Start || e.End > len(answer.Issued.Text)
		}) {
			return false
		}
		r.exam.Questions[id].Answers = append(r.exam.Questions[id].Answers, answer)
		return true
	}, &id, &answer.Student, &answer.Status, &answer.Text, &answer.Sent, column(&answer.Issued))
}

func (r reader) actions() error {
	var kind Kind
	var id, at int64
	return r.rows("SELECT id, kind, at FROM actions WHERE exam = ? ORDER BY id", func() bool {
		r.exam.Log = append(r.exam.Log, Action{Kind: kind, At: time.Unix(at, 0)})
		return int(id) == len(r.exam.Log)-1
	}, &id, &kind, &at)
}

func (r reader) notes() error {
	var action int
	var id AnswerID
	var note Note
	return r.rows("SELECT action, question, student, note FROM notes WHERE exam = ? ORDER BY action, question, student", func() bool {
		if !r.known(id) || !within(action, r.exam.Log) {
			return false
		}
		r.exam.Log[action].Changes = append(r.exam.Log[action].Changes, r.exam.Questions[id.Question].note(id, note))
		return true
	}, &action, &id.Question, &id.Student, column(&note))
}
