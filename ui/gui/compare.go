package gui

import (
	"fyne.io/fyne/v2"

	"zhupi/app"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// comparison asks which of two essays is better, which is easier than marking either.
type comparison struct {
	*window
	questionID int
	pair       [2]app.AnswerID
	scrolls    []*kit.Scroll // empty when no pair is left
	made       int
}

func (c *comparison) draw() kit.Object {
	back := func() { c.show(c.review) }
	var found bool
	c.scrolls = nil
	if c.pair[0], c.pair[1], found = c.snapshot().NextPair(c.questionID); !found {
		return interlude{
			title:   c.Say("No pair is left to compare", "没有需要比较的作文了"),
			actions: []shell.Action{{Label: c.Say("Back to review", "回到批改"), Do: back}},
		}.draw()
	}
	var sides []kit.Object
	for side, label := range []string{c.Say("←  This is better", "←  这篇更好"), c.Say("This is better  →", "这篇更好  →")} {
		text := kit.NewText(c.snapshot().Answer(c.pair[side]).Text, look.Prose)
		c.scrolls = append(c.scrolls, kit.NewScroll(kit.Inset(22, 14, text)))
		sides = append(sides, kit.Grow(kit.Column(10, kit.Grow(kit.Sheet(c.scrolls[side].Object)), kit.Centre(kit.Button(label, func() { c.choose(side) })))))
	}
	advice := c.Say("%d compared. Each choice teaches the marks of all the essays. ↑ ↓ scroll both.", "已比较 %d 组。每次选择都会用于调整全部作文的建议分；↑ ↓ 同时翻看两篇。", c.made)
	return kit.Inset(20, 12, kit.Column(10,
		kit.Row(14, kit.Word(c.Say("Which is better?", "哪篇更好？"), look.Heading), kit.Grow(kit.Brief(advice, look.Quiet, 1)), kit.Link(c.Say("Back (Esc)", "返回（Esc）"), back)),
		kit.Grow(kit.Panes(16, sides...))))
}

func (c *comparison) choose(side int) {
	if len(c.scrolls) > 0 && !c.Failed(c.exam.Compare(c.pair[side], c.pair[1-side])) {
		c.made++
		c.show(c)
	}
}

// Key implements shell.Keyboard.
func (c *comparison) Key(name fyne.KeyName) {
	switch name {
	case fyne.KeyLeft:
		c.choose(0)
	case fyne.KeyRight:
		c.choose(1)
	case fyne.KeyEscape:
		c.show(c.review)
	default:
		for _, scroll := range c.scrolls {
			scroll.Key(name)
		}
	}
}
