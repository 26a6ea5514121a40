package albert

import (
	"bytes"
	"crypto/sha256"
	"encoding/json/v2"
	"errors"
	"io/fs"
	"regexp"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/onnx"
)

// checkpoint is a pair classifier's files, read.
type checkpoint struct {
	vocabulary
	config   onnx.Config
	weights  *onnx.Checkpoint
	plan     onnx.Plan
	similar  int    // the logit that means it
	identity []byte // differs wherever a similarity might
}

// format changes whenever the same files would give other similarities.
const format = "albert 1 " + encoder.Format

var meansSimilar = regexp.MustCompile(`(?i)^(similar|same|match|equivalent|duplicate|paraphrase|entailment|相似)`)

func readCheckpoint(files fs.FS, enc *encoder.Encoder) (*checkpoint, error) {
	identity := sha256.New()
	identity.Write([]byte(format))
	read := func(name string) ([]byte, error) {
		data, err := fs.ReadFile(files, name)
		identity.Write(data)
		return data, err
	}
	config, err := read("config.json")
	if err != nil {
		return nil, err
	}
	weights, err := read("model.safetensors")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, scoring.Say("it has no model.safetensors; save it again with transformers' save_pretrained",
			"缺少 model.safetensors；请用 transformers 的 save_pretrained 重新保存")
	} else if err != nil {
		return nil, err
	}

	c := &checkpoint{plan: onnx.Plan{Classifier: true, Slots: 1}}
	if c.weights, err = onnx.OpenCheckpoint(bytes.NewReader(weights), int64(len(weights))); err != nil {
		return nil, err
	}
	if err := c.configure(config); err != nil {
		return nil, err
	}
	if projection, absent := c.weights.Tensor("embeddings.word_projection.weight"); absent == nil {
		c.plan.Int8, c.plan.Slots = true, 4 // ours is known to bear int8, and is so small that a call's own cost counts
		c.vocabulary, err = borrowedVocabulary(enc, projection)
	} else {
		c.vocabulary, err = ownVocabulary(read, c.weights)
	}
	c.identity = identity.Sum(nil)
	return c, err
}

func (c *checkpoint) configure(config []byte) (err error) {
	var names struct {
		Labels map[string]string `json:"id2label"`
	}
	if c.config, err = onnx.ParseConfig(config); err != nil {
		return err
	}
	if err := json.Unmarshal(config, &names); err != nil {
		return err
	}
	const fewestPositions = 5 // a token of each text, and the three around them
	if c.config.Positions < fewestPositions {
		return scoring.Say("config.json gives no max_position_embeddings that a pair would fit",
			"config.json 中的 max_position_embeddings 缺失或过小")
	}
	biases, err := c.weights.Tensor("classifier.bias")
	if err != nil || len(biases.Values) > 2 {
		return scoring.Say("it has not been tuned to tell similar pairs from different ones: it needs a classifier of one or two labels",
			"该模型未经句对相似度微调：需要带有一个或两个类别的分类层")
	}
	if len(biases.Values) == 2 && !meansSimilar.MatchString(names.Labels["0"]) {
		c.similar = 1
	}
	return nil
}
