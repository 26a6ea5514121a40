package gui

import (
	"slices"
	"strings"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

const (
	mostAlike    = 6
	longestAlike = 900 // bytes: two longer answers do not fit on the screen together
	crowded      = 500 // answers, among which the search is too slow for a keystroke to wait on
)

// seekAlike finds, once, the unread answers that are nearly the one on the screen.
func (r *review) seekAlike(q *app.Question) {
	shown := r.shown
	at, found := q.Index(shown.ID)
	if r.draft.sought || !found || len(shown.Text) > longestAlike || r.veiled() || !r.snapshot().Finalised.IsZero() {
		return
	}
	r.draft.sought = true
	offer := func(alike []app.Neighbour) { r.draft.alike, r.draft.together = alike, make([]bool, len(alike)) }
	if len(q.Answers) <= crowded {
		offer(unreadAlike(q, at))
		return
	}
	go func() {
		alike := unreadAlike(q, at)
		r.Post(func() {
			if r.screen == r && r.shown == shown && len(r.draft.alike) == 0 && len(alike) > 0 {
				offer(alike)
				r.drawDesk(r.question())
			}
		})
	}()
}

func unreadAlike(q *app.Question, at int) (alike []app.Neighbour) {
	for _, neighbour := range q.Alike(at) {
		neighbour.Answers = slices.DeleteFunc(slices.Clone(neighbour.Answers), func(i int) bool { return q.Answers[i].ByTeacher })
		if len(neighbour.Answers) > 0 && len(alike) < mostAlike {
			alike = append(alike, neighbour)
		}
	}
	return alike
}

func (r *review) drawAlike() {
	if len(r.draft.alike) == 0 {
		kit.Fill(r.alike)
		return
	}
	rows := []kit.Object{kit.Inset(0, 6, kit.Rule()), kit.Row(8,
		kit.Word(r.Say("Nearly the same", "相近的答案"), look.Label),
		kit.Grow(kit.Brief(r.Say("Read the differences, then tick to mark together", "看清差别后，可勾选一起批改"), look.Small, 1)),
		kit.NewTap(r.hint("G", r.Say("all", "全选")), r.toggleGroup))}
	for i, neighbour := range r.draft.alike {
		row := len(r.points()) + i
		var shades []kit.Shade
		for _, span := range neighbour.Added {
			shades = append(shades, kit.Shade{Span: span, Color: look.Difference})
		}
		var lacks, copies kit.Object
		if len(neighbour.Missing) > 0 {
			words := phrases(r.shown.Text, neighbour.Missing)
			lacks = kit.NewText(r.Say("Lacks “%s”", "没有“%s”", strings.Join(words, r.Say("”, “", "”“"))), look.Small.In(look.Vermilion))
		}
		if len(neighbour.Answers) > 1 {
			copies = kit.Word(r.Say("× %d", "× %d", len(neighbour.Answers)), look.Quiet)
		}
		line := kit.Hang(10, kit.Tick(r.draft.together[i]), kit.Grow(kit.Column(0, kit.NewText(neighbour.Text, look.Body, shades...), lacks)), copies)
		rows = append(rows, kit.Line(line, r.draft.cursor == row, func() { r.toggle(row) }))
	}
	kit.Fill(r.alike, rows...)
}
