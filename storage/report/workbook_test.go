package report

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhupi/scoring"
	"zhupi/storage/sheet"
)

func TestWorkbook(t *testing.T) {
	path := filepath.Join(t.ArtifactDir(), "marks.xlsx")
	must(t, Workbook(path, midterm(), scoring.English, Table{Title: scoring.Say("Agreement", "一致性"), Rows: [][]any{{"QWK", 0.9}}}))
	file := openWorkbook(t, path)
	equal(t, strings.Join(file.GetSheetList(), " "), "Marks Answers Statistics Mistakes Changes Quality")
	equal(t, shown(t, file, "Marks"), `
Student ID|Name|Class|1|2|3|4|Total|Note
002101|张一|1班|4|1.7|0.1|0.2|5.9|Only the best optional answers count
002102|=李二|1班|0|1|3|0|4|Provisional (?): 1 to read
002103|王三|2班|absent|absent|absent|absent|absent
990000201401002104|赵四|2班|0|to read||2|2|Provisional (?): 1 to read; Incomplete: not in the averages`)
	contains(t, shown(t, file, "Answers"), "|1|我是张一。森林能涵养水源，\n还能保持水土。|4|6|machine|90%|Made (2): 涵养水源", "Missed: 调节气候", "|=1+1|", "|-x|", "|+1|", "😀|1.7|2|teacher|", "|@say why", "|1|2|provisional|")
	contains(t, shown(t, file, "Statistics"), "Draft: 2 doubtful", "All|2|1|4.95|4.95|0.95|4|5.9|0%|0%", "2班|0|1\n", "\n2|2|2|0|1.35|0.68")
	contains(t, shown(t, file, "Mistakes"), "1|调节气候|3|3", "1|提供木材|2|0")
	contains(t, shown(t, file, "Changes"), "002101|张一|1班|2|1|1.7|5.9")
	contains(t, shown(t, file, "Quality"), "Agreement\nQWK|0.9")

	for cell, provisional := range map[string]bool{"E3": true, "H3": true, "D3": false, "E2": false} {
		id, err := file.GetCellStyle("Marks", cell)
		must(t, err)
		if style, _ := file.GetStyle(id); (style.CustomNumFmt != nil && *style.CustomNumFmt == `General"?"`) != provisional {
			t.Errorf("%s has the style %+v", cell, style)
		}
	}
	runs, err := file.GetCellRichText("Answers", "E2")
	must(t, err)
	if len(runs) != 5 || runs[1].Text != "涵养水源" || runs[3].Text != "保持水土" || runs[1].Font.Color == runs[3].Font.Color {
		t.Errorf("the evidence is %+v", runs)
	}
	for name, part := range file.Pkg.Range {
		if strings.Contains(string(part.([]byte)), "<f>") {
			t.Errorf("%s has a formula", name)
		}
	}
}

func TestRationale(t *testing.T) {
	q := scoring.Question{Scale: outOf(6), Traits: []scoring.Trait{{Name: "Ideas", Max: 4 * scoring.One}}}
	essay, matched, overruled := answered("…", 3), answered("It is hard.", 6), forest("保持水土")
	essay.Dimensions = []scoring.Dimension{{Name: scoring.Output, Effect: 0.4}, {Name: scoring.Accuracy, Effect: 2, Weak: true}, {Name: scoring.Topic, Effect: -1}}
	essay.Flags = []scoring.Flag{scoring.FlagOffTopic}
	matched.Evidence = []scoring.Evidence{{Span: scoring.Span{End: 10}, Point: "harder than glass"}}
	overruled.ByTeacher, overruled.Mark, overruled.Traits = true, 5*scoring.One, []scoring.Mark{350}
	equal(t, rationale(essay, q, scoring.English), "Topic: -1.0\nDevelopment: +0.4\nMay be on another topic")
	equal(t, rationale(matched, q, scoring.English), "Like the key's “harder than glass”")
	equal(t, rationale(overruled, q, scoring.English), "Ideas 3.5 / 4")
}

func TestAnEmptyExamExports(t *testing.T) {
	path := filepath.Join(t.TempDir(), "marks.xlsx")
	must(t, Workbook(path, &scoring.Gradebook{}, scoring.Chinese))
	equal(t, shown(t, openWorkbook(t, path), "小题分"), "学号|姓名|班级|总分|备注")
}

func TestKeysReadBackTheSame(t *testing.T) {
	glossary := scoring.Glossary{Synonyms: [][]string{{"电脑", "计算机"}, {"heat", "thermal energy"}}, Terms: []string{"叶绿体"}}
	questions := midterm().Questions
	questions[0].Name, questions[1].References = "1.10", []string{"=less dense", "007"}
	for _, language := range []scoring.Language{scoring.English, scoring.Chinese} {
		for _, written := range [][]scoring.Question{questions, nil} {
			path := filepath.Join(t.TempDir(), "key.xlsx")
			must(t, WriteKey(path, written, glossary, language))
			key, err := sheet.ReadKey(path)
			must(t, err)
			if written == nil {
				written = exampleQuestions(language)
			}
			if !reflect.DeepEqual(key, sheet.Key{Questions: written, Glossary: glossary}) {
				t.Errorf("%s: read back %+v", language, key)
			}
		}
	}
}

