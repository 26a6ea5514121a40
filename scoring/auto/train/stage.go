package main

import (
	"slices"

	"zhupi/internal/exams"
	"zhupi/scoring"
	"zhupi/scoring/evaluate"
)

// stage makes the classes that real exams lack: all right, all wrong, all off
// the topic, and of one student. Without them the prior would mark on a curve.
func stage(exam exams.Exam) (classes []evaluate.Marked) {
	const questions, size = 20, 8
	n := len(exam.Questions)
	for k := range min(n, questions) {
		q := k * n / min(n, questions)
		whole, other := exam.Questions[q], exam.Questions[(q+(n+1)/2)%n].Head(size/2)
		scale := whole.Question.Scale
		astray := evaluate.Marked{Question: whole.Question, Answers: other.Answers, Marks: slices.Repeat([]scoring.Mark{scale.Min}, len(other.Answers))}
		for _, class := range []evaluate.Marked{
			only(whole, func(m scoring.Mark) bool { return m == scale.Max }).Head(size),
			only(whole, func(m scoring.Mark) bool { return scale.Fraction(m) <= 0.3 }).Head(size),
			astray, whole.Head(1),
		} {
			if len(class.Answers) > 0 {
				classes = append(classes, class)
			}
		}
	}
	return classes
}

func only(class evaluate.Marked, wanted func(scoring.Mark) bool) evaluate.Marked {
	part := evaluate.Marked{Question: class.Question}
	for i, mark := range class.Marks {
		if wanted(mark) {
			part.Answers, part.Marks = append(part.Answers, class.Answers[i]), append(part.Marks, mark)
		}
	}
	return part
}
