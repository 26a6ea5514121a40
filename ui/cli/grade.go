package cli

import (
	"context"

	"zhupi/app"
	"zhupi/scoring"
)

func (s *session) grade(ctx context.Context, args []string) error {
	job, asJSON, err := s.parseJob(args)
	if err != nil {
		return err
	}
	graded, err := s.models.Grade(ctx, job)
	if err != nil {
		return err
	}
	if asJSON {
		return s.printJSON(s.gradedJSON(graded))
	}
	var rows [][]any
	if job.Out == "" {
		rows = marksTable(graded.Gradebook())
	}
	err = s.printTable(append(rows, outlookTable(graded.Snapshot, job.Out)...))
	s.warn(graded.Warnings)
	return err
}

func (s *session) parseJob(args []string) (job app.Job, asJSON bool, err error) {
	for name, value := range map[string]*string{
		"key": &job.Key, "marks": &job.Marks, "roster": &job.Roster, "db": &job.Database, "out": &job.Out, "template": &job.Template,
	} {
		s.path(name, value)
	}
	var format string
	formats, names := map[string]app.Format{}, []string{}
	for _, f := range app.Formats {
		formats[f.Name], names = f, append(names, f.Name)
	}
	choose(s, "format", &format, names...)
	choose(s, "method", &job.Method, app.MethodNames()...)
	choose(s, "care", &job.Care, app.Quick, app.Balanced, app.Careful)
	s.flags.BoolVar(&asJSON, "json", false, "")
	sample := s.flags.Bool("sample", false, "")

	switch job.Answers, err = s.parseCommand(args); {
	case err != nil:
	case *sample && (len(job.Answers) > 0 || job.Key != ""):
		err = misusef("--sample has its own answers and key", "--sample 自带作答表和答案表，不能再指定")
	case !*sample && (len(job.Answers) == 0 || job.Key == ""):
		err = misusef("grade needs a file of answers, and --key", "grade 需要作答表和 --key")
	case job.Out == "" && (format != "" || job.Template != ""):
		err = misusef("--format and --template need --out", "--format 和 --template 需要与 --out 一起使用")
	case format != "" && job.Template != "":
		err = misusef("give --format or --template, not both", "--format 和 --template 只能选一个")
	}
	job.Format, job.Language, job.Progress = formats[format], s.language, s.showMarking
	return job, asJSON, err
}

func marksTable(book *scoring.Gradebook) [][]any {
	header := []any{scoring.Say("Student", "学生")}
	for _, question := range book.Questions {
		header = append(header, question.Name)
	}
	rows := [][]any{append(header, scoring.Say("Total", "总分"))}
	for p, total := range book.Totals() {
		row := []any{book.Papers[p].Student.Label()}
		for _, entry := range book.Papers[p].Entries {
			if entry.HasMark() {
				row = append(row, shown(entry.Mark, entry.Provisional()))
			} else {
				row = append(row, "-")
			}
		}
		if total.Marked {
			rows = append(rows, append(row, shown(total.Mark, total.Provisional)))
		} else {
			rows = append(rows, append(row, "-"))
		}
	}
	return append(rows, []any{scoring.Say("A mark with ? is a draft until you have read the answer.", "带 ? 的分数在您批阅之前只是初评。")}, nil)
}

func shown(mark scoring.Mark, provisional bool) string {
	if provisional {
		return mark.String() + "?"
	}
	return mark.String()
}

func outlookTable(snapshot *app.Snapshot, out string) [][]any {
	all := snapshot.Outlook()
	rows := [][]any{
		{scoring.Say("%d answers to %d questions: %d marked by you, %d to review.", "%[2]d 道题，%[1]d 份答案：您已批阅 %[3]d 份，待复核 %[4]d 份。",
			all.Read+all.Unread, len(snapshot.Questions), all.Read, all.ToReview)},
		{scoring.Say("%v.", "%v。", all.Summary())},
	}
	if out != "" {
		rows = append(rows, []any{scoring.Say("Wrote %s", "已写入 %s", out)})
	}
	return rows
}
