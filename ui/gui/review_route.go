package gui

import (
	"slices"
	"strings"

	"zhupi/app"
	"zhupi/scoring"
)

// filter chooses which of a question's answers to go through.
type filter int

// The first two follow the queue as it changes. The others are a list, fixed when it is chosen.
const (
	toReview filter = iota
	allUnread
	everything
	markedByTeacher
	flagged
	moved
	inconsistent
	misfitting
	commented
	spotCheck
)

var filterNames = [...]scoring.Message{
	toReview:        scoring.Say("To review", "待批改"),
	allUnread:       scoring.Say("All unread", "全部未阅"),
	everything:      scoring.Say("All answers", "全部答案"),
	markedByTeacher: scoring.Say("Marked by you", "您已批改"),
	flagged:         scoring.Say("Flagged", "有提示"),
	moved:           scoring.Say("Just moved", "刚有变动"),
	inconsistent:    scoring.Say("Inconsistent", "给分不一致"),
	misfitting:      scoring.Say("No longer fit", "需重新确认"),
	commented:       scoring.Say("With a comment", "有评语"),
	spotCheck:       scoring.Say("Spot check", "随机抽查"),
}

// route is the order in which answers come.
type route struct {
	filter filter
	search string
	list   []app.AnswerID
	notes  map[app.AnswerID]string // shown in the list in place of the mark
}

func (r *route) listed() bool { return r.filter > allUnread || r.search != "" }

// gather fixes the list of a route that has one.
func (r *route) gather(q *app.Question, hideNames bool) {
	if !r.listed() || r.filter == spotCheck {
		return
	}
	r.list, r.notes = nil, map[app.AnswerID]string{}
	sought := strings.ToLower(r.search)
	for _, i := range r.candidates(q) {
		a := &q.Answers[i]
		within := a.Text + "\n" + a.Comment
		if !hideNames {
			within += "\n" + a.Student.Label()
		}
		if strings.Contains(strings.ToLower(within), sought) {
			r.list = append(r.list, a.ID)
		}
	}
}

func (r *route) candidates(q *app.Question) (indexes []int) {
	keep := func(*app.Answer) bool { return true }
	switch r.filter {
	case allUnread:
		return q.Queue
	case inconsistent:
		return slices.Concat(q.Inconsistencies...)
	case misfitting:
		return q.Misfits
	case moved:
		for _, move := range q.Moved {
			indexes = append(indexes, move.Answer)
			r.notes[q.Answers[move.Answer].ID] = move.From.String() + " → " + move.To.String()
		}
		return indexes
	case markedByTeacher:
		keep = func(a *app.Answer) bool { return a.ByTeacher }
	case flagged:
		keep = func(a *app.Answer) bool { return len(a.Flags) > 0 }
	case commented:
		keep = func(a *app.Answer) bool { return a.Comment != "" }
	case toReview, everything, spotCheck: // a search from the queue looks everywhere
	}
	for i := range q.Answers {
		if keep(&q.Answers[i]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// proposing reports that the machine has read a question.
func proposing(q *app.Question) bool { return q.State == app.Ready || q.State == app.Learning }

// next is the answer to show after one, or first if from is nil. It is nil at the end.
func (r *route) next(q *app.Question, from *app.AnswerID, skipped map[app.AnswerID]bool) *app.Answer {
	if r.listed() {
		rest := r.list
		if from != nil {
			rest = rest[slices.Index(rest, *from)+1:]
		}
		for _, id := range rest {
			if i, found := q.Index(id); found {
				return &q.Answers[i]
			}
		}
		return nil
	}
	if r.filter == toReview && !proposing(q) {
		return nil
	}
	for _, i := range q.Queue {
		if a := &q.Answers[i]; !skipped[a.ID] && (a.Review || r.filter == allUnread) {
			return a
		}
	}
	return nil
}
