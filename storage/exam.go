// Package storage keeps exams and the teacher's marks in SQLite.
//
// An [Exam] is a value that nobody changes: an edit makes a new one that shares
// what it did not touch, and [Store.Save] writes the difference in one
// transaction. So a failed edit leaves nothing behind, in memory or on disk.
package storage

import (
	"cmp"
	"slices"
	"time"
	"uuid"

	"zhupi/scoring"
)

// Exam is all that is kept of one exam. Questions and students are known by
// their index, so neither list ever shrinks.
type Exam struct {
	ID       int64
	Revision int64
	About
	Questions []*Question
	Students  []scoring.Student
	Log       []Action
}

// About is what belongs to an exam as a whole.
type About struct {
	UUID      uuid.UUID
	Family    uuid.UUID // shared by an exam and its copies
	Title     string
	Created   time.Time
	Finalised time.Time
	Method    string
	Care      string
	Glossary  scoring.Glossary
	Order     []int // the questions of the key; the others are retired, and keep their answers and marks
	Blind     bool  // a second marker's copy, which shows no proposed mark
}

// Question is a row of the key, with the answers to it.
type Question struct {
	scoring.Question
	Answers []Answer     // by student
	Notes   map[int]Note // by student: the last word of the log
}

// Answer is what one student wrote.
type Answer struct {
	Student int
	Status  scoring.Status
	Text    string
	Sent    int64 // in Unix nanoseconds; 0 where the sheet gave no time
	Issued  *Issued
}

// Issued is the verdict on an answer when its exam was finalised.
type Issued struct {
	scoring.Verdict
	Status scoring.Status // with Text, what it was given for
	Text   string
}

// AnswerID names an answer within its exam, for as long as the exam lasts.
type AnswerID struct{ Question, Student int }

// Compare orders answers by question, then by student.
func (a AnswerID) Compare(b AnswerID) int {
	return cmp.Or(cmp.Compare(a.Question, b.Question), cmp.Compare(a.Student, b.Student))
}

// Find gives a student's answer.
func (q *Question) Find(student int) (Answer, bool) {
	i, found := slices.BinarySearchFunc(q.Answers, student, func(a Answer, student int) int { return cmp.Compare(a.Student, student) })
	if !found {
		return Answer{}, false
	}
	return q.Answers[i], true
}

// SameAnswers reports, without reading them, that no edit between two versions of a question touched its answers.
func (q *Question) SameAnswers(other *Question) bool {
	return len(q.Answers) == len(other.Answers) && (len(q.Answers) == 0 || &q.Answers[0] == &other.Answers[0])
}

// Has reports whether an ID names an answer.
func (e *Exam) Has(id AnswerID) bool {
	if !within(id.Question, e.Questions) {
		return false
	}
	_, found := e.Questions[id.Question].Find(id.Student)
	return found
}

// Edit gives a copy whose fields, and whose list of questions, may be set.
func (e *Exam) Edit() *Exam {
	next := *e
	next.Questions = slices.Clone(e.Questions)
	return &next
}

// Progress says how far the marking of an exam has come.
type Progress struct {
	Students, Questions, Answers int
	Read                         int // marked by the teacher
	ToReview                     int // flagged, or not yet seen by the machine
}

// Summary is an exam as a list shows it.
type Summary struct {
	ID int64
	About
	Progress
	Revision int64
	Changed  time.Time
	Deleted  time.Time
}
