package cli

import (
	"cmp"
	"context"

	"zhupi/app"
	"zhupi/scoring"
)

func (s *session) setup(ctx context.Context, args []string) error {
	var folder string
	s.path("from", &folder)
	s.flags.BoolFunc("gpu", "", func(string) error { return s.flags.Set("device", "gpu") })
	files, err := s.parseCommand(args)
	if err != nil {
		return err
	}
	if len(files) > 1 || len(files) == 1 && folder != "" {
		return misusef("setup takes at most one folder", "setup 最多只能指定一个文件夹")
	}
	warnings, err := s.models.SetUp(ctx, cmp.Or(append(files, folder)...), s.showSetup)
	if err != nil {
		return err
	}
	s.warn(warnings)
	return s.printTable([][]any{{scoring.Say("Zhupi is set up, and needs no network from now on.", "朱批已安装完毕，此后无需联网。")}})
}

func (s *session) doctor(_ context.Context, args []string) error {
	if files, err := s.parseCommand(args); err != nil {
		return err
	} else if len(files) > 0 {
		return misusef("doctor takes no file", "doctor 不需要文件")
	}
	rows := [][]any{{version()}}
	var broken error
	for _, fact := range s.models.Inspect() {
		rows = append(rows, []any{fact.Title, fact.Version, state(fact)})
		if fact.Problem != nil && !fact.Optional {
			broken = cmp.Or[error](broken, scoring.Say("%v: %v", "%v：%v", fact.Title, fact.Problem))
		}
	}
	return cmp.Or(s.printTable(rows), broken)
}

func state(fact app.Fact) any {
	if fact.Problem != nil {
		return fact.Problem
	}
	return fact.Path
}
