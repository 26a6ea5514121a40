package sheet

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"zhupi/scoring"
)

// sitting is a student as one sheet has them.
type sitting struct {
	sheet   *Sheet
	student scoring.Student
}

// sittings gives the latest answers of each student with an ID, on each sheet.
func (r *reading) sittings() map[sitting]*paper {
	papers := map[sitting]*paper{}
	for _, record := range r.records {
		if record.Student.ID == "" {
			continue
		}
		key := sitting{record.sheet, record.Student}
		if papers[key] == nil {
			papers[key] = &paper{record.Student, map[string]Submission{}, record.place}
		}
		a, b := record.Submission, papers[key].answers[record.Question]
		if cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Status, b.Status)) > 0 {
			papers[key].answers[record.Question] = a
		}
	}
	return papers
}

// settleClasses gives students with no class the one that they have elsewhere, or
// else a stand-in, where most of a sheet's IDs are other people's too.
func (r *reading) settleClasses(old map[seat][]*paper) {
	if classless := func(r record) bool { return r.Student.Class == "" }; len(old) == 0 && !slices.ContainsFunc(r.records, classless) {
		return
	}
	papers, byID, sheets := r.sittings(), map[string][]*paper{}, map[*Sheet]bool{}
	for s, saved := range old {
		byID[s.id] = append(byID[s.id], saved...)
	}
	for key, p := range papers {
		id := seatOf(p.student).id
		byID[id], sheets[key.sheet] = append(byID[id], p), true
	}
	classes, strangers, shared := map[*paper]string{}, map[*Sheet]int{}, map[*Sheet]int{}
	for _, p := range papers {
		same, others := p.namesakes(byID[seatOf(p.student).id])
		if class, ok := p.classAmong(same); ok && (p.student.Class == "" || old[seatOf(p.student)] == nil) {
			classes[p] = class
		}
		if len(same)+others > 0 {
			shared[p.from.sheet]++
		}
		if others > 0 && !slices.ContainsFunc(same, (*paper).isSaved) {
			strangers[p.from.sheet]++
		}
	}
	const aClass = 2
	standIns := map[*Sheet]string{}
	for i, record := range r.records {
		student, s := &r.records[i].Student, record.sheet
		if class, ok := classes[papers[sitting{s, record.Student}]]; ok {
			student.Class = class
		} else if student.Class == "" && strangers[s] >= aClass && 2*strangers[s] > shared[s] {
			if standIns[s] == "" {
				standIns[s] = s.standInClass(sheets)
				r.warnings = append(r.warnings, at(s, scoring.Say("other students have the same IDs, so these were kept as the class %q",
					"学号与其他学生重复，已另记为班级“%s”", standIns[s])))
			}
			student.Class = standIns[s]
		}
	}
}

// seatDigits is the length of an ID that may be a seat number, and repeat between classes.
const seatDigits = 3

func (p *paper) isSaved() bool { return p.from.sheet == nil }

// namesakes sorts other sheets' papers with this ID into this person's, and a count of other people's.
func (p *paper) namesakes(sameID []*paper) (same []*paper, others int) {
	const crowd = 500 // so many have no ID of their own, and comparing them all would be slow
	if len(sameID) > crowd {
		return nil, 0
	}
	for _, other := range sameID {
		if other == p || other.from.sheet == p.from.sheet && (p.student.Class != "" || fold(p.student.Name) != fold(other.student.Name)) {
			continue
		}
		shared, alike := p.agreement(other)
		// With no names to go by, seat 7 of another class has other answers, and a school-wide number is long.
		stranger := (p.student.Name == "" || other.student.Name == "") && len(p.student.ID) <= seatDigits && isDigits(p.student.ID) && shared > 0 && 2*alike < shared
		if sameName(p.student.Name, other.student.Name) && !stranger {
			same = append(same, other)
		} else if other.from.sheet != p.from.sheet {
			others++
		}
	}
	return same, others
}

// classAmong finds the class under which this person is known elsewhere, where one of the two has none.
func (p *paper) classAmong(same []*paper) (string, bool) {
	otherName := func(other *paper) bool { return fold(other.student.Name) != fold(p.student.Name) }
	if named := slices.DeleteFunc(slices.Clone(same), otherName); p.student.Class == "" && len(named) > 0 {
		same = named
	}
	var classes []string
	savedWithout := false
	for _, other := range same {
		switch class := other.student.Class; {
		case other.isSaved() && fold(class) == fold(p.student.Class):
			return class, true
		case class != "":
			classes = append(classes, class)
		case other.isSaved():
			savedWithout = true
		}
	}
	if p.student.Class != "" || classes == nil {
		return "", savedWithout
	}
	return slices.Min(classes), !slices.ContainsFunc(classes, func(class string) bool { return fold(class) != fold(classes[0]) })
}

// standInClass names a class after its file, or after its sheet if the file has several.
func (s *Sheet) standInClass(all map[*Sheet]bool) string {
	name := strings.TrimSuffix(filepath.Base(s.path), filepath.Ext(s.path))
	for other := range all {
		if other != s && other.path == s.path {
			return s.Name
		}
		if other != s && filepath.Base(other.path) == filepath.Base(s.path) {
			name = filepath.Base(filepath.Dir(s.path))
		}
	}
	return name
}

// restoreZeros knows a saved student by name in a sheet whose IDs have lost their leading zeros.
func (r *reading) restoreZeros(old map[seat][]*paper) {
	if len(old) == 0 {
		return
	}
	padded, written := map[scoring.Student]string{}, map[string]bool{}
	for _, record := range r.records {
		written[record.Student.ID] = true
	}
	for s, papers := range old {
		for _, p := range papers {
			if bare := unpadded(s.id); bare != s.id && p.student.Name != "" && !written[p.student.Number()] {
				known := scoring.Student{ID: bare, Name: p.student.Name}
				padded[known] = max(padded[known], p.student.Number())
			}
		}
	}
	for i, record := range r.records {
		if id, ok := padded[scoring.Student{ID: record.Student.ID, Name: record.Student.Name}]; ok && old[seatOf(record.Student)] == nil {
			r.records[i].Student.ID = id
		}
	}
}
