package onnx

import "testing"

// PretendNoVNNI opens a test's sessions as an older x86 would.
func PretendNoVNNI(t *testing.T) {
	t.Helper()
	was := int8Overflows
	int8Overflows = true
	t.Cleanup(func() { int8Overflows = was })
}
