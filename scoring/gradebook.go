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
}
