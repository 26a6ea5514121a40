package gui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// reviewParts are the places on the screen, which outlast what is drawn in them.
type reviewParts struct {
	side    *widget.List
	heading *fyne.Container
	filter  *widget.Select
	search  *kit.Field
	desk    *fyne.Container
	reading *kit.Scroll
	alike   *fyne.Container
	panel   *fyne.Container
	meter   *fyne.Container
}

func (r *review) draw() kit.Object {
	r.typing.Reset()
	if page := r.withoutAnswers(); page != nil {
		r.questionID, r.shown = -1, nil
		return page
	}
	r.reviewParts = reviewParts{heading: kit.Row(10), desk: kit.Column(10), panel: kit.Layers(), meter: kit.Layers()}
	r.side = kit.NewList(look.Scaled(52), r.sideLength, r.sideRow)
	var names []string
	for _, name := range filterNames {
		names = append(names, name.In(r.Language))
	}
	r.filter = widget.NewSelect(names, func(string) {
		r.Unfocus()
		if chosen := filter(r.filter.SelectedIndex()); chosen == spotCheck {
			r.startSpotCheck()
		} else {
			r.turnTo(r.questionID, route{filter: chosen})
		}
	})
	r.search = kit.NewField(r.route.search, r.Say("Search  /", "搜索  /"), 1)
	r.search.OnChanged = func(text string) {
		if text != r.route.search {
			r.turnTo(r.questionID, route{filter: r.route.filter % spotCheck, search: text})
		}
	}
	r.search.OnSubmitted = func(string) { r.Unfocus() }
	r.search.OnEscape = func() { r.Unfocus(); r.turnTo(r.questionID, route{}) }
	tools := kit.Row(8, kit.Grow(r.heading), kit.Sized(look.Pane(150), 0, r.filter), kit.Sized(look.Pane(140), 0, r.search))
	return kit.Panes(0, kit.Sized(look.Pane(200), 0, kit.Inset(0, 8, r.side)), kit.Rule(),
		kit.Grow(kit.Column(0,
			kit.Grow(kit.Panes(0, kit.Grow(kit.Inset(20, 12, kit.Column(8, tools, kit.Grow(r.desk)))), kit.Sized(look.Pane(330), 0, r.panel))),
			kit.Rule(), kit.Sized(0, look.Scaled(60), r.meter))))
}

// arrive fills the places once they have their sizes.
func (r *review) arrive() {
	switch questions := r.snapshot().Questions; {
	case r.withoutAnswers() != nil:
	case r.question() == nil:
		start := questions[0]
		if open := r.firstOpen(-1); open != nil {
			start = open
		}
		r.turnTo(start.ID, route{})
	case r.shown == nil || r.snapshot().Answer(r.shown.ID) == nil:
		r.turnTo(r.questionID, r.route)
	default:
		r.visit(r.shown.ID)
	}
}

func (r *review) redraw() {
	q := r.question()
	kit.Fill(r.heading, kit.Grow(kit.Brief(dotted(r.questionName(q.Name), r.marks(q.Max)), look.Name, 1)))
	if name := filterNames[r.route.filter].In(r.Language); r.filter.Selected != name {
		r.filter.Selected = name
		r.filter.Refresh()
	}
	if r.search.Text != r.route.search {
		r.search.SetText(r.route.search)
	}
	r.drawDesk(q)
	r.drawPanel()
	r.drawMargins()
	r.SetPlace(dotted(when(proposing(q), r.Say("%s, %d read", "%s，已阅 %d", r.questionName(q.Name), q.Outlook.Read)), r.placeName()))
	if !r.route.listed() {
		r.side.ScrollTo(r.place())
	} else if r.shown != nil {
		r.side.ScrollTo(slices.Index(r.route.list, r.shown.ID))
	}
}

func (r *review) drawDesk(q *app.Question) {
	r.alike = kit.Column(2)
	if r.shown == nil {
		r.reading = kit.NewScroll(r.interlude().draw())
		kit.Fill(r.desk, r.keyBrief(q), kit.Grow(kit.Sheet(r.reading.Object)))
		return
	}
	entry := r.shown.Entry
	if r.veiled() {
		entry.Result = scoring.Result{}
	}
	page := kit.Column(6, r.byline(), r.answerText(entry, readingStyle(entry.Text)), r.alike)
	const marginX, marginY = 26, 14
	r.reading = kit.NewScroll(kit.Inset(marginX, marginY, page))
	paper := kit.Grow(kit.Sheet(r.reading.Object))
	kit.Fill(r.desk, r.keyBrief(q), paper)

	// Only similar answers that are wholly in view may be marked with this one.
	r.seekAlike(q)
	room := r.reading.Object.Size()
	for r.drawAlike(); len(r.draft.alike) > 0 && kit.HeightAt(page, room.Width-2*marginX) > room.Height-2*marginY; r.drawAlike() {
		fewer := len(r.draft.alike) - 1
		r.draft.alike, r.draft.together = r.draft.alike[:fewer], r.draft.together[:fewer]
	}
	r.reading.Refit()
}

// keyBrief keeps the question and its reference in sight, in a few lines.
func (r *review) keyBrief(q *app.Question) kit.Object {
	var lines []kit.Object
	if q.Prompt != "" {
		lines = append(lines, kit.Brief(oneLine(q.Prompt), look.Body, 2))
	}
	unlisted := when(len(q.Rule.Points) == 0, q.Scheme)
	if reference := oneLine(cmp.Or(strings.Join(q.References, " / "), unlisted)); reference != "" {
		lines = append(lines, kit.Hang(8, kit.Pill(r.Say("Key", "参考"), look.Jade, look.JadeWash), kit.Grow(kit.Brief(reference, look.Quiet, 2))))
	}
	if len(q.Warnings) > 0 {
		lines = append(lines, kit.Brief(q.Warnings[0].In(r.Language), look.Small.In(look.Amber), 1))
	}
	if len(lines) == 0 {
		return nil
	}
	return kit.NewTap(kit.Column(4, lines...), r.showKey)
}

func (r *review) byline() kit.Object {
	name := r.Say("Name hidden", "姓名已隐藏")
	if !r.settings.HideNames {
		name = studentName(r.shown.Student)
	}
	var twins, back kit.Object
	if others := len(r.twins()) - 1; others > 0 {
		label := r.Say("With %d identical", "连同 %d 份相同答案", others)
		if r.draft.alone {
			label = r.Say("This one only, of %d identical", "仅批这一份（共 %d 份相同）", others+1)
		}
		twins = kit.NewTap(kit.Pill(label, look.Vermilion, look.Blush), func() { r.draft.alone = !r.draft.alone; r.redraw() })
	}
	if r.errand != nil {
		back = kit.Link(r.Say("Back (Esc)", "返回（Esc）"), func() { r.show(r.errand) })
	}
	return kit.Sized(0, look.Scaled(24), kit.Row(8, kit.Grow(kit.NewTap(kit.Brief(name, look.Small, 1), r.toggleNames)), twins, back))
}

func (w *window) hint(key, meaning string) kit.Object {
	return kit.Row(5, kit.Cap(key), kit.Word(meaning, look.Small))
}
