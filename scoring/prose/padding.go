// Package prose reads the surface of an essay, in English or Chinese: what is
// only padding, and the length, words, sentences and slips of the rest.
package prose

import (
	"bytes"
	"strings"
	"unicode"

	"zhupi/scoring"
	"zhupi/scoring/overlap"
	"zhupi/scoring/text"
)

const (
	paddingRun       = 8    // words in a row that nobody repeats by chance
	sameSentence     = 0.8  // share of words at which a sentence only restates another
	sentenceMemory   = 100  // how many sentences back a restatement is looked for
	stuffedRun       = 3    // connectives in a row
	stuffedPerWord   = 0.11 // connectives for each word of a stuffed essay
	stuffedAtLeast   = 6
	sentenceAtLeast  = 4 // units below which a sentence may recur honestly, as a cry or a reply does
	stuffedSentences = 0.5
)

// Padding is words that add nothing to an essay.
type Padding struct {
	Words float64
	Spans []scoring.Span
}

// Essay is a text without its padding, so that padding cannot move a mark.
type Essay struct {
	// Text is the essay with spaces over its padding, so its offsets are those of the text as written.
	Text      string
	Wording   overlap.Wording
	Sentences []scoring.Span
	Chinese   bool

	Repeated, Prompted, Stuffed Padding
}

// Prompt is a question's prompt, ready to be found in essays.
type Prompt struct {
	runs      overlap.Source
	sentences []map[string]bool
}

// PromptOf prepares a prompt, which may be empty.
func PromptOf(written string) Prompt {
	wording := overlap.WordingOf(written)
	prompt := Prompt{runs: overlap.SourceOf(paddingRun, wording)}
	for _, sentence := range sentencesOf(written, wording) {
		prompt.sentences = append(prompt.sentences, formsOf(wording[sentence.first:sentence.end]))
	}
	return prompt
}

// Strip takes the padding out of an essay.
func (p Prompt) Strip(written string) Essay {
	wording := overlap.WordingOf(written)
	sentences := sentencesOf(written, wording)
	prompted, repeated := p.runs.Copied(wording), wording.Repeated(paddingRun)
	var said []map[string]bool
	for _, sentence := range sentences {
		forms := formsOf(wording[sentence.first:sentence.end])
		if restates(forms, p.sentences) {
			sentence.pick(prompted)
		} else if len(forms) >= sentenceAtLeast && restates(forms, said[max(0, len(said)-sentenceMemory):]) {
			sentence.pick(repeated)
		}
		said = append(said, forms)
	}
	stuffed := stuffing(wording, sentences)

	dropped := make(overlap.Cover, len(wording))
	for i := range dropped {
		dropped[i] = prompted[i] || repeated[i] || stuffed[i]
		repeated[i] = repeated[i] && !prompted[i] && !stuffed[i]
	}
	padding := func(cover overlap.Cover) Padding { return Padding{wording.WordsIn(cover), wording.Spans(cover)} }
	kept := blank(written, wording, dropped)
	return Essay{
		Text: kept, Wording: wording.Without(dropped), Sentences: text.Sentences(kept), Chinese: text.IsChinese(kept),
		Repeated: padding(repeated), Prompted: padding(prompted), Stuffed: padding(stuffed),
	}
}

// sentencesOf gives the units of each sentence.
func sentencesOf(written string, wording overlap.Wording) []stretch {
	return stretchesOf(text.Sentences(written), wording)
}

func stretchesOf(spans []scoring.Span, wording overlap.Wording) []stretch {
	stretches := make([]stretch, len(spans))
	end := 0
	for i, span := range spans {
		first := end
		for end < len(wording) && wording[end].Start < span.End {
			end++
		}
		stretches[i] = stretch{first, end}
	}
	return stretches
}

func formsOf(wording overlap.Wording) map[string]bool {
	forms := make(map[string]bool, len(wording))
	for _, unit := range wording {
		forms[unit.Form] = true
	}
	return forms
}

func restates(sentence map[string]bool, others []map[string]bool) bool {
	for _, other := range others {
		longer := float64(max(len(sentence), len(other)))
		if float64(min(len(sentence), len(other))) < sameSentence*longer {
			continue
		}
		shared := 0
		for form := range sentence {
			if other[form] {
				shared++
			}
		}
		if float64(shared) >= sameSentence*longer {
			return true
		}
	}
	return false
}

// stuffing picks out connectives that join nothing: those in a row, those that
// make up their sentence, and all of them if the rest is still thick with them.
func stuffing(wording overlap.Wording, sentences []stretch) overlap.Cover {
	found := findConnectives(wording)
	stuffed, connective := make(overlap.Cover, len(wording)), make(overlap.Cover, len(wording))
	for i, from := 0, 0; i < len(found); i++ {
		found[i].pick(connective)
		if i > 0 && found[i].first != found[i-1].end {
			from = i
		}
		if i-from+1 >= stuffedRun {
			stretch{found[i-stuffedRun+1].first, found[i].end}.pick(stuffed)
		}
	}
	for _, sentence := range sentences {
		part := wording[sentence.first:sentence.end]
		joining := part.WordsIn(connective[sentence.first:sentence.end])
		if joining == part.Words() || joining >= stuffedSentences*part.Words() && len(findConnectives(part)) >= stuffedRun {
			sentence.pick(stuffed)
		}
	}
	rest := wording.Without(stuffed)
	if left := len(findConnectives(rest)); left >= stuffedAtLeast && float64(left) > stuffedPerWord*rest.Words() {
		for _, phrase := range found {
			phrase.pick(stuffed)
		}
	}
	return stuffed
}

// blank writes spaces over the dropped units and the punctuation that goes
// with them, and ends the text with the last word that is kept.
func blank(written string, wording overlap.Wording, dropped overlap.Cover) string {
	kept := []byte(written)
	end, pending := 0, -1 // of the last kept unit; the start of the dropped ones since
	for i, unit := range wording {
		if dropped[i] {
			if pending < 0 {
				pending = unit.Start
			}
			continue
		}
		if pending >= 0 {
			until := unit.Start
			if end > 0 && strings.TrimSpace(written[end:pending]) == "" {
				until = wording[i-1].End // the stop that follows still closes kept words
			}
			copy(kept[pending:until], bytes.Repeat([]byte{' '}, until-pending))
			if strings.Contains(written[wording[i-1].End:until], "\n") {
				kept[until-1] = '\n'
			}
		}
		end, pending = unit.End, -1
	}
	if end == 0 {
		return ""
	}
	tail := strings.TrimLeftFunc(written[end:], func(r rune) bool {
		return unicode.IsPunct(r) && !unicode.In(r, unicode.Ps, unicode.Pi)
	})
	return string(kept[:len(written)-len(tail)])
}
