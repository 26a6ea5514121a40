package scoring

// Gradebook is an exam as it stands, which the window shows and every export writes.
type Gradebook struct {
	Title     string
	Questions []Question
	Papers    []Paper // by class, then by ID
	Finalised bool
}

// Paper is one student's answers.
type Paper struct {
	Student Student
	Entries []*Entry // one for each question; nil where no sheet gave this student's answer
}

// Entry is one answer with its mark.
type Entry struct {
	Answer
	Verdict
	Comment string
	Traits  []Mark // the teacher's mark for each of an essay's traits, if given so
	Issued  *Mark  // the mark when the exam was finalised, if it had one
}

// HasMark tells a mark, even of zero, from an answer that is missing, absent or
// still to be read. The entry may be nil.
func (e *Entry) HasMark() bool {
	return e != nil && (e.ByTeacher || !e.Withheld && e.Status != Absent && e.Status != Unreadable)
}

// IsAbsent reports whether the student did not sit this question. The entry may be nil.
func (e *Entry) IsAbsent() bool { return e != nil && e.Status == Absent && !e.ByTeacher }

// Provisional reports whether the teacher should have read this answer and has
// not, so that its mark is a draft or is still lacking. The entry may be nil.
func (e *Entry) Provisional() bool {
	return e != nil && !e.ByTeacher && !e.IsAbsent() && (e.Review || !e.HasMark())
}

// Changed reports whether the mark differs from the one issued. The entry may be nil.
func (e *Entry) Changed() bool {
	return e != nil && e.Issued != nil && (!e.HasMark() || e.Mark != *e.Issued)
}

// Provisional counts the entries that are provisional.
func (g *Gradebook) Provisional() int {
	count := 0
	for _, paper := range g.Papers {
		for _, e := range paper.Entries {
			if e.Provisional() {
				count++
			}
		}
	}
	return count
}
