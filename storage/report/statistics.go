package report

import (
	"cmp"
	"math"

	"zhupi/scoring"
)

func (g *grid) statistics(book *scoring.Gradebook) {
	s := book.Statistics()
	columns := []column{{width: 18}}
	for range 9 {
		columns = append(columns, column{width: 15})
	}
	g.sheet(scoring.Say("Statistics", "成绩统计"), 0, columns...)
	if provisional := book.Provisional(); provisional > 0 {
		g.row(styled{draftNote(provisional), lookTitle})
		g.rows++
	}
	distribution := Table{Title: scoring.Say("Distribution of totals", "总分分布"), Header: []any{sayTotal, sayStudents}}
	for _, bin := range s.Totals.Bins {
		distribution.Rows = append(distribution.Rows, []any{bin.Label(), bin.Count})
	}
	g.tables(classTable(book, s), questionTable(book, s), distribution)

	missed := Table{Title: sayMissed, Header: []any{sayQuestion, scoring.Say("Point", "要点"), scoring.Say("Missed by", "失分人数"), scoring.Say("Of", "作答人数")}}
	wrong := Table{Title: sayWrong, Header: []any{sayQuestion, scoring.Say("Answer", "作答"), sayStudents, scoring.Say("Mark", "得分")}}
	for i, q := range s.Questions {
		for _, p := range q.Missed {
			missed.Rows = append(missed.Rows, []any{book.Questions[i].Name, p.Text, p.Missed, p.Of})
		}
		for _, a := range q.Wrong {
			wrong.Rows = append(wrong.Rows, []any{book.Questions[i].Name, a.Text, a.Count, wrongStanding(a)})
		}
	}
	if len(missed.Rows)+len(wrong.Rows) > 0 {
		g.sheet(scoring.Say("Mistakes", "失分分析"), 0, column{width: 12}, column{width: 70}, column{width: 12}, column{width: 12})
		g.tables(missed, wrong)
	}
}

var sayStudents = scoring.Say("Students", "人数")

func draftNote(provisional int) scoring.Message {
	return scoring.Say("Draft: %d doubtful answers are still unread", "草稿：还有 %d 份存疑的作答未阅", provisional)
}

// figure is a statistic to two places, or nothing where it is of too few marks.
func figure(value float64, known bool) any {
	if !known {
		return nil
	}
	return math.Round(value*100) / 100
}

func classTable(book *scoring.Gradebook, s scoring.Statistics) Table {
	t := Table{
		Title: scoring.Say("Totals, out of %v", "总分（满分 %v）", book.FullMark()),
		Header: []any{sayClass, scoring.Say("Complete papers", "计入人数"), scoring.Say("Absent", "缺考"), sayMean, scoring.Say("Median", "中位数"),
			scoring.Say("Deviation", "标准差"), scoring.Say("Lowest", "最低分"), scoring.Say("Highest", "最高分"),
			scoring.Say("60% or more", "及格率"), scoring.Say("85% or more", "优秀率")},
	}
	add := func(name any, m scoring.Summary, absent int) {
		row := []any{name, m.Count, absent}
		if m.Count > 0 {
			row = append(row, figure(m.Mean, true), figure(m.Median, true), figure(m.Deviation, true), m.Lowest, m.Highest,
				styled{m.Passed, lookShare}, styled{m.Excellent, lookShare})
		}
		t.Rows = append(t.Rows, row)
	}
	add(scoring.Say("All", "全体"), s.Totals, s.Absent)
	if len(s.Classes) > 1 {
		for _, c := range s.Classes {
			add(cmp.Or(c.Class, "–"), c.Summary, c.Absent)
		}
	}
	return t
}

func questionTable(book *scoring.Gradebook, s scoring.Statistics) Table {
	t := Table{
		Title:  scoring.Say("Questions", "各题得分"),
		Header: []any{sayQuestion, sayMax, sayStudents, scoring.Say("Blank", "空白"), sayMean, sayDifficulty, sayDiscrimination},
	}
	for i, q := range s.Questions {
		t.Rows = append(t.Rows, []any{book.Questions[i].Name, book.Questions[i].Max, q.Count, q.Blank,
			figure(q.Mean, q.Count > 0), figure(q.Difficulty, q.Count > 0), figure(q.Discrimination, q.Discriminates)})
	}
	return t
}
