// Package exams loads marked exams for the commands that train and measure the methods.
package exams

import (
	"path/filepath"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/evaluate"
	"zhupi/storage/sheet"
)

// Exam is a folder with key.csv and answers.csv.
type Exam struct {
	Name      string
	Questions []evaluate.Marked
}

// Family is equal for exams that share questions, such as one and its
// translation. A family is left out of training whole.
func (e Exam) Family() string {
	return strings.Replace(strings.TrimSuffix(e.Name, "_zh"), "asapsas", "asap", 1)
}

// LoadAll loads the exams under a folder whose questions are of one type.
func LoadAll(folder string, kind scoring.Type, first int) ([]Exam, error) {
	keys, err := filepath.Glob(filepath.Join(folder, "*", "key.csv"))
	if err != nil {
		return nil, err
	}
	var all []Exam
	for _, key := range keys {
		if read, err := sheet.ReadKey(key); err == nil && read.Questions[0].Type != kind {
			continue
		}
		exam, err := Load(filepath.Dir(key), first)
		if err != nil {
			return nil, err
		}
		all = append(all, exam)
	}
	return all, nil
}

// Load reads one exam, with the first answers to each question.
func Load(folder string, first int) (Exam, error) {
	key, err := sheet.ReadKey(filepath.Join(folder, "key.csv"))
	if err != nil {
		return Exam{}, err
	}
	rows, _, err := sheet.ReadMarked(filepath.Join(folder, "answers.csv"), key.Questions)
	if err != nil {
		return Exam{}, err
	}
	exam := Exam{Name: filepath.Base(folder)}
	for _, question := range key.Questions {
		marked := evaluate.Marked{Question: question}
		for _, row := range rows {
			if row.Question == question.Name {
				marked.Answers, marked.Marks = append(marked.Answers, row.Answer), append(marked.Marks, row.Mark)
			}
		}
		exam.Questions = append(exam.Questions, marked.Head(first))
	}
	return exam, nil
}
