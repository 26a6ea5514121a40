package sheet

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"zhupi/scoring"
)

func TestAKeyAsATeacherWritesIt(t *testing.T) {
	key, err := ReadKey(file(t, "key.csv", `期中考试参考答案
题号,题型,题目,参考答案1,参考答案2,评分标准,分值（分）,选做组,选做数,分项,同义词,术语,备注
一、选择题
1,单选题,哪个对？,B,,,2分,,,,,,易
2,填空题,填一填,甲,乙,每空0.5分,2,,,,电脑=计算机；快、迅速,叶绿体、线粒体
3,简答,,,,等待0.5分钟,3,甲组,,
4,,,,,,2.5,甲组,2,
5,作文,,,,,30,,,内容（20分）；表达：10
合计,,,,,,39.5
`))
	scale := func(full, step scoring.Mark) scoring.Scale { return scoring.Scale{Max: full, Step: step} }
	want := Key{
		Questions: []scoring.Question{
			{Name: "1", Type: scoring.Choice, Prompt: "哪个对？", References: []string{"B"}, Scale: scale(200, 100)},
			{Name: "2", Type: scoring.Short, Prompt: "填一填", References: []string{"甲", "乙"}, Scheme: "每空0.5分", Scale: scale(200, 50)},
			{Name: "3", Type: scoring.Short, Scheme: "等待0.5分钟", Scale: scale(300, 100), Set: "甲组", Choose: 2},
			{Name: "4", Type: scoring.Short, Scale: scale(250, 50), Set: "甲组", Choose: 2},
			{Name: "5", Type: scoring.Essay, Scale: scale(3000, 100), Traits: []scoring.Trait{{Name: "内容", Max: 2000}, {Name: "表达", Max: 1000}}},
		},
		Glossary: scoring.Glossary{Synonyms: [][]string{{"电脑", "计算机"}, {"快", "迅速"}}, Terms: []string{"叶绿体", "线粒体"}},
	}
	if !reflect.DeepEqual(key, want) {
		t.Errorf("got %+v, %v", key, err)
	}
}

func TestAKeyWhoseQuestionsArePrompts(t *testing.T) {
	key, err := ReadKey(file(t, "key.csv", "No.;Question;Model answer;Marks\n1.0;Why?;Because;1,5"))
	must(t, err)
	if q := key.Questions[0]; q.Name != "1" || q.Prompt != "Why?" || q.References[0] != "Because" || q.Max != 150 {
		t.Errorf("got %+v", q)
	}
}

func TestFaultyKeys(t *testing.T) {
	for text, said := range map[string]string{
		"question,max\n1,":                          "key.csv B2: the question has no max",
		"question,max\n1,two":                       `B2: "two" is not a mark`,
		"question,max\n1,NaN":                       "B2",
		"question,max\n1,\"1,000\"":                 "B2",
		"question,max\n1,99999999999":               "B2",
		"question,max\n1,0":                         "B2: the max, 0, must be above the min",
		"question,min,max\n1,3,2":                   "C2: the max",
		"question,max,step\n1,2,0":                  "C2: a step of 0",
		"question,max,step\n1,2,3":                  "C2: a step of 3",
		"question,max,step\n1,2,0.125":              "C2: 0.125 has more than two decimal places",
		"question,max\n1.1,2\n1.1,2":                "A3: question 1.1 is in row 2 too",
		"question,max\n,2":                          "A2: the question has no name",
		"question,type,max\n1,oral,2":               `B2: the type "oral"`,
		"question,max,traits\n1,30,Ideas 10":        "C2: the traits add up to 10",
		"question,max,set,choose\n1,2,A,3\n2,2,A,3": "D2: how many count",
		"question,max,marks\n1,2,2":                 "C1",
		"question,max\n1,2,5":                       "C2: this row has more cells",
		"question,max\n":                            "no key was found",
		"question,reference\n1,a":                   "no key was found",
		"student,question,answer,mark\n1,1,a,2":     "no key was found",
	} {
		_, err := ReadKey(file(t, "key.csv", text))
		expectSaid(t, nil, err, said)
	}
}

