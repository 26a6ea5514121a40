package sheet

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"zhupi/scoring"
)

// seat is what a sheet calls a student: a class, and an ID or else a name.
type seat struct{ class, id string }

func seatOf(s scoring.Student) seat {
	return seat{fold(s.Class), fold(cmp.Or(s.Number(), s.Name, nobody))}
}

// nobody is the ID of a row that has answers and names no student.
const nobody = "?"

// paper is the answers of one person, as far as can be told.
type paper struct {
	student scoring.Student
	answers map[string]Submission
	from    place
}

func (p *paper) byNameAlone() bool { return p.student.ID == "" }

// content orders papers by nothing but what they say.
func (p *paper) content() string {
	parts := []string{p.student.Name}
	for _, question := range slices.Sorted(maps.Keys(p.answers)) {
		a := p.answers[question]
		parts = append(parts, question, a.Text, string(a.Status), strconv.FormatInt(a.Time.Unix(), 10))
	}
	return strings.Join(parts, "\x00")
}

// agreement counts the questions that both papers have, and those answered alike.
func (p *paper) agreement(other *paper) (shared, alike int) {
	for question, a := range p.answers {
		if b, ok := other.answers[question]; ok {
			shared++
			if !a.differs(b) {
				alike++
			}
		}
	}
	return shared, alike
}

func (s Submission) differs(other Submission) bool {
	return s.Text != other.Text || s.Status != other.Status
}

func sameName(a, b string) bool { return a == "" || b == "" || a == b || fold(a) == fold(b) }

// identify decides whose each record is, and which of a student's answers stand.
func (r *reading) identify(saved []Submission) []Submission {
	old := savedPapers(saved)
	r.restoreZeros(old)
	r.settleClasses(old)
	bySeat := map[seat][]record{}
	for _, record := range r.records {
		s := seatOf(record.Student)
		bySeat[s] = append(bySeat[s], record)
	}
	var answers []Submission
	for _, s := range slices.SortedFunc(maps.Keys(bySeat), func(a, b seat) int { return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.id, b.id)) }) {
		answers = append(answers, r.seatPapers(r.papers(bySeat[s]), old[s])...)
	}
	return answers
}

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

// papers sorts the records of one seat into as few people as the rules allow.
func (r *reading) papers(records []record) []*paper {
	var rows []*paper
	for _, record := range records {
		if last := len(rows) - 1; last < 0 || !record.wholeRow || rows[last].from.sheet != record.sheet || rows[last].from.row != record.row {
			rows = append(rows, &paper{record.Student, map[string]Submission{}, record.place})
		}
		rows[len(rows)-1].answers[record.Question] = record.Submission
	}
	if len(rows) == 1 {
		return rows
	}
	contents := make(map[*paper]string, len(rows))
	for _, row := range rows {
		contents[row] = row.content()
	}
	slices.SortStableFunc(rows, func(a, b *paper) int {
		return cmp.Or(cmp.Compare(contents[b], contents[a]), a.student.Compare(b.student))
	})
	// Only so many are tried, since a sheet may give one ID to every row.
	const tried = 8
	var people []*paper
	resubmitted := false
	for _, row := range rows {
		candidates := people[:min(len(people), tried)]
		if i := slices.IndexFunc(candidates, row.continues); i >= 0 {
			resubmitted = people[i].absorb(row) || resubmitted
		} else {
			people = append(people, row)
		}
	}
	if resubmitted {
		r.warnings = append(r.warnings, at(rows[0].from.sheet, scoring.Say("%s submitted more than once; the latest answers were kept",
			"%s 多次提交，已保留最后一次的作答", rows[0].student.Label())))
	}
	return people
}

// continues reports whether a row is more of the same person's work: other
// questions, or, given an ID, the same answers again or ones from another time.
func (p *paper) continues(person *paper) bool {
	if !sameName(p.student.Name, person.student.Name) {
		return false
	}
	for question, a := range p.answers {
		b, ok := person.answers[question]
		if !ok {
			continue
		}
		timed := !a.Time.IsZero() && !b.Time.IsZero() && !a.Time.Equal(b.Time)
		resubmitted := timed && fold(p.student.Name) == fold(person.student.Name)
		if p.byNameAlone() || person.byNameAlone() || !resubmitted && a.differs(b) && a.Status != scoring.Absent && b.Status != scoring.Absent {
			return false
		}
	}
	return true
}

// absorb takes a row's answers where they are the later, and reports whether any was lost to another.
func (p *paper) absorb(row *paper) (replaced bool) {
	p.student.Name = cmp.Or(p.student.Name, row.student.Name)
	for question, a := range row.answers {
		b, ok := p.answers[question]
		replaced = replaced || ok && a.differs(b)
		if !ok || a.Status != scoring.Absent && (a.Time.After(b.Time) || b.Status == scoring.Absent) {
			p.answers[question] = a
		}
	}
	return replaced
}

// seatPapers gives the people of one seat their identities: that of a saved paper
// which is theirs, or else a new one, numbered if the seat has several.
func (r *reading) seatPapers(people, saved []*paper) []Submission {
	owners := matchSaved(people, saved)
	taken := map[string]bool{}
	for _, old := range saved {
		taken[old.student.ID] = true
	}
	crowd := len(saved) + len(people) - len(owners)
	var answers []Submission
	next := len(saved) + 1
	for _, p := range people {
		old := owners[p]
		student := p.student
		if student.ID = cmp.Or(student.ID, student.Name, nobody); old != nil {
			student = old.student
			student.Name = cmp.Or(student.Name, p.student.Name)
		} else if crowd > 1 {
			for ; taken[student.Numbered(next).ID]; next++ {
			}
			student, next = student.Numbered(next), next+1
		}
		answers = append(answers, r.against(old, p, student)...)
	}
	if first := people[0]; crowd > 1 && len(owners) < len(people) {
		who := cmp.Or(first.student.ID, first.student.Name, nobody)
		r.warnings = append(r.warnings, at(first.from.sheet, scoring.Say(
			"%[1]d papers are under %[2]q, and nothing shows that they are one student's; all were kept, and told apart by #1, #2…",
			"有 %[1]d 份答卷都记在“%[2]s”名下，无法确定是同一位学生；已全部保留，并以 #1、#2… 区分", crowd, who)))
	} else if first.byNameAlone() && first.student.Name == "" {
		r.warnings = append(r.warnings, first.from.say("this row names no student; it was kept as %q", "这一行没有学号或姓名，已记为“%s”", nobody))
	}
	return answers
}

// matchSaved pairs people with the saved papers that are theirs, the most alike first.
func matchSaved(people, saved []*paper) map[*paper]*paper {
	owners, claimed := map[*paper]*paper{}, map[*paper]bool{}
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
	var answers []Submission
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
