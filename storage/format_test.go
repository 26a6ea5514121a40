package storage

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"testing"
	"time"
	"uuid"

	"zhupi/scoring"
)

var writeFixture = flag.Bool("write-fixture", false, "write the fixture of a new format version")

// everything is an exam that uses every field that is stored.
func everything() *Exam {
	at := time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)
	scale := scoring.Scale{Min: 100, Max: 600, Step: 50}
	issued := &Issued{Status: scoring.Answered, Text: "涵养水源", Verdict: scoring.Verdict{ByTeacher: true, Review: true, Rank: 3, Result: scoring.Result{
		Mark: 250, Withheld: true, Distribution: []float64{0.25, 0.75}, Confidence: 0.75, Doubtful: true, Method: "auto",
		Flags: []scoring.Flag{scoring.FlagNegation}, Signals: map[string]float64{"text": 0.5},
		Points:     []scoring.Point{{Text: "涵养水源", Worth: 200, Made: true, Probability: 0.9, Lost: scoring.FlagOpposite}},
		Dimensions: []scoring.Dimension{{Name: scoring.Topic, Score: 0.5, Effect: -1, Weak: true}},
		Evidence:   []scoring.Evidence{{Span: scoring.Span{Start: 3, End: 6}, Point: "涵养水源"}},
	}}}
	exam := &Exam{
		About: About{
			UUID: uuid.UUID{1}, Family: uuid.UUID{2}, Title: "期中 Midterm", Created: at, Finalised: at, Method: "auto", Care: "careful",
			Glossary: scoring.Glossary{Synonyms: [][]string{{"蓄水", "涵养水源"}}, Terms: []string{"水土"}}, Order: []int{1, 0}, Blind: true,
		},
		Students: []scoring.Student{{ID: "002101", Class: "高一(3)", Name: "张一"}, {ID: "2"}},
		Questions: []*Question{
			{Question: scoring.Question{
				Name: "1", Type: scoring.Essay, Prompt: "森林的作用", References: []string{"涵养水源"}, Scheme: "每点2分", Scale: scale,
				Set: "A", Choose: 1, Traits: []scoring.Trait{{Name: "内容", Max: 600}},
			}, Answers: []Answer{{Status: scoring.Answered, Text: "涵养水源", Sent: at.UnixNano(), Issued: issued}, {Student: 1, Status: scoring.Absent}}},
			{Question: scoring.Question{Name: "2", Type: scoring.Short, Scale: scale}, Answers: []Answer{{Student: 1, Status: scoring.Blank}}, Notes: map[int]Note{}},
		},
	}
	exam = exam.Record(Marked, map[AnswerID]Note{{0, 0}: {Comment: "好", Beats: []int{1}, Given: &Given{
		Mark: 250, Ticks: []Tick{{"涵养水源", true}, {"保持水土", false}}, Traits: []scoring.Mark{250}, Status: scoring.Answered, Text: "涵养水源", Scale: scale,
		Proposed: new(scoring.Mark(0)), Spot: true, Second: &Second{First: new(scoring.Mark(100)), Mark: 400, Disputed: true},
	}}}).Undo().Redo().Record(Finalised, nil)
	for i := range exam.Log {
		exam.Log[i].At = at
	}
	return exam
}

// A fixture is never written again. A rename of a stored field, here or in
// scoring, fails this test, and needs a migration.
func TestEveryFormatStillOpens(t *testing.T) {
	for version := range len(must(fs.Glob(migrations, "migrations/*"))) {
		path := fmt.Sprintf("testdata/format-%d%s", version+1, FileExtension)
		if _, err := os.Stat(path); err != nil && *writeFixture {
			check(t, WriteFile(path, Copy{everything(), Progress{1, 2, 3, 4, 5}}))
		}
		copies, err := ReadFile(path)
		check(t, err)
		same(t, copies[0].Exam, everything())
		if copies[0].Progress != (Progress{1, 2, 3, 4, 5}) {
			t.Errorf("%s: progress is %v", path, copies[0].Progress)
		}
	}
}
