package thoughttree

import (
	"math"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/judge"
	"zhupi/scoring/learn"
)

// The names of a result's signals.
const (
	SignalExpected      = "expected"
	SignalContradiction = "contradiction"
)

func (s *Study) results(lessons []scoring.Lesson) []scoring.Result {
	results := make([]scoring.Result, len(s.cohort.Texts))
	if s.tree == nil {
		for i := range results {
			results[i] = scoring.Result{Withheld: true, Flags: []scoring.Flag{scoring.FlagNoKey}, Method: Name}
		}
		return results
	}
	t := s.learn(lessons)
	for i := range results {
		results[i] = s.result(s.Judgements[i], t.probabilities(i), t)
	}
	return results
}

// departure is the chance that the teacher's mark does not follow from the
// points at all: the rule is a guess, or the answer says what it did not foresee.
func (s *Study) departure(j judge.Judgement) float64 {
	chance := 0.01
	switch {
	case !s.Stated:
		chance = 0.4
	case len(s.Unread) > 0:
		chance = 0.2
	case s.SharedOut:
		chance = 0.05
	}
	unforeseen := 0.25
	if s.Rule.Open || !s.Stated {
		unforeseen = 0.5
	}
	if !j.Decided {
		chance += (1 - chance) * (0.03 + unforeseen*j.Unexplained)
	}
	return chance
}

// spread blends the paths' distribution with a broad one about their mean.
func (s *Study) spread(paths []float64, departure float64) []float64 {
	const width = 0.4
	scale, total := s.Rule.Scale, 0.0
	centre := 0.25 + 0.7*s.mean(paths)
	blend := make([]float64, len(paths))
	for level := range blend {
		gap := (scale.Fraction(scale.Level(level)) - centre) / width
		blend[level] = math.Exp(-gap * gap / 2)
		total += blend[level]
	}
	for level := range blend {
		blend[level] = (1-departure)*paths[level] + departure*blend[level]/total
	}
	return blend
}

func (s *Study) mean(distribution []float64) (fraction float64) {
	for level, p := range distribution {
		fraction += p * s.Rule.Scale.Fraction(s.Rule.Scale.Level(level))
	}
	return fraction
}

func median(distribution []float64) int {
	below := 0.0
	for level, p := range distribution {
		if below += p; below >= 0.5 {
			return level
		}
	}
	return len(distribution) - 1
}

func (s *Study) result(j judge.Judgement, probabilities []float64, t *teaching) scoring.Result {
	paths := s.tree.Distribution(probabilities)
	ticks := s.tree.BestPath(probabilities, median(paths))
	r := scoring.Result{Mark: s.Rule.Scale.Level(median(paths)), Method: Name, Flags: slices.Clone(j.Flags)}
	r.Distribution = s.spread(paths, t.departure(j))
	r.Confidence = learn.Confidence(s.Rule.Scale, r.Distribution, r.Mark)
	r.Points, r.Evidence = s.explain(j, probabilities, ticks)
	contradiction := 0.0
	for i, found := range j.Findings {
		if found.Lost == "" || ticks[i] && probabilities[i] > 0.9 {
			continue
		}
		if !slices.Contains(r.Flags, found.Lost) {
			r.Flags = append(r.Flags, found.Lost)
		}
		contradiction = max(contradiction, found.Contradiction)
		// A contradiction that could change the mark is the teacher's to confirm.
		r.Doubtful = r.Doubtful || found.Contradiction > 0.3 && s.hangsOn(ticks, i)
	}
	// All that the rule can give is short of full marks, so it was mistyped or misread.
	topped := r.Mark < s.Rule.Scale.Max && r.Mark == s.Rule.Mark(slices.Repeat([]bool{true}, len(ticks)))
	r.Doubtful = r.Doubtful || topped && s.Stated
	if (len(s.Unread) > 0 || topped) && s.Stated {
		r.Flags = append(r.Flags, scoring.FlagSchemeUnclear)
	}
	r.Signals = map[string]float64{SignalExpected: s.mean(paths), SignalContradiction: contradiction}
	return r
}

// At explains a text's result by the best path to another mark, or to the nearest that the rule can give.
func (s *Study) At(result scoring.Result, text int, mark scoring.Mark) scoring.Result {
	if s.tree == nil || len(result.Points) != len(s.points) {
		return result
	}
	probabilities := make([]float64, len(s.points))
	for i, point := range result.Points {
		probabilities[i] = point.Probability
	}
	ticks := s.tree.BestPath(probabilities, s.Rule.Scale.Nearest(s.Rule.Scale.Fraction(mark)))
	result.Points, result.Evidence = s.explain(s.Judgements[text], probabilities, ticks)
	return result
}

func (s *Study) explain(j judge.Judgement, probabilities []float64, ticks []bool) (points []scoring.Point, evidence []scoring.Evidence) {
	for i, found := range j.Findings {
		point := scoring.Point{Text: s.points[i].Text, Worth: s.points[i].Worth, Made: ticks[i], Probability: probabilities[i]}
		if !point.Made {
			point.Lost = found.Lost
		}
		if (point.Made || point.Lost != "") && found.Span.End > found.Span.Start {
			evidence = append(evidence, scoring.Evidence{Span: found.Span, Point: point.Text})
		}
		points = append(points, point)
	}
	return points, evidence
}

func (s *Study) hangsOn(ticks []bool, point int) bool {
	other := slices.Clone(ticks)
	other[point] = !other[point]
	return s.Rule.Mark(other) != s.Rule.Mark(ticks)
}
