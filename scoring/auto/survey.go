package auto

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
)

// Survey is all that auto reads from a cohort before any model weighs it. The
// trainer and the marker work from the same one.
type Survey struct {
	cohort   scoring.Cohort
	noKey    bool
	answers  []surveyed
	signals  [][]float64 // for each text: its own, the crowd's, both relative to the class, and the question's
	relative [][]float32
}

// surveyed is one text.
type surveyed struct {
	overlap
	meaning, wording []float32 // pooled deep and shallow states
	novel            []float32
	spelled, phrased []float32
	mentions         []float32
	length           float64
	negated          bool
}

// chunk is how many texts have their token states in memory at once.
const chunk = 512

// Survey does the slow reading of a cohort.
func (m *Method) Survey(ctx context.Context, cohort scoring.Cohort) (*Survey, error) {
	k, err := readKey(ctx, m.encoder, cohort.Question)
	if err != nil {
		return nil, err
	}
	var sample []string
	for _, i := range sampleOf(len(cohort.Texts)) {
		sample = append(sample, cohort.Texts[i])
	}
	encodings, err := m.encoder.Encode(ctx, sample)
	if err != nil {
		return nil, err
	}
	d := readIdiom(sample, encodings)

	s := &Survey{cohort: cohort, noKey: k.missing}
	for texts := range slices.Chunk(cohort.Texts, chunk) {
		if encodings, err = m.encoder.Encode(ctx, texts); err != nil {
			return nil, err
		}
		answers := make([]surveyed, len(texts))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, written := range texts {
			group.Go(func() error {
				answers[i] = surveyOne(k, d, written, encodings[i])
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		s.answers = append(s.answers, answers...)
	}
	s.setAgainstClass(k, d)
	return s, nil
}

func surveyOne(k *key, d *idiom, written string, encoding *encoder.Encoding) surveyed {
	p := newPassage(written, encoding)
	spelled, phrased := p.spelling(), p.phrasing()
	o := k.compare(p, spelled, phrased)
	return surveyed{
		overlap: o, meaning: slices.Clone(p.Vector), wording: p.pooled(0, p.weights), novel: p.pooled(1, o.fresh),
		spelled: d.tfidf(spelled, d.spelled), phrased: d.tfidf(phrased, d.phrased),
		mentions: d.mentions(p), length: float64(len(p.IDs)), negated: p.negated,
	}
}

func column[T any](answers []surveyed, pick func(*surveyed) T) []T {
	values := make([]T, len(answers))
	for i := range answers {
		values[i] = pick(&answers[i])
	}
	return values
}
