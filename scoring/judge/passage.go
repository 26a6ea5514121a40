package judge

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/viterin/vek"
	"github.com/viterin/vek/vek32"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/text"
	"zhupi/scoring/wording"
)

// passage is a run of clauses that might make a point.
type passage struct {
	clauses  []*clause
	from, to int // terms
	vector   []float32
	cosines  []float64 // with each point
	ofPrompt float64
	ranking  []*point // by cosine, the nearest first
	mean     float64  // of the cosines
}

// isApart reports whether the answer's clauses are also encoded one by one. That doubles
// the encoder's work, and pays for a stated scheme unless the answer is long English.
func (a *answer) isApart() bool {
	longest := 30
	if text.IsChinese(a.text) {
		longest = 120
	}
	return a.stated && len(a.clauses) > 1 && len(a.terms) <= longest
}

// texts are what the encoder must read of the answer: nothing, if rules have settled it.
func (a *answer) texts() (texts []string) {
	if !slices.Contains(a.settled, false) || !slices.ContainsFunc(a.clauses, a.isOpen) {
		return nil
	}
	for _, c := range a.clauses {
		if a.isApart() && a.isOpen(c) {
			texts = append(texts, c.span.Of(a.text))
		}
	}
	return append(texts, a.text)
}

func (a *answer) embed(encodings map[string]*encoder.Encoding) {
	whole := encodings[a.text]
	a.onTopic, a.familiar = float64(vek32.Dot(whole.Vector, a.wholeVector)), a.familiarity()
	for _, c := range a.clauses {
		if !a.isOpen(c) {
			continue
		}
		source, offset := whole, 0
		if c.vector = whole.Vector; a.isApart() {
			source, offset = encodings[c.span.Of(a.text)], c.span.Start
			c.vector = source.Vector
		} else if len(a.clauses) > 1 {
			c.vector = whole.Pool(encoder.Deep, c.span)
		}
		for i := c.from; i < c.to; i++ {
			t := &a.terms[i]
			if !t.IsContent() {
				continue
			}
			vector := source.Pool(encoder.Deep, scoring.Span{Start: t.Start - offset, End: t.End - offset})
			t.lexical, t.semantic = a.likenessTo(t.Term), make([]float32, len(a.key.terms))
			for j, own := range a.key.terms {
				t.semantic[j] = vek32.Dot(vector, own.vector)
			}
		}
	}
}

func (a *answer) familiarity() float64 {
	known, all := 1.0, 2.0 // a word or two says little
	for _, t := range a.terms {
		if t.IsTopic() {
			all++
			known += is(t.spent || strings.Contains(a.promptLine.text, t.Key) || slices.ContainsFunc(a.likenessTo(t.Term), func(l float32) bool { return l >= synonym }))
		}
	}
	return known / all
}

// passages lists the runs of so many open clauses.
func (a *answer) passages(size int, whole []float32) (found []*passage) {
	for start := 0; start+size <= len(a.clauses); start++ {
		run := a.clauses[start : start+size]
		w := &passage{clauses: run, from: run[0].from, to: run[size-1].to, vector: run[0].vector}
		if slices.ContainsFunc(run, func(c *clause) bool { return c.vector == nil }) || a.terms[w.from].part != a.terms[w.to-1].part {
			continue
		}
		if size == len(a.clauses) {
			w.vector = whole
		} else if size > 1 {
			w.vector = vek32.Zeros(encoder.Width)
			for _, c := range run {
				vek32.Add_Inplace(w.vector, vek32.MulNumber(c.vector, float32(c.span.End-c.span.Start)))
			}
			vek32.DivNumber_Inplace(w.vector, vek32.Norm(w.vector))
		}
		w.cosines, w.ofPrompt = make([]float64, len(a.points)), float64(vek32.Dot(w.vector, a.promptVector))
		for _, ph := range a.phrasings {
			w.cosines[ph.point.index] = max(w.cosines[ph.point.index], float64(vek32.Dot(w.vector, ph.vector)))
		}
		w.mean, w.ranking = vek.Mean(w.cosines), slices.Clone(a.points)
		slices.SortStableFunc(w.ranking, func(p, q *point) int { return cmp.Compare(w.cosines[q.index], w.cosines[p.index]) })
		found = append(found, w)
	}
	return found
}

// match is a passage set against one phrasing.
type match struct {
	*passage
	phrasing *phrasing
	features Features
	support  float64 // the probability, before any reason to lose the point
	chance   float64
	lost     scoring.Flag
}

// offers is how far a term of the answer stands for one of the key's, by the lexicons and by the encoder.
func (t *term) offers(own *keyTerm) (lexical, semantic float64) {
	if t.lexical == nil || t.spent && !own.shared {
		return 0, 0
	}
	lexical = max(float64(t.lexical[own.index]), 0)
	// Unrelated words have a cosine of about 0.3.
	return lexical, max(lexical, (float64(t.semantic[own.index])-0.3)/0.7, 0)
}

