// Judgetrial measures what a judge does to the marks, for docs/judge.md: with
// none, with one that answers at random, and with one that mostly knows the teacher's mark.
//
//	go run ./internal/judgetrial [-method auto] EXAM_FOLDER...
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"sync"
	"time"

	"zhupi/app/setup"
	"zhupi/assets"
	"zhupi/internal/exams"
	"zhupi/internal/testkit/chatmock"
	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/auto"
	"zhupi/scoring/cilin"
	"zhupi/scoring/essay"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/judge"
	"zhupi/scoring/llm"
	"zhupi/scoring/llm/chat"
	"zhupi/scoring/thoughttree"
)

func main() {
	name := flag.String("method", auto.Name, "auto, thought-tree or essay")
	flag.Parse()
	if err := run(context.Background(), *name, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, name string, folders []string) error {
	enc, files, err := exams.Encoder(ctx)
	if err != nil {
		return err
	}
	defer enc.Close()
	lexicon, err := cilin.Load(files.Path(setup.Cilin))
	if err != nil {
		return err
	}
	pairs, err := albert.Open(albert.Options{Files: assets.Albert(), Runtime: files.Runtime(), Encoder: enc, Store: exams.Scratch()})
	if err != nil {
		return err
	}
	defer pairs.Close()
	tree := thoughttree.New(judge.New(enc, lexicon))
	method := map[string]scoring.Method{auto.Name: auto.New(enc, pairs, lexicon), thoughttree.Name: tree, essay.Name: essay.New(enc, tree)}[name]
	if method == nil {
		return fmt.Errorf("there is no method %q", name)
	}
	fmt.Println("unread QWK: exam, no judge, random with three seeds, informed")
	for _, folder := range folders {
		exam, err := exams.Load(folder, evaluate.First)
		if err != nil {
			return err
		}
		local := &once{Method: method}
		fmt.Printf("%-12s", exam.Name)
		for _, reply := range []func(chatmock.Request) string{nil, chatmock.Random(1), chatmock.Random(2), chatmock.Random(3), informed(exam)} {
			report, err := measure(ctx, local, exam, reply)
			if err != nil {
				return err
			}
			fmt.Printf(" %.3f", report.Unread)
		}
		fmt.Println()
	}
	return nil
}

func measure(ctx context.Context, method scoring.Method, exam exams.Exam, reply func(chatmock.Request) string) (evaluate.Report, error) {
	if reply != nil {
		server := chatmock.New(reply)
		defer server.Close()
		client, err := chat.New(chat.Options{URL: server.URL})
		if err != nil {
			return evaluate.Report{}, err
		}
		method = llm.Method{Local: method, Client: client, Budget: time.Hour}
	}
	return evaluate.Run(ctx, method, scoring.Glossary{}, exam.Questions, evaluate.Read)
}

// informed finds each point with a chance that is the teacher's mark, as a fraction of the range.
func informed(exam exams.Exam) func(chatmock.Request) string {
	fractions := map[string]float64{}
	for _, q := range exam.Questions {
		for i, answer := range q.Answers {
			fractions[answer.Text] = q.Question.Fraction(q.Marks[i])
		}
	}
	return func(r chatmock.Request) string { return r.Rating(fractions[r.Answer]) }
}

// once reads each question only once, for all the judges.
type once struct {
	scoring.Method
	markers sync.Map
}

func (o *once) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	if marker, read := o.markers.Load(cohort.Question.Name); read {
		return marker.(scoring.Marker), nil
	}
	marker, err := o.Method.Read(ctx, cohort)
	o.markers.Store(cohort.Question.Name, marker)
	return marker, err
}
