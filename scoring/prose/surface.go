package prose

import (
	"math"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
	"zhupi/scoring/overlap"
	"zhupi/scoring/segment"
	"zhupi/scoring/text"
)

// Surface is what can be counted in an essay without a model. Connectives are
// left out of every length, so that adding them gains nothing.
type Surface struct {
	Vocabulary
	Words                     float64 // or their like in Chinese characters
	SentenceCount, Paragraphs float64

	SentenceMean       float64 // in words
	SentenceSpread     float64 // standard deviation over the mean
	ClausesPerSentence float64
	RunOn              float64 // share of the words that are in sentences of over 45
	Openings           float64 // share of sentences that start otherwise than the last two
	Punctuation        float64 // kinds of it

	Connectives     []scoring.Span
	ConnectiveKinds float64
	Ungrammatical   []scoring.Span
}

// Measure counts the surface of an essay.
func (e Essay) Measure(segmenter *segment.Segmenter) Surface {
	var s Surface
	joining, kinds := make(overlap.Cover, len(e.Wording)), map[string]bool{}
	for _, phrase := range findConnectives(e.Wording) {
		phrase.pick(joining)
		span := scoring.Span{Start: e.Wording[phrase.first].Start, End: e.Wording[phrase.end-1].End}
		s.Connectives, kinds[strings.ToLower(span.Of(e.Text))] = append(s.Connectives, span), true
	}
	s.ConnectiveKinds = float64(len(kinds))
	own := e.Wording.Without(joining)
	if s.Words = own.Words(); e.Chinese {
		s.Vocabulary = e.chineseVocabulary(segmenter, s.Connectives)
	} else {
		s.Vocabulary = e.englishVocabulary(own)
	}
	s.measureSentences(e, joining)
	for line := range strings.Lines(e.Text) {
		if strings.ContainsFunc(line, unicode.IsLetter) {
			s.Paragraphs++
		}
	}
	for _, marks := range []string{",，", ";；", ":：", "?？", "!！", "\"“", "(（", "—-", "、", "…", "《"} {
		if strings.ContainsAny(e.Text, marks) {
			s.Punctuation++
		}
	}
	s.Ungrammatical = e.slips()
	return s
}

func (s *Surface) measureSentences(e Essay, joining overlap.Cover) {
	const runOn = 45
	var lengths []float64
	var last [2]string
	for _, sentence := range stretchesOf(e.Sentences, e.Wording) {
		words := e.Wording[sentence.first:sentence.end].Without(joining[sentence.first:sentence.end])
		if len(words) == 0 {
			continue
		}
		if lengths = append(lengths, words.Words()); words.Words() > runOn {
			s.RunOn += words.Words() / s.Words
		}
		if words[0].Form != last[0] && words[0].Form != last[1] {
			s.Openings++
		}
		last = [2]string{words[0].Form, last[0]}
	}
	if len(lengths) == 0 {
		return
	}
	mean, variance := stat.PopMeanVariance(lengths, nil)
	s.SentenceCount, s.SentenceMean, s.SentenceSpread = float64(len(lengths)), mean, math.Sqrt(variance)/mean
	s.Openings /= s.SentenceCount
	for _, clause := range stretchesOf(text.Clauses(e.Text), e.Wording) {
		if len(e.Wording[clause.first:clause.end].Without(joining[clause.first:clause.end])) > 0 {
			s.ClausesPerSentence += 1 / s.SentenceCount
		}
	}
}
