package gui

import (
	"context"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/picker"
	"zhupi/ui/gui/shell"
)

// keyEditor edits the key, and saves it whenever the typing pauses.
type keyEditor struct {
	*window
	key    app.Key
	at     int
	before *app.Question // the question as it was marked when the teacher turned to it

	edits, saved int
	mistyped     error // a field that is no number
	refused      error // why the last save failed

	list    *widget.List
	rule    *fyne.Container
	ruleBox *kit.Scroll
	verdict *fyne.Container
	trial   trial
}

// typingPause is how long typing must stop before it is acted on.
const typingPause = 700 * time.Millisecond

func (k *keyEditor) row() *app.KeyRow { return &k.key.Rows[k.at] }

func (k *keyEditor) draw() kit.Object {
	if k.edits == k.saved {
		k.key, k.mistyped, k.refused = k.snapshot().Key(), nil, nil
	}
	if len(k.key.Rows) == 0 {
		k.list = nil
		return interlude{
			title: k.Say("Start with the key", "先填写参考答案"),
			text:  k.Say("Type or paste each question with its reference answer or marking scheme. No spreadsheet is needed.", "逐题输入或粘贴题目、参考答案或评分标准即可，不需要表格。"),
			actions: []shell.Action{
				{Label: k.Say("Add a question", "添加题目"), Do: k.add},
				{Label: k.Say("Load a key…", "载入答案表…"), Do: k.load},
				{Label: k.Say("Save a template…", "保存空白模板…"), Do: k.saveSheet},
			},
		}.draw()
	}
	k.at = min(k.at, len(k.key.Rows)-1)
	if k.before == nil || k.before.ID != k.row().ID {
		k.before = k.snapshot().Question(k.row().ID)
	}
	k.list = kit.NewList(look.Scaled(52), func() int { return len(k.key.Rows) }, k.listRow)
	k.rule, k.verdict, k.trial.result = kit.Column(6), kit.Layers(), kit.Column(6)
	k.ruleBox = kit.NewScroll(kit.Inset(18, 14, kit.Column(14, k.rule, kit.Rule(), k.tryBox())))
	link := func(label string, action func()) kit.Object { return kit.Row(0, kit.Link(label, action)) }
	tools := kit.Inset(12, 10, kit.Column(3, kit.Button(k.Say("Add a question", "添加题目"), k.add),
		link(k.Say("Synonyms and terms…", "同义词和术语…"), k.editGlossary), link(k.Say("Load a key…", "载入答案表…"), k.load),
		link(k.Say("Save as a spreadsheet…", "另存为表格…"), k.saveSheet), link(k.Say("Add answers…", "导入学生答案…"), k.pickSheets)))
	return kit.Panes(0, kit.Sized(look.Pane(200), 0, kit.Column(0, kit.Grow(kit.Inset(0, 8, k.list)), kit.Rule(), tools)), kit.Rule(),
		kit.Grow(kit.Column(0, kit.Grow(kit.Scrolled(kit.Inset(20, 14, k.form()))), kit.Rule(), kit.Sized(0, look.Scaled(48), k.verdict))),
		kit.Rule(), kit.Sized(look.Pane(380), 0, kit.Layers(kit.Wash(look.Paper), k.ruleBox.Object)))
}

func (k *keyEditor) arrive() {
	if k.list != nil {
		k.exam.Prefer(k.row().ID)
		k.list.ScrollTo(k.at)
		k.drawRule()
		k.follow()
	}
}

func (k *keyEditor) listRow(i int) kit.Object {
	row := k.key.Rows[i]
	heading := kit.Row(6, kit.Grow(kit.Brief(k.questionName(row.Name), look.Body, 1)), kit.Word(k.marks(row.Max), look.Small))
	about := kit.Brief(row.Prompt, look.Small, 1)
	if row.Type != scoring.Essay && row.Scheme == "" && len(row.References) == 0 {
		about = kit.Brief(k.Say("No key yet", "还没有参考答案"), look.Small.In(look.Amber), 1)
	}
	return kit.Item(kit.Column(0, heading, about), i == k.at, func() {
		k.depart()
		k.at = i
		k.show(k)
	})
}

// edited follows every keystroke in the form.
func (k *keyEditor) edited() {
	k.edits++
	k.drawRule()
	k.list.RefreshItem(k.at)
	k.follow()
	edits := k.edits
	time.AfterFunc(typingPause, func() {
		k.Post(func() {
			if k.edits == edits && k.screen == k {
				k.save()
				k.follow()
				k.try()
			}
		})
	})
}

func (k *keyEditor) save() {
	if k.edits == k.saved {
		return
	}
	if k.refused = k.mistyped; k.refused == nil {
		k.refused = k.exam.SetKey(k.key)
	}
	if k.refused == nil {
		k.saved = k.edits
		for i, row := range k.snapshot().Key().Rows {
			k.key.Rows[i].ID = row.ID
		}
	}
}

