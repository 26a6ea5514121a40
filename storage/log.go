package storage

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"zhupi/scoring"
)

// Note is all that the teacher has said of one answer.
type Note struct {
	Given   *Given
	Comment string
	Beats   []int // the students whose answers to this question are worse
}

// Given is a teacher's mark, with what it was given for.
type Given struct {
	Mark   scoring.Mark
	Ticks  []Tick
	Traits []scoring.Mark

	Status scoring.Status
	Text   string
	Scale  scoring.Scale

	Proposed *scoring.Mark // the machine's mark before the teacher first marked this answer
	Spot     bool          // drawn at random, and marked without sight of Proposed
	Second   *Second
}

// Tick names its point by the text, so that it outlasts an edit of the scheme.
type Tick struct {
	Point string
	Made  bool
}

// Second is what a second marker made of an answer.
type Second struct {
	First    *scoring.Mark // nil where only the second marker read it
	Mark     scoring.Mark
	Disputed bool // awaits arbitration
}

// Kind says what an action did.
type Kind string

// The kinds of action.
const (
	Marked    Kind = "mark"
	Cleared   Kind = "clear"
	Commented Kind = "comment"
	Compared  Kind = "compare"
	Merged    Kind = "merge"
	Undone    Kind = "undo"
	Redone    Kind = "redo"
	Finalised Kind = "finalise"
)

// Action is one entry of the log: what one keystroke, or one file of marks, did.
type Action struct {
	Kind    Kind
	At      time.Time
	Changes []Change
}

// Change is what an action did to one answer.
type Change struct {
	Answer        AnswerID
	Before, After Note
}

// Record gives the exam with one more action in its log, or e if the action would change nothing.
func (e *Exam) Record(kind Kind, notes map[AnswerID]Note) *Exam {
	changes := kind == Finalised || kind == Undone || kind == Redone
	for id, note := range notes {
		changes = changes || !reflect.DeepEqual(note, e.Questions[id.Question].Notes[id.Student])
	}
	if !changes {
		return e
	}
	next := e.Edit()
	action := Action{Kind: kind, At: time.Now().Truncate(time.Second)}
	for _, id := range slices.SortedFunc(maps.Keys(notes), AnswerID.Compare) {
		question := next.Questions[id.Question]
		if question == e.Questions[id.Question] {
			question = new(*question)
			question.Notes = make(map[int]Note, len(question.Notes)+1)
			maps.Copy(question.Notes, e.Questions[id.Question].Notes)
			next.Questions[id.Question] = question
		}
		action.Changes = append(action.Changes, question.note(id, notes[id]))
	}
	next.Log = append(slices.Clip(e.Log), action)
	return next
}

func (q *Question) note(id AnswerID, note Note) Change {
	change := Change{Answer: id, Before: q.Notes[id.Student], After: note}
	q.Notes[id.Student] = note
	return change
}

// Steps gives the action that Undo would take back and the one that Redo would
// repeat, or nil. Nothing from before finalising can be undone.
func (e *Exam) Steps() (undo, redo *Action) {
	var done []*Action
	top := 0
	for i := range e.Log {
		switch action := &e.Log[i]; action.Kind {
		case Undone:
			top = max(top-1, 0)
		case Redone:
			top = min(top+1, len(done))
		case Finalised:
			done, top = done[:0], 0
		default:
			done = append(done[:top], action)
			top++
		}
	}
	if top > 0 {
		undo = done[top-1]
	}
	if top < len(done) {
		redo = done[top]
	}
	return undo, redo
}

// Undo gives the exam with its last action taken back, or e if there is none.
func (e *Exam) Undo() *Exam {
	action, _ := e.Steps()
	return e.replay(action, Undone, func(c Change) Note { return c.Before })
}

// Redo gives the exam with its last undone action repeated, or e if there is none.
func (e *Exam) Redo() *Exam {
	_, action := e.Steps()
	return e.replay(action, Redone, func(c Change) Note { return c.After })
}

func (e *Exam) replay(action *Action, kind Kind, side func(Change) Note) *Exam {
	if action == nil {
		return e
	}
	notes := make(map[AnswerID]Note, len(action.Changes))
	for _, change := range action.Changes {
		notes[change.Answer] = side(change)
	}
	return e.Record(kind, notes)
}
