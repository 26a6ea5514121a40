package sheet

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"zhupi/scoring"
)

// settleClasses gives a class to students who have none, where they need one.
func (r *reading) settleClasses(old map[seat][]*paper) {
	// One row of each student of each sheet, and each saved paper, by ID.
	byID := map[string][]*paper{}
	for s, papers := range old {
		byID[s.id] = append(byID[s.id], papers...)
	}
	type sitting struct {
		sheet   *Sheet
		student scoring.Student
	}
	papers, sheets := map[sitting]*paper{}, map[*Sheet]bool{}
	for _, record := range r.records {
		sheets[record.sheet] = true
	}
	if len(sheets) == 1 && len(old) == 0 && !slices.ContainsFunc(r.records, func(r record) bool { return r.Student.Class != "" }) {
		return
	}
	for _, record := range r.records {
		key := sitting{record.sheet, record.Student}
		if papers[key] == nil && record.Student.ID != "" {
			papers[key] = &paper{record.Student, map[string]Submission{}, record.place}
			id := seatOf(record.Student).id
			byID[id] = append(byID[id], papers[key])
		}
		if p := papers[key]; p != nil {
			p.answers[record.Question] = record.Submission
		}
	}
	classes, strangers, shared := map[*paper]string{}, map[*Sheet]int{}, map[*Sheet]int{}
	for _, p := range papers {
		same, others := p.namesakes(byID[seatOf(p.student).id])
		if class, ok := p.classAmong(same); ok {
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
	for i, record := range r.records {
		student, s := &r.records[i].Student, record.sheet
		if class, ok := classes[papers[sitting{s, record.Student}]]; ok {
			student.Class = class
		} else if student.Class == "" && strangers[s] >= aClass && 2*strangers[s] > shared[s] {
			student.Class = s.standInClass(sheets)
		}
	}
}

func (p *paper) isSaved() bool { return p.from.sheet == nil }

// namesakes sorts other sheets' papers with this ID into this person's, and a count of other people's.
func (p *paper) namesakes(sameID []*paper) (same []*paper, others int) {
	const tried = 200
	for _, other := range sameID[:min(len(sameID), tried)] {
		if other == p || other.from.sheet == p.from.sheet && p.student.Class != "" {
			continue
		}
		shared, alike := p.agreement(other)
		// With no names to go by, seat 7 of another class has other answers, and a school-wide number is long.
		const seatDigits = 3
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
	classes := map[string]bool{}
	for _, other := range same {
		if other.isSaved() && other.student.Class == "" {
			return "", true
		}
		if other.student.Class != "" {
			classes[other.student.Class] = true
		}
	}
	if p.student.Class != "" || len(classes) != 1 {
		return "", false
	}
	return slices.Collect(maps.Keys(classes))[0], true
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
