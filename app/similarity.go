package app

import (
	"bytes"
	"context"
	"os"
	"strings"
	"unicode/utf8"

	"zhupi/app/setup"
	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/cilin"
)

// TextSimilarity gives TextSim for each pair of texts in a file.
func (m *Models) TextSimilarity(ctx context.Context, path string) ([]float64, error) {
	pairs, err := readPairs(path)
	if err != nil {
		return nil, err
	}
	if _, err := m.ensure(ctx); err != nil {
		return nil, err
	}
	model, err := m.with(func(p *parts) (*albert.Model, error) { return p.chosenAlbert(ctx) })
	if err != nil {
		return nil, err
	}
	return model.Similarity(ctx, pairs)
}

// WordSimilarity gives the Cilin similarity of each pair of words in a file.
func (m *Models) WordSimilarity(ctx context.Context, path string) ([]float64, error) {
	pairs, err := readPairs(path)
	if err != nil {
		return nil, err
	}
	files, err := setup.Ensure(ctx, m.setupOptions("", m.OnSetup))
	if err != nil {
		return nil, err
	}
	if files.Path(setup.Cilin) == "" {
		return nil, scoring.Say("Cilin is not installed; run `zhupi setup`", "尚未安装同义词词林；请运行 `zhupi setup`")
	}
	lexicon, err := cilin.Load(files.Path(setup.Cilin))
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(pairs))
	for i, pair := range pairs {
		values[i] = lexicon.Similarity(strings.TrimSpace(pair.Reference), strings.TrimSpace(pair.Answer))
	}
	return values, nil
}

// readPairs reads lines of two texts and a tab. A quotation mark is text, so this is no CSV.
func readPairs(path string) (pairs []albert.Pair, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, scoring.Say("%s cannot be read: %v", "无法读取 %s：%v", path, err)
	}
	if !utf8.Valid(data) {
		return nil, scoring.Say("%s is not UTF-8 text", "%s 不是 UTF-8 文本", path)
	}
	for line := range strings.Lines(strings.TrimRight(string(bytes.TrimPrefix(data, []byte("\ufeff"))), "\r\n")) {
		cells := strings.SplitN(strings.TrimRight(line, "\r\n"), "\t", 3)
		if len(cells) < 2 {
			return nil, scoring.Say("%s, line %d: two texts are needed, with a tab between them", "%s 第 %d 行：需要两段文字，以制表符分隔", path, len(pairs)+1)
		}
		pairs = append(pairs, albert.Pair{Reference: cells[0], Answer: cells[1]})
	}
	if len(pairs) == 0 {
		return nil, scoring.Say("%s is empty", "%s 是空文件", path)
	}
	return pairs, nil
}
