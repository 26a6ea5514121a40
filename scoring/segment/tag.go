package segment

import (
	"strings"

	"github.com/kljensen/snowball/english"
)

// Tag is a part of speech. A Chinese word has jieba's, whose first letter is
// its class: n noun, v verb, a adjective, d adverb, m numeral, q measure word,
// r pronoun, p preposition, c conjunction, u particle, i idiom, and so on.
type Tag string

// The tags of words that are not in the Chinese dictionary.
const (
	Spelled  Tag = "eng" // in letters, of any language
	Number   Tag = "num" // in digits
	Sign     Tag = "sym" // such as + or <
	Glossary Tag = "own" // one of the teacher's
	Unknown  Tag = "x"   // a Chinese character
)

// functionClasses open the tags of Chinese words that only hold a sentence together.
const functionClasses = "cdehkopqruy"

// empty are words that the dictionary tags as content, and that any answer might use.
var empty = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`是 有 为 要 能 会 可 可能 能够 应 应该 应当 需 需要 使 使得 让 来 去 到 即 如 像 做 作 作为 成为
		进行 具有 还有 就是 称 称为 叫 叫做 指 是指 没 没有 不能 不会 起来 出来 上 中 下 里 内 之间 时 时候 的话 答
		一 一个 一些 一种 一下 一点 种 第 很 较 此 每 每个 仍 虽 甚 您 往 啊 個 為 這 們 與 於 對 從 將 會 來 時 沒有 進行
		also could would may might must shall ll re ve doesn didn isn aren etc`) {
		set[word] = true
	}
	return set
}()

// IsKeyword reports whether the word carries content: a noun, verb, adjective,
// number or idiom, an English word that is no stop word, or one of the teacher's.
func (w Word) IsKeyword() bool {
	switch w.Tag {
	case Glossary, Number:
		return true
	case Sign:
		return false
	case Spelled:
		return !english.IsStopWord(w.Text) && !empty[w.Text]
	default:
		return !strings.ContainsAny(string(w.Tag[:1]), functionClasses) && !empty[w.Text]
	}
}