var sitters = []scoring.Student{
	{ID: "007", Name: "Ann"}, {ID: "B@x.edu", Name: "Bo"}, {ID: "1", Name: "Cy", Class: "高一(3)班"}, {ID: "1", Name: "Di", Class: "高一(13)班"},
	{ID: "王三 #1", Name: "王三"}, {ID: "王三 #2", Name: "王三"},
}

func TestMarks(t *testing.T) {
	for text, want := range map[string]string{
		"student,question,mark\n007,2,2.5E-01\n007,1,4\nb@X.edu,Q1,\n7,第1题,4.0": "007/1=4 007/2=0.25",
		"学号;题号;得分\n007;1;2,5\n王三 #2;2;３分\nb@X.edu;1;1½\nB@x.edu;2;缺考":           "007/1=2.5 B@x.edu/1=1.5 王三 #2/2=3",
		"班级,座号,第1题,第2题,总分\n3班,1,1,2,3\n13,1,0,,0":                               "1/1=1 1/2=2 1/1=0",
		"Name,Q1,Q1 score,Q2,Q2 score\nAnn,light,3,heat,1":                      "007/1=3 007/2=1",
		"student,question,answer,mark\n007,1,light,3":                           "007/1=3",
		"student,question,mark\n":                                               "",
		"student,question,mark\n007,1,2\n007,2,4.5":                             "marks.csv C3: the mark 4.5 is outside question 2's range of 0 to 4",
		"student,question,mark\n007,1,-1":                                       "C2: the mark -1 is outside",
		"student,question,mark\n007,1,good":                                     `C2: "good" is not a mark`,
		"student,question,mark\n007,1,2,5":                                      "D2: this row has more cells",
		"student,question,mark\n007,3,1":                                        "B2: the key has no question",
		"class,student,name,question,mark\n103,1,Cy,1,2":                        "1/1=2",
		"class,student,question,mark\n4,1,1,2":                                  "no answers are from",
		"student,question,mark\n008,1,1":                                        `no answers are from the student "008"`,
		"student,name,question,mark\n007,Bo,1,1":                                "no answers are from",
		"student,question,mark\n1,1,1":                                          "could be",
		"student,question,mark\n王三,1,1":                                         "could be",
		"student,question,mark\n007,1,1\n007,1,2":                               "C3: the mark is 2 here, but 1 for the same answer at marks.csv C2",
		"student,question,answer\n007,1,light":                                  "no header was found",
	} {
		marks, warnings, err := ReadMarks(file(t, "marks.csv", text), quiz, sitters)
		if err != nil && want != "" {
			expectSaid(t, nil, err, want)
			continue
		}
		var got []string
		for _, m := range marks {
			got = append(got, fmt.Sprintf("%s/%s=%v", m.Student.ID, m.Question, m.Mark))
		}
		if expectSaid(t, warnings, err); strings.Join(got, " ") != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
}

func TestMarkedAnswersKeepTheFilesOrder(t *testing.T) {
	for text, want := range map[string]string{
		"student,question,answer,mark,rater 1,rater 2\n9,2,a,1.5,1,2\n3,1,b,,,\n1,1,c,4,4,": "9/2 a 1.5 [1 2]; 1/1 c 4 []; ",
		"学号,第1题,,第2题,\n,作答,得分,作答,得分\n9,a,1,b,\n1,c,3,d,0":                                   "9/1 a 1 []; 1/1 c 3 []; 1/2 d 0 []; ",
	} {
		marked, warnings, err := ReadMarked(file(t, "a.csv", text), quiz)
		expectSaid(t, warnings, err, "1 answers have no mark")
		got := ""
		for _, m := range marked {
			got += fmt.Sprintf("%s/%s %s %v %v; ", m.Student.ID, m.Question, m.Text, m.Mark, m.Raters)
		}
		if got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestRoster(t *testing.T) {
	roster, err := ReadRoster(file(t, "roster.csv", "花名册\n序号,班级,学号,姓名,性别\n1,,7,Ann,F\n2,,42,Bo,M\n3,3,1,Cy,F\n4,3,2,Ed,M\n5,,43,王三,M\n共5人"))
	must(t, err)
	missing, unknown := CheckRoster(roster, sitters)
	if !slices.Equal(missing, []scoring.Student{{ID: "2", Name: "Ed", Class: "3"}}) || !slices.Equal(unknown, sitters[3:4]) {
		t.Errorf("missing %v, unknown %v", missing, unknown)
	}
}
