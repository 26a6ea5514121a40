package gui

import (
	"slices"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/keys"
)

// standing is the mark that Enter would give, if there is one.
func (r *review) standing() (scoring.Mark, bool) {
	switch {
	case r.shown == nil:
		return 0, false
	case r.draft.mark != nil:
		return *r.draft.mark, true
	}
	return r.shown.Mark, !r.shown.Withheld && !r.veiled()
}

func (r *review) enter() {
	if r.shown == nil {
		if actions := r.interlude().actions; len(actions) > 0 {
			r.typing.Reset()
			actions[0].Do()
		}
		return
	}
	if mark, outcome := r.typing.Enter(r.question().Scale); outcome != keys.Ignored {
		r.typed(mark, outcome)
		return
	}
	mark, ok := r.standing()
	switch {
	case !ok:
		r.remark(r.Say("Type a mark for this answer, or press → to skip it.", "请输入分数，或按 → 跳过。"))
	case r.draft.ticks != nil:
		r.give(app.Marking{Mark: mark, Ticks: r.draft.ticks})
	case r.draft.mark == nil && r.shown.Ticked:
		r.give(app.Marking{Mark: mark, Ticks: r.ticks()})
	case r.draft.mark == nil:
		r.give(app.Marking{Mark: mark, Traits: r.shown.Traits})
	default:
		r.give(app.Marking{Mark: mark})
	}
}

func (r *review) typed(mark scoring.Mark, outcome keys.Outcome) {
	if outcome == keys.Complete {
		r.give(app.Marking{Mark: mark})
		return
	}
	if q := r.question(); outcome == keys.Refused {
		r.remark(r.Say("%v was not given: this question is marked from %v to %v.", "未给分：本题分值为 %[2]v 至 %[3]v，不能给 %[1]v 分。", mark, q.Min, q.Max))
	}
	r.drawPanel()
}

func (r *review) remark(said string) {
	r.said, r.tallied = said, false
	r.drawMargins()
}

func (r *review) give(marking app.Marking) {
	targets := r.withTwins()
	q := r.question()
	for i, neighbour := range r.draft.alike {
		if r.draft.together[i] {
			targets = append(targets, q.IDs(neighbour.Answers...)...)
		}
	}
	marking.Spot = r.veiled()
	if r.Failed(r.exam.Give(marking, targets...)) {
		r.typing.Reset()
		return
	}
	r.last = lastGiven{r.shown, r.draft}
	r.said, r.tallied = r.Say("You gave %v", "您给了 %v 分", marking.Mark), true
	switch {
	case marking.Spot:
		r.said = r.Say("You gave %v; the hidden mark was %v", "您给了 %v 分，隐藏的建议分是 %v 分", marking.Mark, r.shown.Mark)
	case len(targets) > 1:
		r.said = r.Say("You gave %v to %d answers", "您给 %[2]d 份答案各 %[1]v 分", marking.Mark, len(targets))
	}
	if r.errand != nil {
		r.visit(r.shown.ID) // it stays, so that a half can follow
		return
	}
	r.advance()
}

// lastGiven is the screen as it was at the last mark.
type lastGiven struct {
	answer *app.Answer
	draft  draft
}

// reopen takes back a whole mark that turns out to have been the start of "2.5".
func (r *review) reopen() {
	if _, err := r.exam.Undo(); r.Failed(err) {
		r.typing.Reset()
		return
	}
	r.shown, r.draft, r.said, r.tallied = r.last.answer, r.last.draft, "", false
	if last := len(r.trail) - 1; last >= 0 && r.trail[last] == r.shown.ID {
		r.trail = r.trail[:last]
	}
	r.redraw()
}

// withTwins is the answer on the screen with the identical ones that share its
// state. An appeal after finalising, and a spot check, concern one answer alone.
func (r *review) withTwins() []app.AnswerID {
	if r.draft.alone {
		return []app.AnswerID{r.shown.ID}
	}
	return r.twins()
}

