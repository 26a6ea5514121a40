// Command train fits the point judge's weights, on the model-labelled cases in
// testdata/fit and on public sentence pairs. Run it from the project's root:
//
//	go run ./scoring/judge/train
package main

import (
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"flag"
	"fmt"
	"log"
	"math"
	"os"

	"zhupi/app/setup"
	"zhupi/internal/exams"
	"zhupi/scoring/cilin"
	"zhupi/scoring/judge"
)

func main() {
	pairs := flag.String("pairs", "../shared/pairs", "folder of sentence pairs")
	out := flag.String("out", "scoring/judge/weights.json", "file to write")
	flag.Parse()
	if err := run(context.Background(), *pairs, *out); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, pairs, out string) error {
	encoder, files, err := exams.Encoder(ctx)
	if err != nil {
		return err
	}
	lexicon, err := cilin.Load(files.Path(setup.Cilin))
	if err != nil {
		return err
	}
	sets, err := loadCases("scoring/judge/testdata/fit")
	if err != nil {
		return err
	}
	paired, err := loadPairs(pairs)
	if err != nil {
		return err
	}
	sets = append(sets, paired...)

	// The weights choose the passages and share out the totals that they are then fitted to, so go round.
	local := judge.New(encoder, lexicon)
	local.Weights = start()
	var examples []example
	for range 3 {
		if examples, err = label(ctx, local, sets); err != nil {
			return err
		}
		local.Weights = fit(examples)
	}
	fmt.Printf("%d examples; log loss on cases of questions left out %.4f\n", len(examples), crossValidate(examples))

	named := map[string]float64{}
	for i, name := range judge.FeatureNames {
		named[name] = math.Round(local.Weights[i]*100) / 100
	}
	file, err := json.Marshal(named, json.Deterministic(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return os.WriteFile(out, append(file, '\n'), 0o644)
}
