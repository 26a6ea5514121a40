package cli

import (
	"context"
	"errors"
	"strings"

	"zhupi/app"
	"zhupi/scoring"
)

func (s *session) judgeFlags(judge *app.Judge) {
	s.path("judge", &judge.URL)
	s.path("judge-model", &judge.Model)
	s.flags.IntVar(&judge.Seconds, "judge-seconds", 0, "")
	s.flags.BoolVar(&judge.Remote, "send-answers-away", false, "")
}

// withConsentHint tells how to agree, where that is what an error lacks.
func withConsentHint(err error) error {
	if errors.Is(err, app.ErrNotAgreed) {
		return scoring.Say("%v. To agree, add --send-answers-away", "%v。如同意，请加上 --send-answers-away", err)
	}
	return err
}

// judge lists a server's models, and tries the one that would be used.
func (s *session) judge(ctx context.Context, args []string) error {
	rest, err := s.parseCommand(args)
	if err != nil {
		return err
	}
	judge := s.models.Judge()
	if len(rest) > 0 || judge.URL == "" {
		return misusef("judge needs --judge URL, and no file", "judge 需要 --judge 地址，不接受文件")
	}
	names, err := judge.Models(ctx)
	if err != nil {
		return err
	}
	if err := s.printTable([][]any{{scoring.Say("Models: %s", "模型：%s", strings.Join(names, ", "))}}); err != nil || judge.Model == "" && len(names) > 1 {
		return err
	}
	trial, err := judge.Try(ctx)
	if err != nil {
		return withConsentHint(err)
	}
	return s.printTable([][]any{{trial.Summary()}})
}

func (s *session) tuning(ctx context.Context, args []string) (err error) {
	var job app.Job
	s.path("key", &job.Key)
	s.path("marks", &job.Marks)
	s.path("out", &job.Out)
	if job.Answers, err = s.parseCommand(args); err != nil {
		return err
	}
	if len(job.Answers) == 0 || job.Key == "" || job.Marks == "" || job.Out == "" {
		return misusef("tuning needs a file of answers, --key, --marks and --out", "tuning 需要作答表、--key、--marks 和 --out")
	}
	summary, warnings, err := s.models.ExportTuning(ctx, job)
	if err != nil {
		return err
	}
	defer s.warn(warnings)
	return s.printTable([][]any{{summary}})
}
