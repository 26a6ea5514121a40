package sheet

import (
	"slices"
	"testing"

	"zhupi/scoring"
)

type sheetCase struct {
	name, text, answers string
	said                []string
}

func check(t *testing.T, questions []scoring.Question, cases []sheetCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			read, err := readAnswers([]string{file(t, "a.csv", c.text)}, questions, nil)
			expect(t, read, err, c.answers, c.said...)
		})
	}
}

func say(words ...string) []string { return words }

func TestLayouts(t *testing.T) {
	const ann = "007 Ann: 1=light 2=heat"
	check(t, quiz, []sheetCase{
		{"by number, in another order", "Student No.,Name,Question 2,q01\n007,Ann,heat,light", ann, nil},
		{"Chinese numerals and notes", "考号,学生姓名,第一题（4分）,第 2 题 简答题\n007,Ann,light,heat", ann, nil},
		{"both languages", "学号 Student ID,姓名/Name,题1,题2\n007,Ann,light,heat", ann, nil},
		{"a form's numbering", "序号,1.请输入您的学号,2、你的姓名是？,3、性别,4、植物为什么需要阳光?,5、Why does a puddle dry up\n1,007,Ann,F,light,heat", ann, nil},
		{"a form that numbers from its first question", "学号,姓名,1、植物为什么需要阳光？,2、why does a puddle dry up?\n007,Ann,light,heat", ann, nil},
		{"a prompt reworded a little", "ID,What is your name?,请说明植物为什么需要阳光。,Why does a puddle dry up? Explain in one sentence.\n007,Ann,light,heat", ann, nil},
		{"titles, notes and totals", "Year 8 quiz,,,\nTeacher: X,Date,3 Nov\n\nID,Name,Q1,Q2\nPoints Possible,,4,4\n007,Ann,light,heat\n,,,\nID,Name,Q1,Q2\n平均分,,1,2\n制表人：X", ann, nil},
		{"a title of one heading", "Name:,\nID,Name,Q1,Q2\n007,Ann,light,heat", ann, nil},
		{"two header rows, students above", "学号,姓名,第1题,,第2题,\n,,得分,作答,得分,作答\n007,Ann,3,light,,heat", ann, nil},
		{"two header rows, students below", ",,第1题,,第2题,\n学号,姓名,作答,得分,作答,得分\n007,Ann,light,3,heat,1", ann, nil},
		{"questions under a part", "学号,姓名,简答题,\n,,1,2\n007,Ann,light,heat", ann, nil},
		{"prompts under numbers", "学号,姓名,第1题,第2题\n,,植物为什么需要阳光？,Why does a puddle dry up?\n007,Ann,light,heat", ann, nil},
		{"a header repeated over the score", "学号,姓名,第1题,第1题,第2题,第2题\n007,Ann,light,3,heat,", ann, nil},
		{"scores beside answers", "学号,姓名,第1题答案,第1题得分,Q2,Q2 score,得分,总分\n007,Ann,light,3,heat,1,4,4", ann, nil},
		{"Moodle with wording and right answers", "Surname,First name,ID number,Email address,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n" +
			"Lee,Ann,007,a@x.edu,Why?,light,sun,How?,-,sun\nOverall average,,,,,,,,,", "007 Ann Lee: 1=light 2=(blank)", nil},
		{"Canvas with whole points", "name,id,sis_id,101: 植物为什么需要阳光？,1,102: Why does a puddle dry up?,2,score\nAnn,55,007,light,0,heat,0,0", ann, nil},
		{"an anonymous Microsoft form", "ID,Start time,Email,Name,学号,Name2,Q1,Q2\n1,2026-01-02 10:00,anonymous,,007,Ann,light,heat", ann, nil},
		{"Google's Username is an address", "Timestamp,Username,Name,Q1,Q2\n2026-01-02 10:00,a@x.edu,Ann,light,heat", "a@x.edu Ann: 1=light 2=heat", nil},
		{"one row an answer, by prompt", "学号,姓名,题目,答案,得分\n007,Ann,Why does a puddle dry up?,heat,1\n007,Ann,第1题,light,9", ann, nil},
		{"IDs guarded from Excel", "ID,Q1,Q2\n\"=\"\"007\"\"\",a,b\n'008,c,d\n\"\t009\",e,f\n10.0,g,h", "007: 1=a 2=b; 008: 1=c 2=d; 009: 1=e 2=f; 10: 1=g 2=h", nil},
		{"numbers that a program wrote", "class,student,question,answer\n3.0,007,1.0,a\n３,007,2E+00,b\n```", "3 007: 1=a 2=b", nil},
		{"a lookup that failed", "ID,Name,Q1,Q2\n#N/A,Ann,a,b", "Ann: 1=a 2=b", nil},
		{"what a question is worth", "ID,Name,Q1 (4 marks),Question 2 [4 points]\n007,Ann,light,heat", ann, nil},
		{"a prompt that ends as a score's header does", "ID,Name,Q1,Why does a puddle dry up? Give two points,Why does a puddle dry up? Give two points - score\n007,Ann,light,heat,3", ann, nil},
		{"a name that is nearly N/A", "Name,Q1,Q2\nNa,a,b", "Na: 1=a 2=b", nil},
		{"blanks of one question", "ID,第1题(1),第1题(2),第2题\n007,a,b,c", "007: 1=a\nb 2=c", say("a.csv C1", "joined")},
		{"an unknown column", "ID,Name,House,Q1,Q2\n007,Ann,Red,light,heat", ann, say(`C1: the column "House" was not used`)},
		{"an unknown heading for students", "Matrikel,Q1,Q2\n007,light,heat", "007: 1=light 2=heat", say("taken for the students' IDs")},
		{"a question with no column", "ID,Q1\n007,light", "007: 1=light", say("No sheet has answers", ": 2")},
		{"numbered on from another paper", "ID,Name,第21题,第22题\n007,Ann,light,heat", ann, say("matched in order")},
		{"IDs that Excel rounded", "ID,Name,Q1,Q2\n1.10101E+17,Ann,a,b\n1.10101E+17,Bo,c,d", "1.10101E+17 #1 Bo: 1=c 2=d; 1.10101E+17 #2 Ann: 1=a 2=b", say("A2", "lost its last digits")},

		{"a question that the key lacks", "ID,Q1,Q2,Q3\n007,a,b,c", "", say(`a.csv D1: the key has no question "Q3"`)},
		{"a question in place of the key's", "ID,Q1,Q3\n007,a,b", "", say(`C1: the key has no question "Q3"`)},
		{"a prompt that the key lacks", "ID,植物为什么需要阳光？,What is a cloud made of?\n007,a,b", "", say("C1: the key has no question")},
		{"a numbered prompt that is not the key's", "ID,1. 植物为什么需要阳光？,2. What is a cloud made of?\n007,a,b", "", say("C1: the key has no question")},
		{"a row's question that the key lacks", "student,question,answer\n007,1,a\n\n007,9,b", "", say(`B4: the key has no question "9"`)},
		{"a row with no question", "student,question,answer\n007,,a", "", say("B2: the question is missing")},
		{"a comma outside quotes", "ID,Q1,Q2\n007,a,b\n008,a,b,c", "", say("D3", "more cells than the header")},
		{"a quote never closed", "ID,Q1,Q2\n007,\"a,b\n008,a,b", "", say("line 2")},
		{"a header alone", "ID,Q1,Q2\n", "", say("no answers below")},
		{"no column of answers", "student,question\nAnn,1\nAnn,2", "", say("no header was found")},
		{"no header", "007,light,heat\n008,1,2", "", say("no header was found")},
	})
}

