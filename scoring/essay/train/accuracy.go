package main

import (
	"context"
	"fmt"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/metrics"
)

// byExam groups the prompts, which were loaded exam after exam.
func (b *bench) byExam() [][]*prompt {
	var groups [][]*prompt
	for i, p := range b.prompts {
		if i == 0 || p.exam != b.prompts[i-1].exam {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], p)
	}
	return groups
}

// classes runs the protocol on the first class of each prompt, which is the
// figure to report, and on the next ones, which show how much of it is luck.
func (b *bench) classes(ctx context.Context) error {
	b.leaveEachOut()
	fmt.Println("exam     essays     cold unread share | nothing read: MAE  ECE | a fifth read: MAE  ECE AUROC passed right")
	for _, prompts := range b.byExam() {
		for n := range prompts[0].examples {
			var exam []evaluate.Marked
			for _, p := range prompts {
				exam = append(exam, p.class(n))
			}
			if err := b.report(ctx, prompts[0].exam, fmt.Sprintf("%d-%d", n*classSize+1, (n+1)*classSize), exam); err != nil {
				return err
			}
		}
		if len(prompts) == 1 {
			if err := b.report(ctx, prompts[0].exam, fmt.Sprint("all ", len(prompts[0].Answers)), []evaluate.Marked{prompts[0].Marked}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) report(ctx context.Context, name, part string, exam []evaluate.Marked) error {
	r, err := evaluate.Run(ctx, b, scoring.Glossary{}, exam, evaluate.Read)
	cold, part20 := r.NothingRead, r.PartRead
	fmt.Printf("%-8s %-9s %.3f %.3f %.3f | %16.3f %.3f | %15.3f %.3f %.3f %.3f %.3f\n", name, part, r.Cold, r.Unread, r.Share,
		cold.Agreement.MAE, cold.Honesty.Calibration,
		part20.Agreement.MAE, part20.Honesty.Calibration, part20.Honesty.AUROC, part20.Honesty.Passed, part20.Honesty.PassedRight)
	return err
}

// thousand gives the marks of 1,000 essays of a prompt, which are in random
// order, and measures the rest; then again with other essays held out.
func (b *bench) thousand(ctx context.Context) error {
	const given, turns = 1000, 3
	b.leaveEachOut()
	large := slices.DeleteFunc(slices.Clone(b.prompts), func(p *prompt) bool { return len(p.Answers) <= given })
	mean := 0.0
	for _, p := range large {
		class, err := decide.Read(ctx, b, p.Question, scoring.Glossary{}, p.Answers)
		if err != nil {
			return err
		}
		var pairs []metrics.Pair
		n := len(p.Answers)
		for turn := range min(turns, n/(n-given)) {
			marks := map[int]decide.TeacherMark{}
			for i, mark := range p.Marks {
				if i/(n-given) != turn {
					marks[i] = decide.TeacherMark{Mark: mark}
				}
			}
			for i, verdict := range class.Decide(decide.Given{Marks: marks}, decide.Balanced).Verdicts {
				if !verdict.ByTeacher {
					pairs = append(pairs, metrics.Pair{Scale: p.Question.Scale, Human: p.Marks[i], Machine: verdict.Mark})
				}
			}
		}
		agreement := metrics.Compare(pairs)
		fmt.Printf("%s %s, %d marked: QWK %.3f and MAE %.3f on %d others\n", p.exam, p.Question.Name, given, agreement.QWK, agreement.MAE, len(pairs))
		mean += agreement.QWK / float64(len(large))
	}
	fmt.Printf("mean QWK %.3f\n", mean)
	return nil
}
