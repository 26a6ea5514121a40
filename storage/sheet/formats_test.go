package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"zhupi/scoring"
)

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		encoding encoding.Encoding
		text     string
	}{
		{simplifiedchinese.GBK, "学号,姓名,第1题\n1,张一,光合作用"},
		{simplifiedchinese.GBK, "ID,Name,Q1\n1,王芳,It is the light that makes the plant grow and the leaves are green\n2,李雷,They need it for their food"},
		{simplifiedchinese.GBK, "student,question,answer\n1,1,硬度大"},
		{simplifiedchinese.GBK, "学号,题号,得分\n1,1,2"},
		{simplifiedchinese.GBK, "ID,Q1\n1,It’s the light that the plant needs and it’s green"},
		{traditionalchinese.Big5, "學號,姓名,第1題\n1,陳小明,植物需要陽光進行光合作用"},
		{charmap.Windows1252, "ID,Name,Q1\n1,Zoë,It’s the light – 20 °C"},
		{charmap.Windows1252, "ID,Name,Q1\n1,Renée Müller,it’s light"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "ID\tQ1\n1\t光"},
	} {
		data, err := c.encoding.NewEncoder().String(c.text)
		must(t, err)
		if got, err := decode([]byte(data)); got != c.text {
			t.Errorf("%v: %q is read as %q, %v", c.encoding, c.text, got, err)
		}
	}
}

func TestAnyTextSurvivesAnySeparatorAndLineEnd(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	pieces := []string{",", ";", "\t", "\"", "\n", "，", "|", " ", "水", "a", "1,5", "=", "'", "\n\n"}
	for range 300 {
		rows := [][]string{{"学号", "第1题", "第2题"}}
		for i := range 1 + random.IntN(5) {
			row := []string{fmt.Sprintf("%03d", i), "光", "热"}
			for range random.IntN(8) {
				row[1+random.IntN(2)] += pieces[random.IntN(len(pieces))] + "x"
			}
			rows = append(rows, row)
		}
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = []rune(",;\t")[random.IntN(3)], random.IntN(2) == 0
		must(t, writer.WriteAll(rows))
		book, err := Parse("a.csv", []byte(text.String()))
		must(t, err)
		for r, row := range rows {
			for c, want := range row {
				if got := book.Sheets[0].Text(r, c); got != want {
					t.Fatalf("%q has %q for %q", text.String(), got, want)
				}
			}
		}
	}
}

func TestWorkbookCells(t *testing.T) {
	var dot bytes.Buffer
	must(t, png.Encode(&dot, image.NewGray(image.Rect(0, 0, 4, 4))))
	path := workbook(t, func(f *excelize.File) error {
		number := func(cell string, value float64, format string) error {
			style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
			return errors.Join(err, f.SetCellFloat("作答", cell, value, -1, 64), f.SetCellStyle("作答", cell, cell, style))
		}
		return errors.Join(
			number("B2", 7, "000"), number("C2", 2.5, "0"), number("D2", 0.5, "0%"), number("B3", 202600000000123, "General"), number("B4", 2026000000001230, "General"),
			f.SetCellFormula("作答", "C3", `_xlfn.DISPIMG("ID_1",1)`), f.SetCellFormula("作答", "D3", "lighter+air"),
			f.AddPictureFromBytes("作答", "C4", &excelize.Picture{Extension: ".png", File: dot.Bytes(), Format: &excelize.GraphicOptions{}}),
			f.SetCellStr("作答", "D4", "查看"), f.SetCellHyperLink("作答", "D4", "https://example.org/u/1", "External"),
			f.MergeCell("作答", "A2", "A4"), f.SetSheetVisible("旧", false))
	}, "说明", "请勿修改", "作答", "班级,学号,第1题,第2题\n3班", "得分", "班级,学号,第1题,第2题\n3班,007,1,2", "旧", "学号,第1题,第2题\n9,a,b")
	read, err := readAnswers([]string{path}, quiz, nil)
	expect(t, read, err, `3班 007: 1=2.5 2=50%; 3班 202600000000123: 1==_xlfn.DISPIMG("ID_1",1)(unreadable) 2==lighter+air; 3班 2026000000001230: 1=[picture](unreadable) 2=查看(unreadable)`,
		"exam.xlsx [作答] B4: the ID 2026000000001230 has lost", "[得分]: left out")
}

