package judge

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/cilin"
	"zhupi/scoring/encoder"
	"zhupi/scoring/quantity"
	"zhupi/scoring/scheme"
	"zhupi/scoring/text"
	"zhupi/scoring/wording"
)

// key is a rule, made ready to read answers against.
type key struct {
	rule    scheme.Rule
	stated  bool
	reader  *wording.Reader
	lexicon *cilin.Lexicon
	weights Weights

	points    []*point
	phrasings []*phrasing // of all points, the longest first
	rejected  []*phrasing
	terms     []*keyTerm // the content of all phrasings
	likeness  map[string][]float32
	borrowed  map[string][]wording.Sense

	prompt       string
	question     string // the end of the prompt, without the material before it
	promptLine   line
	promptVector []float32
	wholeVector  []float32 // of the question and all points
	inPrompt     map[string]bool
	inHeading    map[string]bool
	asksWhy      bool
}

type point struct {
	scheme.Point
	index      int
	group      *scheme.Group
	phrasings  []*phrasing
	verdict    int                // 1 or -1 where the point is a judgement
	number     *quantity.Quantity // where the point is a number
	marksUnit  bool               // the next point is its unit
	isTerm     bool               // it is a name, which a paraphrase seldom earns
	isSentence bool
	literal    *literal
}

// phrasing is one way to write a point, or an answer that a group rejects.
type phrasing struct {
	text           string
	point          *point
	group          *scheme.Group
	terms          []wording.Term
	line           line
	content        []*keyTerm
	partial        bool // it is only the start of the point, so its words do not settle it
	clauses        int
	quantities     []quantity.Quantity
	vector         []float32
	contrary       string // the phrasing turned round
	contraryVector []float32
}

type keyTerm struct {
	wording.Term
	index  int // in key.terms
	weight float64
	shared bool // with another point
	entry  cilin.Word
	foils  []string
	vector []float32
}

var (
	aside   = regexp.MustCompile(`\s+\([^()]*\)|（[^（）]*）|^\([^()]*\)\s+`)
	asksWhy = regexp.MustCompile(`(?i)为什么|为何|原因|理由|解释|说明|分析|阐述|\b(?:why|explain|justify|describe how)\b`)
)

func newKey(cohort scoring.Cohort, reading scheme.Reading, lexicon *cilin.Lexicon, weights Weights) *key {
	k := &key{
		rule: reading.Rule, stated: reading.Stated, reader: wording.NewReader(cohort.Glossary), lexicon: lexicon, weights: weights,
		prompt:   wording.Simplify(cohort.Question.Prompt),
		likeness: map[string][]float32{}, borrowed: map[string][]wording.Sense{}, inPrompt: map[string]bool{}, inHeading: map[string]bool{},
	}
	k.promptLine, k.question = lineOf(k.reader.Terms(k.prompt, nil)), questionOf(k.prompt)
	k.asksWhy = asksWhy.MatchString(k.question)
	for _, t := range k.reader.Terms(k.question, nil) {
		k.inPrompt[t.Key] = true
	}
	for g := range k.rule.Groups {
		group := &k.rule.Groups[g]
		for _, t := range k.reader.Terms(wording.Simplify(group.Heading), nil) {
			k.inHeading[t.Key] = true
		}
		for i, p := range group.Points {
			k.addPoint(&point{Point: p, index: len(k.points), group: group, marksUnit: i+1 < len(group.Points) && group.Points[i+1].Unit})
		}
		for _, words := range group.Rejected {
			k.rejected = append(k.rejected, k.phrase(words, group))
		}
	}
	slices.SortStableFunc(k.phrasings, func(a, b *phrasing) int { return len(b.line.text) - len(a.line.text) })
	k.weighTerms()
	for _, p := range k.points {
		p.literal = k.literalOf(p)
	}
	return k
}

func questionOf(prompt string) string {
	const longest = 200 // bytes
	from := len(prompt)
	for _, sentence := range slices.Backward(text.Sentences(prompt)) {
		if from < len(prompt) && len(prompt)-sentence.Start > longest {
			break
		}
		from = sentence.Start
	}
	return prompt[from:]
}

// isLike reports whether two points say nearly the same.
func (p *point) isLike(other *point) bool {
	return p == other || len(p.phrasings) > 0 && len(other.phrasings) > 0 && vek32.Dot(p.phrasings[0].vector, other.phrasings[0].vector) > 0.72
}

func (k *key) phrase(words string, group *scheme.Group) *phrasing {
	ph := &phrasing{text: wording.Simplify(words), group: group}
	ph.terms = k.termsOf(ph.text, scheme.Markers(ph.text))
	ph.line, ph.clauses, ph.quantities = lineOf(ph.terms), len(wording.Clauses(ph.terms)), quantity.Find(ph.text)
	return ph
}