func TestKeysWithOtherNames(t *testing.T) {
	check(t, []scoring.Question{question("1", ""), question("2", "")}, []sheetCase{
		{"a form's numbers are not the key's", "1、姓名,2、植物为什么需要阳光？,3、水洼为什么会干？\nAnn,light,heat", "Ann: 1=light 2=heat", say("matched in order")},
		{"prompts with no numbers", "ID,Why do plants need sun?,Describe evaporation\n007,light,heat", "007: 1=light 2=heat", say("matched in order")},
	})
	check(t, []scoring.Question{question("1.1", ""), question("1.10", ""), question("11", ""), question("作文", "")}, []sheetCase{
		{"numbers that look alike", "ID,Q11,1.10,第1题(1),作文\n007,c,b,a,d", "007: 1.1=a 1.10=b 11=c 作文=d", nil},
	})
	check(t, []scoring.Question{question("sun", ""), question("time", "")}, []sheetCase{
		{"Moodle counts its responses", "Email,Response 1,Response 2\na@x.edu,light,heat", "a@x.edu: sun=light time=heat", say("matched in order")},
		{"a name that is also a heading", "ID,Time,SUN\n007,heat,light", "007: sun=light time=heat", nil},
	})
	check(t, quiz[:1], []sheetCase{{"one question needs no number", "姓名,作答\nAnn,light", "Ann: 1=light", nil}})
}

