package app_test

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"zhupi/app"
	"zhupi/scoring"
)

// byLength is a method with no model: it gives the teacher's mark for the text
// nearest in length, and before any, a tenth of the range for each word.
type byLength struct {
	reads  atomic.Int64
	passOn bool // the first mark on any question is the draft for all the others
	before func(context.Context, scoring.Cohort) error
}

func (m *byLength) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	m.reads.Add(1)
	if m.before != nil {
		if err := m.before(ctx, cohort); err != nil {
			return nil, err
		}
	}
	if m.passOn {
		return observant{lengths(cohort)}, nil
	}
	return lengths(cohort), nil
}

type observant struct{ lengths }

func (observant) Habits(teaching scoring.Teaching) scoring.Habits {
	if len(teaching.Lessons) == 0 {
		return nil
	}
	return scoring.Habits{teaching.Lessons[0].Mark.Float()}
}

type lengths scoring.Cohort

func (c lengths) Mark(teaching scoring.Teaching) (outcome scoring.Outcome) {
	for i, text := range c.Texts {
		result := scoring.Result{Mark: c.Question.Snap(float64(len(strings.Fields(text))) / 10), Confidence: 0.5}
		if teaching.Elsewhere != nil {
			result.Mark = scoring.MarkOf(teaching.Elsewhere[0])
		}
		nearest := math.MaxInt
		for _, lesson := range teaching.Lessons {
			if gap := max(len(c.Texts[lesson.Text])-len(text), len(text)-len(c.Texts[lesson.Text])); gap < nearest {
				nearest, result.Mark, result.Confidence = gap, lesson.Mark, 0.9
			}
		}
		for _, comparison := range teaching.Comparisons {
			if comparison.Better == i {
				result.Mark = c.Question.Max
			}
		}
		outcome.Results = append(outcome.Results, result)
		if !slices.ContainsFunc(teaching.Lessons, func(l scoring.Lesson) bool { return l.Text == i }) {
			outcome.Order = append(outcome.Order, i)
		}
	}
	return outcome
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must is for a call that no test expects to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// refused also checks that the message is whole in both languages.
func refused(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %v, want an error with %q", err, words)
	}
	if _, said := errors.AsType[scoring.Message](err); !said || strings.Contains(err.Error()+scoring.Explain(err, scoring.Chinese), "%!") {
		t.Fatalf("not a message for a teacher: %v", err)
	}
}

type table [][]string

func (rows table) save(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	file := must(os.Create(path))
	check(t, csv.NewWriter(file).WriteAll(rows))
	check(t, file.Close())
	return path
}

func (rows table) with(row, column int, value string) table {
	rows = slices.Clone(rows)
	rows[row] = slices.Clone(rows[row])
	rows[row][column] = value
	return rows
}

var (
	key = table{
		{"question", "prompt", "reference", "scheme", "max"},
		{"1", "Why do leaves look green?", "Chlorophyll reflects green light", "1. chlorophyll (2 marks)\n2. reflects green light (2 marks)", "4"},
		{"2", "What do roots do?", "They take in water and hold the plant", "", "10"},
	}
	answers = table{
		{"student", "name", "1", "2"},
		{"01", "Ann", "they contain chlorophyll", "take in water"},
		{"02", "Bo", "green light bounces off the chlorophyll in them", "hold the plant up in the wind"},
		{"03", "Cy", "they contain chlorophyll", "drink"},
		{"04", "Di", "paint", ""},
		{"05", "Ed", "absent", "absent"},
		{"06", "Flo", "because of the sun", "they grow down into the soil"},
	}
)

// school is a library in a temporary folder.
type school struct {
	*testing.T
	*app.Service
	options app.Options
	method  *byLength
}

func newSchool(t *testing.T) *school {
	t.Helper()
	method := new(byLength)
	return openSchool(t, app.Options{Database: filepath.Join(t.TempDir(), "考试 100%?.db"), Method: method}, method)
}

func openSchool(t *testing.T, options app.Options, method *byLength) *school {
	t.Helper()
	s := &school{t, must(app.Open(options)), options, method}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// again opens the same library, as the next run or a second process would.
func (s *school) again() *school { return openSchool(s.T, s.options, s.method) }

func (s *school) importInto(exam *app.Exam, sheets ...table) *app.Exam {
	s.Helper()
	var paths []string
	for i, sheet := range sheets {
		paths = append(paths, sheet.save(s.T, fmt.Sprintf("sheet%c.csv", 'a'+i)))
	}
	preview := must(s.Preview(s.Context(), exam, paths...))
	check(s.T, preview.Problem)
	return must(preview.Save())
}

// biology imports the usual exam, and waits for its marks.
func (s *school) biology() *app.Exam {
	s.Helper()
	exam := s.importInto(nil, answers, key)
	settled(s.T, exam)
	return exam
}

func settled(t *testing.T, exam *app.Exam) *app.Snapshot {
	t.Helper()
	return must(exam.Wait(t.Context()))
}

// at gives the answer of the student in a row, from 0, to a question, from 0.
func at(t *testing.T, exam *app.Exam, question, row int) *app.Answer {
	t.Helper()
	return &settled(t, exam).Questions[question].Answers[row]
}

func give(t *testing.T, exam *app.Exam, question, row int, mark float64) {
	t.Helper()
	check(t, exam.Give(app.Marking{Mark: scoring.MarkOf(mark)}, at(t, exam, question, row).ID))
}

// marks writes a question's marks, with * for the teacher's and - for none.
func marks(snapshot *app.Snapshot, question int) string {
	var all []string
	for _, a := range snapshot.Questions[question].Answers {
		switch {
		case a.Withheld:
			all = append(all, "-")
		case a.ByTeacher:
			all = append(all, a.Mark.String()+"*")
		default:
			all = append(all, a.Mark.String())
		}
	}
	return strings.Join(all, " ")
}
