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
	if err != nil && ctx.Err() == nil && withoutModels(g.Method) != nil {
		missing = []scoring.Message{scoring.Say("%v", "%v", err)}
	} else if err != nil {
		return Graded{}, err
	}
	snapshot, err := g.mark(ctx, record)
	if err == nil && g.Out != "" {
		var more []scoring.Message
		more, err = g.format().write(g.Out, snapshot, g.Language, nil)
		warnings = append(warnings, more...)
	}
	if err == nil && g.Database != "" {
		warnings, err = g.save(saved, snapshot, warnings)
	}
	if err != nil {
		if saved == nil && g.Database != "" { // no exam will own its encodings
			_ = storage.RemoveCache(g.library().encodingsOf(record.About))
			_ = os.Remove(g.library().Encodings)
		}
		return Graded{}, err
	}
	return Graded{snapshot, slices.Concat(warnings, missing, g.models.Warnings(), snapshot.Warnings())}, nil
}

// plan works out, in memory, the exam that is to be saved. saved is nil for a new one.
func (g *grading) plan() (saved, record *storage.Exam, warnings []scoring.Message, err error) {
	if record, warnings, err = g.papers.apply(newRecord(g.papers.title, Settings{})); err != nil {
		return nil, nil, nil, err
	}
	saved, passedOver, err := g.findSaved(record)
	if err == nil && saved != nil {
		record, warnings, err = g.papers.apply(saved)
	} else if passedOver != nil {
		warnings = append(warnings, scoring.Say("The saved exam “%s” has a like key, but not these answers. This is kept as a new exam",
			"已保存的考试“%s”题目相近，但作答不同，因此本次另存为一场新考试", passedOver.Title))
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
func (g *grading) findSaved(fresh *storage.Exam) (saved, passedOver *storage.Exam, err error) {
	fresh.ID = 1
	if _, err := os.Stat(g.Database); g.Database == "" || errors.Is(err, os.ErrNotExist) {
		return nil, nil, nil
	}
	if err := g.open(); err != nil {
		return nil, nil, err
	}
	if fresh.ID, err = g.store.NextID(); err != nil {
		return nil, nil, err
	}
	return findSaved(g.store, fresh)
}

func (g *grading) open() (err error) {
	if g.store == nil {
		g.store, err = storage.Open(g.Database)
	}
	return err
}

func (g *grading) library() Options {
	options, _ := Options{Database: g.Database}.resolved() // fails only without a Database
	return options
}

func (g *grading) mark(ctx context.Context, record *storage.Exam) (*Snapshot, error) {
	reader := reader{models: g.models}
	if g.Database != "" {
		reader.cache = storage.NewCache(g.library().encodingsOf(record.About))
		defer reader.cache.Close()
	}
	purpose := forDraft
	if len(record.Log) > 0 || g.store != nil {
		purpose = forJob
	}
	if g.store != nil {
		reader.past = newPast(g.store, record.About)
	}
	var workers sync.WaitGroup
	marking := startMarking(record, reader, purpose, &workers)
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
	sweep(g.store, g.library())
	if err := g.store.BackUp(backupEvery / 2); err != nil {
		warnings = append(warnings, scoring.Say("The exam is saved, but not backed up: %v", "考试已保存，但未能备份：%v", err))
	}
	return warnings, nil
}