func bestOffer(terms []term, own *keyTerm) (lexical, semantic float64) {
	for i := range terms {
		l, s := terms[i].offers(own)
		lexical, semantic = max(lexical, l), max(semantic, s)
	}
	return lexical, semantic
}

func (t *term) use(content []*keyTerm) (lexical, semantic float64) {
	for _, own := range content {
		l, s := t.offers(own)
		lexical, semantic = max(lexical, l), max(semantic, s)
	}
	return lexical, semantic
}

// resemble measures all that does not depend on which way the passage goes.
func (a *answer) resemble(w *passage, ph *phrasing) match {
	m := match{passage: w, phrasing: ph}
	f, terms := &m.features, a.terms[w.from:w.to]
	f[bias], f[cosine] = 1, float64(vek32.Dot(w.vector, ph.vector))
	// Which of two like points a passage makes is settled later, and says nothing of whether it makes one.
	rival, others := 0.0, float64(len(a.points)-1)
	if i := slices.IndexFunc(w.ranking, func(p *point) bool { return !p.isLike(ph.point) }); i >= 0 {
		rival = w.cosines[w.ranking[i].index]
	}
	f[overOthers] = f[cosine] - (w.mean*(others+1)-w.cosines[ph.point.index]+0.35)/(others+1)
	f[pooled], f[joined] = is(!a.isApart() && len(w.clauses) < len(a.clauses)), is(len(w.clauses) > ph.clauses)
	f[lead], f[overPrompt] = min(f[cosine]-max(rival, 0.3), 0.15), min(f[cosine]-w.ofPrompt, 0.3)

	f[weakest], f[complete] = 1, is(len(ph.content) > 0)
	missing := 0
	for _, own := range ph.content {
		lexical, semantic := bestOffer(terms, own)
		f[worded] += own.weight * lexical
		f[embedded] += own.weight * semantic
		f[telling] = max(f[telling], is(own.IsTopic() && !own.shared && !a.inPrompt[own.Key])*semantic)
		if own.weight*float64(len(ph.content)) >= 0.99 {
			f[weakest] = min(f[weakest], semantic)
		}
		if lexical < matched && (!own.shared || !a.mentions(own)) {
			f[complete] = 0
			missing += int(is(own.IsTopic()))
		}
	}
	said, unprompted, strays := 0.0, 0.0, 0
	for i := range terms {
		if t := &terms[i]; t.lexical != nil && !t.spent {
			lexical, semantic := t.use(ph.content)
			weight := 1 - 0.7*is(a.inPrompt[t.Key])
			f[precision], said = f[precision]+weight*semantic, said+weight
			unprompted += is(!a.inPrompt[t.Key] && t.IsTopic())
			strays += int(is(lexical < contrary && t.IsTopic() && !a.inPrompt[t.Key]))
		}
	}
	f[precision] /= max(said, 0.1)
	f[length] = math.Log(float64(min(max(len(ph.content), 1), 12)))
	f[lengthWorded] = f[length] * f[worded]
	f[adrift] = math.Log(float64(min(max(len(a.clauses), 3), 30))/3) * max(1.4-a.onTopic-a.familiar, 0)
	f[onTopic] = a.onTopic
	f[termMissed] = is(ph.point.isTerm && f[worded] < synonym-0.01)
	f[replaced] = is(missing == 1 && strays == 1 && len(ph.content) > 1 && f[worded] > 0.3) * (1 - f[weakest])
	f[fresh], f[chinese] = unprompted/max(said, 0.1), is(text.IsChinese(ph.text))
	keyOfPrompt := float64(vek32.Dot(ph.vector, a.promptVector))
	f[beyondPrompt] = (f[cosine] - keyOfPrompt*w.ofPrompt) / math.Sqrt(max((1-keyOfPrompt*keyOfPrompt)*(1-w.ofPrompt*w.ofPrompt), 0.01))
	f[overContrary] = min(max(5*(f[cosine]-float64(vek32.Dot(w.vector, ph.contraryVector))), -1), 1)
	m.support, _ = a.weights.Chances(f)
	return m
}

// mentions reports whether the answer has a word anywhere, as a subject that two clauses share.
func (a *answer) mentions(own *keyTerm) bool {
	return slices.ContainsFunc(a.terms, func(t term) bool { return t.Key == own.Key })
}

// isBareList reports whether the answer is only keywords, with no sentence made of them.
func (a *answer) isBareList() bool {
	words := a.plain(0, len(a.terms))
	content, items := count(words, wording.Term.IsContent), words[len(words)-1].Item+1
	joined := count(words, func(t wording.Term) bool { return t.Is(wording.Joint | wording.And) })
	spelled := count(words, func(t wording.Term) bool { return t.Key[0] < 0x80 }) == len(words)
	return content >= 3 && content+joined == len(words) && (items >= 3 && 2*content <= 3*items || spelled && content >= 5 && items == 1)
}
