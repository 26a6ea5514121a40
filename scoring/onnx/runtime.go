// Package onnx builds BERT and ALBERT graphs from their weights, and runs them
// on ONNX Runtime.
package onnx

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
	"golang.org/x/sys/cpu"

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
	if err := searchBeside(string(r)); err != nil {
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

// providers lists the GPU providers in the order in which they are tried.
var providers = []struct {
	name   string
	attach func(*ort.SessionOptions) error
}{
	{"CUDA", attachCUDA},
	{"DirectML", func(o *ort.SessionOptions) error { return o.AppendExecutionProviderDirectML(0) }},
	{"WebGPU", func(o *ort.SessionOptions) error { return o.AppendExecutionProvider("WebGPU", nil) }},
	{"CoreML", func(o *ort.SessionOptions) error {
		return o.AppendExecutionProviderCoreMLV2(map[string]string{"ModelFormat": "MLProgram"})
	}},
}

func attachCUDA(options *ort.SessionOptions) error {
	cuda, err := ort.NewCUDAProviderOptions()
	if err != nil {
		return err
	}
	return errors.Join(options.AppendExecutionProviderCUDA(cuda), cuda.Destroy())
}

// Without VNNI the fast int8 kernel of x86 overflows. The exact one takes twice
// as long, and the runtime, if asked for it, would use it with VNNI too.
var int8Overflows = runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI

// Open loads, for the CPU, a model that Build wrote under the same plan. Each
// call of the session keeps to its caller's thread.
func (r Runtime) Open(model []byte, plan Plan) (*Session, error) {
	return r.open(model, plan, "CPU", func(options *ort.SessionOptions) error {
		exact := "0"
		if int8Overflows {
			exact = "1"
		}
		return errors.Join(
			options.AddSessionConfigEntry("session.x64quantprecision", exact),
			// These fusions are slower than what they replace.
			options.AddSessionConfigEntry("optimization.disable_specified_optimizers", "BiasGeluFusion;SkipLayerNormFusion"),
			options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelEnableExtended),
		)
	})
}

// OpenOnGPU loads a padded model on the first provider that takes it. The error
// says why each one refused.
func (r Runtime) OpenOnGPU(model []byte, plan Plan) (*Session, error) {
	if err := r.load(); err != nil {
		return nil, err
	}
	var refusals []string
	for _, provider := range providers {
		session, err := r.open(model, plan, provider.name, func(options *ort.SessionOptions) error {
			// Otherwise a provider may take none of the work, and still be named as in use.
			return errors.Join(provider.attach(options), options.AddSessionConfigEntry("session.disable_cpu_ep_fallback", "1"))
		})
		if err == nil {
			return session, nil
		}
		refusals = append(refusals, provider.name+": "+strings.TrimSuffix(strings.TrimSpace(err.Error()), "."))
	}
	return nil, errors.New(strings.Join(refusals, "; "))
}

func (r Runtime) open(model []byte, plan Plan, provider string, configure func(*ort.SessionOptions) error) (*Session, error) {
	if err := r.load(); err != nil {
		return nil, err
	}
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	defer options.Destroy()
	// A memory pattern is kept for each shape, and ours seldom repeat.
	if err := errors.Join(options.SetIntraOpNumThreads(1), options.SetMemPattern(false), configure(options)); err != nil {
		return nil, err
	}
	inputs := []string{inputWords, inputPlaces, inputTypes, inputLengths}
	if plan.Padded {
		inputs[3] = inputMask
	}
	outputs := make([]string, plan.outputs())
	for i := range outputs {
		outputs[i] = outputName(i)
	}
	session, err := ort.NewDynamicAdvancedSessionWithONNXData(model, inputs, outputs, options)
	if err != nil {
		return nil, err
	}
	return &Session{session, plan, provider}, nil
}
