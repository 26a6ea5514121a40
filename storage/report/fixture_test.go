package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func outOf(marks scoring.Mark) scoring.Scale {
	return scoring.Scale{Max: marks * scoring.One, Step: scoring.One}
}

var forestPoints = []string{"涵养水源", "保持水土", "调节气候"}

func answered(text string, marks float64) *scoring.Entry {
	e := &scoring.Entry{}
	e.Status, e.Text, e.Mark, e.Confidence = scoring.Answered, text, scoring.MarkOf(marks), 0.9
	if text == "" {
		e.Status = scoring.Blank
	}
	return e
}

// forest is an answer to question 1, marked by the points that it has word for word.
func forest(text string) *scoring.Entry {
	e := answered(text, 0)
	for _, point := range forestPoints {
		at := strings.Index(text, point)
		e.Points = append(e.Points, scoring.Point{Text: point, Worth: 2 * scoring.One, Made: at >= 0})
		if at >= 0 {
			e.Mark += 2 * scoring.One
			e.Evidence = append(e.Evidence, scoring.Evidence{Span: scoring.Span{Start: at, End: at + len(point)}, Point: point})
		}
	}
	return e
}

func unmarked(status scoring.Status, text string) *scoring.Entry {
	e := answered(text, 0)
	e.Status, e.Withheld, e.Review = status, true, status == scoring.Unreadable
	return e
}

// midterm has one of each thing that an export must get right.
func midterm() *scoring.Gradebook {
	doubtful, read, absent := answered("It’s “cold”, and ‘cold’ water sinks.", 1), answered("Ice is less dense than H₂O, so it floats 😀", 1.7), unmarked(scoring.Absent, "")
	doubtful.Review = true
	read.ByTeacher, read.Comment, read.Issued = true, "@say why it is less dense", new(scoring.One)
	return &scoring.Gradebook{
		Title: "期中考试 Midterm",
		Questions: []scoring.Question{
			{Name: "1", Type: scoring.Short, Prompt: "简述森林的生态作用。", References: []string{strings.Join(forestPoints, "；")}, Scale: outOf(6)},
			{Name: "2", Type: scoring.Short, Prompt: "Why does ice float?", Scale: outOf(2)},
			{Name: "3", Type: scoring.Short, Scale: outOf(3), Set: "A", Choose: 1},
			{Name: "4", Type: scoring.Short, Scale: outOf(3), Set: "A", Choose: 1},
		},
		Papers: []scoring.Paper{
			{Student: scoring.Student{ID: "002101", Name: "张一", Class: "1班"},
				Entries: []*scoring.Entry{forest("我是张一。森林能涵养水源，\n还能保持水土。"), read, answered("=1+1", 0.1), answered("-x", 0.2)}},
			{Student: scoring.Student{ID: "002102", Name: "=李二", Class: "1班"},
				Entries: []*scoring.Entry{forest("提供木材"), doubtful, answered("+1", 3), answered("", 0)}},
			{Student: scoring.Student{ID: "002103", Name: "王三", Class: "2班"}, Entries: []*scoring.Entry{absent, absent, absent, absent}},
			{Student: scoring.Student{ID: "990000201401002104", Name: "赵四", Class: "2班"},
				Entries: []*scoring.Entry{forest("提供木材。"), unmarked(scoring.Unreadable, "photo.jpg"), nil, answered("y", 2)}},
		},
	}
}

// school is an exam of twenty questions.
func school(students int) *scoring.Gradebook {
	book := &scoring.Gradebook{Title: "联考"}
	for q := range 20 {
		book.Questions = append(book.Questions, scoring.Question{Name: fmt.Sprint(q + 1), Prompt: "简述森林的生态作用。", Scale: outOf(6)})
	}
	for s := range students {
		paper := scoring.Paper{Student: scoring.Student{ID: fmt.Sprintf("%06d", s), Name: fmt.Sprint("学生", s), Class: fmt.Sprint(s/50+1, "班")}}
		for q := range book.Questions {
			made := forestPoints[:(s%5+(s*q)%7)*4/11]
			paper.Entries = append(paper.Entries, forest(fmt.Sprintf("森林能%s，对第 %d 号样地周围的环境有很大的好处。", strings.Join(made, "、"), s*20+q)))
		}
		book.Papers = append(book.Papers, paper)
	}
	return book
}

func openWorkbook(t *testing.T, path string) *excelize.File {
	t.Helper()
	file, err := excelize.OpenFile(path)
	must(t, err)
	t.Cleanup(func() { must(t, file.Close()) })
	return file
}

// shown is a sheet as a spreadsheet shows it, a line a row.
func shown(t *testing.T, file *excelize.File, sheet string) string {
	t.Helper()
	rows, err := file.GetRows(sheet)
	must(t, err)
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Join(row, "|"))
	}
	return strings.Join(lines, "\n")
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != strings.TrimPrefix(want, "\n") {
		t.Errorf("got:\n%s\nwant:%s", got, want)
	}
}

func contains(t *testing.T, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%q is not in:\n%v", want, got)
		}
	}
}
