// Package choice marks single and multiple choice, and true or false, exactly.
package choice

import (
	"context"
	"slices"

	"zhupi/scoring"
)

// Name is the method's name in a result.
const Name = "choice"

// Method marks questions of type scoring.Choice.
type Method struct{}

// New makes the method, which has no parts.
func New() Method { return Method{} }

type marker struct {
	results  []scoring.Result
	warnings []scoring.Message
}

// Read marks every text. One that names no option gets the minimum, and goes to review.
func (Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	k := readKey(cohort.Question)
	m := marker{warnings: k.warnings}
	for _, written := range cohort.Texts {
		m.results = append(m.results, k.result(written))
	}
	return m, ctx.Err()
}

func (k key) result(written string) scoring.Result {
	result := scoring.Result{Mark: k.scale.Min, Method: Name}
	if len(k.right) == 0 {
		result.Withheld, result.Flags = true, []scoring.Flag{scoring.FlagNoKey}
		return result
	}
	chosen, understood := k.options.read(written)
	mark, settled := k.mark(chosen), k.settles(chosen)
	if k.order != "" {
		mark, settled = k.markInOrder(k.options.inOrder(written))
	}
	result.Mark = min(max(mark, k.scale.Min), k.scale.Max)
	switch {
	case !understood:
		result.Doubtful, result.Confidence, result.Flags = true, 0.5, []scoring.Flag{scoring.FlagNoOption}
	case !settled:
		result.Doubtful, result.Confidence, result.Flags = true, 0.5, []scoring.Flag{scoring.FlagSchemeUnclear}
	default:
		result.Confidence = 1
	}
	return result
}

// settles reports whether the key leaves no doubt of what these options earn.
func (k key) settles(chosen set) bool {
	if slices.Contains(k.right, chosen) {
		return true
	}
	// "1 mark each" does not say whether a wrong option spoils a right one.
	mixed := chosen&k.right[0] != 0 && chosen&^k.right[0] != 0
	return !k.unclear && (!mixed || k.eachRight == 0 || k.rulesOnWrong)
}

// markInOrder marks place by place. With a letter missing, the places cannot be told.
func (k key) markInOrder(run string) (mark scoring.Mark, settled bool) {
	if run == k.order {
		return k.scale.Max, true
	}
	for i := range min(len(run), len(k.order)) {
		if run[i] == k.order[i] {
			mark += k.eachRight
		}
	}
	return mark, len(run) == len(k.order) && k.eachRight > 0 && !k.unclear
}

func (k key) mark(chosen set) scoring.Mark {
	if slices.Contains(k.right, chosen) {
		return k.scale.Max
	}
	right := k.right[0]
	hits, wrong := (chosen & right).size(), (chosen &^ right).size()
	missed := right.size() - hits
	switch {
	case hits == 0 || wrong > 0 && k.eachWrong == 0:
		return k.scale.Min
	case k.byCount[hits] > 0 && wrong == 0:
		return k.byCount[hits]
	case k.eachRight > 0:
		return scoring.Mark(hits)*k.eachRight - scoring.Mark(wrong)*k.eachWrong
	case k.eachMissed > 0 || missed == 0:
		return k.scale.Max - scoring.Mark(missed)*k.eachMissed - scoring.Mark(wrong)*k.eachWrong
	case k.inProportion:
		return k.scale.Snap(float64(hits) / float64(hits+missed))
	default:
		return k.part - scoring.Mark(wrong)*k.eachWrong
	}
}

// Mark learns nothing, since the key decides. What was not understood is read first.
func (m marker) Mark(teaching scoring.Teaching) scoring.Outcome {
	taught := make([]bool, len(m.results))
	for _, lesson := range teaching.Lessons {
		taught[lesson.Text] = true
	}
	outcome := scoring.Outcome{Results: m.results, Warnings: m.warnings}
	for _, sure := range []bool{false, true} {
		for i, result := range m.results {
			if !taught[i] && sure == (result.Confidence == 1) {
				outcome.Order = append(outcome.Order, i)
			}
		}
	}
	return outcome
}
