package gui

import (
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// pens gives each thing that an answer's evidence bears on a highlighter: the
// points in their order, then the dimensions, then the rest.
func pens(result scoring.Result) []string {
	var names []string
	for _, point := range result.Points {
		names = append(names, point.Text)
	}
	for _, dimension := range result.Dimensions {
		names = append(names, dimension.Name)
	}
	for _, evidence := range result.Evidence {
		if scoring.Flag(evidence.Point).Reason().Error() != "" && !slices.Contains(names, evidence.Point) {
			names = append(names, evidence.Point)
		}
	}
	return names
}

// answerText is what a student wrote with its evidence shaded, or why there is nothing to read.
func (w *window) answerText(entry scoring.Entry, style look.Style) *kit.Text {
	switch entry.Status {
	case scoring.Blank:
		return kit.NewText(w.Say("(Left blank)", "（未作答）"), style.In(look.Pencil))
	case scoring.Absent:
		return kit.NewText(w.Say("(Absent)", "（缺考）"), style.In(look.Pencil))
	case scoring.Unreadable:
		return kit.NewText(w.Say("(A picture or an upload: see the original sheet)\n%s", "（图片或附件，请查看原表）\n%s", entry.Text), style.In(look.Pencil))
	case scoring.Answered:
	}
	names := pens(entry.Result)
	var shades []kit.Shade
	for _, evidence := range entry.Evidence {
		shade := kit.Shade{Span: evidence.Span, Color: look.Pen(len(names))}
		if pen := slices.Index(names, evidence.Point); pen >= 0 {
			shade.Color, shade.Tag = look.Pen(pen), strconv.Itoa(pen+1)
			if pen < len(entry.Points) && !entry.Points[pen].Made { // words that resemble a point, and do not earn it
				shade.Faint, shade.Tag = true, shade.Tag+"×"
			}
		}
		shades = append(shades, shade)
	}
	return kit.NewText(entry.Text, style, kit.Unmixed(shades)...)
}

// readingStyle is large for a short answer, and smaller for one that fills the page.
func readingStyle(text string) look.Style {
	if len(text) > 700 || utf8.RuneCountInString(text) > 500 {
		return look.Prose
	}
	return look.Answer
}

// swatch is a highlighter with its number, as it is set above the words in the answer.
func swatch(pen int) kit.Object {
	side := look.Scaled(21)
	return kit.Sized(side, side, kit.Layers(kit.Rounded(look.Pen(pen), 4), kit.Centre(kit.Word(strconv.Itoa(pen+1), look.Small.In(look.Ink)))))
}

// flagNotes says why an answer wants a reading.
func (w *window) flagNotes(result scoring.Result) (notes []kit.Object) {
	names := pens(result)
	for _, flag := range result.Flags {
		if slices.ContainsFunc(result.Points, func(point scoring.Point) bool { return point.Lost == flag }) {
			continue // it is said beside its point
		}
		var pen kit.Object
		if at := slices.Index(names, string(flag)); at >= 0 {
			pen = swatch(at)
		}
		reason := kit.NewText(scoring.EvidenceLabel(string(flag)).In(w.Language), look.Body.In(look.Amber))
		notes = append(notes, kit.Note(look.AmberWash, kit.Hang(8, pen, kit.Grow(reason))))
	}
	return notes
}

// pointLine is one point of the scheme, made or missed.
func (w *window) pointLine(i int, point scoring.Point, made bool) kit.Object {
	state, style := kit.Word("×", look.Quiet), look.Quiet
	if made {
		state, style = kit.Word("✓ "+point.Worth.String(), look.Body.In(look.Jade)), look.Body
	}
	var doubt kit.Object
	switch {
	case made != point.Made:
		doubt = kit.NewText(w.Say("Changed by you", "由您改判"), look.Small.In(look.Vermilion))
	case point.Lost != "":
		doubt = kit.NewText(point.Lost.Reason().In(w.Language), look.Small.In(look.Amber))
	case point.Probability > 0.3 && point.Probability < 0.7:
		doubt = kit.NewText(w.Say("Unsure of this point", "此得分点没有把握"), look.Small.In(look.Amber))
	}
	return kit.Hang(8, swatch(i), kit.Grow(kit.Column(0, kit.Brief(point.Text, style, 4), doubt)), state)
}

// dimensionChart sets an essay's qualities against its class, with what each did to the mark.
func (w *window) dimensionChart(result scoring.Result) kit.Object {
	if len(result.Dimensions) == 0 {
		return nil
	}
	rows := []kit.Object{kit.Word(w.Say("Against the class", "与全班相比"), look.Label)}
	for i, dimension := range result.Dimensions {
		chart, effect := kit.Balance(dimension.Score), signed(dimension.Effect)
		if dimension.Weak {
			chart, effect = kit.Brief(w.Say("No reliable signal", "无可靠依据"), look.Small, 1), ""
		}
		label := kit.Brief(scoring.EvidenceLabel(dimension.Name).In(w.Language), look.Body, 1)
		rows = append(rows, kit.Row(8, swatch(len(result.Points)+i), kit.Sized(look.Scaled(92), 0, label), kit.Grow(chart),
			kit.Sized(look.Scaled(32), 0, kit.Row(0, kit.Spring(), kit.Word(effect, look.Small)))))
	}
	return kit.Column(5, rows...)
}

var signalNames = map[string]scoring.Message{
	"text":     scoring.Say("Whole text (ALBERT)", "全文相似度（ALBERT）"),
	"keyword":  scoring.Say("Keywords (Cilin)", "关键词（词林）"),
	"doc2vec":  scoring.Say("Paragraph (Doc2vec)", "段落（Doc2vec）"),
	"word2vec": scoring.Say("Meaning (Word2vec)", "语义（Word2vec）"),
	"tfidf":    scoring.Say("Wording (TF-IDF)", "用词（TF-IDF）"),
}

// signalChart shows how like the reference each measure finds an answer.
func (w *window) signalChart(result scoring.Result) kit.Object {
	rows := []kit.Object{kit.Word(w.Say("Likeness to the reference", "与参考答案的相似度"), look.Label)}
	for _, name := range slices.Sorted(maps.Keys(result.Signals)) {
		if label, ok := signalNames[name]; ok {
			value := result.Signals[name]
			rows = append(rows, kit.Row(8, kit.Sized(look.Scaled(135), 0, kit.Brief(label.In(w.Language), look.Small, 1)),
				kit.Grow(kit.Bar(6, kit.Share{Fraction: value, Color: look.Slate})), kit.Word(strconv.FormatFloat(value, 'f', 2, 64), look.Small)))
		}
	}
	if len(rows) == 1 {
		rows = append(rows, kit.NewText(w.Say("None was measured for this answer.", "这份答案没有相似度数据。"), look.Small))
	}
	return kit.Column(4, rows...)
}

// grounds is all that stands behind a mark, to be read and not changed.
func (w *window) grounds(result scoring.Result) kit.Object {
	parts := w.flagNotes(result)
	for i, point := range result.Points {
		parts = append(parts, w.pointLine(i, point, point.Made))
	}
	return kit.Column(6, append(parts, w.dimensionChart(result))...)
}

// confidence says in words how far to trust a proposed mark.
func (w *window) confidence(verdict scoring.Verdict) kit.Object {
	switch chance := verdict.Confidence; {
	case verdict.Withheld:
		return kit.Pill(w.Say("Needs your mark", "需要您评分"), look.Amber, look.AmberWash)
	case !verdict.Review:
		return kit.Pill(w.Say("Confident · %s", "有把握 · %s", percent(chance)), look.Jade, look.JadeWash)
	case verdict.Doubtful:
		return kit.Pill(w.Say("Please check", "请核对"), look.Amber, look.AmberWash)
	case chance >= 0.6:
		return kit.Pill(w.Say("Likely · %s", "较有把握 · %s", percent(chance)), look.Amber, look.AmberWash)
	default:
		return kit.Pill(w.Say("Unsure · %s", "没有把握 · %s", percent(chance)), look.Amber, look.AmberWash)
	}
}

// markText writes a mark so that whose it is shows without colour: the
// teacher's has a tick, a doubtful one a question mark.
func (w *window) markText(entry *scoring.Entry) (string, look.Style) {
	switch {
	case entry == nil:
		return "", look.Quiet
	case entry.ByTeacher:
		return entry.Mark.String() + " ✓", look.Style{Size: 14, Color: look.Vermilion, Bold: true, Lead: look.Body.Lead}
	case entry.Status == scoring.Absent:
		return w.Say("abs.", "缺考"), look.Quiet
	case entry.Withheld:
		return "?", look.Body.In(look.Amber)
	case entry.Review:
		return entry.Mark.String() + " ?", look.Body.In(look.Amber)
	}
	return entry.Mark.String(), look.Body
}
