package sheet

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"zhupi/scoring"
)

func TestWhoIsWho(t *testing.T) {
	const header = "班级,学号,姓名,提交时间,Q1,Q2\n"
	cases := []sheetCase{
		{"the later submission stands", ",1,Ann,2026/11/3 9:59,old,old\n,1,Ann,2026/11/3 10:01,new,", "1 Ann: 1=new 2=(blank)", say("1 Ann submitted more than once")},
		{"of three, two at one time", ",1,Ann,2026/11/3 9:00,z,z\n,1,Ann,2026/11/3 10:00,a,a\n,1,Ann,2026/11/3 10:00,b,b", "1 #1 Ann: 1=b 2=b; 1 #2 Ann: 1=a 2=a", say("all were kept")},
		{"no time to go by", ",1,Ann,,a,b\n,1,Ann,,c,d", "1 #1 Ann: 1=c 2=d; 1 #2 Ann: 1=a 2=b", say("all were kept")},
		{"one ID and two names", ",1,Ann,2026/11/3 9:00,a,b\n,1,Bo,2026/11/3 10:00,c,d", "1 #1 Bo: 1=c 2=d; 1 #2 Ann: 1=a 2=b", say("all were kept")},
		{"one ID, and a name left out", ",1,Ann,2026/11/3 9:00,a,b\n,1,,2026/11/3 10:00,c,d", "1 #1 Ann: 1=a 2=b; 1 #2: 1=c 2=d", say("all were kept")},
		{"one name and no ID", ",,王三,2026/11/3 9:00,a,b\n,,王三,2026/11/3 10:00,a,b", "王三 #1: 1=a 2=b; 王三 #2: 1=a 2=b", say("all were kept")},
		{"a row pasted twice", ",1,Ann,,a,b\n,1,Ann,,a,b", "1 Ann: 1=a 2=b", nil},
		{"seat numbers repeat", "10班,1,Ann,,a,b\n2班,1,Ann,,c,d", "2班 1 Ann: 1=c 2=d; 10班 1 Ann: 1=a 2=b", nil},
		{"absent, then sat it", ",1,Ann,,缺考,\n,1,Ann,,a,b", "1 Ann: 1=a 2=b", say("more than once")},
		{"answers and no student", ",1,Ann,,a,b\n,,,,c,d", "1 Ann: 1=a 2=b; ?: 1=c 2=d", say("names no student")},
	}
	check(t, quiz, slices.Collect(func(yield func(sheetCase) bool) {
		for _, c := range cases {
			rows := strings.Split(c.text, "\n")
			slices.Reverse(rows)
			_ = yield(sheetCase{c.name, header + c.text, c.answers, c.said}) && yield(sheetCase{c.name + ", reversed", header + strings.Join(rows, "\n"), c.answers, c.said})
		}
	}))
}

func TestOneFileAClass(t *testing.T) {
	const one, two = "座号,姓名,Q1,Q2\n1,Ann,a,b\n2,Bo,c,d", "座号,姓名,Q1,Q2\n1,Cy,e,f\n2,Di,g,h"
	both := func(a, b string) string {
		return fmt.Sprintf("%[1]s 1 Ann: 1=a 2=b; %[1]s 2 Bo: 1=c 2=d; %[2]s 1 Cy: 1=e 2=f; %[2]s 2 Di: 1=g 2=h", a, b)
	}
	for want, paths := range map[string][]string{
		both("高一(1)班", "高一(2)班"): {file(t, "期中高一(1)班.csv", one), file(t, "期中高一(2)班.csv", two)},
		both("east", "west"):     {file(t, "east.csv", one), file(t, "west.csv", two)},
		both("甲", "乙"):           {workbook(t, nil, "甲", one, "乙", two)},
	} {
		read, err := readAnswers(paths, quiz, nil)
		slices.SortStableFunc(read.Answers, func(a, b Submission) int { return strings.Compare(a.Student.Name, b.Student.Name) })
		if strings.Contains(want, "班") {
			expect(t, read, err, want)
		} else {
			expect(t, read, err, want, "kept as the class")
		}
	}
}

