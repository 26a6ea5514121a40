package storage

import (
	"database/sql"
	"errors"
	"reflect"
	"time"

	"zhupi/scoring"
)

var errStale = because{ErrStale, scoring.Say("Another window or command changed this exam. Try again", "另一个窗口或命令修改了这场考试，请重试")}

// Save writes how after differs from before, all or not at all, and sets
// after's Revision. It gives [ErrStale] if the saved exam is no longer before.
//
// A nil before adds a new exam and sets its ID. One that comes with an ID from
// [Store.NextID] is added only if no other has been since.
func (s *Store) Save(before, after *Exam, progress Progress) error {
	id, revision := after.ID, int64(1)
	err := s.transact(false, func(tx *sql.Tx) error {
		var header *sql.Row
		if before == nil {
			before = new(Exam)
			header = tx.QueryRow("INSERT INTO exams VALUES (nullif(?, 0), 1, ?, ?, NULL, ?) ON CONFLICT DO NOTHING RETURNING id, revision",
				id, column(&after.About), time.Now().Unix(), column(&progress))
		} else {
			header = tx.QueryRow("UPDATE exams SET revision = revision + 1, about = ?, changed = ?, progress = ? WHERE id = ? AND revision = ? RETURNING id, revision",
				column(&after.About), time.Now().Unix(), column(&progress), id, before.Revision)
		}
		if err := header.Scan(&id, &revision); errors.Is(err, sql.ErrNoRows) {
			return errStale
		} else if err != nil {
			return err
		}
		w := writer{tx: tx, exam: id, statements: map[string]*sql.Stmt{}}
		w.students(before.Students, after.Students)
		w.questions(before.Questions, after.Questions)
		w.log(len(before.Log), after.Log)
		return w.err
	})
	if err == nil {
		after.ID, after.Revision = id, revision
	}
	return err
}

// writer runs statements whose first argument is the exam, until one fails.
type writer struct {
	tx         *sql.Tx
	exam       int64
	statements map[string]*sql.Stmt
	err        error
}

func (w *writer) run(query string, args ...any) {
	if w.err == nil && w.statements[query] == nil {
		w.statements[query], w.err = w.tx.Prepare(query) //nolint:sqlclosecheck // closed with the transaction
	}
	if w.err == nil {
		_, w.err = w.statements[query].Exec(append([]any{w.exam}, args...)...)
	}
}

func (w *writer) students(before, after []scoring.Student) {
	for id, student := range after {
		if id >= len(before) || before[id] != student {
			w.run("REPLACE INTO students VALUES (?, ?, ?, ?, ?)", id, student.Class, student.ID, student.Name)
		}
	}
}

func (w *writer) questions(before, after []*Question) {
	for id, question := range after {
		old := new(Question)
		if id < len(before) {
			old = before[id]
		}
		if id >= len(before) || !reflect.DeepEqual(old.Question, question.Question) {
			w.run("REPLACE INTO questions VALUES (?, ?, ?)", id, column(&question.Question))
		}
		if !question.SameAnswers(old) {
			w.answers(id, old, question)
		}
	}
}

func (w *writer) answers(id int, before, after *Question) {
	for _, answer := range before.Answers {
		if _, kept := after.Find(answer.Student); !kept {
			w.run("DELETE FROM answers WHERE exam = ? AND question = ? AND student = ?", id, answer.Student)
		}
	}
	for _, answer := range after.Answers {
		if old, found := before.Find(answer.Student); !found || old != answer {
			w.run("REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", id, answer.Student, string(answer.Status), answer.Text, answer.Sent, column(answer.Issued))
		}
	}
}

func (w *writer) log(saved int, log []Action) {
	for id := saved; id < len(log); id++ {
		w.run("INSERT INTO actions VALUES (?, ?, ?, ?)", id, string(log[id].Kind), log[id].At.Unix())
		for _, change := range log[id].Changes {
			w.run("INSERT INTO notes VALUES (?, ?, ?, ?, ?)", id, change.Answer.Question, change.Answer.Student, column(&change.After))
		}
	}
}
