//go:build linux

package endtoend

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"zhupi/app"
)

const (
	key = `question,prompt,reference,max
1,森林有什么作用？,涵养水源，保持水土,4
`
	answers = `学号,姓名,1
001,甲,森林可以涵养水源
002,乙,防止泥土被雨水冲走
003,丙,树木能够提供木材
004,丁,不知道
005,戊,It keeps the soil in place
006,己,给动物一个家
`
)

// markInRollOrder types marks for the students from a place in the roll, each after the last was acknowledged.
func (d *desktop) markInRollOrder(from int, marks ...string) {
	d.await(fmt.Sprintf("Question 1, %d read", from))
	d.press("f", "f") // the filter of all answers
	for range from {
		d.press("Right")
	}
	for i, mark := range marks {
		d.xdotool("type", mark)
		d.await(fmt.Sprintf("Question 1, %d read", from+i+1))
	}
}

// saved reads the teacher's marks from the library, by student.
func (d *desktop) saved() map[string]string {
	service := must(app.Open(app.Options{Database: filepath.Join(d.home, "exams.db")}))
	defer service.Close()
	marks := map[string]string{}
	for _, answer := range must(service.Exam(must(service.Exams())[0].ID)).Snapshot().Questions[0].Answers {
		if answer.ByTeacher {
			marks[answer.Student.ID] = answer.Mark.String()
		}
	}
	return marks
}

func TestMarksSurviveAKillOnTheWayFromImportToExport(t *testing.T) {
	d := newDesktop(t)
	d.launch(d.write("forest.csv", answers), d.write("key.csv", key))
	d.focus()
	d.await("Import - ")
	d.press("Return")
	d.markInRollOrder(0, "2.5", "3", "1")
	d.kill()
	want := map[string]string{"001": "2.5", "002": "3", "003": "1"}
	if got := d.saved(); !maps.Equal(got, want) {
		t.Fatalf("after the kill the marks are %v, want %v", got, want)
	}

	d.launch()
	d.focus()
	d.press("Return")
	d.until("the exam", 50*time.Millisecond, func() bool { return strings.Contains(d.title(), "forest") })
	d.markInRollOrder(3, "0", "4", "2")
	maps.Copy(want, map[string]string{"004": "0", "005": "4", "006": "2"})
	d.press("ctrl+6")
	d.await("Export")
	d.press("Return")
	d.await("Marks - ")
	d.press("Return")
	path := filepath.Join(d.home, "forest - Marks.xlsx")
	d.until("the workbook", 50*time.Millisecond, func() bool { _, err := os.Stat(path); return err == nil })
	d.await("Export")

	book := must(excelize.OpenFile(path))
	defer book.Close()
	rows := must(book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true}))
	for id, mark := range want {
		at := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, id) })
		if at < 0 || !slices.Contains(rows[at], mark) {
			t.Errorf("the workbook lacks %s for %s: %q", mark, id, rows)
		}
	}
}
