package report

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"zhupi/assets"
	"zhupi/scoring"
)

type pdfExport func(string, *scoring.Gradebook, scoring.Language, []byte) ([]scoring.Message, error)

// printed is the text that Poppler finds in an export, with no white space.
func printed(t *testing.T, export pdfExport, book *scoring.Gradebook, language scoring.Language) (string, []scoring.Message) {
	t.Helper()
	path := filepath.Join(t.ArtifactDir(), fmt.Sprintf("%s-%d.pdf", language, len(book.Papers)))
	warnings, err := export(path, book, language, assets.Font)
	must(t, err)
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext, of poppler-utils, is absent")
	}
	// The crop leaves out the footers, and anything that strays into the right margin.
	text, err := exec.CommandContext(t.Context(), "pdftotext", "-raw", "-x", "0", "-y", "0", "-W", "548", "-H", "796", path, "-").Output()
	must(t, err)
	return strings.Join(strings.Fields(string(text)), ""), warnings
}

func TestFeedback(t *testing.T) {
	text, warnings := printed(t, Feedback, midterm(), scoring.English)
	contains(t, text, "5.9/11", "1班002101张一", "森林能涵养水源，还能保持水土。✓涵养水源✓保持水土×调节气候", "thanH2O,soitfloats[U+1F600]",
		"Comment:@saywhy", "(optional,notcounted)", "=1+1", "1?/2", "provisional", "toread")
	contains(t, warnings, "lacks 1 characters", "😀")
	if strings.Contains(text, "王三") {
		t.Error("an absent student has a sheet")
	}
}

func TestLongAnswersLoseNoCharacter(t *testing.T) {
	var long strings.Builder
	for i := range 400 {
		fmt.Fprintf(&long, "%c%c，“photosynthesis”%d%s", '一'+i*7, '龍'-i, i, []string{" ", "。\n", "", strings.Repeat("x", 130), "\n\n", "\t"}[i%6*(i%5/4)])
	}
	book := midterm()
	book.Papers[0].Entries[1] = answered(long.String(), 1)
	text, _ := printed(t, Feedback, book, scoring.Chinese)
	if want := strings.Join(strings.Fields(long.String()), ""); !strings.Contains(text, want) {
		t.Errorf("the answer is not whole in %s", text)
	}
}

func TestFeedbackShowsNoTicksThatContradictTheMark(t *testing.T) {
	book := midterm()
	book.Papers = book.Papers[1:2]
	overruled := book.Papers[0].Entries[0]
	overruled.Mark, overruled.ByTeacher = 4*scoring.One, true
	text, _ := printed(t, Feedback, book, scoring.Chinese)
	if contains(t, text, "4/6", "参考答案：涵养水源"); strings.Contains(text, "×") {
		t.Errorf("crosses in %s", text)
	}
}

func TestSlips(t *testing.T) {
	text, _ := printed(t, Slips, midterm(), scoring.Chinese)
	contains(t, text, "002101张一期中考试Midterm1421.73(0.1)40.2总分5.9", "总分4?", "总分缺考", "2待阅")
	if text, _ = printed(t, Slips, school(60), scoring.English); strings.Count(text, "Total") != 60 {
		t.Errorf("%d slips", strings.Count(text, "Total"))
	}
}

func TestReviewNamesNobody(t *testing.T) {
	book := midterm()
	text, _ := printed(t, Review, book, scoring.Chinese)
	contains(t, text, "平均分5.0", "调节气候3人失分", "提供木材2人，得0分", "我是○○。森林能涵养水源")
	for _, p := range book.Papers {
		if strings.Contains(text, p.Student.Name) || strings.Contains(text, p.Student.ID) {
			t.Errorf("%v is named", p.Student)
		}
	}
	text, _ = printed(t, Review, school(60), scoring.English)
	contains(t, text, "Completepapers:60", "Question20")
}

func TestNoPapersMakeNoPDF(t *testing.T) {
	path := filepath.Join(t.TempDir(), "slips.pdf")
	_, err := Slips(path, &scoring.Gradebook{}, scoring.English, assets.Font)
	if _, missing := os.Stat(path); missing == nil {
		t.Error("a file was written")
	}
	contains(t, err, "no student")
}

func BenchmarkPDF(b *testing.B) {
	for _, export := range []struct {
		name  string
		write pdfExport
	}{{"feedback", Feedback}, {"slips", Slips}, {"review", Review}} {
		for _, students := range []int{100, 1000} {
			b.Run(fmt.Sprint(export.name, "/", students), func(b *testing.B) {
				book, path := school(students), filepath.Join(b.TempDir(), "out.pdf")
				for b.Loop() {
					_, err := export.write(path, book, scoring.Chinese, assets.Font)
					must(b, err)
				}
			})
		}
	}
}