func TestLateFiles(t *testing.T) {
	const timed, plain, named = "ID,Name,Submitted,Q1,Q2\n", "ID,Name,Q1,Q2\n", "Name,Q1,Q2\n"
	for _, c := range []struct {
		name, first, late, answers string
		said                       []string
	}{
		{"a later time replaces", timed + "1,Ann,30/11/2026 9:00,a,b", timed + "1,Ann,1/12/2026 9:00,c,d", "1 Ann: 1=c 2=d", say("submitted again")},
		{"an earlier time does not", timed + "1,Ann,2026-11-03 9:00,a,b", timed + "1,Ann,2026-11-02 9:00,c,d", "", say("later answers saved already")},
		{"a corrected sheet", plain + "1,Ann,a,b", plain + "1,Ann,a,c", "1 Ann: 1=a 2=c", nil},
		{"a corrected answer", "student,question,answer\n1,1,a\n2,1,b", "student,question,answer\n1,1,a\n2,1,d", "1: 1=a; 2: 1=d", say("No sheet has")},
		{"absence replaces no answer", plain + "1,Ann,a,b", plain + "1,Ann,缺考,", "", say("kept")},
		{"another name under a saved ID", plain + "1,Ann,a,b", plain + "1,Bo,c,d", "1 #2 Bo: 1=c 2=d", say("all were kept")},
		{"twins keep their numbers", named + "王三,a,b\n王三,c,d", named + "王三,z,b\n王三,c,d", "王三 #1: 1=c 2=d; 王三 #2: 1=z 2=b", nil},
		{"a saved name with other answers", named + "王三,a,b", named + "王三,c,d", "王三 #2: 1=c 2=d", say("all were kept")},
		{"a late paper finds its class", "Class," + plain + "3,1,Ann,缺考,", plain + "1,Ann,a,b", "3 1 Ann: 1=a 2=b", nil},
		{"IDs whose zeros Excel dropped", plain + "007,Ann,a,b", plain + "7,Ann,a,b", "007 Ann: 1=a 2=b", nil},
		{"another class's seats", plain + "1,Ann,a,b\n2,Bo,c,d", plain + "1,Cy,e,f\n2,Di,g,h", "late 1 Cy: 1=e 2=f; late 2 Di: 1=g 2=h", say(`kept as the class "late"`)},
		{"a named class with the same seats", "ID,Q1,Q2\n1,a,b", "Class,ID,Q1,Q2\n2,1,c,d", "2 1: 1=c 2=d", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			first, err := readAnswers([]string{file(t, "first.csv", c.first)}, quiz, nil)
			must(t, err)
			late, err := readAnswers([]string{file(t, "late.csv", c.late)}, quiz, first.Answers)
			expect(t, late, err, c.answers, c.said...)
		})
	}
}

// With few IDs, names, times and texts, rows collide in every way.
func TestOrderOfRowsNeverMattersAndImportingAgainAddsNobody(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for round := range 600 {
		header, rows := "Class,ID,Name,Time,Q1,Q2", make([]string, 1+random.IntN(8))
		for i := range rows {
			first := pick("a", "b", "", "缺考")
			if round%2 == 1 {
				header, first = "Class,ID,Name,Time,Question,Answer", pick("1", "2")
			}
			rows[i] = strings.Join([]string{pick("", "", "A", "a"), pick("1", "01", "2", ""), pick("Ann", "ann", "Bo", ""),
				pick("", "2026-01-01 9:00", "2026-01-01 10:00"), first, pick("c", "d")}, ",")
		}
		read := func(saved []Submission) []Submission {
			random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			book, err := Parse("a.csv", []byte(header+"\n"+strings.Join(rows, "\n")))
			must(t, err)
			read, err := ReadLayouts([]Layout{book.Sheets[0].Layout(0, quiz)}, quiz, saved)
			must(t, err)
			return read.Answers
		}
		first := read(nil)
		if shuffled := read(nil); !slices.Equal(first, shuffled) {
			t.Fatalf("%q gives\n%v\n%v", rows, first, shuffled)
		}
		if again := read(first); digest(again) != digest(first) {
			t.Fatalf("%q gives\n%s, then\n%s", rows, digest(first), digest(again))
		}
		seen := map[[3]string]bool{}
		for _, a := range first {
			seen[[3]string{a.Student.Class, a.Student.ID, a.Question}] = true
		}
		if len(seen) != len(first) {
			t.Fatalf("%q gives one identity twice: %s", rows, digest(first))
		}
	}
}

func TestTimes(t *testing.T) {
	want := time.Date(2026, 11, 13, 14, 5, 0, 0, time.UTC)
	for _, text := range []string{
		"2026/11/13 14:05:00", "2026-11-13T14:05:00Z", "2026-11-13 22:05:00 +0800", "2026/11/13 10:05:00 PM GMT+8", "2026年11月13日 下午2:05", "2026年11月13日 星期五 14时05分",
		"11/13/26 2:05 pm", "13.11.2026 14:05", "13 November 2026  2:05 PM", "Nov 13, 2026 2:05 p.m.", "Friday, 13 November 2026, 2:05 PM", "46339.586805556", "20261113140500",
	} {
		l := Layout{Sheet: &Sheet{rows: [][]cell{{{text: text}}}}, Columns: []Column{{Role: Time}}}
		if got := l.times(time.Time{})[0]; !got.Equal(want) {
			t.Errorf("%s is read as %v", text, got)
		}
	}
	for _, text := range []string{"95秒", "-", "120", "2026/13/13 10:00"} {
		if got := (cell{text: text}).time(false); !got.IsZero() {
			t.Errorf("%s is read as %v", text, got)
		}
	}
}

func TestAnotherClassesSheetIsNeverLeftOut(t *testing.T) {
	path := workbook(t, nil, "1班", "ID,Q1,Q2\n007,1,2", "2班", "ID,Q1,Q2\n008,3,good")
	read, err := readAnswers([]string{path}, quiz, nil)
	expect(t, read, err, "1班 007: 1=1 2=2; 2班 008: 1=3 2=good")
	_, _, err = ReadMarks(path, quiz, []scoring.Student{read.Answers[0].Student, read.Answers[2].Student})
	expectSaid(t, nil, err, `[2班] C2: "good" is not a mark`)
}
