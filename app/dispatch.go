package app

import (
	"context"
	"runtime"
	"slices"
	"time"

	"zhupi/scoring"
	"zhupi/scoring/decide"
)

// dispatch starts whatever work the lanes call for.
func (m *marking) dispatch() {
	m.dispatchReading()
	habits := make([]scoring.Habits, len(m.lanes))
	for i, l := range m.lanes {
		if l.needed {
			habits[i] = l.habits
		}
	}
	for i, elsewhere := range scoring.Elsewhere(habits) {
		m.lanes[i].elsewhere = elsewhere
	}
	for _, l := range m.lanes {
		if l.canDecide() && (l.outdated || l.behind() && l.id == m.preferred) {
			m.startDeciding(l)
		}
	}
	m.dispatchRefreshing()
}

func (m *marking) count(is func(*lane) bool) (n int) {
	for _, l := range m.lanes {
		if is(l) {
			n++
		}
	}
	return n
}

func (m *marking) dispatchReading() {
	// Several questions at once keep every core busy where each is small. But a
	// teacher who has nothing to review yet is better served by one of them sooner.
	readers := min(runtime.GOMAXPROCS(0), 4)
	if m.purpose == forReview && !slices.ContainsFunc(m.lanes, func(l *lane) bool { return l.decision != nil }) {
		readers = 1
	}
	for _, l := range m.lanes {
		// The question on the screen does not wait for a turn.
		if l.id == m.preferred && l.state() == Waiting && !m.paused && m.readers <= readers {
			m.startReading(l)
		}
	}
	for _, l := range m.lanes {
		if l.state() == Waiting && !m.paused && m.readers < readers {
			m.startReading(l)
		}
	}
}

// dispatchRefreshing passes what one question's marks tell of the teacher to
// the others. That waits until no more is coming, unless someone waits for it.
func (m *marking) dispatchRefreshing() {
	reading := !m.paused && m.count(func(l *lane) bool { return l.state() == Waiting || l.state() == Reading }) > 0
	if reading || m.lull != nil && m.waiters == 0 {
		return
	}
	for _, l := range m.lanes {
		if l.canDecide() && l.behind() && m.count(func(l *lane) bool { return l.deciding }) < runtime.GOMAXPROCS(0) {
			m.startDeciding(l)
		}
	}
}

// lullLength is longer than a teacher takes over a run of easy answers.
const lullLength = 2 * time.Second

func (m *marking) awaitLull() {
	if m.lull != nil {
		m.lull.Stop()
	}
	m.lull = time.AfterFunc(lullLength, func() {
		m.mu.Lock()
		m.lull = nil
		behind := m.count((*lane).behind) > 0
		m.mu.Unlock()
		if behind {
			m.change(func() {})
		}
	})
}

func (m *marking) startReading(l *lane) {
	ctx, stop := context.WithCancel(m.life)
	task := l.task
	l.stopReading = stop
	l.label()
	m.readers++
	progress := func(share float64) {
		m.change(func() {
			if ctx.Err() == nil {
				l.progress = max(l.progress, share)
				l.label()
			}
		})
	}
	m.workers.Go(func() {
		class, err := contain(task.question, func() (*decide.Class, error) { return m.reader.read(ctx, task, progress) })
		m.change(func() {
			m.readers--
			if ctx.Err() == nil {
				stop()
				l.stopReading, l.class, l.err = nil, class, err
				l.label()
			}
		})
	})
}

// startDeciding shows the new marks first, and only then works out what they tell the other questions.
func (m *marking) startDeciding(l *lane) {
	class, task, from, habits, observed := l.class, l.task, l.grounds(), l.habits, l.observed
	l.deciding = true
	m.workers.Go(func() {
		habits, err := contain(task.question, func() (scoring.Habits, error) {
			given := teaching(from.source, task.roll, task.rule)
			given.Elsewhere = from.elsewhere
			decision := class.Decide(given, from.care)
			view := standing(l.id, from.source, task.roll, task.rule, &decision)
			m.change(func() {
				if l.class == class {
					l.settle(&decision, view, from)
				}
			})
			if given.Elsewhere = nil; observed == from.source {
				return habits, nil
			}
			return class.Habits(given), nil
		})
		m.change(func() {
			if l.deciding = false; l.class != class {
				return
			}
			l.habits, l.observed, l.err = habits, from.source, err
			if m.purpose == forDraft {
				l.class = nil
			}
			if err != nil || l.class == nil {
				l.label()
			}
		})
	})
}

// contain keeps a fault in a method to its question. Otherwise one odd answer
// would end the program at every opening, and lock the teacher out of the exam.
func contain[T any](question scoring.Question, work func() (T, error)) (result T, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = scoring.Say("Question %s could not be marked, through a fault in Zhupi (%v). Mark it by hand, or choose another method",
				"第 %s 题因朱批内部错误未能评分（%v）。请手动批改，或换一种评分方法", question.Name, fault)
		}
	}()
	return work()
}
