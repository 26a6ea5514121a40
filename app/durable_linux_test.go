package app_test

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"zhupi/app"
	"zhupi/scoring"
)

const childPath = "ZHUPI_TEST_CHILD"

// child runs the calling test again in a process of its own.
func child(t *testing.T, path string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), childPath+"="+path)
	return command
}

// The n-th action of a marker that never stops gives these marks to a pair of answers.
func nthAction(snapshot *app.Snapshot, n int) (app.Marking, []app.AnswerID) {
	return app.Marking{Mark: scoring.Mark(n % 1000)}, snapshot.Questions[1].IDs(0, 1)
}

func actions(snapshot *app.Snapshot) int {
	return len(snapshot.History(snapshot.Questions[1].Answers[0].ID.Student))
}

func TestKillsLoseNoAcknowledgedMark(t *testing.T) {
	if path := os.Getenv(childPath); path != "" {
		exam := must(must(app.Open(app.Options{Database: path, Method: new(byLength)})).Exam(1))
		exam.Pause() // so that nearly all its time goes on saving
		for n := actions(exam.Snapshot()); ; n++ {
			fmt.Println(n) // all before it are acknowledged
			marking, ids := nthAction(exam.Snapshot(), n)
			check(t, exam.Give(marking, ids...))
		}
	}
	s := newSchool(t)
	s.biology()
	check(t, s.Close())
	random, acknowledged, caughtSaving := rand.New(rand.NewPCG(3, 4)), 0, 0
	for kill := range 200 {
		marker := child(t, s.options.Database)
		lines := bufio.NewScanner(must(marker.StdoutPipe()))
		check(t, marker.Start())
		for said, fuse := 0, random.IntN(8); lines.Scan(); said++ {
			n := must(strconv.Atoi(lines.Text()))
			if said == 0 {
				if n != acknowledged && n != acknowledged+1 {
					t.Fatalf("kill %d: %d marks were acknowledged, and %d are there", kill, acknowledged, n)
				}
				caughtSaving += n - acknowledged
			}
			if said == fuse {
				time.AfterFunc(time.Duration(random.IntN(2000))*time.Microsecond, func() { _ = marker.Process.Kill() })
			}
			acknowledged = n
		}
		if err := marker.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
			t.Fatalf("kill %d: the marker ended with %v", kill, err)
		}
	}
	snapshot := must(s.again().Exam(1)).Snapshot()
	for row := range 2 {
		history := snapshot.History(snapshot.Questions[1].Answers[row].ID.Student)
		equal(t, "both halves of every action", len(history), actions(snapshot))
		for n, event := range history {
			marking, _ := nthAction(snapshot, n)
			equal(t, "a mark in the log", *event.After, marking.Mark)
		}
	}
	equal(t, "all that were acknowledged are there", actions(snapshot) >= acknowledged, true)
	t.Logf("%d marks; %d kills came between a commit and its acknowledgement", acknowledged, caughtSaving)
}

func TestAFullDiskLosesNoAcknowledgedMark(t *testing.T) {
	disk := os.Getenv(childPath)
	if disk == "" {
		command := child(t, t.TempDir())
		command.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		output, err := command.CombinedOutput()
		if command.Process == nil || strings.Contains(string(output), "cannot mount") {
			t.Skipf("this system gives no small disk of our own: %v %s", err, output)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=2m"); err != nil {
		t.Fatal("cannot mount:", err)
	}
	method, ballast := new(byLength), filepath.Join(disk, "ballast")
	check(t, os.WriteFile(ballast, make([]byte, 1<<20), 0o600))
	s := openSchool(t, app.Options{Database: filepath.Join(disk, "exams.db"), Method: method}, method)
	exam, acknowledged := s.biology(), 0
	for ; ; acknowledged++ {
		marking, ids := nthAction(exam.Snapshot(), acknowledged)
		if err := exam.Give(marking, ids...); err != nil {
			refused(t, err, "the disk is full")
			break
		}
	}
	equal(t, "some marks fitted", acknowledged > 10, true)
	equal(t, "marks on the screen", actions(exam.Snapshot()), acknowledged)
	refused(t, exam.SaveFile(filepath.Join(disk, "copy.zhupi")), "the disk is full")
	equal(t, "marks that a second process finds", actions(must(s.again().Exam(1)).Snapshot()), acknowledged)

	check(t, os.Remove(ballast))
	marking, ids := nthAction(exam.Snapshot(), acknowledged)
	check(t, exam.Give(marking, ids...))
	check(t, s.Close())
	equal(t, "marks once there is room", actions(must(s.again().Exam(1)).Snapshot()), acknowledged+1)
}