func TestWaysOfHavingNoAnswer(t *testing.T) {
	check(t, quiz, []sheetCase{
		{"absent once is absent throughout", "ID,Q1,Q2\n1,缺考,\n2,Absent,absent\n3,免考,heat", "1: 1=(absent) 2=(absent); 2: 1=(absent) 2=(absent); 3: 1=(absent) 2=heat", nil},
		{"absent by a remark", "ID,Q1,Q2,备注\n1,,,病假\n2,,,迟到", "1: 1=(absent) 2=(absent); 2: 1=(blank) 2=(blank)", nil},
		{"absent beside the name", "ID,Name,Q1,Q2\n1,张一（缺考）,,", "1 张一: 1=(absent) 2=(absent)", nil},
		{"platforms' blanks", "ID,Q1,Q2\n1,（空）,(跳过)\n2,空,0", "1: 1=(blank) 2=(blank); 2: 1=空 2=0", nil},
		{"pictures and links", "ID,Q1,Q2\n1,\"=DISPIMG(\"\"ID_1\"\",1)\",https://example.org/u/1\n2,IMG_01.jpg,see https://example.org",
			`1: 1==DISPIMG("ID_1",1)(unreadable) 2=https://example.org/u/1(unreadable); 2: 1=IMG_01.jpg(unreadable) 2=see https://example.org`, nil},
	})
	check(t, []scoring.Question{question("1", "", "-"), question("2", "", "absent")}, []sheetCase{
		{"the key's own word is an answer", "ID,Q1,Q2\n1,-,Absent", "1: 1=- 2=Absent", nil},
	})
}

func TestPreviewWithNoKeyCanBeCorrected(t *testing.T) {
	book, err := Parse("a.csv", []byte("Quiz\nName,Locker,Why do plants need sun?,Why does a puddle dry up?\nAnn,007,light,heat"))
	must(t, err)
	layouts, err := book.Layouts(nil)
	must(t, err)
	l := layouts[0]
	if l.HeaderRow != 1 || l.Columns[1].Sample != "007" || l.Columns[0].Role != Name {
		t.Fatalf("guessed %+v", l)
	}
	l.Columns[1].Role, l.Columns[2].Question, l.Columns[3].Question = ID, "A", "B"
	read, err := ReadLayouts([]Layout{l}, nil, nil)
	expect(t, read, err, "007 Ann: A=light B=heat")
	if got := []string{read.Questions[0].Name, read.Questions[1].Prompt}; !slices.Equal(got, []string{"A", "Why does a puddle dry up?"}) {
		t.Errorf("the questions are %+v", read.Questions)
	}
	l.Columns[0].Role, l.Columns[1].Role = Ignored, Ignored
	read, err = ReadLayouts([]Layout{l}, nil, nil)
	expect(t, read, err, "", "a column is needed for the student")
}
