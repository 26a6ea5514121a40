package sheet

import (
	"cmp"
	"maps"
	"slices"

	"zhupi/scoring"
)

func savedPapers(saved []Submission) map[seat][]*paper {
	byStudent, bySeat := map[scoring.Student]*paper{}, map[seat][]*paper{}
	for _, s := range saved {
		if byStudent[s.Student] == nil {
			byStudent[s.Student] = &paper{student: s.Student, answers: map[string]Submission{}}
		}
		byStudent[s.Student].answers[s.Question] = s
	}
	for _, student := range slices.SortedFunc(maps.Keys(byStudent), scoring.Student.Compare) {
		bySeat[seatOf(student)] = append(bySeat[seatOf(student)], byStudent[student])
	}
	return bySeat
}

// seatPapers gives the people of one seat their identities: that of a saved paper
// which is theirs, or else a new one, numbered if the seat has several.
func (r *reading) seatPapers(people, saved []*paper) (papers [][]Submission) {
	owners := matchSaved(people, saved)
	taken := map[string]bool{}
	for _, old := range saved {
		taken[old.student.ID] = true
	}
	crowd := len(saved) + len(people) - len(owners)
	next := len(saved) + 1
	for _, p := range people {
		old := owners[p]
		student := p.student
		if student.ID = cmp.Or(student.ID, student.Name, nobody); old != nil {
			student = old.student
			student.Name = cmp.Or(student.Name, p.student.Name)
		} else if crowd > 1 {
			for taken[student.Numbered(next).ID] {
				next++
			}
			student, next = student.Numbered(next), next+1
		}
		if answers := r.against(old, p, student); len(answers) > 0 {
			papers = append(papers, answers)
		}
	}
	if first := people[0]; crowd > 1 && len(owners) < len(people) {
		who := cmp.Or(first.student.ID, first.student.Name, nobody)
		r.warnings = append(r.warnings, at(first.from.sheet, scoring.Say(
			"%[1]d papers are under %[2]q, and nothing shows that they are one student's; all were kept, and told apart by #1, #2…",
			"有 %[1]d 份答卷都记在“%[2]s”名下，无法确定是同一位学生；已全部保留，并以 #1、#2… 区分", crowd, who)))
	} else if first.byNameAlone() && first.student.Name == "" {
		r.warnings = append(r.warnings, first.from.say("this row names no student; it was kept as %q", "这一行没有学号或姓名，已记为“%s”", nobody))
	}
	return papers
}

// matchSaved pairs people with the saved papers that are theirs, the most alike first.
func matchSaved(people, saved []*paper) map[*paper]*paper {
	owners, claimed := map[*paper]*paper{}, map[*paper]bool{}
	if len(saved) == 0 {
		return owners
	}
	byContent := map[string][]*paper{}
	for _, old := range saved {
		byContent[old.content()] = append(byContent[old.content()], old)
	}
	for _, p := range people {
		if content := p.content(); len(byContent[content]) > 0 {
			owners[p], byContent[content] = byContent[content][0], byContent[content][1:]
			claimed[owners[p]] = true
		}
	}
	for _, p := range people {
		if owners[p] != nil {
			continue
		}
		mostAlike := -1
		for _, old := range saved {
			if claimed[old] || !sameName(p.student.Name, old.student.Name) {
				continue
			}
			// A name proves nothing, but a name with mostly the same answers does.
			if shared, alike := p.agreement(old); alike > mostAlike && (!p.byNameAlone() || 2*alike >= shared) {
				owners[p], mostAlike = old, alike
			}
		}
		claimed[owners[p]] = true
	}
	return owners
}

// against gives the answers of a paper that stand against those saved for its student.
func (r *reading) against(old, p *paper, student scoring.Student) []Submission {
	answers := make([]Submission, 0, len(p.answers))
	var later, earlier bool
	for question, a := range p.answers {
		a.Student = student
		if old != nil {
			b := old.answers[question]
			timed, differs := !a.Time.IsZero() && !b.Time.IsZero(), a.differs(b)
			if timed && a.Time.Before(b.Time) || a.Status == scoring.Absent && b.wasWritten() {
				earlier = earlier || differs
				continue
			}
			later = later || timed && differs && a.Time.After(b.Time)
		}
		answers = append(answers, a)
	}
	slices.SortFunc(answers, func(a, b Submission) int { return r.order[a.Question] - r.order[b.Question] })
	if later {
		r.warnings = append(r.warnings, at(p.from.sheet, scoring.Say("%s submitted again; the later answers replace the saved ones",
			"%s 再次提交，较晚的作答已替换原有作答", student.Label())))
	}
	if earlier {
		r.warnings = append(r.warnings, at(p.from.sheet, scoring.Say("%s has later answers saved already, which were kept",
			"%s 已有更晚提交的作答，保留不变", student.Label())))
	}
	return answers
}
