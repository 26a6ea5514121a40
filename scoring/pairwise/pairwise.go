// Package pairwise turns a teacher's "this one is better" into scores, by the
// Bradley-Terry model, and chooses the pair most worth asking about.
package pairwise

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"zhupi/scoring"
)

// Belief is a normal belief about one text's quality.
type Belief struct{ Mean, Variance float64 }

// Score is what comparisons say of one text.
type Score struct {
	Text int
	// Strength is the most probable quality, given the belief before and the comparisons.
	Strength float64
}

// Fit gives a Score to each compared text, in the order of the texts. Text a
// beats b with probability 1 / (1 + exp((b − a) / blur)). The beliefs keep the
// strengths finite, and on their scale, when a text wins every time.
func Fit(before func(text int) Belief, comparisons []scoring.Comparison, blur float64) []Score {
	rivals := map[int][]scoring.Comparison{}
	for _, c := range slices.SortedFunc(slices.Values(comparisons), byTexts) {
		if c.Better != c.Worse {
			rivals[c.Better], rivals[c.Worse] = append(rivals[c.Better], c), append(rivals[c.Worse], c)
		}
	}
	var scores []Score
	strength := map[int]float64{}
	for _, text := range slices.Sorted(maps.Keys(rivals)) {
		scores, strength[text] = append(scores, Score{Text: text}), before(text).Mean
	}
	// Each step divides by the greatest curvature that the logistic can have, so none overshoots.
	for sweep, moved := 0, math.Inf(1); sweep < 200 && moved > 1e-5*blur; sweep++ {
		moved = 0
		for i, score := range scores {
			belief := before(score.Text)
			slope := (belief.Mean - strength[score.Text]) / belief.Variance
			for _, c := range rivals[score.Text] {
				upset := 1 / (1 + math.Exp((strength[c.Better]-strength[c.Worse])/blur))
				if c.Better == score.Text {
					slope += upset / blur
				} else {
					slope -= upset / blur
				}
			}
			step := slope / (1/belief.Variance + float64(len(rivals[score.Text]))/(4*blur*blur))
			strength[score.Text] += step
			scores[i], moved = Score{score.Text, strength[score.Text]}, max(moved, math.Abs(step))
		}
	}
	return scores
}

func byTexts(a, b scoring.Comparison) int { return cmp.Or(a.Better-b.Better, a.Worse-b.Worse) }

// Candidate is an answer that may be offered for comparison.
type Candidate struct {
	Index  int // the caller's name for it, as in the comparisons
	Result scoring.Result
	Read   bool // the teacher has marked it
}

// neighbours is how far apart in the class's order two texts may be offered.
const neighbours = 8

// Suggest chooses the two answers whose order is least sure, passing over the
// pairs already asked about and favouring answers seldom compared. At most one
// of them is read. Give one candidate for each distinct text.
func Suggest(scale scoring.Scale, candidates []Candidate, asked []scoring.Comparison) (a, b int, found bool) {
	times, done := map[int]int{}, map[scoring.Comparison]bool{}
	for _, c := range asked {
		times[c.Better]++
		times[c.Worse]++
		done[c], done[scoring.Comparison{Better: c.Worse, Worse: c.Better}] = true, true
	}
	type placed struct {
		Candidate
		Belief
	}
	var class []placed
	for _, candidate := range candidates {
		if !candidate.Result.Withheld {
			class = append(class, placed{candidate, candidate.belief(scale)})
		}
	}
	slices.SortStableFunc(class, func(x, y placed) int { return cmp.Compare(x.Mean, y.Mean) })

	best := -1.0
	for i, x := range class {
		for _, y := range class[i+1 : min(i+1+neighbours, len(class))] {
			if x.Read && y.Read || done[scoring.Comparison{Better: x.Index, Worse: y.Index}] {
				continue
			}
			doubt, gap := x.Variance+y.Variance+1e-9, y.Mean-x.Mean
			if worth := doubt * math.Exp(-gap*gap/(2*doubt)) / float64(1+times[x.Index]+times[y.Index]); worth > best {
				a, b, best = min(x.Index, y.Index), max(x.Index, y.Index), worth // in an order that hints at nothing
			}
		}
	}
	return a, b, best >= 0
}

func (c Candidate) belief(scale scoring.Scale) Belief {
	if c.Read {
		return Belief{Mean: scale.Fraction(c.Result.Mark)}
	}
	mean, variance := c.Result.Expectation(scale)
	return Belief{mean, variance}
}
