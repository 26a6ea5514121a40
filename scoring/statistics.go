package scoring

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// Statistics describe how a class did. Papers and answers with no mark are left
// out, never taken for zero.
type Statistics struct {
	Totals     Summary // of the complete papers
	Absent     int
	Incomplete int // papers that lack a mark, and are in no average of totals
	Classes    []ClassStatistics
	Questions  []QuestionStatistics
}

// ClassStatistics are the totals of one class.
type ClassStatistics struct {
	Class string
	Summary
	Absent int
}

// QuestionStatistics describe one question. An optional question's are of those who took it.
type QuestionStatistics struct {
	Summary
	Blank int

	// Difficulty is the mean mark as a fraction of the range (得分率): the higher, the easier.
	Difficulty float64
	// Discrimination is that fraction among the best 27% of papers, less that among the worst 27%.
	Discrimination float64
	Discriminates  bool // there are enough complete papers to say

	Missed []MissedPoint // the most missed first
	Wrong  []WrongAnswer // the most common first
}

// MissedPoint is a point of the scheme that Missed of the Of answers judged did not make.
type MissedPoint struct {
	Text       string
	Worth      Mark
	Missed, Of int
}

// WrongAnswer is a text that several students wrote, and that lost marks.
type WrongAnswer struct {
	Text        string
	Mark        Mark
	Count       int
	Provisional bool // so that it may not be wrong at all
}

// Statistics works them out afresh.
func (g *Gradebook) Statistics() Statistics {
	var s Statistics
	totals, scale := g.Totals(), Scale{Max: g.FullMark(), Step: One}
	var all []Mark
	byClass, absent := map[string][]Mark{}, map[string]int{}
	for i, t := range totals {
		class := g.Papers[i].Student.Class
		if _, seen := absent[class]; !seen {
			absent[class] = 0
			s.Classes = append(s.Classes, ClassStatistics{Class: class})
		}
		switch {
		case t.Complete:
			all, byClass[class] = append(all, t.Mark), append(byClass[class], t.Mark)
		case t.Absent:
			s.Absent++
			absent[class]++
		default:
			s.Incomplete++
		}
	}
	s.Totals = summarise(all, scale)
	for i, c := range s.Classes {
		s.Classes[i] = ClassStatistics{c.Class, summarise(byClass[c.Class], scale), absent[c.Class]}
	}
	for i := range g.Questions {
		s.Questions = append(s.Questions, g.questionStatistics(i, totals))
	}
	return s
}

func (g *Gradebook) questionStatistics(question int, totals []Total) QuestionStatistics {
	q := g.Questions[question]
	var s QuestionStatistics
	var marks []Mark
	var entries []*Entry
	var standings []standing
	for i, paper := range g.Papers {
		e := paper.Entries[question]
		if !e.HasMark() || q.Set != "" && e.Status == Blank {
			continue
		}
		marks, entries = append(marks, e.Mark), append(entries, e)
		s.Blank += paper.blank(question)
		if totals[i].Complete {
			standings = append(standings, standing{totals[i].Mark, e.Mark})
		}
	}
	s.Summary = summarise(marks, q.Scale)
	// A question that came from a sheet's headers has no range until the key gives it one.
	if span := (q.Max - q.Min).Float(); s.Count > 0 && span > 0 {
		s.Difficulty = (s.Mean - q.Min.Float()) / span
		const fewest = 8
		if s.Discriminates = len(standings) >= fewest; s.Discriminates {
			s.Discrimination = gap(standings) / span
		}
	}
	s.Missed, s.Wrong = missedPoints(entries, q.Scale), wrongAnswers(entries, q.Scale)
	return s
}

// standing is a paper's total, and its mark for one question.
type standing struct{ total, mark Mark }

// gap is the best papers' mean mark less the worst's. Papers with one total
// share their marks, so that no order among them matters.
func gap(standings []standing) float64 {
	const tail = 0.27
	slices.SortFunc(standings, func(a, b standing) int { return cmp.Compare(a.total, b.total) })
	sums, counts := map[Mark]int64{}, map[Mark]int{}
	for _, s := range standings {
		sums[s.total] += int64(s.mark)
		counts[s.total]++
	}
	shared := func(i int) float64 { return float64(sums[standings[i].total]) / float64(counts[standings[i].total]) }
	size, gap := int(math.Round(tail*float64(len(standings)))), 0.0
	for i := range size {
		gap += shared(len(standings)-1-i) - shared(i)
	}
	return gap / float64(size) / float64(One)
}

func missedPoints(entries []*Entry, scale Scale) []MissedPoint {
	points := map[string]MissedPoint{}
	for _, e := range entries {
		for _, point := range e.Points {
			p := points[point.Text]
			p.Text, p.Worth, p.Of = point.Text, max(p.Worth, point.Worth), p.Of+1
			if e.Misses(point, scale) {
				p.Missed++
			}
			points[point.Text] = p
		}
	}
	missed := slices.DeleteFunc(slices.Collect(maps.Values(points)), func(p MissedPoint) bool { return p.Missed == 0 })
	slices.SortFunc(missed, func(a, b MissedPoint) int { return cmp.Or(b.Missed-a.Missed, cmp.Compare(a.Text, b.Text)) })
	return missed
}

// Misses reports whether the answer lost one of its Points. The mark goes before
// the judge: full marks miss nothing, and the minimum makes nothing.
func (e *Entry) Misses(point Point, scale Scale) bool {
	return e.Mark < scale.Max && (!point.Made || e.Mark == scale.Min)
}

func wrongAnswers(entries []*Entry, scale Scale) []WrongAnswer {
	const shown = 5
	answers := map[string]WrongAnswer{}
	for _, e := range entries {
		if e.Status != Answered || e.Mark == scale.Max {
			continue
		}
		same := strings.TrimRight(strings.Join(strings.Fields(e.Text), " "), ".。")
		a, seen := answers[same]
		if !seen || cmp.Or(cmp.Compare(e.Mark, a.Mark), cmp.Compare(e.Text, a.Text)) < 0 {
			a.Text, a.Mark = e.Text, e.Mark
		}
		a.Count, a.Provisional = a.Count+1, a.Provisional || e.Provisional()
		answers[same] = a
	}
	wrong := slices.DeleteFunc(slices.Collect(maps.Values(answers)), func(a WrongAnswer) bool { return a.Count < 2 })
	slices.SortFunc(wrong, func(a, b WrongAnswer) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Mark, b.Mark), cmp.Compare(a.Text, b.Text))
	})
	return wrong[:min(len(wrong), shown)]
}
