package prose

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"gonum.org/v1/gonum/stat"

	"zhupi/scoring"
	"zhupi/scoring/overlap"
	"zhupi/scoring/spelling"
	"zhupi/scoring/text"
)

// Surface is what can be counted in an essay without a model. A Chinese
// character stands for a word in the shares, and for 5/8 of one in the lengths.
type Surface struct {
	Words, Letters, Distinct float64 // connectives aside, so that adding them gains nothing
	Sentences, Paragraphs    float64

	MTLD                    float64
	Rare, Advanced          []scoring.Span // beyond the commonest words; far beyond
	WordLength              float64        // in letters; 0 in Chinese
	Specific                float64        // share of names and numbers
	Known                   float64        // share that looks like the language
	SentenceMean            float64        // in words
	SentenceSpread          float64        // standard deviation over the mean
	ClausesPerSentence      float64
	RunOn                   float64 // share of the words in sentences of over 45
	Openings                float64 // share of sentences that start otherwise than the last two
	Punctuation             float64 // kinds of it
	Connectives             []scoring.Span
	ConnectiveKinds         float64
	Misspelt, Ungrammatical []scoring.Span
}

// Measure counts the surface of an essay.
func (e Essay) Measure() Surface {
	var s Surface
	joining, kinds := make(overlap.Cover, len(e.Wording)), map[string]bool{}
	for _, phrase := range findConnectives(e.Wording) {
		phrase.pick(joining)
		span := scoring.Span{Start: e.Wording[phrase.first].Start, End: e.Wording[phrase.end-1].End}
		s.Connectives, kinds[strings.ToLower(span.Of(e.Text))] = append(s.Connectives, span), true
	}
	s.ConnectiveKinds = float64(len(kinds))
	own := e.Wording.Without(joining)
	s.Words, s.Distinct, s.MTLD = own.Words(), float64(len(formsOf(own))), MTLD(own)
	s.measureWords(e, own)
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

// MTLD is the mean length of the runs over which the share of new words stays
// above 0.72, read forwards and backwards (McCarthy and Jarvis 2010).
func MTLD(wording overlap.Wording) float64 {
	const threshold = 0.72
	n := len(wording)
	pass := func(at func(int) int) float64 {
		factors, length, ratio, seen := 0.0, 0, 1.0, map[string]bool{}
		for i := range n {
			length, seen[wording[at(i)].Form] = length+1, true
			if ratio = float64(len(seen)) / float64(length); ratio <= threshold {
				factors, length, ratio = factors+1, 0, 1
				clear(seen)
			}
		}
		// A text too short to complete a run shows no more than its own length.
		return float64(n) / max(factors+(1-ratio)/(1-threshold), 1)
	}
	return (pass(func(i int) int { return i }) + pass(func(i int) int { return n - 1 - i })) / 2
}

// commonHan make up over a third of any Chinese prose: modern, traditional or classical.
const commonHan = "的一是不了在人有我他这個个们們中来來上大为為和国國地到以说說时時要就出会會可也你对對生能而子那得于於着著下自之年过過发發后後作里裡" +
	"用道行所然家种種事成方多经經么麼去法学學如都同现現当當没沒动動面起看定天分还還进進好小部其些主样樣理心她本前开開但因只从從想实實日" +
	"者意无無力它与與长長把十第公此已使情明知全三又点點正外将將两兩高间間由问問很最重物手应應向头頭文见見被什二等或新己身果乎矣焉曰则則何"

func (s *Surface) measureWords(e Essay, own overlap.Wording) {
	var known, specific, spelled, spelledLetters float64
	gb := simplifiedchinese.GBK.NewEncoder()
	for _, unit := range own {
		letters := float64(utf8.RuneCountInString(unit.Form))
		s.Letters += letters
		if unit.Han {
			// GB 2312 puts its 3,755 everyday characters first, and its 3,008 others from row D8.
			code, _ := gb.String(unit.Form)
			if strings.Contains(commonHan, unit.Form) {
				known += 3
			} else if s.Rare = append(s.Rare, unit.Span); len(code) == 2 && code[0] >= 0xD8 && code[1] >= 0xA1 {
				s.Advanced = append(s.Advanced, unit.Span)
			}
			continue
		}
		rarity := spelling.RarityOf(unit.Form)
		if strings.ContainsFunc(unit.Form, unicode.IsDigit) || rarity != spelling.Basic && e.isName(unit) {
			specific++
			continue
		}
		spelled, spelledLetters = spelled+1, spelledLetters+letters
		if rarity == spelling.Unknown {
			s.Misspelt = append(s.Misspelt, unit.Span)
			continue
		}
		if known++; rarity > spelling.Basic {
			s.Rare = append(s.Rare, unit.Span)
		}
		if rarity > spelling.Common && letters > 5 {
			s.Advanced = append(s.Advanced, unit.Span)
		}
	}
	n := max(float64(len(own)), 1)
	s.Known, s.Specific = min(known/n, 1), specific/n
	if e.Chinese {
		s.Misspelt = e.wrongCharacters()
	} else {
		s.WordLength = spelledLetters / max(spelled, 1)
	}
}

// isName reports whether a word has a capital that its place does not explain.
func (e Essay) isName(unit overlap.Unit) bool {
	first, _ := utf8.DecodeRuneInString(unit.Of(e.Text))
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(e.Text[:unit.Start], " "))
	return unicode.IsUpper(first) && unit.Form[0] != 'i' && (before == ',' || text.IsWordRune(before))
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
	s.Sentences, s.SentenceMean, s.SentenceSpread = float64(len(lengths)), mean, math.Sqrt(variance)/mean
	s.Openings /= s.Sentences
	for _, clause := range stretchesOf(text.Clauses(e.Text), e.Wording) {
		if len(e.Wording[clause.first:clause.end].Without(joining[clause.first:clause.end])) > 0 {
			s.ClausesPerSentence += 1 / s.Sentences
		}
	}
}
