package encoder_test

import (
	"reflect"
	"strings"
	"testing"

	"zhupi/internal/testkit"
	"zhupi/scoring/encoder"
)

func TestTheGPUsGraphMatchesTheReferenceAndMovesNothingAlreadyRead(t *testing.T) {
	e := open(t, encoder.Options{})
	before := encode(t, e, "read on the CPU")[0]
	if err := e.StandInForGPU(false); err != nil {
		t.Fatal(err)
	}
	checkVectors(t, e, readGolden(t)[:5])
	if device := e.Device(); device.Problem != nil {
		t.Error(device.Problem)
	}
	if encode(t, e, "read on the CPU")[0] != before {
		t.Error("an encoding changed with the device")
	}
}

func checkCPUTookOver(t *testing.T, e *encoder.Encoder, message string) {
	t.Helper()
	if !reflect.DeepEqual(encode(t, e, class(3)...), encode(t, testkit.Encoder(t), class(3)...)) {
		t.Error("the encodings are not the CPU's")
	}
	if device := e.Device(); device.Provider != "CPU" || device.Problem == nil || !strings.Contains(device.Problem.Error(), message) {
		t.Errorf("got %+v, want the CPU and %q", device, message)
	}
}

func TestTheCPUTakesOverFromAGPUThatFails(t *testing.T) {
	e := open(t, encoder.Options{})
	if err := e.StandInForGPU(true); err != nil {
		t.Fatal(err)
	}
	checkCPUTookOver(t, e, "The GPU failed")
}

func TestTheCPUTakesOverFromAGPUThatDoesNotStart(t *testing.T) {
	e := open(t, encoder.Options{GPU: true})
	if e.Device().Provider != "CPU" {
		t.Skip("this machine's GPU starts")
	}
	checkCPUTookOver(t, e, "did not start")
}
