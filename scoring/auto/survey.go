package auto

import (
	"cmp"
	"context"
	"maps"
	"math"
	"runtime"
	"slices"

	"github.com/viterin/vek/vek32"
	"golang.org/x/sync/errgroup"

	"zhupi/scoring"
	"zhupi/scoring/albertcilin"
	"zhupi/scoring/combination"
	"zhupi/scoring/encoder"
	"zhupi/scoring/overlap"
	"zhupi/scoring/thoughttree"
)

// Survey is all that auto reads from a cohort before any model weighs it. The
// trainer and the marker work from the same one.
type Survey struct {
	cohort  scoring.Cohort
	noKey   bool
	study   *thoughttree.Study
	copies  []overlap.Likeness
	answers []surveyed
}

// surveyed is one text.
type surveyed struct {
	match
	local    []float64 // signals whose level varies with the subject and the class, so that only differences count
	relative []float64 // all signals, as z-scores within the class
	shown    map[string]float64

	negated              bool
	meaning, gist, novel []float32 // deep states; and deep and middle ones without the prompt's words
	spelling, phrasing   []float32
	topics, phrases      []float32
	points               []float32
	ruled                float64 // the fraction that the question's rule is expected to give
}

// Survey does the slow reading of a cohort.
func (m *Method) Survey(ctx context.Context, cohort scoring.Cohort) (*Survey, error) {
	s := &Survey{cohort: cohort}
	var pairs []albertcilin.Signals
	var cosines []combination.Signals
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) { pairs, err = m.albertCilin.Signals(ctx, cohort); return err })
	group.Go(func() (err error) { cosines, err = m.combination.Signals(ctx, cohort); return err })
	group.Go(func() error { s.copies = overlap.Compare(cohort); return nil })
	group.Go(func() (err error) {
		if err = s.read(ctx, m.encoder); err == nil {
			s.study, err = m.tree.Study(ctx, cohort)
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, ruled := range s.study.Results(nil) {
		a, pair, cosine := &s.answers[i], pairs[i], cosines[i]
		a.shown = pair.Named()
		maps.Copy(a.shown, cosine.Named())
		a.ruled = ruled.Signals[thoughttree.SignalExpected]
		a.signals = append(a.signals, ruled.Signals[thoughttree.SignalContradiction])
		a.local = append(a.local, a.ruled, pair.Text, pair.Keyword, cosine.Doc2vec, cosine.Word2vec, cosine.TFIDF)
		a.points = []float32{0}
		for _, point := range ruled.Points {
			a.points = append(a.points, float32(point.Probability))
		}
	}
	s.setAgainstClass()
	return s, nil
}

// chunk is how many texts have their token states in memory at once.
const chunk = 512

func (s *Survey) read(ctx context.Context, enc *encoder.Encoder) error {
	sample := sampleOf(s.cohort.Texts)
	var k *key
	var group errgroup.Group
	group.Go(func() (err error) { k, err = readKey(ctx, enc, s.cohort.Question); return err })
	encodings, err := enc.Encode(ctx, sample)
	if keyErr := group.Wait(); err != nil || keyErr != nil {
		return cmp.Or(err, keyErr)
	}
	s.noKey = k.missing
	d := readIdiom(sample, encodings)

	group.SetLimit(runtime.GOMAXPROCS(0))
	for texts := range slices.Chunk(s.cohort.Texts, chunk) {
		if encodings, err = enc.Encode(ctx, texts); err != nil {
			return err
		}
		answers := make([]surveyed, len(texts))
		for i, written := range texts {
			group.Go(func() error {
				if ctx.Err() == nil {
					answers[i] = surveyOne(k, d, newPassage(written, encodings[i]))
				}
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		s.answers = append(s.answers, answers...)
	}
	return nil
}

func surveyOne(k *key, d *idiom, p *passage) surveyed {
	written := piecesOf(p.text)
	a := surveyed{match: k.compare(p, written), negated: p.negated, meaning: p.Vector}
	a.gist, a.novel = p.pooled(encoder.Deep, a.fresh), p.pooled(encoder.Middle, a.fresh)
	a.spelling, a.phrasing = written.spelling.tfidf(d.users.spelling, d.texts), written.phrasing.tfidf(d.users.phrasing, d.texts)
	a.topics, a.phrases = d.mentions(p)
	a.local = []float64{
		math.Log(float64(len(p.IDs))), math.Log1p(float64(vek32.Sum(a.fresh))), weightedMean(a.topics, d.topicWeights),
	}
	return a
}

func column[T any](answers []surveyed, pick func(*surveyed) T) []T {
	values := make([]T, len(answers))
	for i := range answers {
		values[i] = pick(&answers[i])
	}
	return values
}
