package app

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/scoring/llm"
	"zhupi/scoring/thoughttree"
	"zhupi/storage"
	"zhupi/storage/report"
)

// ExportTuning writes sft.jsonl and dpo.jsonl in job.Out, a folder, from
// job.Marks, and says what it wrote. It keeps nothing else.
func (m *Models) ExportTuning(ctx context.Context, job Job) (summary scoring.Message, warnings []scoring.Message, err error) {
	run := grading{Job: Job{Marks: job.Marks}, models: m}
	if run.papers, err = readPapers(job.Key, job.Answers); err != nil {
		return summary, nil, err
	}
	_, record, warnings, err := run.plan()
	if err != nil {
		return summary, nil, err
	}
	missing, err := m.ensure(ctx)
	if err != nil {
		return summary, nil, err
	}
	summary, err = m.exportTuning(ctx, record, job.Out)
	return summary, append(warnings, missing...), err
}

// ExportTuning is [Models.ExportTuning] for the marks given in this exam.
func (e *Exam) ExportTuning(ctx context.Context, folder string) (scoring.Message, error) {
	return e.marking.reader.models.exportTuning(ctx, e.Snapshot().record, folder)
}

func (m *Models) exportTuning(ctx context.Context, record *storage.Exam, folder string) (summary scoring.Message, err error) {
	method, err := m.with((*parts).thoughtTree)
	if err != nil {
		return summary, err
	}
	var tuning llm.Tuning
	for _, id := range record.Order {
		source := record.Questions[id]
		if source.Type != scoring.Short {
			continue
		}
		roll := newRoll(source, record.Students, rollOrder(record.Students))
		cohort, lessons := taughtCohort(roll.answers, teaching(source, roll, ReadRule(source.Question)))
		cohort.Question, cohort.Glossary = source.Question, record.Glossary
		study, err := method.Study(ctx, cohort)
		if err != nil {
			return summary, err
		}
		if len(study.Judgements) == 0 {
			continue
		}
		if err := tuning.Add(source.Question, record.Students, markedIn(study, cohort, lessons)); err != nil {
			return summary, err
		}
	}
	if len(tuning.Examples) == 0 {
		return summary, scoring.Say("There is nothing to tune on: mark some short answers to a question that has a key", "没有可用于微调的数据：请先批改一些有参考答案的简答题")
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return summary, err
	}
	if err := writeLines(filepath.Join(folder, "sft.jsonl"), tuning.Examples); err != nil {
		return summary, err
	}
	return scoring.Say("Wrote %d examples and %d preference pairs in %s. Left out: %d answers whose mark the scheme's points do not explain",
		"已在 %[3]s 写入 %[1]d 条示例和 %[2]d 组偏好对。另有 %[4]d 份答案的分数无法用得分点解释，未予导出",
		len(tuning.Examples), len(tuning.Preferences), folder, tuning.Skipped), writeLines(filepath.Join(folder, "dpo.jsonl"), tuning.Preferences)
}

// taughtCohort is the texts that the teacher marked, but for any that they gave two different marks.
func taughtCohort(answers []scoring.Answer, given decide.Given) (cohort scoring.Cohort, lessons []scoring.Lesson) {
	marks := map[string][]decide.TeacherMark{}
	for i, answer := range answers {
		if mark, read := given.Marks[i]; read && answer.Status == scoring.Answered {
			marks[answer.Text] = append(marks[answer.Text], mark)
		}
	}
	for _, written := range slices.Sorted(maps.Keys(marks)) {
		first := marks[written][0]
		if !slices.ContainsFunc(marks[written], func(other decide.TeacherMark) bool { return other.Mark != first.Mark }) {
			lessons = append(lessons, scoring.Lesson{Text: len(cohort.Texts), Mark: first.Mark, Ticks: first.Ticks})
			cohort.Texts, cohort.Counts = append(cohort.Texts, written), append(cohort.Counts, len(marks[written]))
		}
	}
	return cohort, lessons
}

func markedIn(study *thoughttree.Study, cohort scoring.Cohort, lessons []scoring.Lesson) []llm.Marked {
	marked := make([]llm.Marked, len(lessons))
	for i, result := range study.Results(lessons) {
		marked[i] = llm.Marked{Text: cohort.Texts[i], Mark: lessons[i].Mark, Ticks: lessons[i].Ticks}
		for p, point := range result.Points {
			marked[i].Probabilities = append(marked[i].Probabilities, point.Probability)
			marked[i].Nearest = append(marked[i].Nearest, study.Judgements[i].Findings[p].Span)
		}
	}
	return marked
}

func writeLines[T any](path string, rows []T) error {
	return report.Replace(path, func(w io.Writer) error {
		lines := jsontext.NewEncoder(w)
		for _, row := range rows {
			if err := json.MarshalEncode(lines, row); err != nil {
				return err
			}
		}
		return nil
	})
}
