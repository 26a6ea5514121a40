package app

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"zhupi/assets"
	"zhupi/scoring"
	"zhupi/storage/report"
)

// Format is a kind of export.
type Format struct {
	Name      string
	Label     scoring.Message
	Extension string
	write     writeFunc
}

// The exports. [Exam.FillTemplate] is apart, since it also needs the school's file.
var (
	Workbook = Format{"workbook", scoring.Say("Workbook of marks, answers and statistics", "成绩工作簿（小题分、作答、统计）"), ".xlsx", writeWorkbook}
	Moodle   = Format{"moodle", scoring.Say("Moodle gradebook", "Moodle 成绩表"), ".csv", fromGradebook(report.Moodle)}
	Canvas   = Format{"canvas", scoring.Say("Canvas gradebook", "Canvas 成绩表"), ".csv", fromGradebook(report.Canvas)}
	Feedback = Format{"feedback", scoring.Say("A feedback sheet for each student", "学生反馈单"), ".pdf", withFont(report.Feedback)}
	Slips    = Format{"slips", scoring.Say("Mark slips", "成绩条"), ".pdf", withFont(report.Slips)}
	Review   = Format{"review", scoring.Say("Class review", "试卷讲评"), ".pdf", withFont(report.Review)}

	Formats = []Format{Workbook, Feedback, Slips, Review, Moodle, Canvas}
)

type writeFunc = func(string, *Snapshot, scoring.Language, *past) ([]scoring.Message, error)

func fromGradebook(write func(string, *scoring.Gradebook, scoring.Language) ([]scoring.Message, error)) writeFunc {
	return func(path string, s *Snapshot, language scoring.Language, _ *past) ([]scoring.Message, error) {
		return write(path, s.Gradebook(), language)
	}
}

func withFont(write func(string, *scoring.Gradebook, scoring.Language, []byte) ([]scoring.Message, error)) writeFunc {
	return fromGradebook(func(path string, book *scoring.Gradebook, language scoring.Language) ([]scoring.Message, error) {
		return write(path, book, language, assets.Font)
	})
}

// writeWorkbook reports on the quality of the questions that the teacher has read some of.
func writeWorkbook(path string, s *Snapshot, language scoring.Language, past *past) ([]scoring.Message, error) {
	var tables []report.Table
	for _, q := range s.Questions {
		if q.Outlook.Read == 0 || q.Type == scoring.Choice {
			continue
		}
		sections, err := q.quality(past)
		if err != nil {
			return nil, err
		}
		table := report.Table{Title: scoring.Say("Question %s", "第 %s 题", q.Name)}
		for _, section := range sections {
			for _, line := range section.Lines {
				row := []any{section.Title, line.Label, line.Value}
				if line.Alarm {
					row = append(row, scoring.Say("Look into this", "请留意"))
				}
				table.Rows = append(table.Rows, row)
			}
		}
		tables = append(tables, table)
	}
	return nil, report.Workbook(path, s.Gradebook(), language, tables...)
}

// Export waits for the marking, and writes what the snapshot then shows. A
// failure leaves any old file whole. [Snapshot.Outlook] says what is still unread.
func (e *Exam) Export(ctx context.Context, format Format, path string, language scoring.Language) (warnings []scoring.Message, err error) {
	if err := checkNotInput(path, e.service.options.Database); err != nil {
		return nil, err
	}
	snapshot, err := e.finished(ctx)
	if err != nil {
		return nil, err
	}
	return format.write(path, snapshot, language, e.marking.reader.past)
}

// FillTemplate writes a copy of the school's own workbook, with the marks filled in by student ID.
func (e *Exam) FillTemplate(ctx context.Context, template, path string, language scoring.Language) (warnings []scoring.Message, err error) {
	return e.Export(ctx, templateFormat(template), path, language)
}

func templateFormat(template string) Format {
	return Format{Extension: ".xlsx", write: fromGradebook(func(path string, book *scoring.Gradebook, language scoring.Language) ([]scoring.Message, error) {
		return report.FillTemplate(path, template, book, language)
	})}
}

// WriteKey saves a key as a workbook. One with no rows gives a template to fill in.
func WriteKey(path string, key Key, language scoring.Language) error {
	return report.WriteKey(path, key.questions(), key.Glossary, language)
}

func (f Format) check(path string) error {
	if !strings.EqualFold(filepath.Ext(path), f.Extension) {
		return scoring.Say("%s: the name of this export must end in %s", "%s：导出文件名必须以 %s 结尾", path, f.Extension)
	}
	return nil
}

// checkNotInput refuses to write over a file that is being read, or over the library.
func checkNotInput(path string, inputs ...string) error {
	target, _ := os.Stat(path)
	absolute, _ := filepath.Abs(path)
	for _, input := range inputs {
		source, _ := os.Stat(input)
		if same, _ := filepath.Abs(input); input != "" && (same == absolute || os.SameFile(target, source)) {
			return scoring.Say("%s is a file that Zhupi reads from. Choose another name", "%s 是朱批正在读取的文件，请换一个文件名", path)
		}
	}
	return nil
}
