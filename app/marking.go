package app

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/storage"
)

// purpose says whether a teacher will correct the marks, or they are wanted once.
type purpose bool

const (
	keepClasses purpose = true
	markOnce    purpose = false
)

// marking reads and decides an exam's questions in the background, and
// publishes a snapshot at each step. It holds its lock for no slow work.
type marking struct {
	reader  reader
	purpose purpose
	workers *sync.WaitGroup
	latest  atomic.Pointer[Snapshot]
	life    context.Context
	end     context.CancelFunc

	mu        sync.Mutex
	record    *storage.Exam
	order     []int // the students, by class and ID
	lanes     []*lane
	preferred int
	readers   int
	paused    bool
}

func startMarking(record *storage.Exam, reader reader, purpose purpose, workers *sync.WaitGroup) *marking {
	m := &marking{reader: reader, purpose: purpose, workers: workers, record: new(storage.Exam), preferred: -1}
	m.life, m.end = context.WithCancel(context.Background())
	m.show(record)
	return m
}

// change runs an edit of the marking's state, starts the work that it calls for, and publishes.
func (m *marking) change(edit func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	edit()
	if m.life.Err() == nil {
		m.dispatch()
	}
	m.publish()
}

// show takes a record that has been saved.
func (m *marking) show(record *storage.Exam) {
	m.change(func() {
		newStudents := !slices.Equal(record.Students, m.record.Students)
		if newStudents {
			m.order = rollOrder(record.Students)
		}
		former := map[int]*lane{}
		for _, l := range m.lanes {
			former[l.id] = l
		}
		m.record, m.lanes = record, nil
		for _, id := range record.Order {
			l := cmp.Or(former[id], &lane{id: id})
			l.follow(record, m.order, newStudents)
			m.lanes = append(m.lanes, l)
			delete(former, id)
		}
		for _, l := range former {
			l.cancel()
		}
	})
}

func (m *marking) prefer(question int) { m.change(func() { m.preferred = question }) }

func (m *marking) close() { m.change(m.end) }

func (m *marking) pause() {
	m.change(func() {
		m.paused = true
		for _, l := range m.lanes {
			if l.stopReading != nil {
				l.cancel()
				l.label()
			}
		}
	})
}

// aside reads and decides a task that is in no lane. Closing cancels it, and the models outlast it.
func (m *marking) aside(ctx context.Context, task *task, source *storage.Question, care Care) (decide.Decision, error) {
	m.mu.Lock()
	if m.life.Err() != nil {
		m.mu.Unlock()
		return decide.Decision{}, errClosed
	}
	m.workers.Add(1)
	m.mu.Unlock()
	defer m.workers.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.life, cancel)()
	return contain(task.question, func() (decide.Decision, error) {
		class, err := m.reader.read(ctx, task, nil)
		if err != nil {
			return decide.Decision{}, err
		}
		return class.Decide(teaching(source, task.roll, task.rule), care), nil
	})
}

func (m *marking) resume() {
	m.change(func() {
		m.paused = false
		for _, l := range m.lanes {
			if l.err != nil {
				l.err, l.class, l.decision = nil, nil, nil
				l.label()
			}
		}
	})
}

func (m *marking) dispatch() {
	// Several questions at once keep every core busy where each is small. But a
	// teacher who has nothing to review yet is better served by one of them sooner.
	readers := min(runtime.GOMAXPROCS(0), 4)
	if m.purpose == keepClasses && !slices.ContainsFunc(m.lanes, func(l *lane) bool { return l.decision != nil }) {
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
		if l.needed && l.class != nil && l.outdated && !l.deciding && l.err == nil {
			m.startDeciding(l)
		}
	}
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
				l.progress = share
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

func (m *marking) startDeciding(l *lane) {
	class, task, source, care := l.class, l.task, l.source, l.care
	l.deciding = true
	if m.purpose == markOnce {
		m.readers++ // its class is still in memory
	}
	m.workers.Go(func() {
		var decision decide.Decision
		view, err := contain(task.question, func() (*Question, error) {
			decision = class.Decide(teaching(source, task.roll, task.rule), care)
			return standing(l.id, source, task.roll, task.rule, &decision), nil
		})
		m.change(func() {
			l.deciding = false
			current := l.class == class
			if m.purpose == markOnce {
				m.readers--
				l.class = nil
			}
			if current && err != nil {
				l.err = err
				l.label()
			} else if current {
				l.settle(&decision, view, source, care)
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

func (m *marking) publish() {
	r, former := m.record, m.latest.Load()
	next := &Snapshot{
		ID: r.ID, Title: r.Title, Method: cmp.Or(r.Method, DefaultMethod), Care: cmp.Or(Care(r.Care), Balanced),
		Glossary: r.Glossary, Finalised: r.Finalised, Blind: r.Blind, Paused: m.paused,
		record: r, order: m.order, closed: m.life.Err() != nil, superseded: make(chan struct{}),
	}
	undo, redo := r.Steps()
	next.CanUndo, next.CanRedo = undo != nil, redo != nil
	for _, l := range m.lanes {
		next.Questions = append(next.Questions, l.view)
	}
	m.latest.Store(next)
	if former != nil {
		close(former.superseded)
	}
}

// until gives the first snapshot that is enough.
func (m *marking) until(ctx context.Context, enough func(*Snapshot) bool) (*Snapshot, error) {
	for {
		snapshot := m.latest.Load()
		if snapshot.closed {
			return snapshot, errClosed
		}
		if enough(snapshot) {
			return snapshot, nil
		}
		select {
		case <-snapshot.superseded:
		case <-ctx.Done():
			return snapshot, ctx.Err()
		}
	}
}
