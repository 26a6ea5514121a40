package sheet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
)

func question(name, prompt string, references ...string) scoring.Question {
	return scoring.Question{Name: name, Type: scoring.Short, Prompt: prompt, References: references, Scale: scoring.Scale{Max: 4 * scoring.One, Step: scoring.One}}
}

var quiz = []scoring.Question{question("1", "植物为什么需要阳光？"), question("2", "Why does a puddle dry up?")}

// file writes a text file in a test's own folder.
func file(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	must(tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// workbook writes a sheet from each of some small tables, whose cells have no commas.
func workbook(tb testing.TB, edit func(*excelize.File) error, namesAndTables ...string) string {
	tb.Helper()
	f := excelize.NewFile()
	must(tb, f.SetSheetName("Sheet1", namesAndTables[0]))
	for i := 0; i < len(namesAndTables); i += 2 {
		_, err := f.NewSheet(namesAndTables[i])
		must(tb, err)
		for r, line := range strings.Split(namesAndTables[i+1], "\n") {
			must(tb, f.SetSheetRow(namesAndTables[i], fmt.Sprint("A", r+1), new(strings.Split(line, ","))))
		}
	}
	if edit != nil {
		must(tb, edit(f))
	}
	path := filepath.Join(tb.TempDir(), "exam.xlsx")
	must(tb, f.SaveAs(path))
	return path
}

// digest writes answers as "student: 1=text 2=(blank); student: …".
func digest(answers []Submission) string {
	var out strings.Builder
	for i, a := range answers {
		if i == 0 || a.Student != answers[i-1].Student {
			fmt.Fprintf(&out, "; %s:", a.Student.Label())
		}
		if fmt.Fprintf(&out, " %s=%s", a.Question, a.Text); a.Status != scoring.Answered {
			fmt.Fprintf(&out, "(%s)", a.Status)
		}
	}
	return strings.TrimPrefix(out.String(), "; ")
}

// expect checks an import's answers, and that its warnings or its error say these things and no warning is left over.
func expect(t *testing.T, read Import, err error, answers string, said ...string) {
	t.Helper()
	if got := digest(read.Answers); got != answers {
		t.Errorf("got  %q\nwant %q", got, answers)
	}
	expectSaid(t, read.Warnings, err, said...)
}

func expectSaid(t *testing.T, warnings []scoring.Message, err error, said ...string) {
	t.Helper()
	heard := fmt.Sprint(warnings, err)
	if len(said) == 0 && (err != nil || len(warnings) > 0) {
		t.Errorf("unexpected: %s", heard)
	}
	for _, words := range said {
		if !strings.Contains(heard, words) {
			t.Errorf("%q is not in %s", words, heard)
		}
	}
	for _, warning := range warnings {
		heard += warning.In(scoring.Chinese)
	}
	if err != nil {
		heard += scoring.Explain(err, scoring.Chinese)
	}
	if strings.Contains(heard, "%!") {
		t.Errorf("a format is wrong: %s", heard)
	}
}

// readAnswers reads files in the layouts that are guessed for them.
func readAnswers(paths []string, questions []scoring.Question, saved []Submission) (Import, error) {
	var layouts []Layout
	for _, path := range paths {
		book, err := Open(path)
		if err != nil {
			return Import{}, err
		}
		found, err := book.Layouts(questions)
		if err != nil {
			return Import{}, err
		}
		layouts = append(layouts, found...)
	}
	return ReadLayouts(layouts, questions, saved)
}
