package essay

import (
	"cmp"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/learn"
	"zhupi/scoring/text"
)

var dimensions = []string{scoring.Output, scoring.Vocabulary, scoring.Syntax, scoring.Cohesion, scoring.Accuracy, scoring.Topic}

// weak reports whether this class has no good signal for a dimension, which then moves no mark.
func (c *Class) weak(dimension string) bool {
	switch dimension {
	case scoring.Accuracy:
		return c.chinese || c.foreign
	case scoring.Vocabulary, scoring.Cohesion:
		return c.foreign
	case scoring.Topic:
		return !c.encoded
	}
	return false
}

// profile is each marked essay's standing in each dimension.
type profile struct {
	merits [][]float64 // about the class's mean
	places [][]scoring.Dimension
}

func (c *Class) profile(rows [][]float64) profile {
	pr := profile{make([][]float64, len(rows)), make([][]scoring.Dimension, len(rows))}
	for _, name := range dimensions {
		merits := make([]float64, len(rows))
		for i, row := range rows {
			for k, s := range signals {
				if s.dimension == name {
					merits[i] += s.merit * row[k]
				}
			}
		}
		mean, _, _ := moments(merits)
		sorted := slices.Sorted(slices.Values(merits))
		for i, merit := range merits {
			below, _ := slices.BinarySearch(sorted, merit)
			upTo, _ := slices.BinarySearch(sorted, merit+1e-9)
			pr.merits[i] = append(pr.merits[i], merit-mean)
			pr.places[i] = append(pr.places[i], scoring.Dimension{Name: name, Score: float64(below+upTo) / (2 * count(rows)), Weak: c.weak(name)})
		}
	}
	return pr
}

// explain shares out each essay's distance from the class's mean mark among the
// dimensions, by a line through the marks as they now stand.
func (pr profile) explain(marks []float64) [][]scoring.Dimension {
	line := learn.Ridge(pr.merits, learn.Squared(marks, nil), count(marks)/20)
	explained := make([][]scoring.Dimension, len(marks))
	for i, places := range pr.places {
		explained[i] = slices.Clone(places)
		for d, slope := range line.Slopes {
			explained[i][d].Effect = max(slope, 0) * pr.merits[i][d]
		}
	}
	return explained
}

// grounds gives the sentences behind each dimension: the best where the essay
// is above the middle of the class, and the weakest where it is below.
func (p *paper) grounds(places []scoring.Dimension) []scoring.Evidence {
	if len(p.Sentences) == 0 {
		return nil
	}
	size := func(i int) float64 { return float64(p.Sentences[i].End - p.Sentences[i].Start) }
	var found []scoring.Evidence
	for _, place := range places {
		good := place.Score >= 0.5
		var spans []scoring.Span
		switch {
		case place.Weak:
		case place.Name == scoring.Output:
			spans = p.extreme(good, size)
		case place.Name == scoring.Vocabulary:
			spans = p.extreme(good, func(i int) float64 { return p.within(i, p.Advanced) - size(i)/1e4 })
		case place.Name == scoring.Syntax:
			spans = p.extreme(good, p.shape)
		case place.Name == scoring.Cohesion:
			spans = p.extreme(good, func(i int) float64 { return min(p.within(i, p.Connectives), 1) + p.joint(i) })
		case place.Name == scoring.Accuracy:
			spans = slices.SortedFunc(slices.Values(slices.Concat(p.Misspelt, p.Ungrammatical)), func(a, b scoring.Span) int { return cmp.Compare(a.Start, b.Start) })
		case good:
			spans = []scoring.Span{p.Sentences[p.nearest]}
		default:
			spans = []scoring.Span{p.Sentences[p.furthest]}
		}
		found = append(found, evidence(place.Name, spans...)...)
	}
	return found
}

// extreme is the first sentence with the most, or the least, of something.
func (p *paper) extreme(most bool, of func(sentence int) float64) []scoring.Span {
	best, bestValue := 0, of(0)
	for i := range p.Sentences {
		if value := of(i); most && value > bestValue || !most && value < bestValue {
			best, bestValue = i, value
		}
	}
	return p.Sentences[best : best+1]
}

// within counts the spans, which are in order, that start in a sentence.
func (p *paper) within(sentence int, spans []scoring.Span) float64 {
	before := func(at int) int {
		n, _ := slices.BinarySearchFunc(spans, at, func(s scoring.Span, at int) int { return s.Start - at })
		return n
	}
	return float64(before(p.Sentences[sentence].End) - before(p.Sentences[sentence].Start))
}

// joint is how like a sentence is to the one before; the first is taken as neither close nor far.
func (p *paper) joint(sentence int) float64 {
	if sentence == 0 || len(p.joints) == 0 {
		return 0.5
	}
	return p.joints[sentence-1]
}

// shape is high for a sentence of a few clauses, and low for one that runs on.
func (p *paper) shape(sentence int) float64 {
	const runOnBytes = 220 // about 45 words, or 73 Chinese characters
	written := p.Sentences[sentence].Of(p.Text)
	if len(written) > runOnBytes {
		return -float64(len(written))
	}
	return min(count(text.Clauses(written)), 3)
}
