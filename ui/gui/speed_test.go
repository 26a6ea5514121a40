package gui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

// crowd is a sheet of one question, with answers that all differ.
func crowd(students int, filler string) string {
	var sheet strings.Builder
	sheet.WriteString("student,1\n")
	for student := range students {
		fmt.Fprintf(&sheet, "%d,叶片里有 chlorophyll %x %s\n", student+1, student*2654435761, filler)
	}
	return sheet.String()
}

// BenchmarkKeystroke times the window's own part in going to the next answer:
// all but saving, learning and painting, which the real window's benchmark adds.
func BenchmarkKeystroke(b *testing.B) {
	for name, sheet := range map[string]string{
		"150 answers":     crowd(150, ""),
		"20000 answers":   crowd(20_000, ""),
		"5000 characters": crowd(150, strings.Repeat("森林涵养水源，保持水土。", 417)),
	} {
		b.Run(name, func(b *testing.B) {
			me := marking(b, testKey, sheet)
			for b.Loop() {
				if me.press(fyne.KeyRight); me.review.shown == nil {
					me.press(fyne.KeyReturn)
				}
				test.LaidOutObjects(me.review.reading.Object)
				b.StopTimer()
				time.Sleep(100 * time.Millisecond) // the teacher reads
				b.StartTimer()
			}
		})
	}
}
