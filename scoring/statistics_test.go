package scoring

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
)

func markedEntry(marks float64, text string) *Entry {
	return &Entry{Answer: Answer{Status: Answered, Text: text}, Verdict: Verdict{Result: Result{Mark: MarkOf(marks)}}}
}

func entryWith(status Status) *Entry {
	return &Entry{Answer: Answer{Status: status}, Verdict: Verdict{Result: Result{Withheld: status != Blank}}}
}

func outOf(marks Mark, set string, choose int) Question {
	return Question{Scale: Scale{Max: marks * One, Step: One}, Set: set, Choose: choose}
}

func TestTotals(t *testing.T) {
	m := func(marks float64) *Entry { return markedEntry(marks, "") }
	absent, blank, picture, doubtful := entryWith(Absent), entryWith(Blank), entryWith(Unreadable), m(1)
	doubtful.Review = true
	g := Gradebook{Questions: []Question{outOf(2, "", 0), outOf(5, "A", 2), outOf(5, "A", 2), outOf(6, "A", 2), outOf(9, "", 0)}}
	cases := []struct {
		name    string
		entries []*Entry
		want    Total
	}{
		{"the best two of three", []*Entry{m(0.1), m(0.2), m(0.1), m(4), nil},
			Total{Mark: 430, Counted: []bool{true, true, false, true, false}, Marked: true, Complete: true}},
		{"an answer counts before a blank", []*Entry{doubtful, blank, m(0), m(3), nil},
			Total{Mark: 400, Counted: []bool{true, false, true, true, false}, Marked: true, Complete: true, Provisional: true}},
		{"absent", []*Entry{absent, absent, absent, absent, nil}, Total{Counted: make([]bool, 5), Absent: true}},
		{"excused from one question", []*Entry{absent, m(1), m(1), nil, nil},
			Total{Mark: 200, Counted: []bool{false, true, true, false, false}, Marked: true}},
		{"a chosen option waits to be read", []*Entry{m(1), picture, blank, m(1), nil},
			Total{Mark: 200, Counted: []bool{true, false, true, true, false}, Marked: true, Provisional: true}},
	}
	for _, c := range cases {
		g.Papers = append(g.Papers, Paper{Entries: c.entries})
	}
	for i, got := range g.Totals() {
		if !reflect.DeepEqual(got, cases[i].want) {
			t.Errorf("%s: got %+v", cases[i].name, got)
		}
	}
	if got := g.FullMark(); got != 22*One {
		t.Errorf("full mark %v, want 2 + 6 + 5 + 9", got)
	}
}

func TestStatistics(t *testing.T) {
	g := Gradebook{Questions: []Question{outOf(2, "", 0), outOf(8, "", 0)}}
	for i, marks := range [][2]float64{{0, 0}, {0, 2}, {2, 0}, {1, 4}, {1, 5}, {2, 5}, {2, 7}, {2, 8}} {
		first := markedEntry(marks[0], []string{"它很亮。", "它很亮", "硬"}[min(i, 2)])
		first.Review = i == 0
		first.Points = []Point{{Text: "硬度", Made: i == 3}}
		g.Papers = append(g.Papers, Paper{Student{Class: strconv.Itoa(i / 4)}, []*Entry{first, markedEntry(marks[1], strconv.Itoa(i))}})
	}
	g.Papers = append(g.Papers, Paper{Student{Class: "1"}, []*Entry{entryWith(Absent), entryWith(Absent)}})
	s := g.Statistics()
	q := s.Questions[0]
	for name, figure := range map[string][2]float64{
		"mean": {s.Totals.Mean, 41.0 / 8}, "median": {s.Totals.Median, 5.5}, "deviation": {s.Totals.Deviation, math.Sqrt(299.0/8 - 41.0*41/64)},
		"passed": {s.Totals.Passed, 0.5}, "excellent": {s.Totals.Excellent, 0.25}, "second class": {s.Classes[1].Mean, 8},
		"absent": {float64(s.Classes[1].Absent), 1}, "difficulty": {q.Difficulty, 10.0 / 16},
		"discrimination, with a tie for second worst": {q.Discrimination, (2 - 0.5) / 2},
	} {
		if math.Abs(figure[0]-figure[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, figure[0], figure[1])
		}
	}
	if want := []MissedPoint{{Text: "硬度", Missed: 3, Of: 8}}; !slices.Equal(q.Missed, want) {
		t.Errorf("missed %v", q.Missed)
	}
	if want := []WrongAnswer{{"它很亮", 0, 2, true}, {"硬", One, 2, false}}; !slices.Equal(q.Wrong, want) {
		t.Errorf("wrong %v", q.Wrong)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(4, func(i, j int) { g.Papers[i], g.Papers[j] = g.Papers[j], g.Papers[i] })
	if again := g.Statistics(); !reflect.DeepEqual(again, s) {
		t.Errorf("another order of papers gives %+v", again)
	}
}

func TestBinsHoldEveryMark(t *testing.T) {
	got := summarise([]Mark{0, 5950, 6000, 10000}, Scale{Max: 100 * One, Step: One}).Bins
	if len(got) != 11 || got[5].Label() != "50–59.5" || got[5].Count != 1 || got[6].Count != 1 || got[10].Label() != "100" {
		t.Errorf("got %v", got)
	}
}

func TestStudentsSortAsPeopleCount(t *testing.T) {
	want := []Student{{ID: "2"}, {ID: "010"}, {ID: "10"}, {ID: "10 #2"}, {ID: "1", Class: "2班"}, {ID: "1", Class: "10班"}}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, Student.Compare); !slices.Equal(got, want) || got[3].Number() != "10" {
		t.Errorf("got %v", got)
	}
}
