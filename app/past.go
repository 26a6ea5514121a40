package app

import (
	"slices"
	"sync"
	"uuid"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/storage"
)

// mostPrecedents bounds the time that a much-used question takes to read and to learn.
const mostPrecedents = 300

// past finds where the teacher has used a question before.
type past struct {
	store  *storage.Store
	family uuid.UUID

	mu     sync.Mutex
	exams  []storage.Summary
	keys   map[int64][]scoring.Question
	loaded map[int64]*storage.Exam
}

func newPast(store *storage.Store, about storage.About) *past {
	return &past{store: store, family: about.Family, loaded: map[int64]*storage.Exam{}}
}

// sameKey reports whether marks under one question hold under another. With
// nothing but a range to go by, two questions are never known to be the same.
func sameKey(a, b scoring.Question) bool {
	return a.Type == b.Type && a.Scale == b.Scale && a.Prompt == b.Prompt && a.Scheme == b.Scheme &&
		slices.Equal(a.References, b.References) && slices.Equal(a.Traits, b.Traits) &&
		a.Type != scoring.Choice && (a.Prompt != "" || a.Scheme != "" || len(a.References) > 0)
}

// uses gives the question as other exams hold it, the last changed first. Of an
// exam and its copies only one counts, and none of this exam's own.
func (p *past) uses(question scoring.Question) ([]*storage.Question, error) {
	if p == nil {
		return nil, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	if p.keys == nil {
		if p.exams, err = p.store.List(); err != nil {
			return nil, err
		}
		if p.keys, err = p.store.Keys(); err != nil {
			return nil, err
		}
	}
	var uses []*storage.Question
	seen := map[uuid.UUID]bool{p.family: true}
	for _, exam := range p.exams {
		i := slices.IndexFunc(exam.Order, func(id int) bool { return id < len(p.keys[exam.ID]) && sameKey(p.keys[exam.ID][id], question) })
		if i < 0 || seen[exam.Family] || exam.Blind || !exam.Deleted.IsZero() {
			continue
		}
		seen[exam.Family] = true
		if p.loaded[exam.ID] == nil {
			if p.loaded[exam.ID], err = p.store.Load(exam.ID); err != nil {
				return nil, err
			}
		}
		if use := p.loaded[exam.ID].Questions[exam.Order[i]]; sameKey(use.Question, question) {
			uses = append(uses, use)
		}
	}
	return uses, nil
}

// precedents gives the teacher's own marks for a question in other exams.
func (p *past) precedents(question scoring.Question, rule *Rule) ([]decide.Precedent, error) {
	uses, err := p.uses(question)
	var precedents []decide.Precedent
	for _, use := range uses {
		for _, answer := range use.Answers {
			given := use.Notes[answer.Student].Given
			if answer.Status == scoring.Answered && stands(given, answer, use.Scale) && rule.misfit(given) == nil && (given.Second == nil || !given.Second.Disputed) {
				precedents = append(precedents, decide.Precedent{Text: answer.Text, TeacherMark: rule.lesson(given)})
			}
		}
	}
	return precedents[:min(len(precedents), mostPrecedents)], err
}
