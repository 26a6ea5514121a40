package onnx_test

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/viterin/vek/vek32"

	"zhupi/internal/testkit"
	"zhupi/scoring/onnx"
)

// tiny is a model of assets/recipes/transformer_golden.py.
type tiny struct {
	file      []byte
	weights   *onnx.Checkpoint
	config    onnx.Config
	sequences []onnx.Sequence
	want      [][][]float32 // for each sequence: layer 1, layer 3, logits
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadTiny(t *testing.T, family string) tiny {
	t.Helper()
	read := func(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", family, name))) }
	m := tiny{file: read("model.safetensors"), config: must(onnx.ParseConfig(read("config.json")))}
	m.weights = must(onnx.OpenCheckpoint(bytes.NewReader(m.file), int64(len(m.file))))
	var cases []struct {
		IDs     []int
		Types   []int32
		Outputs [][]float32
	}
	if err := json.Unmarshal(read("golden.json"), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		sequence := onnx.Sequence{Types: c.Types}
		for _, id := range c.IDs {
			sequence.Words = append(sequence.Words, must(m.weights.Rows("embeddings.word_embeddings.weight", id, 1)).Values...)
		}
		m.sequences, m.want = append(m.sequences, sequence), append(m.want, c.Outputs)
	}
	return m
}

func (m tiny) open(t *testing.T, plan onnx.Plan) *onnx.Session {
	t.Helper()
	session := must(testkit.Files(t).Runtime().Open(must(onnx.Build(m.weights, m.config, plan)), plan))
	t.Cleanup(func() { session.Close() })
	return session
}

// check holds each output's error to a share of that output's length.
func (m tiny) check(t *testing.T, session *onnx.Session, outputs []int, tolerance float32) {
	t.Helper()
	for i, got := range must(session.RunAll(m.sequences)) {
		for j, output := range outputs {
			want := m.want[i][output]
			if off := vek32.Distance(got[j], want) / vek32.Norm(want); !(off < tolerance) {
				t.Errorf("sequence %d, output %d is off by %g", i, output, off)
			}
		}
	}
}

func TestTheGPUMatchesPyTorch(t *testing.T) {
	if os.Getenv("ZHUPI_TEST_GPU") == "" {
		t.Skip("scripts/test-gpu runs this, on SwiftShader")
	}
	m := loadTiny(t, "bert")
	for quantised, tolerance := range map[bool]float32{false: 1e-4, true: 0.05} {
		plan := onnx.Plan{Slots: 4, Taps: []int{1, 3}, Padded: true, Int8: quantised}
		session, err := testkit.Files(t).Runtime().OpenOnGPU(must(onnx.Build(m.weights, m.config, plan)), plan)
		if err != nil {
			t.Fatal(err)
		}
		t.Log("on", session.Provider())
		m.check(t, session, []int{0, 1}, tolerance)
		session.Close()
	}
}

func TestGraphsMatchPyTorch(t *testing.T) {
	for _, family := range []string{"bert", "albert"} {
		m := loadTiny(t, family)
		for _, c := range []struct {
			plan      onnx.Plan
			outputs   []int
			tolerance float32
		}{
			{onnx.Plan{Slots: 4, Taps: []int{1, 3}, Classifier: true}, []int{0, 1, 2}, 2e-5},
			{onnx.Plan{Slots: 3, Classifier: true}, []int{2}, 2e-5},
			{onnx.Plan{Slots: 3, Taps: []int{1}}, []int{0}, 2e-5},
			{onnx.Plan{Slots: 4, Taps: []int{1, 3}, Padded: true}, []int{0, 1}, 2e-5},
			{onnx.Plan{Slots: 4, Taps: []int{1}, Classifier: true, Int8: true}, []int{0, 2}, 0.05},
			{onnx.Plan{Slots: 4, Taps: []int{1, 3}, Padded: true, Int8: true}, []int{0, 1}, 0.05},
		} {
			t.Run(fmt.Sprintf("%s %+v", family, c.plan), func(t *testing.T) {
				m.check(t, m.open(t, c.plan), c.outputs, c.tolerance)
			})
		}
	}
}

func TestAResultDoesNotDependOnItsBatch(t *testing.T) {
	m := loadTiny(t, "albert")
	session := m.open(t, onnx.Plan{Slots: 4, Taps: []int{1}, Classifier: true, Int8: true})
	for i, together := range must(session.RunAll(m.sequences)) {
		if alone := must(session.RunAll(m.sequences[i : i+1]))[0]; !reflect.DeepEqual(alone, together) {
			t.Errorf("sequence %d: %v alone, and %v together", i, alone, together)
		}
	}
}

func TestACPUWithoutVNNIGivesTheSame(t *testing.T) {
	m, plan := loadTiny(t, "albert"), onnx.Plan{Slots: 4, Classifier: true, Int8: true}
	want := must(m.open(t, plan).RunAll(m.sequences))
	onnx.PretendNoVNNI(t)
	if got := must(m.open(t, plan).RunAll(m.sequences)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBatchesHoldEachSequenceOnce(t *testing.T) {
	m := loadTiny(t, "bert")
	for _, padded := range []bool{false, true} {
		session := m.open(t, onnx.Plan{Slots: 3, Taps: []int{1}, Padded: padded})
		for _, lengths := range [][]int{nil, {500}, {1, 1, 1, 1, 1, 1, 1}, {128, 2, 128, 128, 9, 128}} {
			var seen []int
			for _, batch := range session.Batches(lengths) {
				if seen = append(seen, batch...); len(batch) < 1 || len(batch) > 3 {
					t.Errorf("%v: a batch of %d", lengths, len(batch))
				}
			}
			if slices.Sort(seen); len(seen) != len(lengths) || len(slices.Compact(seen)) != len(lengths) {
				t.Errorf("%v: batches hold %v", lengths, seen)
			}
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	m := loadTiny(t, "bert")
	plan := onnx.Plan{Int8: true, Classifier: true}
	build := func(file []byte, change func(*onnx.Config)) error {
		weights, err := onnx.OpenCheckpoint(bytes.NewReader(file), int64(len(file)))
		if err != nil {
			return err
		}
		config := m.config
		change(&config)
		_, err = onnx.Build(weights, config, plan)
		return err
	}
	run := func(sequences ...onnx.Sequence) error {
		_, err := m.open(t, plan).RunAll(sequences)
		return err
	}
	same := func(*onnx.Config) {}
	for want, err := range map[string]error{
		"no header":         build(nil, same),
		"not a safetensors": build([]byte("<html>Not found</html>"), same),
		"cut short":         build(m.file[:len(m.file)/2], same),
		"no tensor":         build(m.file, func(c *onnx.Config) { c.Layers = 4 }),
		"unsupported":       build(m.file, func(c *onnx.Config) { c.Family = "gpt2" }),
		"1 to 1":            run(m.sequences...),
		"empty":             run(onnx.Sequence{}),
		"running the model": run(onnx.Sequence{Words: make([]float32, 17*16), Types: make([]int32, 17)}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
