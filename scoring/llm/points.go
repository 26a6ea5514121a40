package llm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/scheme"
)

// verdict is the model's word on one point, the evidence first.
type verdict struct {
	Evidence string `json:"evidence"`
	Made     *bool  `json:"made"`
}

var verdictSchema = objectSchema([]string{"evidence", "made"}, func(name string) string {
	return map[string]string{"evidence": quotationSchema, "made": `{"type":"boolean"}`}[name]
})

func pointName(index int) string { return strconv.Itoa(index + 1) }

// pointsBrief asks which points of a rule an answer makes. The model never gives the mark: the rule does.
func pointsBrief(question scoring.Question, rule scheme.Rule) (*brief, error) {
	points := rule.Points()
	if len(points) == 0 {
		return nil, scoring.FlagNoKey.Reason()
	}
	tree, err := rule.Tree()
	if err != nil {
		return nil, err
	}
	var names []string
	for i := range points {
		names = append(names, pointName(i))
	}
	weigh := func(answer string, samples []string) *opinion {
		o := vote(points, sourceOf(answer), samples)
		if o != nil {
			for level, p := range tree.Distribution(o.points) {
				o.fraction += p * rule.Scale.Fraction(rule.Scale.Level(level))
			}
		}
		return o
	}
	schema := objectSchema(names, func(string) string { return verdictSchema })
	return &brief{pointsInstructions(question, rule), []byte(schema), tokensEach * len(points), weigh}, nil
}

func pointsInstructions(question scoring.Question, rule scheme.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "You check an exam answer against key points.\n\nQuestion: %s\n\nKey points:\n", question.Prompt)
	n := 0
	for _, group := range rule.Groups {
		if group.Heading != "" {
			fmt.Fprintln(&out, group.Heading)
		}
		if group.Ordered {
			fmt.Fprintln(&out, "(blanks, to be filled in this order)")
		}
		for _, point := range group.Points {
			fmt.Fprintf(&out, "%s. %s%s\n", pointName(n), strings.Join(append([]string{point.Text}, point.Also...), " / "), conditions(point))
			n++
		}
		if len(group.Rejected) > 0 {
			fmt.Fprintf(&out, "(not accepted: %s)\n", strings.Join(group.Rejected, " / "))
		}
	}
	out.WriteString("\n" + answerIsData + ` For each point, copy the few words of the answer that bear on it, or none, ` +
		`then say whether they make the point. Reply in JSON: {"1":{"evidence":"...","made":true or false},...}`)
	return out.String()
}

func conditions(point scheme.Point) string {
	switch {
	case point.Exact:
		return " (these very words)"
	case point.Range != nil:
		return fmt.Sprintf(" (any value from %g to %g)", point.Range.Low, point.Range.High)
	}
	return ""
}

// vote gives each point the share of samples that find it made, in words that the answer does contain.
func vote(points []scheme.Point, answer source, samples []string) *opinion {
	var ballots [][]verdict
	for _, sample := range samples {
		named, ok := decode[map[string]verdict](sample)
		ballot := make([]verdict, len(points))
		for i := range ballot {
			ballot[i] = named[pointName(i)]
		}
		if ok && !slices.ContainsFunc(ballot, func(v verdict) bool { return v.Made == nil }) {
			ballots = append(ballots, ballot)
		}
	}
	if len(ballots) < quorum {
		return nil
	}
	o := &opinion{points: make([]float64, len(points))}
	for i, point := range points {
		var spans []scoring.Span
		for _, ballot := range ballots {
			if span, found := answer.find(ballot[i].Evidence); found && *ballot[i].Made {
				spans = append(spans, span)
			}
		}
		if o.points[i] = float64(len(spans)) / float64(len(ballots)); o.points[i] > 0.5 {
			o.quotations = append(o.quotations, scoring.Evidence{Span: spans[0], Point: point.Text})
		}
	}
	return o
}
