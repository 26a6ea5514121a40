// Package albert gives TextSim: the probability, by an ALBERT pair classifier,
// that two texts say the same.
package albert

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/onnx"
)

// Options are what a Model is made from.
type Options struct {
	// Files are a transformers checkpoint: config.json, model.safetensors and,
	// unless it reads by the encoder's word table as ours does, its tokenizer.
	Files   fs.FS
	Runtime onnx.Runtime
	Encoder *encoder.Encoder
	Store   encoder.Store // may be nil
}

// Model is safe for concurrent use.
type Model struct {
	*checkpoint
	store   encoder.Store
	session func() (*onnx.Session, error)
	opened  *onnx.Session
	read    atomic.Int64
}

// Pair is read as [CLS] Reference [SEP] Answer [SEP].
type Pair struct{ Reference, Answer string }

// Open reads and checks a checkpoint. The runtime waits for the first pair that is not in the Store.
func Open(options Options) (*Model, error) {
	c, err := readCheckpoint(options.Files, options.Encoder)
	if err != nil {
		return nil, unusable(err)
	}
	m := &Model{checkpoint: c, store: options.Store}
	m.session = sync.OnceValues(func() (*onnx.Session, error) {
		graph, err := onnx.Build(c.weights, c.config, c.plan)
		if err != nil {
			return nil, unusable(err)
		}
		m.opened, err = options.Runtime.Open(graph, c.plan)
		return m.opened, err
	})
	return m, nil
}

func unusable(cause error) error {
	return scoring.Say("this ALBERT checkpoint cannot be used: %v", "无法使用该 ALBERT 模型：%v", cause)
}

// Close frees the model. No other call may be under way.
func (m *Model) Close() error {
	if m.opened == nil {
		return nil
	}
	return m.opened.Close()
}

// PairsRead counts the pairs that went through the model, not being in the Store.
func (m *Model) PairsRead() int { return int(m.read.Load()) }

// Similarity gives each pair's TextSim, on all cores. It does not depend on the other pairs.
func (m *Model) Similarity(ctx context.Context, pairs []Pair) ([]float64, error) {
	const storedAtOnce = 512 // what a cancelled call may lose
	similarities := make([]float64, 0, len(pairs))
	for chunk := range slices.Chunk(pairs, storedAtOnce) {
		records, err := m.restoreOrRead(ctx, chunk)
		if err != nil {
			return nil, err
		}
		for _, record := range records {
			similarities = append(similarities, math.Float64frombits(binary.LittleEndian.Uint64(record)))
		}
	}
	return similarities, ctx.Err()
}

const recordBytes = 8

func (m *Model) restoreOrRead(ctx context.Context, pairs []Pair) ([][]byte, error) {
	records := make([][]byte, len(pairs))
	if m.store == nil {
		return records, m.fill(ctx, pairs, records)
	}
	keys := make([]encoder.Key, len(pairs))
	for i, pair := range pairs {
		reference := sha256.Sum256([]byte(pair.Reference))
		keys[i] = sha256.Sum256(slices.Concat(m.identity, reference[:], []byte(pair.Answer)))
	}
	records, err := m.store.Get(ctx, keys)
	if err != nil || !slices.ContainsFunc(records, isMissing) {
		return records, err
	}
	if err := m.fill(ctx, pairs, records); err != nil {
		return nil, err
	}
	return records, m.store.Put(ctx, keys, records)
}

func isMissing(record []byte) bool { return len(record) != recordBytes }

// fill runs the model for each record that is missing.
func (m *Model) fill(ctx context.Context, pairs []Pair, records [][]byte) error {
	session, err := m.session()
	if err != nil {
		return err
	}
	var missing []int
	references := map[string][]int32{}
	for i, pair := range pairs {
		if isMissing(records[i]) {
			missing = append(missing, i)
			if references[pair.Reference] == nil {
				references[pair.Reference] = m.tokenise(pair.Reference)
			}
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(missing, m.plan.Slots) {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			sequences := make([]onnx.Sequence, len(batch))
			for n, i := range batch {
				if sequences[n], err = m.frame(references[pairs[i].Reference], m.tokenise(pairs[i].Answer)); err != nil {
					return unusable(err)
				}
			}
			similarities, err := m.judge(session, sequences)
			for n, similarity := range similarities {
				records[batch[n]] = binary.LittleEndian.AppendUint64(nil, math.Float64bits(similarity))
			}
			return err
		})
	}
	return group.Wait()
}

func (m *Model) judge(session *onnx.Session, sequences []onnx.Sequence) (similarities []float64, err error) {
	results, err := session.RunAll(sequences)
	if err != nil {
		return nil, unusable(err)
	}
	m.read.Add(int64(len(results)))
	for _, outputs := range results {
		logits := outputs[0]
		lead := logits[m.similar]
		if len(logits) == 2 {
			lead -= logits[1-m.similar]
		}
		if math.IsNaN(float64(lead)) {
			return nil, unusable(scoring.Say("its output is not a number", "其输出不是有效数字"))
		}
		similarities = append(similarities, 1/(1+math.Exp(-float64(lead))))
	}
	return similarities, nil
}

// frame lays out [CLS] reference [SEP] answer [SEP].
// Where they do not fit, the longer text loses its end first.
func (c *checkpoint) frame(reference, answer []int32) (onnx.Sequence, error) {
	room := c.config.Positions - 3
	reference = reference[:min(len(reference), max(room/2, room-len(answer)))]
	answer = answer[:min(len(answer), room-len(reference))]
	ids := slices.Concat([]int32{c.start}, reference, []int32{c.end}, answer, []int32{c.end})
	var words []float32
	types := make([]int32, len(ids))
	for i, id := range ids {
		row, err := c.word(id)
		if err != nil {
			return onnx.Sequence{}, err
		}
		words = append(slices.Grow(words, (len(ids)-i)*len(row)), row...)
		if i > len(reference)+1 {
			types[i] = 1
		}
	}
	return onnx.Sequence{Words: words, Types: types}, nil
}
