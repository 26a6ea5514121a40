package albert

import (
	"encoding/binary"
	"encoding/json/v2"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"zhupi/app/setup"
	"zhupi/internal/testkit"
	"zhupi/scoring/onnx"
)

// golden is what transformers gives, by assets/recipes/albert_golden.py.
type golden struct {
	Pair       `json:",inline"`
	Similarity float64
	LastToken  []float32
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func goldens(t *testing.T, name string) (all []golden, pairs []Pair) {
	t.Helper()
	if err := json.Unmarshal(must(os.ReadFile("testdata/"+name)), &all); err != nil {
		t.Fatal(err)
	}
	for _, g := range all {
		pairs = append(pairs, g.Pair)
	}
	return all, pairs
}

func open(t *testing.T, options Options) *Model {
	t.Helper()
	options.Runtime, options.Encoder = testkit.Files(t).Runtime(), testkit.Encoder(t)
	model, err := Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := model.Close(); err != nil {
			t.Error(err)
		}
	})
	return model
}

// withTensors adds tensors to a safetensors file, or to none.
func withTensors(file []byte, tensors map[string]onnx.Tensor) []byte {
	header, data := map[string]any{}, []byte{}
	if file != nil {
		end := 8 + binary.LittleEndian.Uint64(file)
		data = slices.Clone(file[end:])
		must(0, json.Unmarshal(file[8:end], &header))
	}
	for name, tensor := range tensors {
		start := len(data)
		data = must(binary.Append(data, binary.LittleEndian, tensor.Values))
		header[name] = map[string]any{"dtype": "F32", "shape": tensor.Shape, "data_offsets": []int{start, len(data)}}
	}
	written := must(json.Marshal(header))
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(written))), written, data)
}

func TestAlbertBaseMatchesTransformers(t *testing.T) {
	folder, err := setup.Checkpoint(t.Context(), "albert/albert-base-v2", nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Open(Options{Files: os.DirFS(folder)}); err == nil || !strings.Contains(err.Error(), "classifier") {
		t.Errorf("a checkpoint with no classifier gave %v", err)
	}

	const hidden, layers = 768, 12
	weight := make([]float32, 2*hidden)
	for i := range weight {
		weight[i] = float32(math.Sin(float64(i*i))) / 16
	}
	files := fstest.MapFS{}
	for _, name := range []string{"config.json", "tokenizer.json", "model.safetensors"} {
		files[name] = &fstest.MapFile{Data: must(fs.ReadFile(os.DirFS(folder), name))}
	}
	files["model.safetensors"].Data = withTensors(files["model.safetensors"].Data, map[string]onnx.Tensor{
		"classifier.weight": {Shape: []int{2, hidden}, Values: weight},
		"classifier.bias":   {Shape: []int{2}, Values: []float32{0, 0}},
	})
	all, pairs := goldens(t, "base.json")
	for i, got := range must(open(t, Options{Files: files}).Similarity(t.Context(), pairs)) {
		if math.Abs(got-all[i].Similarity) > 1e-4 {
			t.Errorf("%q: similarity %v, want %v", pairs[i].Reference, got, all[i].Similarity)
		}
	}

	tapped := open(t, Options{Files: files})
	tapped.plan = onnx.Plan{Taps: []int{layers}}
	for _, g := range all[:3] {
		pair := must(tapped.frame(tapped.tokenise(g.Reference), tapped.tokenise(g.Answer)))
		state := must(must(tapped.session()).RunAll([]onnx.Sequence{pair}))[0][0][(len(pair.Types)-2)*hidden:]
		for i, want := range g.LastToken {
			if math.Abs(float64(state[i]-want)) > 1e-3 {
				t.Fatalf("%q: state %d is %v, want %v", g.Reference, i, state[i], want)
			}
		}
	}
}

// sketch is as much of a Chinese checkpoint as Open looks at.
func sketch(config string, labels int) fstest.MapFS {
	return fstest.MapFS{
		"config.json": {Data: []byte(config)},
		"vocab.txt":   {Data: []byte("[PAD]\r\n[UNK]\r\n[CLS]\r\n[SEP]\r\n水\r\n土\r\n，\r\nstack\r\n##s\r\n[\r\n]\r\n")},
		"model.safetensors": {Data: withTensors(nil, map[string]onnx.Tensor{
			"classifier.bias":                          {Shape: []int{labels}, Values: make([]float32, labels)},
			"albert.embeddings.word_embeddings.weight": {Shape: []int{11, 1}, Values: []float32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}},
		})},
	}
}

const tenPositions = `{"max_position_embeddings": 10}`

func TestPairsAreFramedByTheCheckpointsOwnVocabulary(t *testing.T) {
	model := open(t, Options{Files: sketch(tenPositions, 2)})
	for _, c := range []struct {
		Pair
		ids   []float32 // each row of this word table is its id
		first int       // tokens of type 0
	}{
		{Pair{"水土，火", "Stacks"}, []float32{2, 4, 5, 6, 1, 3, 7, 8, 3}, 6},
		{Pair{"水", "[SEP]"}, []float32{2, 4, 3, 9, 1, 10, 3}, 3},
		{Pair{"水", "土土土土土土土土"}, []float32{2, 4, 3, 5, 5, 5, 5, 5, 5, 3}, 3},
		{Pair{"水水水水水水水水", "土"}, []float32{2, 4, 4, 4, 4, 4, 4, 3, 5, 3}, 8},
		{Pair{"水水水水水水水水", "土土土土土土土土"}, []float32{2, 4, 4, 4, 3, 5, 5, 5, 5, 3}, 5},
	} {
		pair, err := model.frame(model.tokenise(c.Reference), model.tokenise(c.Answer))
		words, types := pair.Words, pair.Types
		if !slices.Equal(words, c.ids) || slices.Index(types, 1) != c.first || !slices.IsSorted(types) {
			t.Errorf("%v: %v of types %v, %v", c.Pair, words, types, err)
		}
	}
}

func TestTheLabelThatMeansSimilarIsFound(t *testing.T) {
	for _, c := range []struct {
		names           string
		labels, similar int
	}{
		{`{}`, 2, 1},
		{`{}`, 1, 0},
		{`{"0": "not_equivalent", "1": "equivalent"}`, 2, 1},
		{`{"0": "Similar", "1": "dissimilar"}`, 2, 0},
	} {
		config := `{"max_position_embeddings": 10, "id2label": ` + c.names + `}`
		if got := open(t, Options{Files: sketch(config, c.labels)}).similar; got != c.similar {
			t.Errorf("%s: label %d, want %d", c.names, got, c.similar)
		}
	}
}

func TestABadCheckpointSaysWhatIsWrong(t *testing.T) {
	changed := func(name string, data []byte) fstest.MapFS {
		files := sketch(tenPositions, 2)
		if files[name].Data = data; data == nil {
			delete(files, name)
		}
		return files
	}
	for want, files := range map[string]fstest.MapFS{
		"config.json":             changed("config.json", nil),
		"save_pretrained":         changed("model.safetensors", nil),
		"not a safetensors file":  changed("model.safetensors", []byte("version https")),
		"nor vocab.txt":           changed("vocab.txt", nil),
		"lacks [CLS]":             changed("vocab.txt", []byte("<s>")),
		"max_position_embeddings": sketch(`{}`, 2),
		"one or two labels":       sketch(tenPositions, 3),
		"unsupported model":       sketch(tenPositions, 2),
	} {
		model, err := Open(Options{Files: files})
		if err == nil {
			_, err = model.Similarity(t.Context(), []Pair{{"水", "土"}})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
