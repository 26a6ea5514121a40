package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/viterin/vek"

	"zhupi/internal/exams"
	"zhupi/scoring"
	"zhupi/scoring/auto"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/metrics"
)

// measure prints the tables of docs/accuracy.md.
func measure(ctx context.Context, all []exams.Exam, training, tested []auto.Example) error {
	const row = "| %s | %.3f | %.3f | %.3f | %.3f | %.3f | %.3f | %.3f | %.3f |\n"
	fmt.Println("| exam | cold | unread | final | share | MAE cold | MAE | SMD | AUROC |\n| --- | --- | --- | --- | --- | --- | --- | --- | --- |")
	show := func(name string, f []float64) { fmt.Printf(row, name, f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]) }
	models, total := map[string]*auto.Model{}, make([]float64, 8)
	var nothingRead, partRead []metrics.Claim
	for _, exam := range all {
		if models[exam.Family()] == nil {
			models[exam.Family()] = auto.Fit(auto.Without(training, exam.Family()))
		}
		unseen := reader(func(cohort scoring.Cohort) (scoring.Marker, error) {
			e := slices.IndexFunc(tested, func(e auto.Example) bool { return e.Exam == exam.Name && e.Question == cohort.Question.Name })
			return models[exam.Family()].Marker(tested[e].Survey), nil
		})
		r, err := evaluate.Run(ctx, unseen, scoring.Glossary{}, exam.Questions, evaluate.Read)
		if err != nil {
			return err
		}
		figures := []float64{
			r.Cold, r.Unread, r.Final, r.Share,
			r.NothingRead.Agreement.MAE, r.PartRead.Agreement.MAE, r.PartRead.Agreement.SMD, r.PartRead.Honesty.AUROC,
		}
		show(exam.Name, figures)
		vek.Add_Inplace(total, figures)
		nothingRead, partRead = append(nothingRead, r.NothingRead.Claims...), append(partRead, r.PartRead.Claims...)
	}
	show("**mean**", vek.DivNumber(total, float64(len(all))))

	fmt.Println("\n| read | calibration error | pass without review | of those, right |\n| --- | --- | --- | --- |")
	for i, claims := range [][]metrics.Claim{nothingRead, partRead} {
		h := metrics.Audit(claims)
		fmt.Printf("| %.0f%% | %.3f | %.1f%% | %.1f%% |\n", 100*evaluate.Read*float64(i), h.Calibration, 100*h.Passed, 100*h.PassedRight)
	}
	return nil
}
