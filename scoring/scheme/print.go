package scheme

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"zhupi/scoring"
)

// Print writes the rule as a scheme that Parse reads back to the same rule.
func (r Rule) Print(language scoring.Language) string {
	w := writer{language: language}
	var previous Group
	for i, g := range r.Groups {
		if g.Part != previous.Part {
			w.line(fmt.Sprintf("(%d)", g.Part))
		}
		if g.Version > 0 && (g.Version != previous.Version || g.Part != previous.Part) {
			w.line(w.say("Version %d:", "答案%d：", g.Version))
		}
		if g.Heading != "" {
			w.line(w.say("%s:", "%s：", protect(g.Heading)))
		}
		for _, point := range g.Points {
			w.line("• " + protect(point.Text) + w.bracket(w.ofPoint(point)))
		}
		next := r.Groups[min(i+1, len(r.Groups)-1)]
		runsOn := i+1 < len(r.Groups) && next.Part == g.Part && next.Version == g.Version && next.Heading == ""
		w.line(strings.TrimSpace(w.bracket(w.ofGroup(g, runsOn))))
		previous = g
	}
	if r.Open {
		w.line(w.say("(accept any other valid answer)", "（言之有理即可）"))
	}
	return strings.Join(w.lines, "\n")
}

type writer struct {
	language scoring.Language
	lines    []string
}

func (w *writer) say(english, chinese string, args ...any) string {
	return scoring.Say(english, chinese, args...).In(w.language)
}

func (w *writer) line(s string) {
	if s != "" {
		w.lines = append(w.lines, s)
	}
}

func (w *writer) bracket(notes []string) string {
	if len(notes) == 0 {
		return ""
	}
	return w.say(" (%s)", "（%s）", strings.Join(notes, w.say("; ", "；")))
}

func (w *writer) marks(mark scoring.Mark) string {
	if mark == scoring.One {
		return w.say("1 mark", "1分")
	}
	return w.say("%s marks", "%s分", mark)
}

func (w *writer) ofPoint(point Point) (notes []string) {
	if point.Worth > 0 {
		notes = append(notes, w.marks(point.Worth))
	}
	for _, wording := range point.Also {
		notes = append(notes, w.say("accept “%s”", "或“%s”", protect(wording)))
	}
	if r := point.Range; r != nil {
		notes = append(notes, w.say("accept %s to %s", "%s～%s均可", strconv.FormatFloat(r.Low, 'f', -1, 64), strconv.FormatFloat(r.High, 'f', -1, 64)))
	}
	if point.Exact {
		notes = append(notes, w.say("exact wording only", "错别字不给分"))
	}
	if point.Gate {
		notes = append(notes, w.say("no marks at all if wrong", "答错此点本题不得分"))
	}
	return notes
}

// ofGroup gives a group's total too where nothing else would show that the next has begun.
func (w *writer) ofGroup(g Group, runsOn bool) (notes []string) {
	for _, level := range g.Levels {
		notes = append(notes, w.say("%d or more points: %s", "答出%d点得%s", level.Points, w.marks(level.Mark)))
	}
	if g.Any > 0 {
		notes = append(notes, w.say("any %d", "任答%d点", g.Any))
	}
	if g.First > 0 {
		notes = append(notes, w.say("mark only the first %d", "只评前%d个", g.First))
	}
	if g.Ordered {
		notes = append(notes, w.say("in this order", "按顺序"))
	}
	if g.Cap > 0 || runsOn {
		notes = append(notes, w.say("max %s", "最多%s", w.marks(Rule{Groups: []Group{g}}.most())))
	}
	for _, rejected := range g.Rejected {
		notes = append(notes, w.say("do not accept “%s”", "不接受“%s”", protect(rejected)))
	}
	return notes
}

var plain = regexp.MustCompile(`^[\pL\d]+(?:(?: |, |，|、|[-'/.])[\pL\d²³]+)*$`)

// protect puts backticks round words that the grammar might read as its own.
func protect(words string) string {
	if plain.MatchString(words) {
		probe := Parse(scoring.Question{
			Scheme: fmt.Sprintf("• `c`\n%[1]s:\n• %[1]s\n• `a`（或“%[1]s”）\n• `b`\n(do not accept “%[1]s”)", words),
			Scale:  scoring.Scale{Max: 100 * scoring.One, Step: scoring.One},
		})
		if groups := probe.Rule.Groups; len(groups) == 2 && len(groups[1].Points) == 3 && len(probe.Unread) == 0 {
			g := groups[1]
			if g.Heading == words && g.Points[0].Text == words && strings.Join(g.Points[1].Also, "\n") == words && strings.Join(g.Rejected, "\n") == words {
				return words
			}
		}
	}
	return "`" + words + "`"
}