func (r *review) twins() []app.AnswerID {
	q := r.question()
	ids := []app.AnswerID{r.shown.ID}
	at, found := q.Index(r.shown.ID)
	if !found || r.veiled() || !r.snapshot().Finalised.IsZero() {
		return ids
	}
	for _, i := range q.Twins(at) {
		if twin := &q.Answers[i]; i != at && (!twin.ByTeacher || r.shown.ByTeacher && twin.Mark == r.shown.Mark) {
			ids = append(ids, twin.ID)
		}
	}
	return ids
}

// points are those of the answer on the screen. Where the machine has no say, none is made.
func (r *review) points() []scoring.Point {
	switch {
	case r.shown == nil:
		return nil
	case r.unjudged() && r.question().Rule.Stated && r.question().Type == scoring.Short:
		var points []scoring.Point
		for _, point := range r.question().Rule.Points {
			points = append(points, scoring.Point{Text: point.Text, Worth: point.Worth})
		}
		return points
	case r.veiled():
		return nil
	}
	return r.shown.Points
}

func (r *review) unjudged() bool { return r.veiled() || len(r.shown.Points) == 0 }

func (r *review) ticks() []bool {
	if r.draft.ticks != nil {
		return r.draft.ticks
	}
	var ticks []bool
	for _, point := range r.points() {
		ticks = append(ticks, point.Made)
	}
	return ticks
}

func (r *review) moveCursor(step int) {
	rows := len(r.points()) + len(r.draft.alike)
	if rows == 0 {
		r.reading.Page(float32(step) / 4)
		return
	}
	r.draft.cursor = min(max(r.draft.cursor+step, 0), rows-1)
	r.drawAlike()
	r.drawPanel()
}

// toggle ticks or unticks a row: a point, or after those a similar answer.
func (r *review) toggle(row int) {
	points := len(r.points())
	switch {
	case row < 0:
		r.reading.Page(1)
		return
	case row < points && points != len(r.question().Rule.Points):
		return // they are the points of a key that has changed since the mark was issued
	case row < points:
		ticks := slices.Clone(r.ticks())
		ticks[row] = !ticks[row]
		r.draft.ticks, r.draft.mark = ticks, new(r.question().Rule.Rule.Mark(ticks))
	default:
		r.draft.together[row-points] = !r.draft.together[row-points]
		r.drawAlike()
	}
	r.drawPanel()
}

func (r *review) toggleGroup() {
	all := !slices.Contains(r.draft.together, true)
	for i := range r.draft.together {
		r.draft.together[i] = all
	}
	r.drawAlike()
	r.drawPanel()
}

func (r *review) nudge(steps scoring.Mark) {
	if r.shown == nil {
		return
	}
	q := r.question()
	mark, ok := r.standing()
	if !ok {
		mark = q.Min
	}
	r.draft.mark, r.draft.ticks = new(min(max(mark+steps*q.Step, q.Min), q.Max)), nil
	r.drawPanel()
}

func (r *review) clearMark() {
	if r.shown != nil && r.shown.ByTeacher && !r.Failed(r.exam.Clear(r.withTwins()...)) {
		r.said, r.tallied = r.Say("Your mark was taken away", "已清除您给的分数"), true
		r.visit(r.shown.ID)
	}
}

// retrace is undo or redo. It shows the answer that was touched.
func (r *review) retrace(step func() ([]app.AnswerID, error), done, nothing string) {
	r.typing.Reset()
	touched, err := step()
	if r.Failed(err) {
		return
	}
	if len(touched) == 0 {
		r.remark(nothing)
		return
	}
	id := touched[0]
	if last := len(r.trail) - 1; last >= 0 && slices.Contains(touched, r.trail[last]) {
		id, r.trail = r.trail[last], r.trail[:last]
	}
	r.visit(id)
	r.said, r.tallied = done, true
	r.drawMargins()
}

func (r *review) undo() {
	r.retrace(r.exam.Undo, r.Say("Undone", "已撤销"), r.Say("Nothing to undo", "没有可撤销的操作"))
}

func (r *review) redo() {
	r.retrace(r.exam.Redo, r.Say("Redone", "已重做"), r.Say("Nothing to redo", "没有可重做的操作"))
}
