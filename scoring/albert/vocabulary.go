package albert

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/gomlx/go-huggingface/tokenizers/api"
	"github.com/gomlx/go-huggingface/tokenizers/hftokenizer"
	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/onnx"
)

// vocabulary turns a text into rows of a word table.
type vocabulary struct {
	tokenise   func(text string) []int32
	word       func(id int32) ([]float32, error)
	start, end int32 // [CLS] and [SEP]
}

// borrowedVocabulary is the encoder's, with each row projected when it is first met.
func borrowedVocabulary(enc *encoder.Encoder, projection onnx.Tensor) (vocabulary, error) {
	if len(projection.Shape) != 2 || projection.Shape[1] != encoder.Width {
		return vocabulary{}, fmt.Errorf("its word projection has the shape %v", projection.Shape)
	}
	var rows sync.Map
	return vocabulary{
		start: encoder.StartID,
		end:   encoder.EndID,
		tokenise: func(text string) []int32 {
			ids, _ := enc.Tokenise(text)
			return ids
		},
		word: func(id int32) ([]float32, error) {
			if row, met := rows.Load(id); met {
				return row.([]float32), nil
			}
			wide, row := enc.Word(id), make([]float32, projection.Shape[0])
			for i := range row {
				row[i] = vek32.Dot(wide, projection.Values[i*encoder.Width:][:encoder.Width])
			}
			rows.Store(id, row)
			return row, nil
		},
	}, nil
}

type readFile func(name string) ([]byte, error)

// ownVocabulary is the tokenizer and the word table that came with a checkpoint.
func ownVocabulary(read readFile, weights *onnx.Checkpoint) (vocabulary, error) {
	recipe, err := readTokenizer(read)
	if errors.Is(err, fs.ErrNotExist) {
		return vocabulary{}, scoring.Say("it has neither tokenizer.json nor vocab.txt", "缺少 tokenizer.json 或 vocab.txt")
	} else if err != nil {
		return vocabulary{}, err
	}
	start, hasStart := recipe.Model.Vocab["[CLS]"]
	end, hasEnd := recipe.Model.Vocab["[SEP]"]
	if !hasStart || !hasEnd {
		return vocabulary{}, scoring.Say("its vocabulary lacks [CLS] or [SEP]", "其词表中没有 [CLS] 或 [SEP]")
	}
	// "[SEP]" in an answer is only text.
	recipe.AddedTokens = nil
	delete(recipe.Model.Vocab, "[CLS]")
	delete(recipe.Model.Vocab, "[SEP]")
	replacePrecompiled(recipe.Normalizer)
	if recipe.Model.Type == "" { // older files leave it out, and only a unigram model has scores
		if recipe.Model.Type = "WordPiece"; len(recipe.Model.Scores) > 0 {
			recipe.Model.Type = "Unigram"
		}
	}
	tokenizer, err := hftokenizer.NewFromStruct(nil, recipe)
	if err != nil {
		return vocabulary{}, err
	}
	return vocabulary{
		start: int32(start),
		end:   int32(end),
		tokenise: func(text string) []int32 {
			var ids []int32
			for _, id := range tokenizer.Encode(strings.Join(strings.Fields(strings.ToValidUTF8(text, " ")), " ")) {
				ids = append(ids, int32(id))
			}
			return ids
		},
		word: func(id int32) ([]float32, error) {
			row, err := weights.Rows("embeddings.word_embeddings.weight", int(id), 1)
			return row.Values, err
		},
	}, tokenizer.With(api.EncodeOptions{})
}

// readTokenizer reads tokenizer.json or else, as most Chinese ALBERTs have, BERT's vocab.txt.
func readTokenizer(read readFile) (*hftokenizer.TokenizerJSON, error) {
	var recipe hftokenizer.TokenizerJSON
	data, err := read("tokenizer.json")
	if err == nil {
		return &recipe, json.Unmarshal(data, &recipe)
	}
	if data, err = read("vocab.txt"); err != nil {
		return nil, err
	}
	settings := struct {
		Lower bool `json:"do_lower_case"`
	}{Lower: true}
	if data, err := read("tokenizer_config.json"); err == nil {
		if err := json.Unmarshal(data, &settings); err != nil {
			return nil, err
		}
	}
	recipe.Normalizer = &hftokenizer.Normalizer{Type: "BertNormalizer", Lowercase: settings.Lower, CleanText: true, HandleChineseChars: true}
	recipe.PreTokenizer = &hftokenizer.PreTokenizer{Type: "BertPreTokenizer"}
	recipe.Model = hftokenizer.Model{Type: "WordPiece", UnkToken: "[UNK]", ContinuingSubwordPrefix: "##", MaxInputCharsPerWord: 100, Vocab: map[string]int{}}
	for id, token := range strings.Split(string(data), "\n") {
		recipe.Model.Vocab[strings.TrimSuffix(token, "\r")] = id
	}
	return &recipe, nil
}

// replacePrecompiled puts NFKC in the place of SentencePiece's compiled form of it, which the library skips in silence.
func replacePrecompiled(n *hftokenizer.Normalizer) {
	if n == nil {
		return
	}
	if n.Type == "Precompiled" {
		n.Type = "NFKC"
	}
	for i := range n.Normalizers {
		replacePrecompiled(&n.Normalizers[i])
	}
}
