// Package onnx builds BERT and ALBERT graphs from their weights, and runs them
// on ONNX Runtime.
package onnx

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"zhupi/scoring"
)

// Runtime is the path of ONNX Runtime's shared library. A process loads one,
// the first that it uses, and keeps it.
type Runtime string

var loading sync.Mutex

func (r Runtime) load() error {
	loading.Lock()
	defer loading.Unlock()
	if ort.IsInitialized() {
		return nil
	}
	// The library starts its uploader as it loads, before any call can forbid it.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(string(r))
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return scoring.Say("ONNX Runtime at %s does not load (%v); run `zhupi setup` to repair it",
			"无法加载 %s 处的 ONNX Runtime（%v）；请运行 `zhupi setup` 修复", string(r), err)
	}
	return ort.DisableTelemetry()
}

// Version loads the library and asks it.
func (r Runtime) Version() (string, error) {
	if err := r.load(); err != nil {
		return "", err
	}
	return ort.GetVersion(), nil
}

// Session runs one model. It is safe for concurrent use, and each call keeps
// to the caller's thread.
type Session struct {
	session *ort.DynamicAdvancedSession
	outputs int
}

// Open loads a model that Build wrote under the same plan.
func (r Runtime) Open(model []byte, plan Plan) (*Session, error) {
	if err := r.load(); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy()
	if err := errors.Join(
		options.SetIntraOpNumThreads(1),
		// Without VNNI, the fast int8 kernel overflows; this picks an exact one there.
		options.AddSessionConfigEntry("session.x64quantprecision", "1"),
	); err != nil {
		return nil, err
	}
	outputs := make([]string, plan.Outputs())
	for i := range outputs {
		outputs[i] = outputName(i)
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(model, []string{inputWords, inputPlaces, inputTypes}, outputs, options)
	if err != nil {
		return nil, fmt.Errorf("loading the model: %w", err)
	}
	return &Session{session, len(outputs)}, nil
}

// Run reads one sequence, given each token's row of the word table, end to end,
// and each token's type. It returns each tap's states, likewise end to end,
// and then the classifier's logits.
func (s *Session) Run(words []float32, types []int32) ([][]float32, error) {
	if len(types) == 0 {
		return nil, errors.New("a sequence needs a token")
	}
	places := make([]int32, len(types))
	for i := range places {
		places[i] = int32(i)
	}
	tokens := int64(len(types))
	var inputs values
	defer inputs.destroy()
	if err := errors.Join(inputs.add(words, 1, tokens, int64(len(words))/tokens), inputs.add(places, 1, tokens), inputs.add(types, 1, tokens)); err != nil {
		return nil, err
	}
	outputs := make(values, s.outputs)
	defer outputs.destroy()
	if err := s.session.Run(inputs, outputs); err != nil {
		return nil, fmt.Errorf("running the model: %w", err)
	}
	results := make([][]float32, len(outputs))
	for i, output := range outputs {
		results[i] = slices.Clone(output.(*ort.Tensor[float32]).GetData())
	}
	return results, nil
}

// Close frees the model. No call of Run may be under way.
func (s *Session) Close() error { return s.session.Destroy() }

type values []ort.Value

func (v *values) add[T ort.TensorData](data []T, shape ...int64) error {
	tensor, err := ort.NewTensor(shape, data)
	if err == nil {
		*v = append(*v, tensor)
	}
	return err
}

func (v *values) destroy() {
	for _, value := range *v {
		if value != nil {
			_ = value.Destroy() // only releases memory
		}
	}
}
