package encoder

import (
	"context"
	"runtime"
	"slices"

	"github.com/viterin/vek/vek32"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"zhupi/scoring/onnx"
)

// windowTokens, with the start and the end, is the longest text that the model was trained on.
const windowTokens = 126

// window is the tokens of a text from first up to end.
type window struct {
	of         *Encoding
	first, end int
	sum        []float32 // of its deep states
}

// cutWindows makes them of even length, so that none is a stub without context.
func cutWindows(x *Encoding) []*window {
	windows := make([]*window, (len(x.IDs)+windowTokens-1)/windowTokens)
	for i := range windows {
		windows[i] = &window{of: x, first: i * len(x.IDs) / len(windows), end: (i + 1) * len(x.IDs) / len(windows)}
	}
	return windows
}

func (e *Encoder) readAll(ctx context.Context, encodings []*Encoding) error {
	var windows []*window
	for _, x := range encodings {
		x.record = make([]byte, x.recordBytes())
		windows = append(windows, cutWindows(x)...)
	}
	if !e.tryGPU(ctx, func(session *onnx.Session) error { return e.readWindows(ctx, session, oneAtATime, windows) }) {
		session, err := e.cpu()
		if err != nil {
			return err
		}
		if err := e.readWindows(ctx, session, cores, windows); err != nil {
			return err
		}
	}
	for _, w := range windows {
		vek32.Add_Inplace(w.of.Vector, w.sum)
	}
	for _, x := range encodings {
		x.seal()
	}
	e.read.Add(int64(len(encodings)))
	return nil
}

// However many calls of Encode are under way, they share these.
var (
	cores      = semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))
	oneAtATime = semaphore.NewWeighted(1)
)

func (e *Encoder) readWindows(ctx context.Context, session *onnx.Session, workers *semaphore.Weighted, windows []*window) error {
	lengths := make([]int, len(windows))
	for i, w := range windows {
		lengths[i] = w.end - w.first + 2
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, indices := range session.Batches(lengths) {
		batch := make([]*window, len(indices))
		for i, index := range indices {
			batch[i] = windows[index]
		}
		group.Go(func() error {
			if err := workers.Acquire(ctx, 1); err != nil {
				return err
			}
			defer workers.Release(1)
			return e.readBatch(session, batch)
		})
	}
	return group.Wait()
}

func (e *Encoder) readBatch(session *onnx.Session, batch []*window) error {
	sequences := make([]onnx.Sequence, len(batch))
	for i, w := range batch {
		ids := slices.Concat([]int32{StartID}, w.of.IDs[w.first:w.end], []int32{EndID})
		sequences[i] = onnx.Sequence{Words: make([]float32, len(ids)*Width), Types: make([]int32, len(ids))}
		for token, id := range ids {
			if err := e.readWord(sequences[i].Words[token*Width:][:Width], id); err != nil {
				return err
			}
		}
	}
	results, err := session.RunAll(sequences)
	if err != nil {
		return err
	}
	for i, w := range batch {
		if err := w.keep(results[i]); err != nil {
			return err
		}
	}
	return nil
}

func (w *window) keep(states [][]float32) error {
	w.sum = make([]float32, Width)
	for state := range slices.Chunk(states[Deep], Width) {
		vek32.Add_Inplace(w.sum, state)
	}
	// A driver can fail without saying so, and nonsense must not be marked or stored.
	if length := vek32.Norm(w.sum); !(length > 0 && length < 1e9) {
		return errNonsense
	}
	for depth := range depths {
		for i := range w.end - w.first {
			writeRow(w.of.row(depth, w.first+i), states[depth][(i+1)*Width:][:Width])
		}
	}
	return nil
}
