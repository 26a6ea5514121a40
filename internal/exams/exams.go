// Package exams loads marked exams for the commands that train and measure the methods.
package exams

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/evaluate"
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
		exam, err := Load(filepath.Dir(key), first)
		if err != nil {
			return nil, err
		}
		if exam.Questions[0].Question.Type == kind {
			all = append(all, exam)
		}
	}
	return all, nil
}

// Load reads one exam, with the first answers to each question.
func Load(folder string, first int) (Exam, error) {
	exam, place := Exam{Name: filepath.Base(folder)}, map[string]int{}
	key, err := rows(filepath.Join(folder, "key.csv"))
	if err != nil {
		return exam, err
	}
	mark := func(s string) scoring.Mark { f, _ := strconv.ParseFloat(s, 64); return scoring.MarkOf(f) }
	for _, k := range key {
		q := scoring.Question{Name: k["question"], Type: scoring.Type(k["type"]), Prompt: k["prompt"], Scheme: k["scheme"],
			Scale: scoring.Scale{Min: mark(k["min"]), Max: mark(k["max"]), Step: mark(k["step"])}}
		for n := range 20 {
			if r := k[strings.TrimSuffix("reference "+strconv.Itoa(n+1), " 1")]; r != "" {
				q.References = append(q.References, r)
			}
		}
		place[q.Name], exam.Questions = len(exam.Questions), append(exam.Questions, evaluate.Marked{Question: q})
	}
	answers, err := rows(filepath.Join(folder, "answers.csv"))
	for _, a := range answers {
		if q := &exam.Questions[place[a["question"]]]; len(q.Answers) < first {
			q.Answers = append(q.Answers, scoring.Answer{Student: scoring.Student{ID: a["student"]}, Question: a["question"], Status: scoring.Answered, Text: a["answer"]})
			q.Marks = append(q.Marks, mark(a["mark"]))
		}
	}
	return exam, err
}

func rows(path string) ([]map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff"))).ReadAll()
	if err != nil {
		return nil, err
	}
	var all []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for c, name := range records[0] {
			row[name] = record[c]
		}
		all = append(all, row)
	}
	return all, nil
}