func TestPlatformGradebooks(t *testing.T) {
	book := midterm()
	twin := scoring.Student{ID: "002105", Name: "孙五"}
	for _, s := range []scoring.Student{twin.Numbered(1), twin.Numbered(2), {ID: "zoe@example.edu", Name: "Zoë, R"}, {ID: "周六", Name: "周六"}} {
		book.Papers = append(book.Papers, scoring.Paper{Student: s, Entries: book.Papers[0].Entries})
	}
	write := func(export func(string, *scoring.Gradebook, scoring.Language) ([]scoring.Message, error)) string {
		path := filepath.Join(t.TempDir(), "grades.csv")
		warnings, err := export(path, book, scoring.English)
		must(t, err)
		contains(t, warnings, "002105 #2", "no total", "赵四", "provisional")
		data, err := os.ReadFile(path)
		must(t, err)
		return string(data)
	}
	equal(t, write(Moodle), `
Name,ID number,Email address,期中考试 Midterm
张一,002101,,5.9
'=李二,002102,,4
王三,002103,,-
赵四,990000201401002104,,-
"Zoë, R",,zoe@example.edu,5.9
`)
	equal(t, write(Canvas), `
Student,ID,SIS User ID,SIS Login ID,Section,期中考试 Midterm
Points Possible,,,,,11
张一,,002101,,1班,5.9
'=李二,,002102,,1班,4
王三,,002103,,2班,
赵四,,990000201401002104,,2班,
"Zoë, R",,,zoe@example.edu,,5.9
周六,,,,,5.9
`)
}

func template(t *testing.T, edit func(*excelize.File), rows ...[]any) string {
	t.Helper()
	file := excelize.NewFile()
	for i, row := range rows {
		must(t, file.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	edit(file)
	path := filepath.Join(t.TempDir(), "template.xlsx")
	must(t, file.SaveAs(path))
	return path
}

func TestTemplateKeepsItsFormatsAndFormulas(t *testing.T) {
	var style int
	source := template(t, func(f *excelize.File) {
		style, _ = f.NewStyle(&excelize.Style{NumFmt: 2})
		must(t, errors.Join(f.SetCellStyle("Sheet1", "C5", "F5", style), f.SetCellFormula("Sheet1", "G5", "SUM(C5:F5)"), f.MergeCell("Sheet1", "A1", "G1")))
	},
		[]any{"期中考试成绩登记表"},
		[]any{"学号", "姓名", "第2题", "第1题（6分）", "第3题", "第4题", "总分"},
		[]any{"002103", "王三"}, []any{"002102", "钱七"}, []any{2101, "张一"}, []any{"平均分"})
	path := filepath.Join(t.TempDir(), "filled.xlsx")
	warnings, err := FillTemplate(path, source, midterm(), scoring.Chinese)
	must(t, err)
	file := openWorkbook(t, path)
	contains(t, shown(t, file, "Sheet1"), "002103|王三|缺考|缺考|缺考|缺考|缺考\n002102|钱七\n2101|张一|1.70|4.00||0.20|\n平均分")
	sum, err := file.CalcCellValue("Sheet1", "G5")
	must(t, err)
	equal(t, sum, "5.9")
	contains(t, warnings, "1 rows of the template", "钱七", "2 students are not in the template")
}

func TestTemplateTotalGoesOnlyWhereItClearlyBelongs(t *testing.T) {
	header, path := []any{"学号", "平时成绩", "期末成绩"}, filepath.Join(t.TempDir(), "filled.xlsx")
	_, err := FillTemplate(path, template(t, func(*excelize.File) {}, header, []any{"002101"}), midterm(), scoring.Chinese)
	contains(t, err, "no column is clearly")
	_, err = FillTemplate(path, template(t, func(*excelize.File) {}, header, []any{"002101", 88}), midterm(), scoring.Chinese)
	must(t, err)
	contains(t, shown(t, openWorkbook(t, path), "Sheet1"), "002101|88|5.9")
}

func TestAFailedExportLeavesTheOldFileWhole(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "marks.xlsx")
	write := func(text string, failure error) error {
		return Replace(path, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Repeat(text, 5000))
			return errors.Join(err, failure)
		})
	}
	must(t, write("old", nil))
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("a new export has the mode %v", info.Mode())
	}
	contains(t, write("new", errors.New("no space left")), "marks.xlsx", "no space left")
	must(t, os.Chmod(path, 0o400))
	contains(t, write("new", nil), "read-only")
	must(t, os.Chmod(path, 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "~$marks.xlsx"), nil, 0o600))
	contains(t, write("new", nil), "open in another program")
	data, err := os.ReadFile(path)
	must(t, err)
	if left, _ := os.ReadDir(folder); string(data) != strings.Repeat("old", 5000) || len(left) != 2 {
		t.Errorf("the folder has %v, and the file %d bytes", left, len(data))
	}
	contains(t, Replace(folder, nil), "not an ordinary file")
	contains(t, Replace(filepath.Join(folder, "none", "a.csv"), nil), "no such folder")
}

func BenchmarkWorkbook(b *testing.B) {
	for _, students := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			book, path := school(students), filepath.Join(b.TempDir(), "marks.xlsx")
			for b.Loop() {
				must(b, Workbook(path, book, scoring.Chinese))
			}
		})
	}
}