func (k *key) addPoint(p *point) {
	k.points = append(k.points, p)
	if q, whole := quantity.Whole(p.Text); whole {
		p.number = &q
	} else if found := quantity.Find(p.Text); len(found) > 0 && (p.Range != nil || p.marksUnit) {
		p.number = &found[len(found)-1]
	}
	if p.Unit {
		return
	}
	main := k.phrase(p.Text, p.group)
	if main.clauses == 1 && !slices.ContainsFunc(main.terms, func(t wording.Term) bool { return t.Symbol }) {
		p.verdict = wording.Verdict(main.terms)
	}
	wordings := []string{p.Text, aside.ReplaceAllString(p.Text, "")}
	for _, also := range p.Also {
		wordings = append(wordings, k.grafted(main, also))
	}
	// Sentences after the first explain a point, and an answer need not repeat them.
	gist := ""
	if sentences := text.Sentences(wordings[1]); len(sentences) > 1 && !strings.ContainsAny(sentences[0].Of(wordings[1]), ";；") {
		gist = sentences[0].Of(wordings[1])
	}
	for _, words := range slices.Compact(append(wordings, gist)) {
		ph := k.phrase(words, p.group)
		ph.partial = words == gist
		if ph.point = p; len(ph.terms) == 0 {
			continue
		}
		for _, t := range ph.terms {
			if t.IsContent() {
				ph.content = append(ph.content, &keyTerm{Term: t, index: len(k.terms), entry: k.lexicon.Lookup(t.Text), foils: wording.Foils(t.Key)})
				k.terms = append(k.terms, ph.content[len(ph.content)-1])
			}
		}
		ph.contrary = turnRound(ph)
		p.phrasings, k.phrasings = append(p.phrasings, ph), append(k.phrasings, ph)
	}
	content := count(main.terms, wording.Term.IsContent)
	directed := slices.ContainsFunc(main.terms, func(t wording.Term) bool { return t.Sign() != 0 || t.Is(wording.Negator) })
	named := slices.ContainsFunc(main.terms, func(t wording.Term) bool { return t.Symbol || t.Strict || hasSense(t, wording.Rivals) })
	p.isTerm = !directed && content <= 3 && (scheme.HasBlanks(k.prompt) || named && content == 1)
	p.isSentence = content >= 3 || content == 2 && directed
}

// turnRound writes the opposite of a phrasing, so that the encoder can say which of the two an answer is nearer.
func turnRound(ph *phrasing) string {
	if i := slices.IndexFunc(ph.terms, func(t wording.Term) bool { return t.Is(wording.Negator) }); i >= 0 && len(ph.terms) > 1 {
		return ph.text[:ph.terms[i].Start] + ph.text[ph.terms[i].End:]
	}
	for _, t := range slices.Backward(ph.terms) {
		if opposite := wording.Opposite(t); opposite != "" {
			return ph.text[:t.Start] + opposite + ph.text[t.End:]
		}
	}
	return ph.text
}

// grafted writes out an alternative that is only a direction: "heart rate increases / rises".
func (k *key) grafted(main *phrasing, also string) string {
	terms := k.reader.Terms(wording.Simplify(also), nil)
	if count(terms, wording.Term.IsTopic) > 0 && terms[0].Sign() == 0 || count(terms, wording.Term.IsContent) != 1 {
		return also
	}
	for _, t := range slices.Backward(main.terms) {
		if t.Sign() != 0 && slices.ContainsFunc(terms, wording.Term.IsAmount) {
			return main.text[:t.Start] + also + main.text[t.End:]
		}
	}
	return also
}

// weighTerms gives most weight to the words that tell a point from the prompt and from the other points.
func (k *key) weighTerms() {
	users := map[string][]*point{}
	for _, ph := range k.phrasings {
		for _, t := range ph.content {
			if !slices.Contains(users[t.Key], ph.point) {
				users[t.Key] = append(users[t.Key], ph.point)
			}
		}
	}
	for _, ph := range k.phrasings {
		total := 0.0
		for _, t := range ph.content {
			t.weight, t.shared = 1/math.Sqrt(float64(len(users[t.Key]))), len(users[t.Key]) > 1
			if k.inPrompt[t.Key] {
				t.weight *= 0.5
			}
			if !t.IsTopic() {
				t.weight *= 0.5
			} else if t.Count > 20_000 { // among the 400 commonest Chinese words
				t.weight *= 0.7
			}
			total += t.weight
		}
		for _, t := range ph.content {
			t.weight /= total
		}
	}
}

// texts are what the encoder must read of the key.
func (k *key) texts() []string {
	texts := []string{k.question}
	for _, ph := range k.phrasings {
		texts = append(texts, ph.text, ph.contrary)
	}
	return texts
}

func (k *key) embed(encodings map[string]*encoder.Encoding) {
	k.promptVector = encodings[k.question].Vector
	if strings.TrimSpace(k.prompt) == "" {
		k.promptVector = vek32.Zeros(encoder.Width)
	}
	k.wholeVector = vek32.MulNumber(k.promptVector, float32(len(k.phrasings))/2)
	for _, ph := range k.phrasings {
		vek32.Add_Inplace(k.wholeVector, encodings[ph.text].Vector)
		ph.vector, ph.contraryVector = encodings[ph.text].Vector, encodings[ph.contrary].Vector
		for _, t := range ph.content {
			t.vector = encodings[ph.text].Pool(encoder.Deep, t.Span)
		}
	}
	vek32.DivNumber_Inplace(k.wholeVector, vek32.Norm(k.wholeVector))
}

func count(terms []wording.Term, is func(wording.Term) bool) (n int) {
	for _, t := range terms {
		if is(t) {
			n++
		}
	}
	return n
}

func hasSense(t wording.Term, kind wording.Kind) bool {
	return slices.ContainsFunc(t.Senses, func(s wording.Sense) bool { return s.Kind == kind })
}
