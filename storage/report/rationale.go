package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"zhupi/scoring"
)

// rationale says why an answer has its mark, a line a reason. Where the teacher
// gave the mark, the machine's reasons are kept only if they come to it.
func rationale(e *scoring.Entry, q scoring.Question, language scoring.Language) string {
	var reasons []scoring.Message
	switch {
	case e.Status == scoring.Blank:
		reasons = append(reasons, scoring.Say("No answer", "未作答"))
	case e.ByTeacher && !pointsExplain(e, q):
	case len(e.Points)+len(e.Dimensions) > 0:
		reasons = append(scoring.Rationale(e.Result, e.Text), strongestEffects(e.Dimensions)...)
	default:
		reasons = likenesses(e)
	}
	for _, flag := range e.Flags {
		reasons = append(reasons, flag.Reason())
	}
	lines := []string{traitMarks(e, q)}
	for _, reason := range reasons {
		lines = append(lines, reason.In(language))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// strongestEffects are the qualities that moved an essay's mark most.
func strongestEffects(dimensions []scoring.Dimension) []scoring.Message {
	const shown, slight = 3, 0.05
	telling := slices.DeleteFunc(slices.Clone(dimensions), func(d scoring.Dimension) bool { return d.Weak || math.Abs(d.Effect) < slight })
	slices.SortStableFunc(telling, func(a, b scoring.Dimension) int { return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect)) })
	var effects []scoring.Message
	for _, d := range telling[:min(len(telling), shown)] {
		effects = append(effects, scoring.Say("%v: %+.1f", "%v：%+.1f", scoring.EvidenceLabel(d.Name), d.Effect))
	}
	return effects
}

// likenesses quote the key's words that an answer's evidence matches, where there are no points.
func likenesses(e *scoring.Entry) []scoring.Message {
	var quoted []scoring.Message
	_, legend := passages(e)
	for _, words := range legend {
		if words != "" && !slices.Contains(e.Flags, scoring.Flag(words)) {
			quoted = append(quoted, scoring.Say("Like the key's “%s”", "接近参考答案的“%s”", words))
		}
	}
	return quoted
}

// pointsExplain reports whether the points, as judged, come to about the mark
// that stands. A student is shown no ticks that contradict it.
func pointsExplain(e *scoring.Entry, q scoring.Question) bool {
	earned, unvalued := q.Min, false
	for _, p := range e.Points {
		if unvalued = unvalued || p.Worth == 0; p.Made {
			earned += p.Worth
		}
	}
	if unvalued {
		made := len(slices.DeleteFunc(slices.Clone(e.Points), func(p scoring.Point) bool { return !p.Made }))
		earned = q.Snap(float64(made) / float64(len(e.Points)))
	}
	return e.HasMark() && len(e.Points) > 0 && q.Agree(min(earned, q.Max), e.Mark)
}
