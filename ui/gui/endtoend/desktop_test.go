//go:build linux

// Package endtoend drives the built program's real window under Xvfb, by keyboard.
package endtoend

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"zhupi/app/setup"
	"zhupi/internal/testkit"
)

// patience is far beyond what any step needs, even on a machine that is slow and busy.
const patience = 3 * time.Minute

// desktop is a screen of a school laptop's size, with Zhupi installed and a home folder of its own.
type desktop struct {
	testing.TB
	home, program string
	environment   []string
	pixels        []byte // the live screen, four bytes a pixel
	zhupi         *exec.Cmd
	window        string
}

const screenWidth, screenHeight = 1366, 768

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newDesktop(tb testing.TB) *desktop {
	tb.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
			tb.Skipf("%s is not installed", tool)
		}
	}
	testkit.Files(tb)
	d := &desktop{TB: tb, home: tb.TempDir()}
	d.program = filepath.Join(d.home, "zhupi")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", d.program, "zhupi").CombinedOutput(); err != nil {
		tb.Fatalf("%v\n%s", err, output)
	}
	d.environment = []string{"DISPLAY=:" + d.startScreen(), "HOME=" + d.home, "LANG=en_US.UTF-8", "LC_CTYPE=C.UTF-8", "FYNE_THEME=light", "FYNE_SCALE=1",
		"ZHUPI_CACHE=" + must(setup.CacheFolder()), "PATH=" + os.Getenv("PATH")}
	tb.Cleanup(d.kill)
	return d
}

// startScreen gives the number that Xvfb chose, once it is ready.
func (d *desktop) startScreen() string {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset", "-fbdir", d.home)
	ready := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number := must(bufio.NewReader(ready).ReadString('\n'))

	file := must(os.Open(filepath.Join(d.home, "Xvfb_screen0")))
	defer file.Close()
	dump := must(syscall.Mmap(int(file.Fd()), 0, int(must(file.Stat()).Size()), syscall.PROT_READ, syscall.MAP_SHARED))
	const colourCount, colourSize = 76, 12 // in the header of an X window dump
	d.pixels = dump[binary.BigEndian.Uint32(dump)+colourSize*binary.BigEndian.Uint32(dump[colourCount:]):]
	return strings.TrimSpace(number)
}

// region copies a part of the screen.
func (d *desktop) region(left, top, right, bottom int) (pixels []byte) {
	for y := top; y < bottom; y++ {
		pixels = append(pixels, d.pixels[4*(y*screenWidth+left):4*(y*screenWidth+right)]...)
	}
	return pixels
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env, command.Dir = d.environment, d.home
	return command
}

func (d *desktop) xdotool(args ...string) string {
	output, _ := d.command("xdotool", args...).Output() // a failure shows as a state that never comes
	return strings.TrimSpace(string(output))
}

func (d *desktop) until(what string, every time.Duration, holds func() bool) {
	d.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(every) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(d.home, "log"))
			d.Fatalf("gave up waiting for %s; the title is %q\n%s", what, d.title(), log)
		}
	}
}

// launch starts Zhupi, and returns when its first frame is on the screen.
func (d *desktop) launch(args ...string) {
	d.zhupi = d.command(d.program, append([]string{"--db", "exams.db"}, args...)...)
	log := must(os.Create(filepath.Join(d.home, "log")))
	defer log.Close()
	d.zhupi.Stderr = log
	if err := d.zhupi.Start(); err != nil {
		d.Fatal(err)
	}
	d.until("the first frame", time.Millisecond, func() bool { return !d.blank() })
}

func (d *desktop) blank() bool {
	return bytes.Equal(d.region(screenWidth/2, screenHeight/2, screenWidth/2+1, screenHeight/2+1)[:3], []byte{0, 0, 0})
}

// focus gives the window the keyboard, as a window manager would.
func (d *desktop) focus() {
	d.until("the focus", 50*time.Millisecond, func() bool {
		d.window = d.xdotool("search", "--onlyvisible", "--limit", "1", "--name", "Zhupi")
		d.xdotool("windowfocus", d.window)
		return d.window != "" && d.xdotool("getwindowfocus") == d.window
	})
}

// kill ends Zhupi with no chance to save.
func (d *desktop) kill() {
	if d.zhupi != nil {
		_ = d.zhupi.Process.Kill()
		_ = d.zhupi.Wait()
		d.zhupi = nil
		d.until("the window to go", time.Millisecond, d.blank)
	}
}

func (d *desktop) title() string { return d.xdotool("getwindowname", d.window) }

// await waits until the title, which says where the teacher is, starts with some words.
func (d *desktop) await(words string) {
	d.Helper()
	d.until(words, 50*time.Millisecond, func() bool { return strings.HasPrefix(d.title(), words) })
}

func (d *desktop) press(keys ...string) { d.xdotool(append([]string{"key"}, keys...)...) }

func (d *desktop) write(name, content string) string {
	if err := os.WriteFile(filepath.Join(d.home, name), []byte(content), 0o600); err != nil {
		d.Fatal(err)
	}
	return name
}
