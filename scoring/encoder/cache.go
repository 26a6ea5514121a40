package encoder

import (
	"container/list"
	"context"
	"crypto/sha256"
	"sync"
)

// Key identifies a text under this model.
type Key [sha256.Size]byte

func keyOf(text string) Key { return sha256.Sum256([]byte(Format + "\x00" + text)) }

// Store keeps encodings between runs, at about 1.2 kB a token. It must be safe
// for concurrent use.
type Store interface {
	// Get returns a record for each key, nil for one that it lacks.
	Get(ctx context.Context, keys []Key) ([][]byte, error)
	// Put keeps records[i] under keys[i], in place of any other.
	Put(ctx context.Context, keys []Key, records [][]byte) error
}

// recentBytes holds about 80,000 tokens: one question of a large year.
const recentBytes = 96 << 20

// recent keeps the encodings last used, up to a total size.
type recent struct {
	mutex  sync.Mutex
	order  list.List // of recentEntry, newest first
	byText map[string]*list.Element
	bytes  int
}

type recentEntry struct {
	text     string
	encoding *Encoding
}

func (r *recent) get(text string) *Encoding {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	element := r.byText[text]
	if element == nil {
		return nil
	}
	r.order.MoveToFront(element)
	return element.Value.(recentEntry).encoding
}

func (r *recent) put(text string, x *Encoding) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.byText[text] != nil {
		return
	}
	r.byText[text] = r.order.PushFront(recentEntry{text, x})
	r.bytes += len(x.record)
	for r.bytes > recentBytes {
		oldest := r.order.Remove(r.order.Back()).(recentEntry)
		delete(r.byText, oldest.text)
		r.bytes -= len(oldest.encoding.record)
	}
}
