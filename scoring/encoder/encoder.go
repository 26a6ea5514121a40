// Package encoder reads Chinese and English text with a multilingual sentence
// encoder, paraphrase-multilingual-MiniLM-L12-v2. A text's encoding does not
// depend on the texts that it is read with.
package encoder

import (
	"container/list"
	"context"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"zhupi/scoring"
	"zhupi/scoring/onnx"
)

// Options are what an Encoder is made from.
type Options struct {
	Runtime onnx.Runtime
	Folder  string // as Convert wrote it
	Store   Store  // may be nil
	GPU     bool   // see UseGPU
}

// Encoder is safe for concurrent use.
type Encoder struct {
	options   Options
	tokenizer tokenizer
	words     *os.File
	recent    recent
	read      atomic.Int64
	devices   devices
}

// Open loads the tokenizer. The runtime and the graph wait for the first text
// that is in no cache.
func Open(options Options) (*Encoder, error) {
	e := &Encoder{options: options}
	e.UseGPU(options.GPU)
	e.recent.byText = map[string]*list.Element{}
	file, err := os.Open(filepath.Join(options.Folder, tokenizerFile))
	if err != nil {
		return nil, e.damaged(err)
	}
	defer file.Close()
	if err := gob.NewDecoder(file).Decode(&e.tokenizer); err != nil {
		return nil, e.damaged(err)
	}
	if e.words, err = os.Open(filepath.Join(options.Folder, wordsFile)); err != nil {
		return nil, e.damaged(err)
	}
	if err := e.readWord(make([]float32, Width), VocabularySize-1); err != nil {
		return nil, errors.Join(err, e.words.Close())
	}
	return e, nil
}

func (e *Encoder) damaged(cause error) error {
	return scoring.Say("the encoder in %s cannot be read (%v); run `zhupi setup` to repair it",
		"无法读取 %s 中的编码模型（%v）；请运行 `zhupi setup` 修复", e.options.Folder, cause)
}

// Close frees the model. No other call may be under way.
func (e *Encoder) Close() error {
	return errors.Join(e.words.Close(), e.devices.close())
}

// Tokenise cuts a text into the model's tokens, without StartID and EndID.
func (e *Encoder) Tokenise(text string) (ids []int32, spans []scoring.Span) {
	return e.tokenizer.tokenise(text)
}

// Word is a token's row of the word table: its vector out of context, not of
// unit length. It panics on an id that Tokenise cannot give.
func (e *Encoder) Word(id int32) []float32 {
	vector := make([]float32, Width)
	if err := e.readWord(vector, id); err != nil {
		panic(err) // Open has read the last row
	}
	return vector
}

// readWord goes to the file each time: a mapping would soon hold all 97 MB.
func (e *Encoder) readWord(vector []float32, id int32) error {
	var row [rowBytes]byte
	if _, err := e.words.ReadAt(row[:], int64(id)*rowBytes); err != nil {
		return e.damaged(err)
	}
	readRow(vector, row[:])
	return nil
}

// TextsRead counts the texts that went through the model, being in no cache.
func (e *Encoder) TextsRead() int { return int(e.read.Load()) }

// storedAtOnce is how many texts go to the Store together, and so about how
// many a cancelled call loses on each core.
const storedAtOnce = 64

// Encode reads texts on all cores, each distinct one once.
func (e *Encoder) Encode(ctx context.Context, texts []string) ([]*Encoding, error) {
	byText := make(map[string]*Encoding, len(texts))
	var missing []string
	for _, text := range texts {
		if _, seen := byText[text]; !seen {
			if byText[text] = e.recent.get(text); byText[text] == nil {
				missing = append(missing, text)
			}
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	found := make([]*Encoding, len(missing))
	for first := 0; first < len(missing); first += storedAtOnce {
		group.Go(func() error {
			encodings, err := e.restoreOrRead(ctx, missing[first:min(first+storedAtOnce, len(missing))])
			copy(found[first:], encodings)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, text := range missing {
		byText[text] = found[i]
		e.recent.put(text, found[i])
	}
	encodings := make([]*Encoding, len(texts))
	for i, text := range texts {
		encodings[i] = byText[text]
	}
	return encodings, nil
}

func (e *Encoder) restoreOrRead(ctx context.Context, texts []string) ([]*Encoding, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	encodings, keys := make([]*Encoding, len(texts)), make([]Key, len(texts))
	for i, text := range texts {
		ids, spans := e.Tokenise(text)
		if len(ids) == 0 {
			ids, spans = []int32{UnknownID}, []scoring.Span{{}}
		}
		encodings[i], keys[i] = &Encoding{IDs: ids, Spans: spans, Vector: make([]float32, Width)}, keyOf(text)
	}
	store := e.options.Store
	if store == nil {
		return encodings, e.readAll(ctx, encodings)
	}
	stored, err := store.Get(ctx, keys)
	if err != nil {
		return nil, err
	}
	var fresh []*Encoding
	var freshKeys []Key
	for i, x := range encodings {
		if !x.restore(stored[i]) {
			fresh, freshKeys = append(fresh, x), append(freshKeys, keys[i])
		}
	}
	if len(fresh) == 0 {
		return encodings, nil
	}
	if err := e.readAll(ctx, fresh); err != nil {
		return nil, err
	}
	records := make([][]byte, len(fresh))
	for i, x := range fresh {
		records[i] = x.record
	}
	return encodings, store.Put(ctx, freshKeys, records)
}
