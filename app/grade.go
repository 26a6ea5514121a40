package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"sync"

	"zhupi/scoring"
	"zhupi/storage"
	"zhupi/storage/sheet"
)

// Job is one whole run of importing, marking and exporting, with no teacher at hand.
type Job struct {
	Answers []string // none for the sample exam
	Key     string
	Marks   string // the teacher's; may be empty, as may all that follow
	Roster  string

	Method string
	Care   Care

	Database string // where the exam is continued and saved; without one nothing is kept
	Out      string
	Format   Format // of Out; the zero one is Workbook
	Template string // the school's workbook, of which Out is to be a filled copy
	Language scoring.Language

	Progress func(share float64)
}

// Graded is the outcome of a Job.
type Graded struct {
	*Snapshot
	Warnings []scoring.Message
}

// Grade runs a job. It saves last, so one that fails has changed nothing saved.
func (m *Models) Grade(ctx context.Context, job Job) (Graded, error) {
	if err := cmp.Or(checkMethod(job.Method), job.checkOut()); err != nil {
		return Graded{}, err
	}
	m.warm(job.Method)
	run := grading{Job: job, models: m}
	defer run.close()
	var err error
	if len(job.Answers) == 0 {
		run.papers, err = samplePapers()
	} else {
		run.papers, err = readPapers(job.Key, job.Answers)
	}
	if err != nil {
		return Graded{}, err
	}
	for {
		if graded, err := run.attempt(ctx); !errors.Is(err, storage.ErrStale) {
			return graded, err
		}
	}
}

func (j Job) checkOut() error {
	if j.Out == "" {
		return nil
	}
	return cmp.Or(checkNotInput(j.Out, append([]string{j.Key, j.Marks, j.Roster, j.Database, j.Template}, j.Answers...)...), j.format().check(j.Out))
}

func (j Job) format() Format {
	switch {
	case j.Template != "":
		return templateFormat(j.Template)
	case j.Format.Name == "":
		return Workbook
	}
	return j.Format
}

// grading is a job under way.
type grading struct {
	Job
	models *Models
	papers papers
	store  *storage.Store // nil until the database exists
}

func (g *grading) close() {
	if g.store != nil {
		_ = g.store.Close() // all is on the disk
	}
}

// attempt gives [storage.ErrStale] if another process saved while it was marking.
func (g *grading) attempt(ctx context.Context) (Graded, error) {
	saved, record, warnings, err := g.plan()
	if err != nil {
		return Graded{}, err
	}
	missing, err := g.models.ensure(ctx)
	if err != nil {
		return Graded{}, err
	}
	encodings := ""
	if g.Database != "" {
		options, _ := Options{Database: g.Database}.resolved()
		encodings = options.encodingsOf(record.About)
	}
	snapshot, err := g.mark(ctx, record, encodings)
	if err == nil && g.Out != "" {
		var more []scoring.Message
		more, err = g.format().write(g.Out, snapshot, g.Language, nil)
		warnings = append(warnings, more...)
	}
	if err == nil && g.Database != "" {
		warnings, err = g.save(saved, snapshot, warnings)
	}
	if err != nil {
		if saved == nil && encodings != "" {
			_ = storage.RemoveCache(encodings) // no exam will own it
		}
		return Graded{}, err
	}
	return Graded{snapshot, slices.Concat(warnings, missing, g.models.warnings(), snapshot.Warnings())}, nil
}

// plan works out, in memory, the exam that is to be saved. saved is nil for a new one.
func (g *grading) plan() (saved, record *storage.Exam, warnings []scoring.Message, err error) {
	if record, warnings, err = g.papers.apply(newRecord(g.papers.title, Settings{})); err != nil {
		return nil, nil, nil, err
	}
	if saved, err = g.findSaved(record); err == nil && saved != nil {
		record, warnings, err = g.papers.apply(saved)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	record.Method, record.Care = g.Method, cmp.Or(string(g.Care), record.Care)
	if g.Roster != "" {
		roster, err := sheet.ReadRoster(g.Roster)
		if err != nil {
			return nil, nil, nil, err
		}
		warnings = append(warnings, checkRoster(roster, record.Students)...)
	}
	var more []scoring.Message
	if g.Marks != "" {
		record, more, err = takeMarks(record, g.Marks)
	}
	return saved, record, append(warnings, more...), err
}

// findSaved also gives fresh the ID that it will have if no other exam is added first.
func (g *grading) findSaved(fresh *storage.Exam) (_ *storage.Exam, err error) {
	fresh.ID = 1
	if _, err := os.Stat(g.Database); g.Database == "" || errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err := g.open(); err != nil {
		return nil, err
	}
	if fresh.ID, err = g.store.NextID(); err != nil {
		return nil, err
	}
	return findSaved(g.store, fresh)
}

func (g *grading) open() (err error) {
	if g.store == nil {
		g.store, err = storage.Open(g.Database)
	}
	return err
}

func (g *grading) mark(ctx context.Context, record *storage.Exam, encodings string) (*Snapshot, error) {
	reader := reader{models: g.models}
	if encodings != "" {
		reader.cache = storage.NewCache(encodings)
		defer reader.cache.Close()
	}
	if g.store != nil {
		reader.past = newPast(g.store, record.About)
	}
	var workers sync.WaitGroup
	marking := startMarking(record, reader, markOnce, &workers)
	defer workers.Wait()
	defer marking.close()
	snapshot, err := marking.until(ctx, func(s *Snapshot) bool {
		if g.Progress != nil {
			g.Progress(s.Progress())
		}
		return s.Idle() || s.Err() != nil
	})
	return snapshot, cmp.Or(err, snapshot.Err())
}

func (g *grading) save(saved *storage.Exam, snapshot *Snapshot, warnings []scoring.Message) ([]scoring.Message, error) {
	if err := g.open(); err != nil {
		return nil, err
	}
	if err := g.store.Save(saved, snapshot.record.Edit(), progressOf(snapshot.record, snapshot)); err != nil {
		return nil, err
	}
	if err := g.store.BackUp(backupEvery / 2); err != nil {
		warnings = append(warnings, scoring.Say("The exam is saved, but not backed up: %v", "考试已保存，但未能备份：%v", err))
	}
	return warnings, nil
}

// Warnings gathers what the teacher should know of each question.
func (s *Snapshot) Warnings() (warnings []scoring.Message) {
	for _, q := range s.Questions {
		for _, warning := range q.Warnings {
			warnings = append(warnings, scoring.Say("Question %s: %v", "第 %s 题：%v", q.Name, warning))
		}
		for _, i := range q.Misfits {
			warnings = append(warnings, scoring.Say("Question %s, %s: %v", "第 %s 题，%s：%v", q.Name, q.Answers[i].Student.Label(), q.Answers[i].Misfit))
		}
		for _, set := range q.Inconsistencies {
			first := &q.Answers[set[0]]
			if n := slices.IndexFunc(set, func(i int) bool { return q.Answers[i].Mark != first.Mark }); n >= 0 {
				other := &q.Answers[set[n]]
				warnings = append(warnings, scoring.Say("Question %s: %s and %s say the same, and you gave them %v and %v",
					"第 %s 题：%s 和 %s 的答案意思相同，您分别给了 %v 分和 %v 分", q.Name, first.Student.Label(), other.Student.Label(), first.Mark, other.Mark))
			}
		}
	}
	return warnings
}
