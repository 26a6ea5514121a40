package app

import (
	"context"
	"sync/atomic"

	"zhupi/scoring/decide"
	"zhupi/scoring/encoder"
	"zhupi/storage"
)

// reader does the slow part of marking for one exam.
type reader struct {
	models *Models
	cache  *storage.Cache // nil where nothing may be kept
	past   *past          // nil where there are no other exams

	hurried bool // someone waits, so no language model is asked
}

// read has the task's method read its answers. progress may be nil.
func (r reader) read(ctx context.Context, task *task, progress func(share float64)) (*decide.Class, error) {
	method, err := r.models.method(ctx, task.method)
	if err != nil {
		return nil, err
	}
	precedents, err := r.past.precedents(task.question, task.rule)
	if err != nil {
		return nil, err
	}
	ctx = context.WithValue(ctx, routeKey{}, &route{cache: r.cache, expected: len(task.roll.answers) + len(precedents), progress: progress})
	if !r.hurried {
		method = judged{r.models, task.method, method, task.roll.answers, r.cache}
	}
	return decide.Read(ctx, method, task.question, task.glossary, task.roll.answers, precedents...)
}

// examStore gives the one encoder a store for each exam: that of the reading in the context.
type examStore struct{}

type routeKey struct{}

type route struct {
	cache    *storage.Cache
	expected int
	done     atomic.Int64
	progress func(share float64)
}

func (examStore) Get(ctx context.Context, keys []encoder.Key) ([][]byte, error) {
	r, _ := ctx.Value(routeKey{}).(*route)
	if r != nil && r.progress != nil {
		before := r.done.Add(int64(len(keys))) - int64(len(keys))
		r.progress(min(float64(before)/float64(r.expected), 0.95))
	}
	if r == nil || r.cache == nil {
		return make([][]byte, len(keys)), nil
	}
	return r.cache.Get(keys), nil
}

func (examStore) Put(ctx context.Context, keys []encoder.Key, records [][]byte) error {
	if r, _ := ctx.Value(routeKey{}).(*route); r != nil && r.cache != nil {
		r.cache.Put(keys, records)
	}
	return nil
}
