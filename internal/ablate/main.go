// Ablate prints the tables of docs/methods.md: each published formula against
// each of its signals alone, with nothing read.
//
//	go run ./internal/ablate EXAM_FOLDER...
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"strings"

	"zhupi/app/setup"
	"zhupi/assets"
	"zhupi/internal/exams"
	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/albertcilin"
	"zhupi/scoring/cilin"
	"zhupi/scoring/combination"
	"zhupi/scoring/decide"
	"zhupi/scoring/metrics"
)

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folders []string) error {
	enc, files, err := exams.Encoder(ctx)
	if err != nil {
		return err
	}
	lexicon, err := cilin.Load(files.Path(setup.Cilin))
	if err != nil {
		return err
	}
	model, err := albert.Open(albert.Options{Files: assets.Albert(), Runtime: files.Runtime(), Encoder: enc})
	if err != nil {
		return err
	}
	if err := table(ctx, folders, albertcilin.New(model, lexicon), albertcilin.Name, "keyword", "text"); err != nil {
		return err
	}
	return table(ctx, folders, combination.New(enc), combination.Name, "word2vec", "doc2vec", "tfidf")
}

// table prints a row for each exam: QWK / deviation rate for the method and for
// each signal, and the share of marks that the first signal alone would give too.
func table(ctx context.Context, folders []string, method scoring.Method, name string, signals ...string) error {
	fmt.Printf("\n| exam | `%s` | `%s` alone | marks equal to `%s`'s |\n|%s\n",
		name, strings.Join(signals, "` alone | `"), signals[0], strings.Repeat(" --- |", 3+len(signals)))
	mean, count := row{columns: make([]metrics.Agreement, 1+len(signals))}, float64(len(folders))
	for _, folder := range folders {
		exam, err := exams.Load(folder, math.MaxInt)
		if err != nil {
			return err
		}
		r, err := compare(ctx, exam, method, signals)
		if err != nil {
			return err
		}
		for c, column := range r.columns {
			mean.columns[c].QWK += column.QWK / count
			mean.columns[c].Deviation += column.Deviation / count
		}
		mean.equal += r.equal / count
		r.print(exam.Name)
	}
	mean.print("**mean**")
	return nil
}

type row struct {
	columns []metrics.Agreement
	equal   float64
}

func compare(ctx context.Context, exam exams.Exam, method scoring.Method, signals []string) (r row, err error) {
	pairs := make([][]metrics.Pair, 1+len(signals))
	for _, q := range exam.Questions {
		class, err := decide.Read(ctx, method, q.Question, scoring.Glossary{}, q.Answers)
		if err != nil {
			return r, err
		}
		for i, verdict := range class.Decide(decide.Given{}, decide.Balanced).Verdicts {
			pair := metrics.Pair{Scale: q.Question.Scale, Human: q.Marks[i], Machine: verdict.Mark}
			pairs[0] = append(pairs[0], pair)
			for s, signal := range signals {
				if value, read := verdict.Signals[signal]; read {
					pair.Machine = q.Question.Snap(value)
				}
				pairs[1+s] = append(pairs[1+s], pair)
			}
		}
	}
	for _, column := range pairs {
		r.columns = append(r.columns, metrics.Compare(column))
	}
	for i, pair := range pairs[0] {
		if pair == pairs[1][i] {
			r.equal += 1 / float64(len(pairs[0]))
		}
	}
	return r, nil
}

func (r row) print(name string) {
	fmt.Print("| ", name)
	for _, column := range r.columns {
		fmt.Printf(" | %.3f / %.3f", column.QWK, column.Deviation)
	}
	fmt.Printf(" | %.0f%% |\n", 100*r.equal)
}
