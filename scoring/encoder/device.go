package encoder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"zhupi/scoring"
	"zhupi/scoring/onnx"
)

// Device says where texts are read.
type Device struct {
	Provider string // "CPU", "CUDA", "DirectML", "WebGPU" or "CoreML"
	Problem  error  // why it is the CPU, though the GPU was asked for
}

// devices holds the sessions, each opened on first use.
type devices struct {
	mutex      sync.Mutex
	cpu, gpu   *onnx.Session
	wantGPU    bool
	gpuProblem error
}

var errNonsense = scoring.Say("the model gave numbers that make no sense", "模型给出的数值无效")

// UseGPU asks for the GPU, or the CPU, for the texts still to be read. Cached
// encodings stand, so no mark moves. A GPU that has failed is not tried again.
func (e *Encoder) UseGPU(want bool) {
	e.devices.mutex.Lock()
	defer e.devices.mutex.Unlock()
	e.devices.wantGPU = want
}

// Device starts the GPU, if it was asked for, and says what is really in use.
func (e *Encoder) Device() Device {
	session, problem := e.gpu()
	if session == nil {
		return Device{"CPU", problem}
	}
	return Device{Provider: session.Provider()}
}

func (e *Encoder) open(file string, open func([]byte, onnx.Plan) (*onnx.Session, error)) (*onnx.Session, error) {
	graph, err := os.ReadFile(filepath.Join(e.options.Folder, file))
	if err != nil {
		return nil, e.damaged(err)
	}
	return open(graph, plans[file])
}

func (e *Encoder) cpu() (session *onnx.Session, err error) {
	d := &e.devices
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.cpu == nil {
		d.cpu, err = e.open(cpuGraphFile, e.options.Runtime.Open)
	}
	return d.cpu, err
}

// gpu gives no session if none is wanted or it has failed.
func (e *Encoder) gpu() (*onnx.Session, error) {
	d := &e.devices
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if !d.wantGPU {
		return nil, nil
	}
	if d.gpu == nil && d.gpuProblem == nil {
		var err error
		if d.gpu, err = e.open(gpuGraphFile, e.options.Runtime.OpenOnGPU); err != nil {
			d.gpuProblem = scoring.Say("The GPU did not start, so the CPU is used: %v", "GPU 无法启动，已改用 CPU：%v", err)
		}
	}
	if d.gpuProblem != nil {
		return nil, d.gpuProblem
	}
	return d.gpu, nil
}

// tryGPU says whether the GPU did the work.
func (e *Encoder) tryGPU(ctx context.Context, work func(*onnx.Session) error) bool {
	session, _ := e.gpu() // Device reports the problem
	if session == nil {
		return false
	}
	err := work(session)
	if err != nil && ctx.Err() == nil {
		e.devices.mutex.Lock()
		defer e.devices.mutex.Unlock()
		e.devices.gpuProblem = scoring.Say("The GPU failed, so the CPU took over: %v", "GPU 出错，已改用 CPU：%v", err)
	}
	return err == nil
}

func (d *devices) close() error {
	var err error
	for _, session := range []*onnx.Session{d.cpu, d.gpu} {
		if session != nil {
			err = errors.Join(err, session.Close())
		}
	}
	return err
}
