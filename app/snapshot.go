package app

import (
	"slices"
	"time"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/storage"
)

// Snapshot is an exam at one moment. Nobody changes it, or anything in it. A
// question that an edit left alone is the same pointer in the next snapshot.
type Snapshot struct {
	ID        int64
	Title     string
	Method    string
	Care      Care
	Glossary  scoring.Glossary
	Finalised time.Time // zero until then
	Blind     bool      // a second marker's copy, in which the machine proposes nothing
	Questions []*Question

	CanUndo, CanRedo bool
	Paused           bool

	record     *storage.Exam
	order      []int // the students, by class and ID
	refreshing bool  // marks on one question have yet to reach the others
	closed     bool
	superseded chan struct{}
}

// State is how far the machine is with a question.
type State int

// The teacher can mark in any state.
const (
	Waiting  State = iota // for its turn to be read, or for Resume
	Reading               // slow, and once
	Learning              // from the teacher's last action, for milliseconds; the other marks are from before it
	Ready
	Failed
)

// Question is a row of the key, with its answers as they stand.
type Question struct {
	scoring.Question
	ID   int
	Rule *Rule

	State    State
	Progress float64 // of Reading, from 0 to 1
	Err      error   // why it Failed

	Answers []Answer // by class, then by ID; all the indexes below are into these
	Queue   []int    // what the teacher has yet to read, the most useful first
	Outlook Outlook

	Moved           []Move  // the unread marks that the last action, or change of key, moved
	Misfits         []int   // the teacher's marks that no longer fit the answer or the key
	Inconsistencies [][]int // sets of answers that say the same, and that the teacher marked differently
	Warnings        []scoring.Message

	class *decide.Class
	roll  *roll
}

// Answer is one answer with the mark that stands.
type Answer struct {
	scoring.Entry
	ID      AnswerID
	Pending bool // the machine has not reached it, and it has no mark

	Ticked   bool          // the teacher's mark came from ticks, which Points show
	Proposed *scoring.Mark // what the machine gave before the teacher marked it
	Spot     bool          // the teacher marked it in a spot check
	Second   *SecondMark

	// Misfit says why the teacher's mark no longer fits, and is nil if it does.
	// If the answer is not ByTeacher, that mark is set aside until it fits again.
	Misfit error
}

// Move is a change in an unread mark.
type Move struct {
	Answer   int
	From, To scoring.Mark
}

// Question finds a question by its ID, or gives nil.
func (s *Snapshot) Question(id int) *Question {
	if i := slices.Index(s.record.Order, id); i >= 0 {
		return s.Questions[i]
	}
	return nil
}

// Answer finds an answer, or gives nil.
func (s *Snapshot) Answer(id AnswerID) *Answer {
	if question := s.Question(id.Question); question != nil {
		if i, found := question.Index(id); found {
			return &question.Answers[i]
		}
	}
	return nil
}

// Idle reports that no marking is under way: it is done, paused or has failed.
func (s *Snapshot) Idle() bool {
	return !s.refreshing && !slices.ContainsFunc(s.Questions, func(q *Question) bool {
		return q.State == Reading || q.State == Learning || q.State == Waiting && !s.Paused
	})
}

// Complete reports that every question is Ready.
func (s *Snapshot) Complete() bool {
	return !slices.ContainsFunc(s.Questions, func(q *Question) bool { return q.State != Ready })
}

// Err is why a question failed, or nil.
func (s *Snapshot) Err() error {
	for _, question := range s.Questions {
		if question.Err != nil {
			return question.Err
		}
	}
	return nil
}

// Progress is the share of the answers that the machine has read.
func (s *Snapshot) Progress() float64 {
	var read, all float64
	for _, question := range s.Questions {
		all += float64(len(question.Answers))
		read += float64(len(question.Answers)) * question.Progress
	}
	if all == 0 {
		return 1
	}
	return read / all
}

// Outlook adds up the questions' outlooks: what an export would leave unread.
func (s *Snapshot) Outlook() Outlook {
	var sum Outlook
	for _, question := range s.Questions {
		sum.Read += question.Outlook.Read
		sum.Unread += question.Outlook.Unread
		sum.ToReview += question.Outlook.ToReview
		sum.LikelyOff += question.Outlook.LikelyOff
	}
	return sum
}

// Gradebook sets the exam out by student. Its entries are the snapshot's own.
func (s *Snapshot) Gradebook() *scoring.Gradebook {
	book := &scoring.Gradebook{Title: s.Title, Finalised: !s.Finalised.IsZero()}
	entries := make([][]*scoring.Entry, len(s.record.Students))
	for place, question := range s.Questions {
		book.Questions = append(book.Questions, question.Question)
		for i := range question.Answers {
			student := question.Answers[i].ID.Student
			if entries[student] == nil {
				entries[student] = make([]*scoring.Entry, len(s.Questions))
			}
			entries[student][place] = &question.Answers[i].Entry
		}
	}
	for _, student := range s.order {
		if entries[student] != nil {
			book.Papers = append(book.Papers, scoring.Paper{Student: s.record.Students[student], Entries: entries[student]})
		}
	}
	return book
}

// Locate finds the answer behind a cell of the gradebook, or gives nil.
func (s *Snapshot) Locate(student scoring.Student, column int) *Answer {
	return s.Answer(AnswerID{Question: s.Questions[column].ID, Student: slices.Index(s.record.Students, student)})
}

// Index gives an answer's place in Answers.
func (q *Question) Index(id AnswerID) (int, bool) {
	i, found := q.roll.index[id.Student]
	return i, found && id.Question == q.ID
}

// IDs names the answers at some indexes.
func (q *Question) IDs(indexes ...int) []AnswerID {
	ids := make([]AnswerID, len(indexes))
	for n, i := range indexes {
		ids[n] = q.Answers[i].ID
	}
	return ids
}

// Twins lists the answers identical to answer i, itself among them.
func (q *Question) Twins(i int) []int {
	if q.class == nil {
		return []int{i}
	}
	return q.class.Twins(i)
}

// Alike lists the texts nearly equal to answer i, closest first, with their differences.
func (q *Question) Alike(i int) []Neighbour {
	if q.class == nil {
		return nil
	}
	return q.class.Alike(i)
}