// testdata/class.xlsx was saved as class.xls by LibreOffice 7.4. Its long answers
// run over several Continue records, in both widths of character.
func TestOldWorkbooksReadAsNewOnesDo(t *testing.T) {
	var digests [2]string
	for i, name := range []string{"class.xls", "class.xlsx"} {
		read, err := readAnswers([]string{filepath.Join("testdata", name)}, quiz, nil)
		expectSaid(t, read.Warnings, err, "submitted more than once")
		digests[i] = digest(read.Answers)
	}
	if digests[0] != digests[1] {
		t.Errorf(".xls  %.600q\n.xlsx %.600q", digests[0], digests[1])
	}
	expectSaid(t, nil, errors.New(digests[0]), "3班 007 Ann: 1=2.5 2=50%;", "1=-3 2=1234.56;", "1=light 2=TRUE;", "1=[picture](unreadable) 2=4;", "1=new 2=😀", strings.Repeat("阳光 sun ", 900), strings.Repeat("heat ", 2500))
}

func TestFilesThatCannotBeRead(t *testing.T) {
	whole, err := os.ReadFile(workbook(t, nil, "A", "ID,Q1\n1,a"))
	must(t, err)
	old, err := os.ReadFile(filepath.Join("testdata", "class.xls"))
	must(t, err)
	locked, err := excelize.Encrypt(whole, &excelize.Options{Password: "secret"})
	must(t, err)
	archive := func(header *zip.FileHeader) string {
		var out strings.Builder
		w := zip.NewWriter(&out)
		_, err := w.CreateRaw(header)
		must(t, errors.Join(err, w.Close()))
		return out.String()
	}
	for content, said := range map[string]string{
		"":                              "the file is empty",
		"\ufeff \n,,\n":                 "the file is empty",
		"%PDF-1.7\n":                    "not a spreadsheet",
		"\x89PNG\r\n\x1a\n\x00\x00\x00": "not a spreadsheet",
		"<html><table>":                 "not a spreadsheet",
		string(whole[:len(whole)/2]):    "damaged",
		string(old[:len(old)/2]):        "damaged",
		string(locked):                  "has a password",
		archive(&zip.FileHeader{Name: "word/document.xml"}):                            "not a spreadsheet",
		archive(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 1 << 30}): "larger than 256 MB",
		"ID,Q1\n1," + strings.Repeat("水", MaxAnswerRunes+1):                            "B2: the answer is longer than 32767",
		"ID,Q1,Q2\n" + strings.Repeat("1,a,b\n", MaxAnswers/2+1):                       "more than 200000 answers",
	} {
		_, err := readAnswers([]string{file(t, "a.xlsx", content)}, quiz, nil)
		expectSaid(t, nil, err, "a.xlsx", said)
	}
	_, err = Open(filepath.Join(t.TempDir(), "none.csv"))
	expectSaid(t, nil, err, "none.csv: there is no such file")
	_, err = readBIFF([]byte("\x09\x08\x02\x00\x00\x06\x2f\x00\x00\x00"))
	expectSaid(t, nil, err, "has a password")
}

func BenchmarkImport(b *testing.B) {
	var questions []scoring.Question
	header := "班级,学号,姓名,提交时间"
	for q := range 20 {
		questions, header = append(questions, question(fmt.Sprint(q+1), "")), fmt.Sprintf("%s,第%d题", header, q+1)
	}
	for _, students := range []int{1000, 10_000} {
		var table strings.Builder
		table.WriteString(header)
		for s := range students {
			fmt.Fprintf(&table, "\n%d班,%06d,学生%d,2026/11/3 10:%02d", s/50, s, s, s%60)
			for q := range questions {
				fmt.Fprintf(&table, ",森林能涵养水源、保持水土，对第 %d 号样地周围的环境有很大的好处。", s*20+q)
			}
		}
		for _, path := range []string{file(b, "a.csv", table.String()), workbook(b, nil, "A", table.String())} {
			b.Run(fmt.Sprint(filepath.Ext(path)[1:], "/", students), func(b *testing.B) {
				for b.Loop() {
					_, err := readAnswers([]string{path}, questions, nil)
					must(b, err)
				}
			})
		}
	}
}
