// Command train rebuilds auto's model from marked exams, or measures auto on
// each exam with a model that never saw its family.
//
//	go run ./scoring/auto/train ../shared/exams
//	go run ./scoring/auto/train -write scoring/auto/model.json ../shared/exams
package main

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"flag"
	"log"
	"os"
	"slices"

	"zhupi/app/setup"
	"zhupi/assets"
	"zhupi/internal/exams"
	"zhupi/scoring"
	"zhupi/scoring/albert"
	"zhupi/scoring/auto"
	"zhupi/scoring/cilin"
	"zhupi/scoring/decide"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/text"
)

func main() {
	log.SetFlags(0)
	write := flag.String("write", "", "train on every exam and write the model here, in place of measuring")
	noCilin := flag.Bool("no-cilin", false, "measure as on a machine that lacks Cilin")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: train [-write MODEL.json | -no-cilin] EXAMS")
	}
	if err := run(context.Background(), flag.Arg(0), *write, *noCilin); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folder, write string, noCilin bool) error {
	all, err := exams.LoadAll(folder, scoring.Short, evaluate.First)
	if err != nil {
		return err
	}
	enc, files, err := exams.Encoder(ctx)
	if err != nil {
		return err
	}
	pairs, err := albert.Open(albert.Options{Files: assets.Albert(), Runtime: files.Runtime(), Encoder: enc, Store: exams.Scratch()})
	if err != nil {
		return err
	}
	lexicon, err := cilin.Load(files.Path(setup.Cilin))
	if err != nil {
		return err
	}
	examples, err := survey(ctx, auto.New(enc, pairs, lexicon), all)
	if err != nil {
		return err
	}
	if write != "" {
		model, err := json.Marshal(auto.Fit(examples), jsontext.Multiline(true))
		if err != nil {
			return err
		}
		return os.WriteFile(write, append(model, '\n'), 0o644)
	}
	tested := examples
	if noCilin {
		if tested, err = survey(ctx, auto.New(enc, pairs, nil), all); err != nil {
			return err
		}
	}
	return measure(ctx, all, examples, tested)
}

// reader makes a function a scoring.Method.
type reader func(scoring.Cohort) (scoring.Marker, error)

func (r reader) Read(_ context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	return r(cohort)
}

// survey reads each question through decide, so that training sees the cohorts that marking does.
func survey(ctx context.Context, method *auto.Method, all []exams.Exam) (examples []auto.Example, err error) {
	for _, exam := range all {
		for q, marked := range slices.Concat(exam.Questions, stage(exam)) {
			marks := map[string]scoring.Mark{}
			for i, answer := range marked.Answers {
				marks[text.Identity(answer.Text)] = marked.Marks[i]
			}
			keep := reader(func(cohort scoring.Cohort) (scoring.Marker, error) {
				example := auto.Example{Exam: exam.Name, Family: exam.Family(), Question: marked.Question.Name, Staged: q >= len(exam.Questions)}
				for _, written := range cohort.Texts {
					example.Marks = append(example.Marks, marks[text.Identity(written)])
				}
				example.Survey, err = method.Survey(ctx, cohort)
				examples = append(examples, example)
				return nil, err
			})
			if _, err := decide.Read(ctx, keep, marked.Question, scoring.Glossary{}, marked.Answers); err != nil {
				return nil, err
			}
		}
	}
	return examples, nil
}
