package essay

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/viterin/vek/vek32"
	"golang.org/x/sync/errgroup"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/overlap"
	"zhupi/scoring/prose"
	"zhupi/scoring/rubric"
	"zhupi/scoring/segment"
	"zhupi/scoring/text"
)

// Class is a cohort as it has been read, before any model is applied to it.
type Class struct {
	cohort  scoring.Cohort
	rule    rubric.Length
	papers  []*paper // one for each text
	marked  []*paper // those that pass the gate
	chinese bool
	encoded bool
	foreign bool      // written in neither English nor Chinese
	subject []float32 // the prompt's vector; nil without a prompt or an encoder
}

// paper is one essay of a class.
type paper struct {
	prose.Essay
	prose.Surface
	index    int // in the cohort
	likeness overlap.Likeness
	stopped  scoring.Flag // why the gate stopped it, if it did
	meaning
	crowd
}

// meaning is what the encoder makes of an essay.
type meaning struct {
	vectors   [3][]float32 // of the whole essay, at each depth
	sentences [][]float32  // dropped once the class is read
	joints    []float64    // likeness of each sentence to the next
}

// ReadClass does the slow part of marking. enc may be nil.
func ReadClass(ctx context.Context, enc *encoder.Encoder, cohort scoring.Cohort) (*Class, error) {
	question := cohort.Question
	c := &Class{
		cohort: cohort, rule: rubric.LengthOf(question.Prompt, question.Scheme),
		chinese: text.IsChinese(cohort.Texts...), encoded: enc != nil,
	}
	if err := c.readSurfaces(ctx); err != nil {
		return nil, err
	}
	c.excuseNames()
	c.applyGate()
	if enc != nil {
		if err := c.readMeanings(ctx, enc); err != nil {
			return nil, err
		}
	}
	c.compareWithCrowd()
	return c, ctx.Err()
}

func (c *Class) readSurfaces(ctx context.Context) error {
	prompt, segmenter := prose.PromptOf(c.cohort.Question.Prompt), segment.New(c.cohort.Glossary)
	c.papers = make([]*paper, len(c.cohort.Texts))
	var likenesses []overlap.Likeness
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(func() error { likenesses = overlap.Compare(c.cohort); return nil })
	for i, written := range c.cohort.Texts {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			essay := prompt.Strip(written)
			c.papers[i] = &paper{Essay: essay, Surface: essay.Measure(segmenter), index: i}
			c.papers[i].Wording = nil // the largest part, and no longer needed
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, p := range c.papers {
		p.likeness = likenesses[i]
	}
	return nil
}

// excuseNames clears a word of being misspelt if the teacher uses it, or two students write it as a name.
func (c *Class) excuseNames() {
	question, uses := c.cohort.Question, map[string]int{}
	taught := slices.Concat([]string{question.Prompt, question.Scheme}, question.References, c.cohort.Glossary.Terms, slices.Concat(c.cohort.Glossary.Synonyms...))
	for _, written := range taught {
		for _, unit := range overlap.WordingOf(written) {
			uses[unit.Form] += 2
		}
	}
	for _, p := range c.papers {
		for _, name := range distinct(p.Names) {
			uses[name]++
		}
	}
	for _, p := range c.papers {
		p.Misspelt = slices.DeleteFunc(p.Misspelt, func(span scoring.Span) bool {
			return uses[overlap.WordingOf(span.Of(p.Text))[0].Form] >= 2 && !p.Chinese
		})
	}
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

func (c *Class) readMeanings(ctx context.Context, enc *encoder.Encoder) error {
	if prompt := c.cohort.Question.Prompt; prompt != "" {
		encodings, err := enc.Encode(ctx, []string{prompt})
		if err != nil {
			return err
		}
		c.subject = encodings[0].Vector
	}
	// An essay's token states take half a megabyte, so only a few are held at once.
	for papers := range slices.Chunk(c.marked, 64) {
		texts := make([]string, len(papers))
		for i, p := range papers {
			texts[i] = p.Text
		}
		encodings, err := enc.Encode(ctx, texts)
		if err != nil {
			return err
		}
		for i, p := range papers {
			p.meaning = meaningOf(encodings[i], p.Essay)
		}
	}
	return nil
}

func meaningOf(encoding *encoder.Encoding, essay prose.Essay) meaning {
	whole := scoring.Span{End: len(essay.Text)}
	m := meaning{vectors: [3][]float32{encoding.Pool(encoder.Shallow, whole), encoding.Pool(encoder.Middle, whole), encoding.Vector}}
	for i, sentence := range essay.Sentences {
		if m.sentences = append(m.sentences, encoding.Pool(encoder.Deep, sentence)); i > 0 {
			m.joints = append(m.joints, cosine(m.sentences[i-1], m.sentences[i]))
		}
	}
	return m
}

func cosine(a, b []float32) float64 {
	return float64(vek32.Dot(a, b)) / math.Max(float64(vek32.Norm(a)*vek32.Norm(b)), 1e-9)
}

// median is the middle value over some papers, or 0 if there are none.
func median(papers []*paper, of func(*paper) float64) float64 {
	if len(papers) == 0 {
		return 0
	}
	values := column(papers, of)
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func column(papers []*paper, of func(*paper) float64) []float64 {
	values := make([]float64, len(papers))
	for i, p := range papers {
		values[i] = of(p)
	}
	return values
}
