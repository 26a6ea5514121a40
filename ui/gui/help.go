package gui

import (
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

type keyHelp struct {
	keys    []string
	meaning scoring.Message
}

var markingKeys = []keyHelp{
	{[]string{"Enter"}, scoring.Say("Accept the mark shown, and go on", "确认当前分数，进入下一份")},
	{[]string{"0", "…", "9"}, scoring.Say("Give that mark. Type 2.5 or 12 as it is written", "直接给分；2.5、12 照常输入即可")},
	{[]string{"+", "−"}, scoring.Say("Raise or lower the mark by a step", "加一档或减一档")},
	{[]string{"Q", "W", "E", "…"}, scoring.Say("Tick or untick point 1, 2, 3…", "勾选或取消第 1、2、3… 个得分点")},
	{[]string{"↑", "↓", "Space"}, scoring.Say("Choose a point or a similar answer, and tick it", "选中得分点或相近答案，再勾选")},
	{[]string{"G"}, scoring.Say("Mark the similar answers on screen together", "与屏幕上的相近答案一起批改")},
	{[]string{"M"}, scoring.Say("Mark an essay by its traits", "作文分项打分")},
	{[]string{"C"}, scoring.Say("Comment", "写评语")},
	{[]string{"Delete"}, scoring.Say("Take your mark away", "清除您给的分数")},
	{[]string{"Ctrl", "Z"}, scoring.Say("Undo", "撤销")},
	{[]string{"Ctrl", "Y"}, scoring.Say("Redo", "重做")},
}

var movingKeys = []keyHelp{
	{[]string{"→"}, scoring.Say("Skip", "跳过")},
	{[]string{"←"}, scoring.Say("Go back", "回到上一份")},
	{[]string{"[", "]"}, scoring.Say("The question before, or after", "上一题、下一题")},
	{[]string{"PgUp", "PgDn"}, scoring.Say("Scroll a long answer", "翻看较长的答案")},
	{[]string{"/"}, scoring.Say("Search; Esc returns to the queue", "搜索；按 Esc 回到待批队列")},
	{[]string{"F"}, scoring.Say("The next filter", "切换筛选条件")},
	{[]string{"K"}, scoring.Say("The whole question and key", "查看完整题目和参考答案")},
	{[]string{"S"}, scoring.Say("Spot check", "随机抽查")},
	{[]string{"B"}, scoring.Say("Which essay is better?", "两篇作文比较")},
	{[]string{"N"}, scoring.Say("Hide or show names", "隐藏或显示姓名")},
	{[]string{"D"}, scoring.Say("Show or hide the likeness signals", "显示或隐藏相似度")},
	{[]string{"Ctrl", "1…6"}, scoring.Say("Change screen; Ctrl+0 lists the exams", "切换页面；Ctrl+0 回到考试列表")},
}

func caps(keys ...string) kit.Object {
	var row []kit.Object
	for _, key := range keys {
		row = append(row, kit.Cap(key))
	}
	return kit.Row(3, row...)
}

func (w *window) showKeys() {
	list := func(keys []keyHelp) kit.Object {
		var rows []kit.Object
		for _, help := range keys {
			rows = append(rows, kit.Row(8, kit.Sized(look.Scaled(108), 0, caps(help.keys...)), kit.Grow(kit.NewText(help.meaning.In(w.Language), look.Body))))
		}
		return kit.Grow(kit.Column(9, rows...))
	}
	note := w.Say("With a pinyin input method on, the digits, arrows, Space and Enter work as they are; letters need its English mode.",
		"开着拼音输入法时，数字、方向键、空格和回车可直接使用；字母键需先切换到英文状态。")
	w.Open(&shell.Dialog{Title: w.Say("Keys", "快捷键"), Width: 940,
		Body: kit.Column(16, kit.Hang(24, list(markingKeys), list(movingKeys)), kit.NewText(note, look.Small))})
}
