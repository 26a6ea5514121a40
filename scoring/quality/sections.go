package quality

import (
	"zhupi/scoring"
	"zhupi/scoring/metrics"
)

// The lines at which the report raises an alarm.
const (
	usableQWK   = 0.70
	leastUpheld = 0.70
	mostFlagged = 0.10
)

// Section is a part of the report, as the window and the export both show it.
type Section struct {
	Title scoring.Message
	Lines []Line
}

// Line is one figure. Alarm says that it deserves the teacher's attention.
type Line struct {
	Label, Value scoring.Message
	Alarm        bool
}

var (
	say    = scoring.Say
	tooFew = say("Too few answers to tell", "份数太少，无法判断")
)

// Sections words the report for a teacher.
func (r Report) Sections() []Section {
	sections := []Section{
		{say("Agreement on the answers you read (the doubtful come first, so the rest may agree better)",
			"已阅答案的一致程度（先阅的是存疑答案，其余的可能更一致）"), r.agreementLines()},
		{say("Bias by length", "按篇幅看偏差"), []Line{
			groupLine(say("Shortest third", "较短的三分之一"), r.ByLength[0]),
			groupLine(say("Middle third", "居中的三分之一"), r.ByLength[1]),
			groupLine(say("Longest third", "较长的三分之一"), r.ByLength[2]),
			biasLine(say("For twice the length", "篇幅每增加一倍"), r.LengthBias),
		}},
		{say("Bias by template likeness", "按套话多少看偏差"), []Line{
			groupLine(say("In the student's own words", "以自己的话为主"), r.ByTemplate[0]),
			groupLine(say("Much shared wording", "套话较多"), r.ByTemplate[1]),
			biasLine(say("For shared wording, at equal length", "篇幅相同而全是套话时"), r.TemplateBias),
		}},
		{say("Monitors", "监测指标"), []Line{
			driftLine(say("Drift of answers' length", "答案篇幅的漂移"), r.InputDrift),
			driftLine(say("Drift of marks", "分数的漂移"), r.MarkDrift),
			shareLine(say("Reviewed marks upheld", "复核后维持原分的比例"), r.Upheld, r.Agreement.Count, r.Upheld < leastUpheld),
			shareLine(say("Flagged for padding, copying or topic", "因凑字、雷同或偏题而提示的比例"),
				share(r.Flagged, r.Answers), r.Answers, share(r.Flagged, r.Answers) > mostFlagged),
		}},
	}
	if len(r.Second.Marks) > 0 {
		sections = append(sections, r.Second.Section())
	}
	return sections
}

// Section words the merger for a teacher.
func (m Merger) Section() Section {
	lines := []Line{
		kappaLine(m.Agreement),
		shareLine(say("Disputed, for a third reading", "分差过大、需要仲裁的比例"), m.Share, len(m.Marks), m.Unclear),
	}
	if m.Unclear {
		lines = append(lines, Line{say("Advice", "建议"),
			say("Over 15% are disputed, so the scheme may be unclear", "争议超过 15%，评分标准可能不够明确"), true})
	}
	return Section{say("Second marker", "双评"), lines}
}

func (r Report) agreementLines() []Line {
	a := r.Agreement
	return []Line{
		kappaLine(a),
		shareLine(say("Same mark", "分数相同"), a.Exact, a.Count, false),
		shareLine(say("Within one step", "相差不超过一档"), a.Adjacent, a.Count, false),
	}
}

func kappaLine(a metrics.Agreement) Line {
	label := say("Agreement (QWK; 0.70 is usable)", "一致性（QWK，0.70 以上可用）")
	if a.Count < fewest {
		return Line{Label: label, Value: tooFew}
	}
	return Line{label, say("%.2f over %d answers", "%.2f（共 %d 份）", a.QWK, a.Count), a.QWK < usableQWK}
}

func shareLine(label scoring.Message, part float64, count int, alarm bool) Line {
	if count == 0 {
		return Line{Label: label, Value: tooFew}
	}
	return Line{label, say("%.0f%% of %d", "%.0f%%（共 %d 份）", 100*part, count), alarm && count >= fewest}
}

func groupLine(label scoring.Message, a metrics.Agreement) Line {
	if a.Count < fewest {
		return Line{Label: label, Value: tooFew}
	}
	return Line{Label: label, Value: say("QWK %.2f, standardised gap %+.2f, over %d answers",
		"QWK %.2f，标准化分差 %+.2f（共 %d 份）", a.QWK, a.SMD, a.Count)}
}

func biasLine(label scoring.Message, b Bias) Line {
	if !b.Known {
		return Line{Label: label, Value: tooFew}
	}
	return Line{label, say("The machine gives %+.2f marks against yours", "机器比您多给 %+.2f 分", b.Marks), b.Notable}
}

func driftLine(label scoring.Message, d Drift) Line {
	switch {
	case !d.Known:
		return Line{Label: label, Value: say("No other class or earlier exam to compare with", "没有可供比较的其他班级或以往考试")}
	case !d.Notable:
		return Line{Label: label, Value: say("%.2f, within chance", "%.2f，属于正常波动", d.Distance)}
	case d.Batch == "":
		return Line{label, say("%.2f: unlike the answers compared with", "%.2f：与对照的答案明显不同", d.Distance), true}
	default:
		return Line{label, say("%.2f: %s is unlike the other classes", "%.2f：%s 与其他班级明显不同", d.Distance, d.Batch), true}
	}
}
