package app

import (
	"context"
	"slices"

	"zhupi/scoring"
	"zhupi/storage"
)

// triedAmong is how many unread answers a tried one is set among, so that trying stays quick.
const triedAmong = 150

// Try marks a text as one more answer to a row of the key, which need not be
// saved, after learning from the teacher's marks. It changes nothing.
func (e *Exam) Try(ctx context.Context, row KeyRow, glossary scoring.Glossary, answer string) (scoring.Verdict, error) {
	question, record := withDefaults(row.Question), e.Snapshot().record
	if err := checkScale(question); err != nil {
		return scoring.Verdict{}, err
	}
	source := &storage.Question{Question: question}
	if 0 <= row.ID && row.ID < len(record.Questions) {
		source.Notes = record.Questions[row.ID].Notes
		for i, saved := range record.Questions[row.ID].Answers {
			if i < triedAmong || source.Notes[saved.Student].Given != nil {
				source.Answers = append(source.Answers, saved)
			}
		}
	}
	students := append(slices.Clip(record.Students), scoring.Student{})
	source.Answers = append(source.Answers, storage.Answer{Student: len(record.Students), Status: scoring.Answered, Text: answer})
	task := &task{question, glossary, record.Method, newRoll(source, students, rollOrder(students)), ReadRule(question)}
	decision, err := e.marking.aside(ctx, task, source, Care(record.Care))
	if err != nil {
		return scoring.Verdict{}, err
	}
	return decision.Verdicts[task.roll.index[len(record.Students)]], nil
}
