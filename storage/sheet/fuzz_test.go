package sheet

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/richardlehane/mscfb"

	"zhupi/scoring"
)

// FuzzTable reads any text as answers and as a key.
func FuzzTable(f *testing.F) {
	for _, seed := range []string{
		"学号,姓名,第1题,,第2题,\n,,作答,得分,作答,得分\n007,Ann,light,3,缺考,1",
		"student;question;answer;submitted\n1;1;\"a\nb\";3 Nov 2026 10:00 pm\n1;1;c;2026/11/4",
		"Title\n\nid\t1、姓名\t101: 植物为什么需要阳光？\t2.0\n'1\t王三\t(空)\t0",
		"题号,题型,满分,步长,选做组,选做数,分项,同义词\n1,作文,\"2,5\",0.5,A,1,内容 2.5,甲=乙",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := Parse("a.csv", data)
		if err != nil {
			return
		}
		key, _ := book.Key()
		for _, q := range key.Questions {
			if q.Name == "" || q.Max <= q.Min || q.Step <= 0 || q.Level(q.Levels()-1) != q.Max {
				t.Fatalf("accepted %+v", q)
			}
		}
		_, _ = book.Roster()
		for _, questions := range [][]scoring.Question{quiz, nil} {
			layouts, _ := book.Layouts(questions)
			read, _ := ReadLayouts(layouts, questions, nil)
			seen := map[[3]string]bool{}
			for _, a := range read.Answers {
				id := [3]string{a.Student.Class, a.Student.ID, a.Question}
				if seen[id] || a.Student.ID == "" || !utf8.ValidString(a.Text) || a.wasWritten() == (a.Text == "") {
					t.Fatalf("accepted %+v", a)
				}
				seen[id] = true
			}
		}
	})
}

// FuzzBIFF reads any bytes as the records of an .xls, with nothing to catch a panic.
func FuzzBIFF(f *testing.F) {
	data, err := os.ReadFile(filepath.Join("testdata", "small.xls"))
	must(f, err)
	container, err := mscfb.New(bytes.NewReader(data))
	must(f, err)
	for _, entry := range container.File {
		if entry.Name == "Workbook" {
			stream, err := io.ReadAll(entry)
			must(f, err)
			f.Add(stream)
		}
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		sheets, _ := readBIFF(stream)
		for _, s := range sheets {
			for _, row := range s.rows {
				for _, c := range row {
					if !utf8.ValidString(c.text) {
						t.Fatalf("read %q", c.text)
					}
				}
			}
		}
	})
}

// FuzzXLS damages the container too.
func FuzzXLS(f *testing.F) {
	data, err := os.ReadFile(filepath.Join("testdata", "small.xls"))
	must(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if book, err := Parse("a.xls", data); err == nil && len(book.Sheets) == 0 {
			t.Fatal("a book with no sheet")
		}
	})
}
