package scoring

// Student is a class and an ID, since seat numbers repeat between classes.
type Student struct {
	ID    string // the school's own number; else the e-mail address; else the name
	Class string
	Name  string
}

// Status tells an answer from the three ways of having none to read.
type Status string

// Absent and Unreadable answers get no mark from the machine; a Blank gets the minimum.
const (
	Answered   Status = "answered"
	Blank      Status = "blank"
	Absent     Status = "absent"
	Unreadable Status = "unreadable" // a picture, or a link to an upload
)

// Answer is what one student wrote for one question.
type Answer struct {
	Student  Student
	Question string // the key's name for it
	Status   Status
	Text     string // as written; empty for a blank
}
