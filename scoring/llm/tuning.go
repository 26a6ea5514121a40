package llm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/llm/chat"
	"zhupi/scoring/plea"
	"zhupi/scoring/scheme"
)

// Example is a line of TRL's conversational prompt-completion format.
type Example struct {
	Prompt     []chat.Message `json:"prompt"`
	Completion []chat.Message `json:"completion"`
}

// Preference is a line of TRL's conversational preference format.
type Preference struct {
	Prompt   []chat.Message `json:"prompt"`
	Chosen   []chat.Message `json:"chosen"`
	Rejected []chat.Message `json:"rejected"`
}

// Tuning is data that teaches a model to judge as one teacher marks.
type Tuning struct {
	Examples    []Example
	Preferences []Preference
	Skipped     int // answers whose mark no path explains in their own words
}

// Marked is an answer with the teacher's mark, and the local judge's view of each point.
type Marked struct {
	Text          string
	Mark          scoring.Mark
	Ticks         []bool // the teacher's own path, if they gave one
	Probabilities []float64
	Nearest       []scoring.Span // the words that make each point or come nearest; empty if none do
}

// rivals is how many wrong marks each right one is set against.
const rivals = 2

// Add takes in the marked answers to one question. The prompts are those that the model gets when it judges.
func (t *Tuning) Add(question scoring.Question, students []scoring.Student, answers []Marked) error {
	rule := scheme.For(question).Rule
	b, err := pointsBrief(question, rule)
	if err != nil {
		return err
	}
	tree, err := rule.Tree()
	if err != nil {
		return err
	}
	mask := newMask(question, students)
	for _, a := range answers {
		_, pleads := plea.Find(a.Text)
		a.Text = mask.over(a.Text)
		right, wrong := a.paths(rule, tree)
		chosen, explained := a.rationale(right)
		if pleads || len(a.Text) > longestAnswer || !explained || !rule.Scale.Agree(rule.Mark(right), a.Mark) {
			t.Skipped++
			continue
		}
		prompt := b.messages(a.Text)
		t.Examples = append(t.Examples, Example{prompt, chosen})
		for _, path := range wrong {
			if rejected, explained := a.rationale(path); explained {
				t.Preferences = append(t.Preferences, Preference{prompt, chosen, rejected})
			}
		}
	}
	return nil
}

// paths gives the likeliest path to the teacher's mark, and those to the likeliest marks that do not agree with it.
func (a Marked) paths(rule scheme.Rule, tree *scheme.Tree) (right []bool, wrong [][]bool) {
	if right = a.Ticks; len(right) != len(a.Probabilities) {
		right = tree.BestPath(a.Probabilities, rule.Scale.Nearest(rule.Scale.Fraction(a.Mark)))
	}
	distribution := tree.Distribution(a.Probabilities)
	var levels []int
	for level, p := range distribution {
		if p > 0 && !rule.Scale.Agree(rule.Scale.Level(level), a.Mark) {
			levels = append(levels, level)
		}
	}
	slices.SortStableFunc(levels, func(i, j int) int { return cmp.Compare(distribution[j], distribution[i]) })
	for _, level := range levels[:min(len(levels), rivals)] {
		wrong = append(wrong, tree.BestPath(a.Probabilities, level))
	}
	return right, wrong
}

// rationale is a path as the model should write it. It is not explained if a point is made in no words.
func (a Marked) rationale(path []bool) (reply []chat.Message, explained bool) {
	verdicts, source := make([]string, len(path)), sourceOf(a.Text)
	for i, made := range path {
		var quotation []rune
		if made {
			quotation = []rune(a.Nearest[i].Of(a.Text))
			quotation = quotation[:min(len(quotation), longestQuotation)]
			if _, found := source.find(string(quotation)); !found {
				return nil, false
			}
		}
		verdicts[i] = fmt.Sprintf(`%q:{"evidence":%s,"made":%t}`, pointName(i), literal(string(quotation)), made)
	}
	return []chat.Message{{Role: "assistant", Content: "{" + strings.Join(verdicts, ",") + "}"}}, true
}
