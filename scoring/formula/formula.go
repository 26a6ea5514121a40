// Package formula holds what the methods that mark by a published formula
// share: the texts they compare, the refitting of their parameters, and the
// making of a number into a mark.
package formula

import (
	"math"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/learn"
	"zhupi/scoring/scheme"
	"zhupi/scoring/segment"
)

// References are the texts that answers are compared with: the key's references
// or, where it has none, the points of its scheme as one text. There may be none.
func References(question scoring.Question) []string {
	references := slices.DeleteFunc(slices.Clone(question.References), func(r string) bool { return strings.TrimSpace(r) == "" })
	if len(references) > 0 {
		return references
	}
	var points []string
	for _, point := range scheme.For(question).Rule.Points() {
		points = append(points, point.Text)
	}
	if len(points) == 0 {
		return nil
	}
	return []string{strings.Join(points, "; ")}
}

// Keywords are a text's content words or, if it has none, as 不是 and "no" have not, all its words.
func Keywords(segmenter *segment.Segmenter, written string) []segment.Word {
	if keywords := segmenter.Keywords(written); len(keywords) > 0 {
		return keywords
	}
	return segmenter.Words(written)
}

// Setting is one choice of a formula's parameters.
type Setting struct {
	Fraction func(text int) float64 // of the range, that the formula gives a text
	Distance float64                // from the parameters that it starts with, each scaled to run from 0 to 1
}

type marker struct {
	cohort   scoring.Cohort
	readings []scoring.Result
	settings []Setting
}

// NewMarker marks by whichever setting best fits the teacher's marks; one must be
// at no Distance. It takes over readings: each text's signals, evidence, flags and method.
func NewMarker(cohort scoring.Cohort, readings []scoring.Result, settings []Setting) scoring.Marker {
	if len(References(cohort.Question)) == 0 {
		for i := range readings {
			readings[i].Doubtful, readings[i].Flags = true, []scoring.Flag{scoring.FlagNoKey}
		}
	}
	return marker{cohort, readings, settings}
}

// reluctance is the squared error that moving a parameter right across its
// range must save: one mark wrong by a third, so that a single odd mark moves little.
const reluctance = 0.1

// Mark implements scoring.Marker.
func (m marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	setting, scale := m.refit(teaching.Lessons), m.cohort.Question.Scale
	marks := make([]scoring.Mark, len(m.readings))
	for i := range marks {
		marks[i] = scale.Snap(setting.Fraction(i))
	}
	outcome := learn.Around(m.cohort, marks, teaching.Lessons)
	for i, around := range outcome.Results {
		result := m.readings[i]
		result.Mark, result.Distribution, result.Confidence = around.Mark, around.Distribution, around.Confidence
		outcome.Results[i] = result
	}
	return outcome
}

func (m marker) refit(lessons []scoring.Lesson) (best Setting) {
	least := math.Inf(1)
	for _, setting := range m.settings {
		cost := reluctance * setting.Distance * setting.Distance
		for _, lesson := range lessons {
			miss := setting.Fraction(lesson.Text) - m.cohort.Question.Fraction(lesson.Mark)
			cost += miss * miss
		}
		if cost < least {
			best, least = setting, cost
		}
	}
	return best
}
