//go:build linux

package speed

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"zhupi/app"
	"zhupi/scoring"
)

// desk is a library with one exam open.
type desk struct {
	top     *testing.B // which outlasts each step, as the library must
	options app.Options
	service *app.Service
	exam    *app.Exam
}

func (d *desk) importNew(b *testing.B, p papers) {
	b.Helper()
	d.close(b)
	d.options = app.Options{Database: filepath.Join(d.top.TempDir(), "exams.db")}
	d.service = must(app.Open(d.options))
	d.exam = must(must(d.service.Preview(b.Context(), nil, p.key, p.answers)).Save())
}

func (d *desk) close(b *testing.B) {
	b.Helper()
	if d.service != nil {
		check(b, d.service.Close())
		d.service = nil
	}
}

func (d *desk) wait(b *testing.B) {
	b.Helper()
	check(b, must(d.exam.Wait(b.Context())).Err())
}

func (d *desk) waitForFirstQuestion(b *testing.B) {
	b.Helper()
	ctx, ready := context.WithCancel(b.Context())
	d.exam.Watch(ctx, func(s *app.Snapshot) {
		if state := s.Questions[0].State; state == app.Ready || state == app.Failed {
			ready()
		}
	})
	<-ctx.Done()
	check(b, d.exam.Snapshot().Err())
}

func (d *desk) markNext(b *testing.B) {
	b.Helper()
	q := d.exam.Snapshot().Questions[0]
	next := append(slices.Clip(q.Queue), 0)[0]
	check(b, d.exam.Give(app.Marking{Mark: q.Level((q.Outlook.Read + next) % q.Levels())}, q.Answers[next].ID))
}

// BenchmarkService times the calls that the window makes. The first three
// steps each start from an empty library; the rest share the last one.
func BenchmarkService(b *testing.B) {
	atEachSize(b, func(b *testing.B, p papers) {
		b.Helper()
		d := &desk{top: b}
		defer d.close(b)
		step := func(name string, before, timed func(*testing.B)) {
			b.Run(name, func(b *testing.B) {
				var used time.Duration
				for b.Loop() {
					b.StopTimer()
					before(b)
					runtime.GC()
					used -= processorTime(b)
					b.StartTimer()
					timed(b)
					used += processorTime(b)
				}
				b.ReportMetric(1000*used.Seconds()/float64(b.N), "cpu-ms/op")
			})
		}
		afresh := func(b *testing.B) { b.Helper(); d.importNew(b, p) }
		step("import", d.close, afresh)
		step("first-question", afresh, d.waitForFirstQuestion)
		step("all-questions", afresh, d.wait)

		marked := func(b *testing.B) {
			b.Helper()
			if d.exam == nil {
				d.importNew(b, p)
			} else if d.service == nil {
				d.reopen(b)
			}
			if !d.exam.Snapshot().CanUndo {
				must(d.exam.ImportMarks(p.marks))
			}
			d.wait(b)
		}
		closed := func(b *testing.B) { b.Helper(); marked(b); d.close(b) }
		step("close-and-back-up", marked, d.close)
		step("start-and-open", closed, d.reopen)
		step("reopen-first-question", closed, func(b *testing.B) { b.Helper(); d.reopen(b); d.waitForFirstQuestion(b) })
		step("reopen-all-questions", closed, func(b *testing.B) { b.Helper(); d.reopen(b); d.wait(b) })
		for _, s := range d.steps(filepath.Dir(p.key)) {
			step(s.name, marked, s.run)
		}
	})
}

func processorTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

type step struct {
	name string
	run  func(*testing.B)
}

//nolint:thelper // each is the body of a benchmark
func (d *desk) steps(folder string) []step {
	steps := []step{
		{"give", d.markNext},
		{"give-and-relearn", func(b *testing.B) { d.markNext(b); d.waitForFirstQuestion(b) }},
		{"give-and-relearn-all", func(b *testing.B) { d.markNext(b); d.wait(b) }},
		{"undo", func(*testing.B) { must(d.exam.Undo()) }},
		{"alike", func(*testing.B) { d.exam.Snapshot().Questions[0].Alike(0) }},
		{"gradebook", func(*testing.B) { d.exam.Snapshot().Gradebook().Totals() }},
		{"statistics", func(*testing.B) { d.exam.Snapshot().Gradebook().Statistics() }},
		{"quality", func(*testing.B) { must(d.exam.Quality(0)) }},
		{"try", func(b *testing.B) {
			must(d.exam.Try(b.Context(), d.exam.Snapshot().Key().Rows[0], scoring.Glossary{}, "树根固定泥土"))
		}},
		{"key-change", func(b *testing.B) {
			key := d.exam.Snapshot().Key()
			key.Rows[0].References = []string{key.Rows[0].References[0] + "还能防风。"}
			check(b, d.exam.SetKey(key))
			d.waitForFirstQuestion(b)
		}},
		{"exam-file", func(b *testing.B) { check(b, d.exam.SaveFile(filepath.Join(folder, "exam.zhupi"))) }},
	}
	for _, format := range app.Formats {
		steps = append(steps, step{"export=" + format.Name, func(b *testing.B) {
			must(d.exam.Export(b.Context(), format, filepath.Join(folder, "out"+format.Extension), scoring.Chinese))
		}})
	}
	for _, method := range slices.Backward(app.Methods[1:]) {
		steps = append(steps, step{"method=" + method.Name, func(b *testing.B) {
			check(b, d.exam.SetMethod(method.Name))
			d.wait(b)
		}})
	}
	return append(steps, step{"finalise", func(b *testing.B) { check(b, d.exam.Finalise(b.Context())) }})
}

func (d *desk) reopen(*testing.B) {
	d.service = must(app.Open(d.options))
	d.exam = must(d.service.Exam(must(d.service.Exams())[0].ID))
}
