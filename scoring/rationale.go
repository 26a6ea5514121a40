package scoring

import (
	"slices"
	"strings"
)

// Rationale explains a result point by point, a line each: made or missed, why,
// and the words of the answer that show it. A result with no points has none.
func Rationale(result Result, answer string) []Message {
	var lines []Message
	evidence := slices.Clone(result.Evidence)
	for _, point := range result.Points {
		line := Say("Missed: %s", "未答出：%s", point.Text)
		switch {
		case point.Made && point.Worth > 0:
			line = Say("Made (%[2]s): %[1]s", "答出（%[2]s 分）：%[1]s", point.Text, point.Worth)
		case point.Made:
			line = Say("Made: %s", "答出：%s", point.Text)
		case point.Lost != "":
			line = Say("Missed: %s. %s", "未答出：%s。%s", point.Text, point.Lost.Reason())
		}
		// Two blanks may have the same answer, so each quotation is used once.
		at := slices.IndexFunc(evidence, func(e Evidence) bool { return e.Point == point.Text })
		if at >= 0 && (point.Made || point.Lost != "") {
			line = Say("%s — “%s”", "%s——“%s”", line, strings.Join(strings.Fields(evidence[at].Of(answer)), " "))
			evidence = slices.Delete(evidence, at, at+1)
		}
		lines = append(lines, line)
	}
	return lines
}
