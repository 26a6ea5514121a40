//go:build linux

package endtoend

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"
)

// threadTime is the processor time of the window's own thread, which a busy machine does not inflate.
func (d *desktop) threadTime() time.Duration {
	figures := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", d.zhupi.Process.Pid)))))
	return time.Duration(must(strconv.ParseInt(figures[0], 10, 64)))
}

func reportThreadTime(b *testing.B, spent time.Duration) {
	b.Helper()
	b.ReportMetric(spent.Seconds()*1000/float64(b.N), "thread-ms/op")
}

// BenchmarkStart times the program from its launch to its first frame.
func BenchmarkStart(b *testing.B) {
	d := newDesktop(b)
	d.launch() // the first run makes the library and Mesa's shader cache
	d.kill()
	var spent time.Duration
	for b.Loop() {
		d.launch()
		b.StopTimer()
		spent += d.threadTime()
		d.kill()
		b.StartTimer()
	}
	reportThreadTime(b, spent)
}

// BenchmarkNextAnswer times a digit from xdotool's start to the next answer's pixels, in an exam of 20 questions.
func BenchmarkNextAnswer(b *testing.B) {
	for _, students := range []int{150, 1000} {
		b.Run(strconv.Itoa(20*students)+" answers", func(b *testing.B) {
			d := newDesktop(b)
			key, answers := largeExam(students)
			d.launch(d.write("answers.csv", answers), d.write("key.csv", key))
			d.focus()
			d.await("Import - ")
			d.press("Return")
			d.await("Question 1, 0 read")
			d.press("f") // all unread, so that the queue does not run out
			page := func() []byte { return d.region(290, 180, 700, 290) }
			var spent time.Duration
			for read := 1; b.Loop(); read++ {
				b.StopTimer()
				time.Sleep(500 * time.Millisecond) // the teacher reads
				before, start := page(), d.threadTime()
				b.StartTimer()
				keystroke := d.command("xdotool", "key", "--delay", "0", strconv.Itoa(read%3))
				if err := keystroke.Start(); err != nil {
					b.Fatal(err)
				}
				d.until("the next answer", time.Millisecond, func() bool { return !bytes.Equal(page(), before) })
				b.StopTimer()
				spent += d.threadTime() - start
				_ = keystroke.Wait()
				b.StartTimer()
			}
			reportThreadTime(b, spent)
		})
	}
}

// largeExam has a first question in which every answer differs. The rest are choices, so that reading them ends soon.
func largeExam(students int) (key, answers string) {
	phrases := strings.Fields("涵养水源 保持水土 调节气候 净化空气 提供木材 防风固沙 降低噪声 美化环境 吸收废气 保护动物 增加降水")
	key, answers = "question,type,prompt,reference,max\n1,short,森林有什么作用？,涵养水源，保持水土,4\n", "学号,1"
	for question := 2; question <= 20; question++ {
		key, answers = key+fmt.Sprintf("%d,choice,,A,2\n", question), answers+fmt.Sprintf(",%d", question)
	}
	var rows strings.Builder
	for student := range students {
		fmt.Fprintf(&rows, "\n%d,森林能够%s，也能%s，还可以%s。%s", student+1, phrases[student%11], phrases[student/11%11], phrases[student/121%11], strings.Repeat(",A", 19))
	}
	return key, answers + rows.String()
}
