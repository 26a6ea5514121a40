package encoder

import "zhupi/scoring/onnx"

// StandInForGPU runs the GPU's graph on the CPU, so that its path is tested on
// any machine. Told the wrong layout, it fails at its first call.
func (e *Encoder) StandInForGPU(failing bool) (err error) {
	e.UseGPU(true)
	e.devices.gpu, err = e.open(gpuGraphFile, func(graph []byte, plan onnx.Plan) (*onnx.Session, error) {
		plan.Padded = !failing
		return e.options.Runtime.Open(graph, plan)
	})
	return err
}
