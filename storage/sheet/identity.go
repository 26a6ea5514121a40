package sheet

import (
	"cmp"
	"iter"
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
	for row := range r.runs() {
		s := seatOf(row[0].Student)
		bySeat[s] = append(bySeat[s], row...)
	}
	var papers [][]Submission
	for _, s := range slices.SortedFunc(maps.Keys(bySeat), func(a, b seat) int { return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.id, b.id)) }) {
		papers = append(papers, r.seatPapers(r.papers(bySeat[s]), old[s])...)
	}
	slices.SortFunc(papers, func(a, b []Submission) int { return a[0].Student.Compare(b[0].Student) })
	return slices.Concat(papers...)
}

// runs yields the records in stretches that are of one student on one sheet.
func (r *reading) runs() iter.Seq[[]record] {
	return func(yield func([]record) bool) {
		for rest := r.records; len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].Student == rest[0].Student && rest[end].sheet == rest[0].sheet {
				end++
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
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
