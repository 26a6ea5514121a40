package app

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"zhupi/scoring/decide"
	"zhupi/storage"
)

// purpose is what the marks are wanted for.
type purpose int

const (
	forReview purpose = iota // by a teacher, who is waiting
	forJob
	forDraft // a job with no marks to learn from, so each question leaves memory once it is marked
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
	waiters   int         // callers that want every question up to date
	lull      *time.Timer // not nil while the teacher is busy marking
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
		if m.purpose == forReview && m.latest.Load() != nil {
			m.awaitLull()
		}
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
		reader := m.reader
		reader.hurried = true
		class, err := reader.read(ctx, task, nil)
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
				l.forget()
				l.label()
			}
		}
	})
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
		next.refreshing = next.refreshing || l.deciding || l.behind()
	}
	m.latest.Store(next)
	if former != nil {
		close(former.superseded)
	}
}

// wait brings every question up to date, and gives the first snapshot that shows it.
func (m *marking) wait(ctx context.Context) (*Snapshot, error) {
	if snapshot := m.latest.Load(); snapshot.Idle() && !snapshot.closed {
		return snapshot, nil
	}
	m.change(func() { m.waiters++ })
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.waiters--
	}()
	return m.until(ctx, (*Snapshot).Idle)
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
