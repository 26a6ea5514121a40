package app

import (
	"context"
	"reflect"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/storage"
)

// task is all that the slow reading of a question depends on.
type task struct {
	question scoring.Question
	glossary scoring.Glossary
	method   string
	roll     *roll
	rule     *Rule
}

// lane is one question on its way from saved answers to marks. The lock of its marking guards it.
type lane struct {
	id     int
	source *storage.Question
	care   Care
	task   *task
	needed bool // some answer awaits the machine

	stopReading context.CancelFunc // not nil while it is read
	progress    float64
	err         error
	class       *decide.Class
	decision    *decide.Decision
	outdated    bool // the teacher has acted since the decision
	deciding    bool

	habits    scoring.Habits    // what its marks tell of the teacher
	observed  *storage.Question // whose marks those were
	elsewhere scoring.Habits    // what the other questions' marks tell
	followed  scoring.Habits    // what they told at the decision

	view      *Question
	lastReady *Question
}

// follow brings the lane up to a new record, and throws away only what that makes wrong.
// order is the students in roll order, and newStudents whether they have changed.
func (l *lane) follow(record *storage.Exam, order []int, newStudents bool) {
	source := record.Questions[l.id]
	next := task{question: source.Question, glossary: record.Glossary, method: record.Method}
	if l.task != nil {
		next.roll, next.rule = l.task.roll, l.task.rule
	}
	newKey := l.task == nil || !reflect.DeepEqual(next.question, l.task.question) || !reflect.DeepEqual(next.glossary, l.task.glossary)
	if newKey {
		next.rule = ReadRule(next.question)
	}
	if newKey || newStudents || !source.SameAnswers(l.source) {
		if roll := newRoll(source, record.Students, order); newKey || !slices.Equal(roll.answers, next.roll.answers) {
			next.roll = roll
		}
		l.needed = !record.Blind && slices.ContainsFunc(source.Answers, func(a storage.Answer) bool { return !frozen(a) })
	}
	if newKey || next.roll != l.task.roll || next.method != l.task.method {
		l.cancel()
		l.forget()
		l.task = &next
	} else if source == l.source && Care(record.Care) == l.care {
		return
	}
	l.source, l.care, l.outdated = source, Care(record.Care), true
	l.view = standing(l.id, source, l.task.roll, l.task.rule, l.decision)
	l.label()
}

func (l *lane) cancel() {
	if l.stopReading != nil {
		l.stopReading()
	}
	l.stopReading, l.progress = nil, 0
}

// forget throws away all that the machine has made of the question.
func (l *lane) forget() {
	l.err, l.class, l.decision, l.habits, l.observed, l.outdated = nil, nil, nil, nil, nil, true
}

func (l *lane) canDecide() bool { return l.needed && l.class != nil && l.err == nil && !l.deciding }

// behind reports that marks on other questions have told more since the decision.
func (l *lane) behind() bool {
	return l.needed && l.class != nil && l.err == nil && !slices.Equal(l.elsewhere, l.followed)
}

// grounds is all that a decision is made from, beside the class.
type grounds struct {
	source    *storage.Question
	care      Care
	elsewhere scoring.Habits
}

func (l *lane) grounds() grounds { return grounds{l.source, l.care, l.elsewhere} }

func (l *lane) state() State {
	switch {
	case !l.needed:
		return Ready
	case l.err != nil:
		return Failed
	case l.stopReading != nil, l.class != nil && l.decision == nil:
		return Reading
	case l.decision == nil:
		return Waiting
	case l.outdated:
		return Learning
	}
	return Ready
}

// label gives the lane a new view that differs only in its state.
func (l *lane) label() {
	view := *l.view
	view.State, view.Progress, view.Err, view.class = l.state(), l.progress, nil, l.class
	switch view.State {
	case Learning, Ready:
		view.Progress = 1
	case Failed:
		view.Err = l.err
	case Waiting, Reading:
	}
	l.view = &view
}

// settle takes a decision, whose grounds may have changed while it was made.
func (l *lane) settle(decision *decide.Decision, view *Question, from grounds) {
	l.decision, l.followed, l.outdated = decision, from.elsewhere, from.source != l.source || from.care != l.care
	if l.outdated {
		view = standing(l.id, l.source, l.task.roll, l.task.rule, decision)
	} else {
		if l.lastReady != nil {
			view.Moved = view.movedSince(l.lastReady)
		}
		l.lastReady = view
	}
	l.view = view
	l.label()
}
