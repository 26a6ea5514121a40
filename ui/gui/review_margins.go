package gui

import (
	"strconv"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// drawMargins shows what changes with the exam and not with the answer: the list at the side and the meter.
func (r *review) drawMargins() {
	r.side.Refresh()
	q := r.question()
	outlook := q.Outlook
	advice, tone := outlook.Summary().In(r.Language), look.Small
	switch {
	case !proposing(q), r.snapshot().Blind:
		advice = ""
	case outlook.Read == 0 && outlook.ToReview > 0:
		advice = dotted(r.Say("A draft, until you mark a few", "您批改几份之前，分数只是草稿"), advice)
	case outlook.ToReview == 0 && outlook.Unread > 0:
		advice, tone = dotted(r.Say("You can stop here", "可以到此为止"), advice), look.Small.In(look.Jade)
	}
	counts := r.Say("%d read · %d to review · %d confident", "已阅 %d · 待批 %d · 有把握 %d", outlook.Read, outlook.ToReview, max(0, outlook.Unread-outlook.ToReview))
	meter := kit.Column(3, kit.Row(12, kit.Word(counts, look.Body), kit.Grow(progressBar(outlook))), kit.Brief(advice, tone, 1))
	news := kit.Column(1, kit.Brief(r.said, look.Body, 1), kit.Sized(0, look.Scaled(21), kit.Row(4, r.news(q)...)))
	kit.Fill(r.meter, kit.Inset(20, 0, kit.Row(20, kit.Grow(meter), kit.Sized(look.Pane(330)-20, 0, news))))
}

// news points at what the teacher may want to look into.
func (r *review) news(q *app.Question) (links []kit.Object) {
	link := func(n int, way filter, label string) {
		if n > 0 && len(links) < 2 {
			links = append(links, kit.Link(label, func() { r.turnTo(q.ID, route{filter: way}) }))
		}
	}
	if n := len(q.Moved); r.tallied && q.State == app.Ready && r.route.filter != spotCheck {
		link(n, moved, r.count(n, "%d unread mark moved", "%d unread marks moved", "%d 个未阅分数随之调整"))
	}
	link(len(q.Misfits), misfitting, r.Say("%d to confirm", "%d 份需重新确认", len(q.Misfits)))
	link(len(q.Inconsistencies), inconsistent, r.count(len(q.Inconsistencies), "%d inconsistency", "%d inconsistencies", "%d 处给分不一致"))
	return links
}

// progressBar is what the teacher has read, then what passes unread; the track is what is left.
func progressBar(outlook app.Outlook) kit.Object {
	all := outlook.Read + outlook.Unread
	return kit.Bar(5, kit.Share{Fraction: fraction(outlook.Read, all), Color: look.Vermilion},
		kit.Share{Fraction: fraction(outlook.Unread-outlook.ToReview, all), Color: look.Jade})
}

func (r *review) sideLength() int {
	if r.route.listed() {
		return len(r.route.list)
	}
	return len(r.snapshot().Questions)
}

func (r *review) sideRow(i int) kit.Object {
	if r.route.listed() {
		return r.answerRow(i)
	}
	q := r.snapshot().Questions[i]
	state, bar := kit.Word("✓", look.Body.In(look.Jade)), progressBar(q.Outlook)
	switch {
	case q.State == app.Failed:
		state = kit.Word("!", look.Heading.In(look.Vermilion))
	case q.State == app.Waiting || q.State == app.Reading:
		state, bar = kit.Word("…", look.Quiet), kit.Bar(5, kit.Share{Fraction: q.Progress, Color: look.Slate})
	case q.Outlook.ToReview > 0:
		state = kit.Word(strconv.Itoa(q.Outlook.ToReview), look.Small.In(look.Amber))
	}
	row := kit.Column(6, kit.Row(6, kit.Grow(kit.Brief(r.questionName(q.Name), look.Body, 1)), state), bar)
	return kit.Item(row, q.ID == r.questionID, func() { r.turnTo(q.ID, route{}) })
}

func (r *review) answerRow(i int) kit.Object {
	id := r.route.list[i]
	answer := r.snapshot().Answer(id)
	if answer == nil {
		return nil
	}
	mark, style := r.markText(&answer.Entry)
	if note, ok := r.route.notes[id]; ok && !answer.ByTeacher {
		mark = note
	} else if r.route.filter == spotCheck && !answer.ByTeacher {
		mark = ""
	}
	who := r.Say("%d of %d", "%d / %d", i+1, len(r.route.list))
	if !r.settings.HideNames {
		who = dotted(who, answer.Student.Name)
	}
	row := kit.Column(0, kit.Row(6, kit.Grow(kit.Brief(who, look.Small, 1)), kit.Word(mark, style)), kit.Brief(answer.Text, look.Small.In(look.Ink), 1))
	return kit.Item(row, r.shown != nil && r.shown.ID == id, func() { r.typing.Reset(); r.visit(id) })
}
