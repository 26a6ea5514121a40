// Command train learns the essay model, and measures it on prompts that it
// never saw. Run it from the project's root:
//
//	go run ./scoring/essay/train [-exams ../shared/exams] STEP...
//
// The steps are classes, thousand, gaming and speed, which measure (docs/essays.md),
// and write, which saves a model learned from every prompt.
package main

import (
	"context"
	"encoding/json/v2"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"zhupi/internal/exams"
	"zhupi/scoring"
	"zhupi/scoring/encoder"
	"zhupi/scoring/essay"
	"zhupi/scoring/evaluate"
)

const (
	classSize        = evaluate.First
	classesPerPrompt = 8
)

// prompt is one question with all its marked essays.
type prompt struct {
	evaluate.Marked
	exam     string
	examples []essay.Example
}

// bench has the data, and a method for each prompt whose model never saw it.
type bench struct {
	encoder *encoder.Encoder
	prompts []*prompt
	unseen  map[string]scoring.Method // by the question's name
}

func main() {
	folder := flag.String("exams", "../shared/exams", "the folder of exam folders")
	first := flag.Int("first", classesPerPrompt*classSize, "essays to take from each prompt")
	flag.Parse()
	if err := run(context.Background(), *folder, *first, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folder string, first int, names []string) error {
	b := &bench{}
	steps := map[string]func(context.Context) error{
		"classes": b.classes, "thousand": b.thousand, "gaming": b.gaming, "speed": b.speed, "write": b.write,
	}
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return steps[name] == nil }) {
		return fmt.Errorf("name some of the steps %v", slices.Sorted(maps.Keys(steps)))
	}
	if err := b.load(ctx, folder, first); err != nil {
		return err
	}
	for _, name := range names {
		if err := steps[name](ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) load(ctx context.Context, folder string, first int) error {
	all, err := exams.LoadAll(folder, scoring.Essay, first)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		return fmt.Errorf("%s has no exam of essays", folder)
	}
	if b.encoder, _, err = exams.Encoder(ctx); err != nil {
		return err
	}
	for _, exam := range all {
		for _, question := range exam.Questions {
			p := &prompt{Marked: question, exam: exam.Name}
			for n := range min(classesPerPrompt, len(question.Answers)/classSize) {
				cohort, marks := cohortOf(p.class(n))
				class, err := essay.ReadClass(ctx, b.encoder, cohort)
				if err != nil {
					return err
				}
				example := essay.Example{Class: class, Marks: marks, Fold: exam.Name + question.Question.Name}
				if len(exam.Questions) == 1 {
					example.Fold += fmt.Sprint(n % 3)
				}
				p.examples = append(p.examples, example)
			}
			b.prompts = append(b.prompts, p)
		}
	}
	return nil
}

// class is the n-th run of classSize essays.
func (p *prompt) class(n int) evaluate.Marked {
	from, to := n*classSize, (n+1)*classSize
	return evaluate.Marked{Question: p.Question, Answers: p.Answers[from:to], Marks: p.Marks[from:to]}
}

// cohortOf gives the distinct texts, and the last mark that each was given.
func cohortOf(marked evaluate.Marked) (scoring.Cohort, []scoring.Mark) {
	counts, given := map[string]int{}, map[string]scoring.Mark{}
	for i, answer := range marked.Answers {
		counts[answer.Text]++
		given[answer.Text] = marked.Marks[i]
	}
	cohort := scoring.Cohort{Question: marked.Question, Texts: slices.Sorted(maps.Keys(counts))}
	var marks []scoring.Mark
	for _, written := range cohort.Texts {
		cohort.Counts, marks = append(cohort.Counts, counts[written]), append(marks, given[written])
	}
	return cohort, marks
}

func (b *bench) trainWithout(left *prompt) *essay.Model {
	var examples []essay.Example
	for _, p := range b.prompts {
		if p != left {
			examples = append(examples, p.examples...)
		}
	}
	return essay.Train(examples)
}

// Read makes the bench a method that marks each prompt with a model that never saw it.
func (b *bench) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	return b.unseen[cohort.Question.Name].Read(ctx, cohort)
}

func (b *bench) leaveEachOut() {
	if b.unseen != nil {
		return
	}
	b.unseen = map[string]scoring.Method{}
	for _, p := range b.prompts {
		b.unseen[p.Question.Name] = essay.New(b.encoder, nil).With(b.trainWithout(p))
	}
}

func (b *bench) write(context.Context) error {
	data, err := json.Marshal(b.trainWithout(nil))
	if err != nil {
		return err
	}
	return os.WriteFile("scoring/essay/model.json", append(data, '\n'), 0o600)
}
