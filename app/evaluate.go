package app

import (
	"context"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/metrics"
	"zhupi/storage/sheet"
)

// The defaults of a Trial.
const (
	DefaultFirst = evaluate.First
	DefaultRead  = evaluate.Read
)

// Trial measures methods against a sheet that a teacher has marked.
type Trial struct {
	Answers, Key string
	Methods      []string
	First        int     // answers taken from each question
	Read         float64 // the share read at which Unread and Final are taken
	Progress     func(share float64)
}

// Evaluation is the outcome of a Trial.
type Evaluation struct {
	Questions, Answers int
	Reports            []Report   // one for each method
	Raters             *Agreement // of the first two raters, where the sheet has them
	Warnings           []scoring.Message
}

// Evaluate runs a trial. It keeps nothing.
func (m *Models) Evaluate(ctx context.Context, trial Trial) (Evaluation, error) {
	for _, name := range trial.Methods {
		if err := checkMethod(name); err != nil {
			return Evaluation{}, err
		}
	}
	key, err := sheet.ReadKey(trial.Key)
	if err != nil {
		return Evaluation{}, err
	}
	marked, warnings, err := sheet.ReadMarked(trial.Answers, key.Questions)
	if err != nil {
		return Evaluation{}, err
	}
	missing, err := m.ensure(ctx)
	if err != nil {
		return Evaluation{}, err
	}
	var result Evaluation
	exam := result.gather(key.Questions, marked, trial.First)
	for done, name := range trial.Methods {
		if trial.Progress != nil {
			trial.Progress(float64(done) / float64(len(trial.Methods)))
		}
		method, err := m.method(ctx, name)
		if err != nil {
			return Evaluation{}, err
		}
		tried := &judgedTrial{judged: judged{m, name, method, answersIn(exam), nil}}
		report, err := evaluate.Run(ctx, tried, key.Glossary, exam, trial.Read)
		if err != nil {
			return Evaluation{}, err
		}
		result.Reports, warnings = append(result.Reports, report), append(warnings, tried.warnings()...)
	}
	result.Warnings = slices.Concat(key.Warnings, warnings, missing, m.Warnings())
	return result, nil
}

func (e *Evaluation) gather(questions []scoring.Question, marked []sheet.Marked, first int) (exam []evaluate.Marked) {
	byQuestion := map[string][]sheet.Marked{}
	for _, answer := range marked {
		if len(byQuestion[answer.Question]) < first {
			byQuestion[answer.Question] = append(byQuestion[answer.Question], answer)
		}
	}
	var raters []metrics.Pair
	for _, question := range questions {
		class := evaluate.Marked{Question: question}
		for _, answer := range byQuestion[question.Name] {
			class.Answers, class.Marks = append(class.Answers, answer.Answer), append(class.Marks, answer.Mark)
			if len(answer.Raters) >= 2 {
				raters = append(raters, metrics.Pair{Scale: question.Scale, Human: answer.Raters[0], Machine: answer.Raters[1]})
			}
		}
		if len(class.Answers) > 0 {
			exam, e.Answers = append(exam, class), e.Answers+len(class.Answers)
		}
	}
	if e.Questions = len(exam); len(raters) > 0 {
		e.Raters = new(metrics.Compare(raters))
	}
	return exam
}
