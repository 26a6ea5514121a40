// Package evaluate replays a teacher who reads in the order proposed, and
// measures how much they must read (docs/accuracy.md).
package evaluate

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/scoring/metrics"
)

// The protocol's constants.
const (
	First  = 150 // answers taken from each question
	Read   = 0.2 // share read at which Unread and Final are taken
	rounds = 10
	target = 0.90
)

// Marked is one question with answers that a teacher has marked.
type Marked struct {
	Question scoring.Question
	Answers  []scoring.Answer
	Marks    []scoring.Mark // one for each answer
}

// Head keeps the first n answers.
func (m Marked) Head(n int) Marked {
	n = min(n, len(m.Answers))
	return Marked{m.Question, m.Answers[:n], m.Marks[:n]}
}

// Report is a method's figures on one exam.
type Report struct {
	Cold   float64 `json:"cold"`   // QWK with nothing read
	Unread float64 `json:"unread"` // QWK of the unread, at the chosen share read
	Final  float64 `json:"final"`  // QWK of all answers at that point
	Share  float64 `json:"share"`  // share to read for a Final of 0.90

	NothingRead Stage `json:"nothing_read"`
	PartRead    Stage `json:"part_read"`
}

// Stage is the unread answers at one point of the reading.
type Stage struct {
	Agreement metrics.Agreement `json:"agreement"`
	Honesty   metrics.Honesty   `json:"confidence"`
	Claims    []metrics.Claim   `json:"-"` // for pooling over exams

	final, shareRead float64
}

// Run measures a method on an exam, all of whose answers it uses. read is the
// share at which Unread and Final are taken.
func Run(ctx context.Context, method scoring.Method, glossary scoring.Glossary, exam []Marked, read float64) (Report, error) {
	sittings := make([]*sitting, len(exam))
	err := each(ctx, len(exam), func(q int) error {
		class, err := decide.Read(ctx, method, exam[q].Question, glossary, exam[q].Answers)
		sittings[q] = &sitting{Marked: exam[q], class: class, given: decide.Given{Marks: map[int]decide.TeacherMark{}}}
		return err
	})
	if err != nil {
		return Report{}, err
	}

	report := Report{Share: math.NaN()}
	var before Stage
	for _, share := range stops(read) {
		if err := readAll(ctx, sittings, share); err != nil {
			return Report{}, err
		}
		stage := measure(sittings)
		if share == 0 {
			report.NothingRead, report.Cold = stage, stage.final
		}
		if share == read {
			report.PartRead, report.Unread, report.Final = stage, stage.Agreement.QWK, stage.final
		}
		if math.IsNaN(report.Share) && stage.final >= target {
			report.Share = stage.shareRead
			if share > 0 {
				report.Share -= (stage.shareRead - before.shareRead) * (stage.final - target) / (stage.final - before.final)
			}
		}
		if before = stage; share >= read && !math.IsNaN(report.Share) {
			break
		}
	}
	return report, nil
}

// stops are the shares read at which the class is marked again.
func stops(read float64) []float64 {
	shares := []float64{read}
	for round := range rounds + 1 {
		shares = append(shares, float64(round)/rounds)
	}
	slices.Sort(shares)
	return slices.Compact(shares)
}

func each(ctx context.Context, n int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return work(i)
		})
	}
	return group.Wait()
}

// readAll reads each question up to a share, and marks the exam again.
func readAll(ctx context.Context, sittings []*sitting, share float64) error {
	habits := make([]scoring.Habits, len(sittings))
	err := each(ctx, len(sittings), func(q int) error {
		sittings[q].readUpTo(share)
		habits[q] = sittings[q].class.Habits(sittings[q].given)
		return nil
	})
	if err != nil {
		return err
	}
	elsewhere := scoring.Elsewhere(habits)
	return each(ctx, len(sittings), func(q int) error {
		s := sittings[q]
		s.given.Elsewhere = elsewhere[q]
		s.verdicts = s.class.Decide(s.given, decide.Balanced).Verdicts
		return nil
	})
}

// sitting is a teacher part of the way through one question.
type sitting struct {
	Marked
	class    *decide.Class
	given    decide.Given
	verdicts []scoring.Verdict
}

func (s *sitting) readUpTo(share float64) {
	// The small term keeps a half, such as 0.7 of 5, from rounding down in binary.
	wanted := int(share*float64(len(s.Answers))+0.5+1e-9) - len(s.given.Marks)
	var unread []int
	for i, v := range s.verdicts {
		if !v.ByTeacher {
			unread = append(unread, i)
		}
	}
	slices.SortFunc(unread, func(i, j int) int { return cmp.Compare(s.verdicts[i].Rank, s.verdicts[j].Rank) })
	for _, i := range unread[:wanted] {
		s.given.Marks[i] = decide.TeacherMark{Mark: s.Marks[i]}
	}
}

func measure(sittings []*sitting) Stage {
	var stage Stage
	var all, unread []metrics.Pair
	for _, s := range sittings {
		for i, v := range s.verdicts {
			pair := metrics.Pair{Scale: s.Question.Scale, Human: s.Marks[i], Machine: v.Mark}
			if v.Withheld {
				pair.Machine = s.Question.Min
			}
			all = append(all, pair)
			if !v.ByTeacher {
				unread = append(unread, pair)
				right := !v.Withheld && s.Question.Agree(pair.Human, pair.Machine)
				stage.Claims = append(stage.Claims, metrics.Claim{Confidence: v.Confidence, Review: v.Review, Right: right})
			}
		}
	}
	stage.Agreement, stage.Honesty = metrics.Compare(unread), metrics.Audit(stage.Claims)
	stage.final, stage.shareRead = 1, 1
	if len(unread) > 0 {
		stage.final, stage.shareRead = metrics.Compare(all).QWK, 1-float64(len(unread))/float64(len(all))
	}
	return stage
}
