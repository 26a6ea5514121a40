//go:build linux

package speed

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"zhupi/app"
)

// BenchmarkCommand times whole processes, and reports their processor time and peak memory.
func BenchmarkCommand(b *testing.B) {
	program := filepath.Join(b.TempDir(), "zhupi")
	build := exec.CommandContext(b.Context(), "go", "build", "-o", program, "zhupi")
	build.Stderr = os.Stderr
	check(b, build.Run())
	execute := func(b *testing.B, args ...string) {
		b.Helper()
		command := exec.CommandContext(b.Context(), program, args...)
		command.Stderr = os.Stderr
		check(b, command.Run())
		state := command.ProcessState
		b.ReportMetric(1000*(state.UserTime()+state.SystemTime()).Seconds(), "cpu-ms/op")
		b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
	}
	timed := func(b *testing.B, name string, args ...string) {
		b.Helper()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				execute(b, args...)
			}
		})
	}
	timed(b, "start", "--version")
	atEachSize(b, func(b *testing.B, p papers) {
		b.Helper()
		folder := filepath.Dir(p.key)
		grade := []string{"grade", p.answers, "--key", p.key, "--json"}
		for _, method := range app.MethodNames() {
			timed(b, "grade="+method, append(slices.Clip(grade), "--method", method)...)
		}
		saved := append(slices.Clip(grade), "--db", filepath.Join(folder, "exam.db"))
		timed(b, "grade-and-save", saved...)
		timed(b, "continue", saved...)
		timed(b, "continue-with-marks", append(slices.Clip(saved), "--marks", p.marks)...)
		timed(b, "continue-and-export", append(slices.Clip(saved), "--out", filepath.Join(folder, "marks.xlsx"))...)
		timed(b, "eval", "eval", p.answers, "--key", p.key, "--json")
	})
}
