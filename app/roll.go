package app

import (
	"slices"

	"zhupi/scoring"
	"zhupi/storage"
)

// roll is one question's answers in the order in which they are shown.
type roll struct {
	answers  []scoring.Answer
	students []int       // for each answer
	index    map[int]int // by student
}

func newRoll(question *storage.Question, students []scoring.Student, order []int) *roll {
	r := &roll{index: make(map[int]int, len(question.Answers))}
	for _, student := range order {
		if answer, found := question.Find(student); found {
			r.index[student] = len(r.answers)
			r.students = append(r.students, student)
			r.answers = append(r.answers, scoring.Answer{Student: students[student], Question: question.Name, Status: answer.Status, Text: answer.Text})
		}
	}
	return r
}

// rollOrder sorts the indexes of students by class and then by ID.
func rollOrder(students []scoring.Student) []int {
	order := make([]int, len(students))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return students[i].Compare(students[j]) })
	return order
}
