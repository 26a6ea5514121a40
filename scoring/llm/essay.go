package llm

import (
	"fmt"
	"slices"
	"strings"

	"zhupi/scoring"
)

var dimensions = []string{scoring.Output, scoring.Vocabulary, scoring.Syntax, scoring.Cohesion, scoring.Accuracy, scoring.Topic}

const essayInstructions = `You assess a student's essay.

Task: %s

The teacher's rubric: %s

Dimensions:
output: how fully its ideas are developed; repetition and padding add nothing
vocabulary: range and aptness of words
syntax: variety and control of sentences
cohesion: order, and how each part leads to the next
accuracy: spelling and grammar
topic: how well it does the task

%s First copy, for each dimension, a few words of the essay that show it. Then score each from 1 (poor) to 5 (excellent). ` +
	`Reply in JSON: {"evidence":{"output":"...",...},"scores":{"output":N,...}}`

// assessment is one sample of the model's view of an essay.
type assessment struct {
	Evidence map[string]string  `json:"evidence"`
	Scores   map[string]float64 `json:"scores"`
}

func essayBrief(question scoring.Question) *brief {
	schema := objectSchema([]string{"evidence", "scores"}, func(part string) string {
		return objectSchema(dimensions, func(string) string {
			return map[string]string{"evidence": quotationSchema, "scores": `{"type":"integer","enum":[1,2,3,4,5]}`}[part]
		})
	})
	instructions := fmt.Sprintf(essayInstructions, question.Prompt, strings.TrimSpace(question.Scheme), answerIsData)
	return &brief{instructions, []byte(schema), tokensEach * len(dimensions), weighEssay}
}

// weighEssay takes each dimension's median over the samples that rest on the essay's own words.
func weighEssay(essay string, samples []string) *opinion {
	o, source := &opinion{dimensions: map[string]float64{}}, sourceOf(essay)
	var sound []assessment
	for _, sample := range samples {
		a, ok := decode[assessment](sample)
		var quotations []scoring.Evidence
		for _, name := range dimensions {
			ok = ok && 1 <= a.Scores[name] && a.Scores[name] <= 5
			if span, found := source.find(a.Evidence[name]); found {
				quotations = append(quotations, scoring.Evidence{Span: span, Point: name})
			}
		}
		if ok && 2*len(quotations) >= len(dimensions) {
			if sound = append(sound, a); len(quotations) > len(o.quotations) {
				o.quotations = quotations
			}
		}
	}
	if len(sound) < quorum {
		return nil
	}
	for _, name := range dimensions {
		var scores []float64
		for _, a := range sound {
			scores = append(scores, (a.Scores[name]-1)/4)
		}
		slices.Sort(scores)
		o.dimensions[name] = (scores[(len(scores)-1)/2] + scores[len(scores)/2]) / 2
		o.fraction += o.dimensions[name] / float64(len(dimensions))
	}
	return o
}