func (k *keyEditor) depart() {
	if k.save(); k.edits != k.saved {
		k.Notify(k.Say("Your last change to the key was not saved: %v", "对参考答案的最后一次修改未保存：%v", k.refused))
		k.saved = k.edits
	}
	k.before = nil
	k.trial.stop()
}

// replace saves a whole key at once, and offers the old one back.
func (k *keyEditor) replace(key app.Key, said string) {
	k.save()
	former := k.snapshot().Key()
	if k.Failed(k.exam.SetKey(key)) {
		return
	}
	k.saved = k.edits
	k.show(k)
	if exam := k.exam; said != "" {
		k.Notify(said, shell.Action{Label: k.Say("Undo", "撤销"), Do: func() {
			if k.exam == exam {
				k.replace(former, "")
			}
		}})
	}
}

// follow says what the change of key has done.
func (k *keyEditor) follow() {
	if k.list == nil {
		return
	}
	text, style := k.Say("Every change is saved as you type.", "修改会随输入自动保存。"), look.Quiet
	var misfits kit.Object
	switch q := k.snapshot().Question(k.row().ID); {
	case k.refused != nil:
		text, style = k.Say("Not saved: %v", "未保存：%v", k.refused), look.Body.In(look.Vermilion)
	case k.edits != k.saved || q == nil:
		text = k.Say("Saving…", "正在保存…")
	case k.before != nil && k.before.Rule == q.Rule:
		k.before = q
	case q.State == app.Failed:
		text, style = k.Explain(q.Err), look.Body.In(look.Vermilion)
	case q.State != app.Ready:
		text = k.Say("Saved. Marking again…", "已保存，正在重新评分…")
	case k.before != nil && len(q.Answers) > 0:
		up, down := movement(k.before, q)
		text, style = k.Say("Saved. Unread marks: %d rose, %d fell. Yours are kept.", "已保存。未阅分数 %d 个升高，%d 个降低；您给的分数不变。", up, down), look.Body
	}
	if q := k.snapshot().Question(k.row().ID); q != nil && len(q.Misfits) > 0 {
		misfits = kit.Link(k.Say("%d no longer fit", "%d 份需重新确认", len(q.Misfits)), func() {
			k.show(k.review)
			k.review.turnTo(q.ID, route{filter: misfitting})
		})
	}
	kit.Fill(k.verdict, kit.Inset(20, 0, kit.Row(8, kit.Grow(kit.Brief(text, style, 2)), misfits)))
}

// movement counts the unread marks that rose and that fell between two states of a question.
func movement(before, after *app.Question) (up, down int) {
	for i := range after.Answers {
		now := &after.Answers[i]
		if at, found := before.Index(now.ID); found && !now.ByTeacher && now.HasMark() && before.Answers[at].HasMark() {
			if was := before.Answers[at].Mark; now.Mark > was {
				up++
			} else if now.Mark < was {
				down++
			}
		}
	}
	return up, down
}

func (k *keyEditor) add() {
	k.save()
	key := k.snapshot().Key()
	number := len(key.Rows) + 1
	for slices.ContainsFunc(key.Rows, func(row app.KeyRow) bool { return row.Name == strconv.Itoa(number) }) {
		number++
	}
	k.at = len(key.Rows)
	question := scoring.Question{Name: strconv.Itoa(number), Scale: scoring.Scale{Max: 4 * scoring.One}}
	key.Rows = append(key.Rows, app.KeyRow{ID: app.NewQuestion, Question: question})
	k.replace(key, "")
}

func (k *keyEditor) remove() {
	key := k.key
	key.Rows = slices.Delete(slices.Clone(key.Rows), k.at, k.at+1)
	k.replace(key, k.Say("Removed %s.", "已移除%s。", k.questionName(k.row().Name)))
}

func (k *keyEditor) load() {
	type loaded struct {
		key      app.Key
		warnings []scoring.Message
	}
	title, snapshot := k.Say("Load a key", "载入答案表"), k.snapshot()
	k.Pick(title, picker.Request{Purpose: picker.OneFile, Extensions: sheetExtensions}, func(paths []string) {
		k.Work(title, func(context.Context) (read loaded, err error) {
			read.key, read.warnings, err = snapshot.ReadKey(paths[0])
			return read, err
		}, func(read loaded) {
			k.replace(read.key, k.Say("Loaded %s.", "已载入 %s。", k.questions(len(read.key.Rows))))
			k.tell(title, read.warnings)
		})
	})
}

func (k *keyEditor) saveSheet() {
	k.save()
	key, language := k.snapshot().Key(), k.Language
	k.saveAs(k.Say("Key", "答案表"), ".xlsx", func(_ context.Context, path string) ([]scoring.Message, error) {
		return nil, app.WriteKey(path, key, language)
	})
}
