// Package cilin measures how alike two Chinese words are, by the extended
// Tongyici Cilin and by the teacher's own glossary, which goes first.
package cilin

import (
	"math"
	"os"
	"strings"
	"unicode/utf8"

	"zhupi/scoring"
)

// Lexicon is Cilin under a glossary. It does not change, and is safe for
// concurrent use. A nil Lexicon is an empty one.
type Lexicon struct {
	groups []group
	first  map[string]int32 // a word's latest entry
	chain  []entry          // from index 1, so that 0 ends a word's entries
	own    map[string]own
}

// levels are the lengths of a code's prefixes, as in A, Aa, Aa01, Aa01A and Aa01A01.
var levels = [...]int{1, 2, 4, 5, 7}

const (
	codeLength = 8
	maxNodes   = 90114 // Peng's count of the tree's words
)

// group is one line of the file: the smallest set of words.
type group struct {
	code  string // its last byte is = for synonyms, # for members of a class, @ for a lone word
	words string
	// content is the information content of each node from the top down to this one.
	content [len(levels)]float64
}

type entry struct{ group, next int32 }

// Load reads cilin.txt. An empty path gives an empty lexicon.
func Load(path string) (*Lexicon, error) {
	if path == "" {
		return &Lexicon{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, scoring.Say("Cilin cannot be read (%v); run `zhupi setup` to repair it",
			"无法读取同义词词林（%v）；请运行 `zhupi setup` 修复", err)
	}
	return Parse(string(data))
}

// Parse reads lines such as "Aa01A02= 人类 生人 全人类".
func Parse(file string) (*Lexicon, error) {
	const bytesAWord = 10
	l := &Lexicon{first: make(map[string]int32, len(file)/bytesAWord), chain: make([]entry, 1, 1+len(file)/bytesAWord)}
	below := map[string]int{}
	for number, line := range strings.Split(strings.TrimPrefix(file, "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if len(line) <= codeLength || !strings.ContainsRune("=#@", rune(line[codeLength-1])) || !utf8.ValidString(line) {
			return nil, scoring.Say("line %d of Cilin is not a code and its words, in UTF-8",
				"同义词词林第 %d 行不是 UTF-8 的“编码 词语”格式", number+1)
		}
		g, before := group{code: line[:codeLength], words: line[codeLength:]}, len(l.chain)
		for word := range strings.FieldsSeq(g.words) {
			l.chain = append(l.chain, entry{int32(len(l.groups)), l.first[word]})
			l.first[word] = int32(len(l.chain) - 1)
		}
		for _, length := range levels {
			below[g.code[:length]] += len(l.chain) - before
		}
		l.groups = append(l.groups, g)
	}
	for i := range l.groups {
		g := &l.groups[i]
		for level, length := range levels {
			g.content[level] = max(0, 1-math.Log(float64(below[g.code[:length]]+1))/math.Log(maxNodes))
		}
	}
	return l, nil
}
