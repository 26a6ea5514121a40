package gui

import (
	"slices"

	"fyne.io/fyne/v2"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// paperView is one student's whole paper, with what the teacher has done to it.
type paperView struct {
	*window
	student scoring.Student
	scroll  *kit.Scroll
}

func (p *paperView) draw() kit.Object {
	snapshot := p.snapshot()
	book := snapshot.Gradebook()
	total := book.Totals()[slices.IndexFunc(book.Papers, func(paper scoring.Paper) bool { return paper.Student == p.student })]
	var cards []kit.Object
	var history []app.Event
	for column, q := range snapshot.Questions {
		if answer := snapshot.Locate(p.student, column); answer != nil {
			if cards == nil {
				history = snapshot.History(answer.ID.Student)
			}
			cards = append(cards, p.card(q, answer, total.Counted[column]))
		}
	}
	p.scroll = kit.NewScroll(kit.Column(10, cards...))
	sum, style := p.totalText(total)
	style.Size = look.Figure.Size
	heading := kit.Row(12, kit.Link(p.Say("← Marks (Esc)", "← 成绩（Esc）"), func() { p.show(p.table) }),
		kit.Grow(kit.Brief(studentName(p.student), look.Name, 1)), kit.Word(sum, style), kit.Word("/ "+book.FullMark().String(), look.Quiet))
	return kit.Panes(0, kit.Grow(kit.Inset(20, 10, kit.Column(8, heading, kit.Grow(p.scroll.Object)))), kit.Rule(),
		kit.Sized(look.Pane(290), 0, kit.Inset(18, 18, kit.Scrolled(p.history(history)))))
}

func (p *paperView) card(q *app.Question, answer *app.Answer, counted bool) kit.Object {
	heading := kit.Row(10, kit.Word(p.questionName(q.Name), look.Body), kit.Grow(kit.Brief(q.Prompt, look.Small, 1)),
		kit.Sized(look.Scaled(64), look.Scaled(26), p.markCell(&answer.Entry, counted)), kit.Word("/ "+q.Max.String(), look.Small))
	var comment kit.Object
	if answer.Comment != "" {
		comment = kit.NewText(answer.Comment, look.Body.In(look.Vermilion))
	}
	body := kit.Hang(20, kit.Grow(kit.Column(4, p.answerText(answer.Entry, look.Prose), comment)), kit.Sized(look.Pane(290), 0, p.grounds(answer.Result)))
	return kit.Sheet(kit.NewTap(kit.Inset(18, 12, kit.Column(6, heading, body)), func() { p.openAnswer(answer.ID) }))
}

func (p *paperView) history(events []app.Event) kit.Object {
	rows := []kit.Object{kit.Word(p.Say("History", "批改记录"), look.Heading)}
	if len(events) == 0 {
		rows = append(rows, kit.NewText(p.Say("You have not marked any of this paper. Choose an answer to mark it.", "您还没有批改过这份答卷。点击任一答案即可批改。"), look.Quiet))
	}
	for _, event := range slices.Backward(events) {
		rows = append(rows, kit.Column(0, kit.Brief(dotted(p.questionName(event.Question), p.moment(event.At)), look.Small, 1),
			kit.NewText(event.Summary().In(p.Language), look.Body)))
	}
	return kit.Column(10, rows...)
}

// Key implements shell.Keyboard.
func (p *paperView) Key(name fyne.KeyName) {
	if name == fyne.KeyEscape {
		p.show(p.table)
		return
	}
	p.scroll.Key(name)
}
