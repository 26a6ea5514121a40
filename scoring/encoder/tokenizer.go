package encoder

import (
	"cmp"
	"encoding/json/v2"
	"io"
	"iter"
	"math"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"zhupi/scoring"
)

// The special tokens of the XLM-RoBERTa vocabulary.
const (
	StartID   int32 = 0
	EndID     int32 = 2
	UnknownID int32 = 3
)

// wordStart opens every word, in SentencePiece's vocabulary.
const wordStart = "▁"

// tokenizer is SentencePiece's unigram model. Its pieces are flat arrays in
// byte order, so that it loads with no index to build.
type tokenizer struct {
	Charmap      charmap
	Pieces       []byte
	Bounds       []int32 // piece i is Pieces[Bounds[i]:Bounds[i+1]]
	IDs          []int32
	Scores       []float32
	UnknownScore float32
}

// parseTokenizer reads a Hugging Face tokenizer.json. Special tokens are left
// out, so that "</s>" in an answer is only text.
func parseTokenizer(file io.Reader) (*tokenizer, error) {
	var source struct {
		Special []struct {
			ID int32 `json:"id"`
		} `json:"added_tokens"`
		Normaliser struct {
			Charmap []byte `json:"precompiled_charsmap"`
		} `json:"normalizer"`
		Model struct {
			Vocabulary [][2]any `json:"vocab"`
		} `json:"model"`
	}
	if err := json.UnmarshalRead(file, &source); err != nil {
		return nil, err
	}
	normaliser, err := parseCharmap(source.Normaliser.Charmap)
	if err != nil {
		return nil, err
	}
	t := &tokenizer{Charmap: normaliser, Bounds: []int32{0}}
	special := map[int32]bool{}
	for _, token := range source.Special {
		special[token.ID] = true
	}
	pieces := make([]string, len(source.Model.Vocabulary))
	for id, entry := range source.Model.Vocabulary {
		if pieces[id], _ = entry[0].(string); !special[int32(id)] {
			t.IDs = append(t.IDs, int32(id))
		}
	}
	slices.SortFunc(t.IDs, func(a, b int32) int { return cmp.Compare(pieces[a], pieces[b]) })
	for _, id := range t.IDs {
		score, _ := source.Model.Vocabulary[id][1].(float64)
		t.Pieces = append(t.Pieces, pieces[id]...)
		t.Bounds = append(t.Bounds, int32(len(t.Pieces)))
		t.Scores = append(t.Scores, float32(score))
	}
	const unknownPenalty = 10 // SentencePiece's
	t.UnknownScore = slices.Min(t.Scores) - unknownPenalty
	return t, nil
}

func (t *tokenizer) tokenise(text string) (ids []int32, spans []scoring.Span) {
	var lattice []step
	for word, sources := range t.words(text) {
		lattice = t.bestPaths(word, lattice)
		first := len(ids)
		for end := len(word); end > 0; end = lattice[end].start {
			best := lattice[end]
			if last := len(ids) - 1; best.id == UnknownID && last >= first && ids[last] == UnknownID {
				spans[last].Start = sources[best.start].Start
				continue
			}
			ids = append(ids, best.id)
			spans = append(spans, scoring.Span{Start: sources[best.start].Start, End: sources[end-1].End})
		}
		slices.Reverse(ids[first:])
		slices.Reverse(spans[first:])
	}
	return ids, spans
}

// words yields each normalised word after a wordStart, with the source of its
// every byte. Both slices are reused.
func (t *tokenizer) words(text string) iter.Seq2[[]byte, []scoring.Span] {
	return func(yield func([]byte, []scoring.Span) bool) {
		var word []byte
		var sources []scoring.Span
		for r, source := range t.normalised(text) {
			if unicode.IsSpace(r) {
				if len(word) > 0 && !yield(word, sources) {
					return
				}
				word, sources = word[:0], sources[:0]
				continue
			}
			if len(word) == 0 {
				word = append(word, wordStart...)
			}
			word = utf8.AppendRune(word, r)
			for len(sources) < len(word) {
				sources = append(sources, source)
			}
		}
		if len(word) > 0 {
			yield(word, sources)
		}
	}
}

// normalised yields the runes that the model reads, each with its source. A
// byte that is not UTF-8 reads as a space, as U+FFFD does.
func (t *tokenizer) normalised(text string) iter.Seq2[rune, scoring.Span] {
	return func(yield func(rune, scoring.Span) bool) {
		for start := 0; start < len(text); {
			replacement, length := t.Charmap.match(text[start:])
			piece := string(replacement)
			if length == 0 {
				var r rune
				r, length = utf8.DecodeRuneInString(text[start:])
				if piece = text[start : start+length]; r == utf8.RuneError {
					piece = " "
				}
			}
			for _, r := range piece {
				if !yield(r, scoring.Span{Start: start, End: start + length}) {
					return
				}
			}
			start += length
		}
	}
}

// step is the last piece of the likeliest path to some byte of a word.
type step struct {
	score float64
	start int
	id    int32
}

// bestPaths is the Viterbi search. It reuses the lattice that it is given.
func (t *tokenizer) bestPaths(word []byte, lattice []step) []step {
	lattice = append(lattice[:0], step{})
	for range word {
		lattice = append(lattice, step{score: math.Inf(-1)})
	}
	for start := 0; start < len(word); {
		offer := func(length int, id int32, score float32) {
			if total := lattice[start].score + float64(score); total > lattice[start+length].score {
				lattice[start+length] = step{total, start, id}
			}
		}
		_, size := utf8.DecodeRune(word[start:])
		offer(size, UnknownID, t.UnknownScore)
		for length, piece := range t.prefixes(word[start:]) {
			offer(length, t.IDs[piece], t.Scores[piece])
		}
		start += size
	}
	return lattice
}

// prefixes yields the length and the index of every piece that text starts with.
func (t *tokenizer) prefixes(text []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		// The pieces from low to high start with text[:depth] and are longer.
		low, high := 0, len(t.IDs)
		for depth := 0; depth < len(text) && low < high; depth++ {
			at := func(i int) byte { return t.Pieces[int(t.Bounds[low+i])+depth] }
			high = low + sort.Search(high-low, func(i int) bool { return at(i) > text[depth] })
			low += sort.Search(high-low, func(i int) bool { return at(i) == text[depth] })
			if low < high && int(t.Bounds[low+1]-t.Bounds[low]) == depth+1 {
				if !yield(depth+1, low) {
					return
				}
				low++
			}
		}
	}
}
