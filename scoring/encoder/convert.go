package encoder

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"

	"zhupi/scoring/onnx"
)

// Format names the model and the way in which it is converted and read. It is
// part of every Key, and changes whenever an Encoding would.
const Format = "minilm-2"

// The files that Convert writes.
const (
	cpuGraphFile  = "cpu.onnx"
	gpuGraphFile  = "gpu.onnx"
	wordsFile     = "words.bin"
	tokenizerFile = "tokenizer.gob"
)

// VocabularySize is the number of token ids.
const VocabularySize = 250002

var (
	config = onnx.Config{Family: "bert", Layers: 12, Heads: 12, Activation: "gelu", Epsilon: 1e-12}
	taps   = []int{Shallow: 3, Middle: 6, Deep: 12}
	plans  = map[string]onnx.Plan{
		cpuGraphFile: {Int8: true, Taps: taps, Slots: 8},
		gpuGraphFile: {Int8: true, Taps: taps, Slots: 32, Padded: true},
	}
)

// Convert turns the published model.safetensors and tokenizer.json into the
// files that Open reads. It holds only a small part of the weights at a time.
func Convert(ctx context.Context, weightsPath, tokenizerPath, folder string) error {
	if err := convertTokenizer(tokenizerPath, filepath.Join(folder, tokenizerFile)); err != nil {
		return err
	}
	file, err := os.Open(weightsPath)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	checkpoint, err := onnx.OpenCheckpoint(file, info.Size())
	if err != nil {
		return err
	}
	if err := convertWords(ctx, checkpoint, filepath.Join(folder, wordsFile)); err != nil {
		return err
	}
	for name, plan := range plans {
		graph, err := onnx.Build(checkpoint, config, plan)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), graph, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func convertTokenizer(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	t, err := parseTokenizer(source)
	if err != nil {
		return err
	}
	var compact bytes.Buffer
	if err := gob.NewEncoder(&compact).Encode(t); err != nil {
		return err
	}
	return os.WriteFile(to, compact.Bytes(), 0o644)
}

func convertWords(ctx context.Context, checkpoint *onnx.Checkpoint, to string) (err error) {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	const atOnce = 1024
	rows := make([]byte, atOnce*rowBytes)
	for first := 0; first < VocabularySize && ctx.Err() == nil; first += atOnce {
		words, err := checkpoint.Rows("embeddings.word_embeddings.weight", first, min(atOnce, VocabularySize-first))
		if err != nil {
			return err
		}
		for i := range words.Shape[0] {
			writeRow(rows[i*rowBytes:], words.Values[i*Width:][:Width])
		}
		if _, err := file.Write(rows[:words.Shape[0]*rowBytes]); err != nil {
			return err
		}
	}
	return ctx.Err()
}
