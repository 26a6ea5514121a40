package cli

import (
	"context"
	"fmt"

	"zhupi/app"
	"zhupi/scoring"
)

const allMethods = "all"

// evalJSON has the first method's figures at the top, and with several methods, each under Methods.
type evalJSON struct {
	methodJSON
	Questions int            `json:"questions"`
	Answers   int            `json:"answers"`
	Methods   []methodJSON   `json:"methods,omitempty"`
	Raters    *app.Agreement `json:"raters,omitzero"`
	Warnings  []string       `json:"warnings"`
}

type methodJSON struct {
	Method string `json:"method"`
	app.Report
}

func (s *session) eval(ctx context.Context, args []string) error {
	trial, asJSON, err := s.parseTrial(args)
	if err != nil {
		return err
	}
	result, err := s.models.Evaluate(ctx, trial)
	if err != nil {
		return err
	}
	if !asJSON {
		defer s.warn(result.Warnings)
		return s.printTable(evalTable(trial, result))
	}
	out := evalJSON{methodJSON{trial.Methods[0], result.Reports[0]}, result.Questions, result.Answers, nil, result.Raters, s.worded(result.Warnings)}
	for i, report := range result.Reports {
		if len(result.Reports) > 1 {
			out.Methods = append(out.Methods, methodJSON{trial.Methods[i], report})
		}
	}
	return s.printJSON(out)
}

func (s *session) parseTrial(args []string) (trial app.Trial, asJSON bool, err error) {
	method := app.DefaultMethod
	s.path("key", &trial.Key)
	choose(s, "method", &method, append(app.MethodNames(), allMethods)...)
	s.flags.IntVar(&trial.First, "first", app.DefaultFirst, "")
	s.flags.Float64Var(&trial.Read, "read", app.DefaultRead, "")
	s.flags.BoolVar(&asJSON, "json", false, "")
	files, err := s.parseCommand(args)
	switch inRange := 0 <= trial.Read && trial.Read <= 1; {
	case err != nil:
		return trial, false, err
	case len(files) != 1 || trial.Key == "":
		return trial, false, misusef("eval needs one file of marked answers, and --key", "eval 需要一份已批改的作答表和 --key")
	case trial.First < 1 || !inRange:
		return trial, false, misusef("--first is at least 1, and --read is from 0 to 1", "--first 至少为 1，--read 应在 0 到 1 之间")
	}
	trial.Answers, trial.Methods, trial.Progress = files[0], []string{method}, s.showMarking
	if method == allMethods {
		trial.Methods = app.MethodNames()
	}
	return trial, asJSON, nil
}

func figures(name any, values ...float64) []any {
	row := []any{name}
	for _, value := range values {
		row = append(row, fmt.Sprintf("%.3f", value))
	}
	return row
}

func agreementRow(name any, a app.Agreement) []any {
	return figures(name, a.QWK, a.Exact, a.Adjacent, a.Pearson, a.MAE, a.RMSE, a.SMD, a.Deviation)
}

func evalTable(trial app.Trial, result app.Evaluation) [][]any {
	rows := [][]any{
		{scoring.Say("%d answers to %d questions", "%[2]d 道题，%[1]d 份答案", result.Answers, result.Questions)},
		nil,
		{"", "cold", "unread", "final", "share"},
	}
	for i, r := range result.Reports {
		rows = append(rows, figures(trial.Methods[i], r.Cold, r.Unread, r.Final, r.Share))
	}
	section := func(title scoring.Message) {
		rows = append(rows, nil, []any{title}, []any{
			"", "QWK", scoring.Say("exact", "一致率"), scoring.Say("adjacent", "相邻一致率"), "Pearson", "MAE", "RMSE", "SMD", scoring.Say("deviation", "偏差率"),
		})
	}
	section(scoring.Say("With nothing read", "未批阅任何答案时"))
	for i, r := range result.Reports {
		rows = append(rows, agreementRow(trial.Methods[i], r.NothingRead.Agreement))
	}
	if result.Raters != nil {
		rows = append(rows, agreementRow(scoring.Say("two raters", "两位阅卷人"), *result.Raters))
	}
	section(scoring.Say("The unread, with %.0f%% read", "批阅 %.0f%% 之后的未阅答案", 100*trial.Read))
	for i, r := range result.Reports {
		rows = append(rows, agreementRow(trial.Methods[i], r.PartRead.Agreement))
	}
	return rows
}
