package sheet

import (
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func shared(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join("..", "..", "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("../shared/%s is absent", name)
	}
	return path
}

func plainCSV(t *testing.T, path string) [][]string {
	t.Helper()
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	must(t, err)
	return rows[1:]
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestEveryPlatformsExportReadsAsExpected(t *testing.T) {
	inbox := shared(t, "inbox")
	key, err := ReadKey(filepath.Join(inbox, "key.csv"))
	must(t, err)
	expected := map[string]map[[2]string]string{}
	for _, row := range plainCSV(t, filepath.Join(inbox, "expected.csv")) {
		if expected[row[0]] == nil {
			expected[row[0]] = map[[2]string]string{}
		}
		expected[row[0]][[2]string{row[1], row[2]}] = row[3]
	}
	for file, want := range expected {
		t.Run(file, func(t *testing.T) {
			for _, questions := range []Key{key, {}} {
				read, err := readAnswers([]string{filepath.Join(inbox, file)}, questions.Questions, nil)
				must(t, err)
				got := map[[2]string]string{}
				for _, a := range read.Answers {
					got[[2]string{a.Student.ID, a.Question}] = a.Text
				}
				if !maps.Equal(got, want) {
					t.Errorf("with %d questions in the key, got %q", len(questions.Questions), got)
				}
				if warned := len(read.Warnings) > 0; warned != (file == "resubmitted.xlsx") {
					t.Errorf("warnings: %v", read.Warnings)
				}
			}
		})
	}
}

func TestPublishedExamsReadWholeAndInOrder(t *testing.T) {
	for _, exam := range []string{"exams/ads", "exams/le", "exams/mohler", "exams/saf", "exams/beetle", "schemes/cases"} {
		t.Run(exam, func(t *testing.T) {
			folder := shared(t, exam)
			key, err := ReadKey(filepath.Join(folder, "key.csv"))
			must(t, err)
			path := filepath.Join(folder, "answers.csv")
			marked, warnings, err := ReadMarked(path, key.Questions)
			must(t, err)
			read, err := readAnswers([]string{path}, key.Questions, nil)
			must(t, err)
			rows := plainCSV(t, path)
			if len(marked) != len(rows) || len(read.Answers) != len(rows) || len(warnings)+len(read.Warnings)+len(key.Warnings) > 0 {
				t.Fatalf("%d marked and %d answers of %d; %v %v %v", len(marked), len(read.Answers), len(rows), warnings, read.Warnings, key.Warnings)
			}
			for i, m := range marked {
				if got := [4]string{m.Student.ID, m.Question, m.Text, m.Mark.String()}; got != [4]string(rows[i][:4]) {
					t.Fatalf("row %d is %q, want %q", i+2, got, rows[i][:4])
				}
			}
		})
	}
}
