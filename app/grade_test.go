package app_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"zhupi/app"
	"zhupi/scoring"
)

// office runs jobs on one database.
type office struct {
	*school
	database string
}

func newOffice(t *testing.T) office {
	t.Helper()
	return office{newSchool(t), filepath.Join(t.TempDir(), "marks.db")}
}

func (o office) job(key, answers table, given ...[]string) app.Job {
	job := app.Job{Key: key.save(o.T, "key.csv"), Answers: []string{answers.save(o.T, "answers.csv")}, Database: o.database}
	if len(given) > 0 {
		job.Marks = append(table{{"student", "question", "mark"}}, given...).save(o.T, "marks.csv")
	}
	return job
}

func (o office) grade(key, answers table, given ...[]string) app.Graded {
	return must(o.Models().Grade(o.Context(), o.job(key, answers, given...)))
}

// files describes all that is in the database's folder.
func (o office) files() (all string) {
	check(o.T, filepath.WalkDir(filepath.Dir(o.database), func(path string, entry fs.DirEntry, err error) error {
		if all += path; err == nil && !entry.IsDir() {
			all += string(must(os.ReadFile(path)))
		}
		return err
	}))
	return all
}

func rewritten(answers table) table {
	for row := 1; row < len(answers); row++ {
		answers = answers.with(row, 2, fmt.Sprint("something new ", row)).with(row, 3, fmt.Sprint("and more of it ", row))
	}
	return answers
}

func TestWhichRunsContinueASavedExam(t *testing.T) {
	history := table{key[0], {"1", "When did the Tang dynasty begin?", "In 618", "", "4"}, {"2", "Name its capital.", "Chang'an", "", "10"}}
	unworded := func(first, second string) table {
		return table{{"question", "reference", "max"}, {"1", first, "4"}, {"2", second, "10"}}
	}
	bare := table{{"question", "max"}, {"1", "4"}, {"2", "10"}}
	late := table{answers[0], {"07", "Gus", "light", "food"}}
	for _, c := range []struct {
		name                  string
		firstKey, key, papers table
		continues             bool
	}{
		{"the same again", key, key, answers, true},
		{"a late paper", key, key, late, true},
		{"one student writes anew", key, key, table{answers[0], {"02", "Bo", "new", "newer"}}, true},
		{"a corrected reference", key, key.with(1, 2, "Pigments absorb red and blue"), answers, true},
		{"every reference and range corrected", key, key.with(1, 2, "Pigment").with(2, 2, "Anchorage").with(1, 4, "6").with(2, 4, "8"), answers, true},
		{"a corrected prompt", key, key.with(1, 1, "Why do most leaves look green?"), answers, true},
		{"one question reworded whole", key, key.with(2, 1, "Give two jobs of a root.").with(2, 2, "Absorption; anchorage"), answers, true},
		{"a corrected key and a late paper", key, key.with(1, 2, "Pigment"), late, true},
		{"a question added", key, append(slices.Clone(key), []string{"3", "And stems?", "They carry water", "", "2"}), answers, true},
		{"a reference replaced, with no prompts", unworded("chlorophyll", "water"), unworded("a pigment", "water"), answers, true},
		{"a bare key filled in", bare, key, answers, true},

		{"another exam", key, history, rewritten(answers), false},
		{"another key for the same sheet", key, history, answers, false},
		{"another exam of other students", key, history, late, false},
		{"another exam with no prompts", unworded("chlorophyll", "water"), unworded("618", "Chang'an"), rewritten(answers), false},
		{"another key with no prompts, for the same sheet", unworded("chlorophyll", "water"), unworded("618", "Chang'an"), answers, false},
		{"other students and references under the same prompts", key, key.with(1, 2, "618").with(1, 3, "").with(2, 2, "Chang'an"), late, false},
		{"another exam with a bare key", bare, bare, rewritten(answers), false},
		{"another exam that shares a question", key, table{key[0], key[1], history[2]}, rewritten(answers), false},
		{"the key again, for next year's seats", key, key, rewritten(answers), false},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := newOffice(t)
			o.grade(c.firstKey, answers, []string{"01", "1", "2.25"})
			next := o.grade(c.key, c.papers)
			equal(t, "continues", next.Questions[0].Answers[0].ByTeacher, c.continues)
			equal(t, "the first exam", o.grade(c.firstKey, answers).Questions[0].Answers[0].ByTeacher, true)
			equal(t, "one exam or two", next.ID == 1, c.continues)
		})
	}
}

func TestAFailedJobChangesNothing(t *testing.T) {
	o := newOffice(t)
	late := append(slices.Clone(answers), []string{"07", "Gus", "light", "food"})
	failures := func() {
		before := o.files()
		fails := func(job app.Job, words string) {
			t.Helper()
			_, err := o.Models().Grade(t.Context(), job)
			refused(t, err, words)
			equal(t, "unchanged after "+words, o.files() == before, true)
		}
		fails(o.job(key, late, []string{"02", "1", "3"}, []string{"03", "1", "5"}), "outside")
		fails(o.job(key, late, []string{"02", "1", "3"}, []string{"99", "1", "1"}), "99")
		fails(o.job(key[:2], table{{"student", "question", "answer"}, {"01", "2", "water"}}), "no question")
		job := o.job(key, late, []string{"02", "1", "3"})
		job.Out = filepath.Join(t.TempDir(), "none", "marks.xlsx")
		fails(job, "no such folder")
		job.Out = job.Answers[0]
		fails(job, "reads from")
		job.Out = ""
		o.method.before = func(context.Context, scoring.Cohort) error { return scoring.Say("out of memory", "内存不足") }
		fails(job, "out of memory")
		o.method.before = nil
	}
	failures()
	o.grade(key, answers, []string{"01", "1", "2"})
	failures()
}

func TestJobsAtOnceShareOneExam(t *testing.T) {
	o := newOffice(t)
	var group sync.WaitGroup
	errs := make([]error, 4)
	for i := range errs {
		job := o.job(key, answers, []string{answers[i+1][0], "1", fmt.Sprint(i)})
		group.Go(func() { _, errs[i] = o.Models().Grade(t.Context(), job) })
	}
	group.Wait()
	check(t, errors.Join(errs...))
	equal(t, "marks", marks(o.grade(key, answers).Snapshot, 0)[:11], "0* 1* 2* 3*")
}

func TestAMarkOutsideACorrectedRangeIsSetAsideAndSaid(t *testing.T) {
	o := newOffice(t)
	o.grade(key, answers, []string{"01", "2", "9"})
	lowered := o.grade(key.with(2, 4, "5"), answers)
	equal(t, "warnings", fmt.Sprint(lowered.Warnings), "[Question 2, 01 Ann: You gave 9, and the range is now 0 to 5]")
	equal(t, "to review", lowered.Questions[1].Answers[0].Review, true)
	equal(t, "with the old range", o.grade(key, answers).Questions[1].Answers[0].Mark, 9*scoring.One)
}
