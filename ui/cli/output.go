package cli

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"zhupi/app"
	"zhupi/scoring"
)

// printable keeps a control character in a student's cell from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}

func (s *session) tell(message scoring.Message) {
	s.progress("")
	fmt.Fprintln(s.Stderr, printable(message.In(s.language)))
}

func (s *session) warn(warnings []scoring.Message) {
	for _, warning := range warnings {
		s.tell(scoring.Say("warning: %v", "注意：%v", warning))
	}
}

func (s *session) worded(messages []scoring.Message) (lines []string) {
	for _, message := range messages {
		lines = append(lines, message.In(s.language))
	}
	return lines
}

// progress writes over the terminal's last line. An empty status clears it.
func (s *session) progress(status string) {
	if s.Terminal && status != s.status {
		fmt.Fprintf(s.Stderr, "\r%s\r%s", strings.Repeat(" ", columns(s.status)), status)
		s.status = status
	}
}

func (s *session) showMarking(share float64) {
	s.progress(scoring.Say("Marking: %.0f%%", "正在评分：%.0f%%", 100*share).In(s.language))
}

func (s *session) showSetup(p app.SetupProgress) {
	status := p.Step.In(s.language)
	if p.Total > 0 {
		status += fmt.Sprintf(" %d / %d MB", p.Done/1e6, p.Total/1e6)
	}
	s.progress(status)
}

// printJSON writes a nil slice as [] and a nil map as {}, with keys in order.
func (s *session) printJSON(value any) error {
	s.progress("")
	out := bufio.NewWriter(s.Stdout)
	err := json.MarshalWrite(out, value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return errors.Join(err, out.WriteByte('\n'), out.Flush())
}

// columns is how wide a terminal shows a text. text/tabwriter would count a Chinese character as one.
func columns(text string) (n int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
		n++
	}
	return n
}

// printTable lines up rows of strings, numbers and messages. A row of one cell is a line of its own.
func (s *session) printTable(rows [][]any) error {
	s.progress("")
	cells, widths := make([][]string, len(rows)), map[int]int{}
	for r, row := range rows {
		for c, value := range row {
			cell := strings.ReplaceAll(printable(scoring.Say("%v", "%v", value).In(s.language)), "\n", " ")
			if cells[r] = append(cells[r], cell); len(row) > 1 {
				widths[c] = max(widths[c], columns(cell))
			}
		}
	}
	out := bufio.NewWriter(s.Stdout)
	for _, row := range cells {
		for c := range len(row) - 1 {
			row[c] += strings.Repeat(" ", widths[c]-columns(row[c]))
		}
		fmt.Fprintln(out, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	return out.Flush()
}
