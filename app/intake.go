package app

import (
	"maps"
	"slices"
	"time"

	"zhupi/scoring"
	"zhupi/storage"
	"zhupi/storage/sheet"
)

// Intake counts what some sheets do to an exam.
type Intake struct {
	Students, NewStudents int // in the sheets
	Added, Replaced       int // answers; those that are saved already are neither
	Unmarked              int // of the replaced: those that the teacher had marked, which go back to review
}

// unkeyedMax is the max of a question that came with no key, until the teacher gives one.
const unkeyedMax = 10 * scoring.One

// takeAnswers gives a record with the answers of some sheets, and any questions that only they name.
func takeAnswers(record *storage.Exam, layouts []Layout) (*storage.Exam, Intake, []scoring.Message, error) {
	key := keyOf(record)
	read, err := sheet.ReadLayouts(layouts, key.questions(), submissions(record))
	if err != nil {
		return nil, Intake{}, nil, err
	}
	if len(key.Rows) == 0 {
		for _, question := range read.Questions {
			question.Max = unkeyedMax
			key.Rows = append(key.Rows, KeyRow{NewQuestion, question})
		}
		read.Warnings = append(read.Warnings, scoring.Say("There is no key yet, so each question is out of %v until you give one",
			"还没有参考答案，每题暂按满分 %v 分计，请稍后补上", unkeyedMax))
	}
	next, err := key.apply(record)
	if err != nil {
		return nil, Intake{}, nil, err
	}
	var intake Intake
	byQuestion := intake.enrol(next, read.Answers)
	for _, id := range next.Order {
		next.Questions[id] = intake.merge(next.Questions[id], byQuestion[next.Questions[id].Name])
	}
	if intake.Unmarked > 0 {
		read.Warnings = append(read.Warnings, scoring.Say("%d answers changed after you marked them, and go back to review",
			"%d 份答案在您批改之后有变动，需要重新批阅", intake.Unmarked))
	}
	return next, intake, read.Warnings, nil
}

func submissions(record *storage.Exam) (saved []sheet.Submission) {
	for _, id := range record.Order {
		question := record.Questions[id]
		for _, a := range question.Answers {
			submission := sheet.Submission{Answer: scoring.Answer{Student: record.Students[a.Student], Question: question.Name, Status: a.Status, Text: a.Text}}
			if a.Sent != 0 {
				submission.Time = time.Unix(0, a.Sent).UTC()
			}
			saved = append(saved, submission)
		}
	}
	return saved
}

// seat is a student without the name, which a later sheet may add.
func seat(student scoring.Student) scoring.Student {
	student.Name = ""
	return student
}

func seats(record *storage.Exam) map[scoring.Student]int {
	index := make(map[scoring.Student]int, len(record.Students))
	for i, student := range record.Students {
		index[seat(student)] = i
	}
	return index
}

// enrol adds the new students to a record, and sorts their answers by question.
func (in *Intake) enrol(record *storage.Exam, answers []sheet.Submission) map[string][]storage.Answer {
	index, seen := seats(record), map[int]bool{}
	record.Students = slices.Clone(record.Students)
	byQuestion := map[string][]storage.Answer{}
	for _, a := range answers {
		student, known := index[seat(a.Student)]
		if !known {
			student, index[seat(a.Student)] = len(record.Students), len(record.Students)
			record.Students = append(record.Students, a.Student)
			in.NewStudents++
		}
		record.Students[student], seen[student] = a.Student, true
		answer := storage.Answer{Student: student, Status: a.Status, Text: a.Text}
		if !a.Time.IsZero() {
			answer.Sent = a.Time.UnixNano()
		}
		byQuestion[a.Question] = append(byQuestion[a.Question], answer)
	}
	in.Students = len(seen)
	return byQuestion
}

func (in *Intake) merge(question *storage.Question, incoming []storage.Answer) *storage.Question {
	answers := make(map[int]storage.Answer, len(question.Answers)+len(incoming))
	for _, answer := range question.Answers {
		answers[answer.Student] = answer
	}
	for _, answer := range incoming {
		old, found := answers[answer.Student]
		if !found {
			in.Added++
		} else if !sameAnswer(old.Status, old.Text, answer) {
			in.Replaced++
			if stands(question.Notes[answer.Student].Given, old, question.Scale) {
				in.Unmarked++
			}
		}
		answer.Issued = old.Issued
		answers[answer.Student] = answer
	}
	merged := slices.SortedFunc(maps.Values(answers), func(a, b storage.Answer) int { return a.Student - b.Student })
	if slices.Equal(merged, question.Answers) {
		return question
	}
	return &storage.Question{Question: question.Question, Answers: merged, Notes: question.Notes}
}

// takeMarks gives a record with the teacher's marks from a sheet, as one action.
func takeMarks(record *storage.Exam, path string) (*storage.Exam, []scoring.Message, error) {
	key := keyOf(record)
	marks, warnings, err := sheet.ReadMarks(path, key.questions(), record.Students)
	if err != nil {
		return nil, nil, err
	}
	students, questions := seats(record), map[string]int{}
	for _, row := range key.Rows {
		questions[row.Name] = row.ID
	}
	notes := map[AnswerID]storage.Note{}
	for _, mark := range marks {
		id := AnswerID{Question: questions[mark.Question], Student: students[seat(mark.Student)]}
		question := record.Questions[id.Question]
		answer, found := question.Find(id.Student)
		if !found {
			return nil, nil, scoring.Say("%s: %s has a mark for question %s, but no answer to it", "%s：%s 第 %s 题有分数，却没有作答记录",
				path, mark.Student.Label(), mark.Question)
		}
		note := question.Notes[id.Student]
		if old := note.Given; !stands(old, answer, question.Scale) || old.Mark != mark.Mark || old.Scale != question.Scale {
			note.Given = &storage.Given{Mark: mark.Mark, Status: answer.Status, Text: answer.Text, Scale: question.Scale}
			notes[id] = note
		}
	}
	return record.Record(storage.Marked, notes), warnings, nil
}

// ImportMarks takes the teacher's marks from a sheet of student, question and mark: all, or none.
func (e *Exam) ImportMarks(path string) (warnings []scoring.Message, err error) {
	err = e.update(func(record *storage.Exam) (next *storage.Exam, err error) {
		next, warnings, err = takeMarks(record, path)
		return next, err
	})
	return warnings, err
}

// checkRoster says who has no paper, and whose paper is not on the roster.
func checkRoster(roster, students []scoring.Student) (warnings []scoring.Message) {
	missing, unknown := sheet.CheckRoster(roster, students)
	for _, student := range missing {
		warnings = append(warnings, scoring.Say("%s is on the roster, and has no paper", "%s 在名单上，但没有答卷", student.Label()))
	}
	for _, student := range unknown {
		warnings = append(warnings, scoring.Say("%s has a paper, and is not on the roster", "%s 有答卷，但不在名单上", student.Label()))
	}
	return warnings
}
