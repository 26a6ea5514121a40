package scoring

import "context"

// Method is one way of marking. Reading a class is slow and happens once;
// learning from the teacher is fast and happens at every mark.
type Method interface {
	Read(ctx context.Context, cohort Cohort) (Marker, error)
}

// Marker is a method that has read a class. Mark is a pure function of its
// argument, which is what lets undo restore every mark exactly.
type Marker interface {
	Mark(teaching Teaching) Outcome
}

// Cohort is one question and what the class wrote. It has no names, so that a
// mark cannot depend on who wrote the answer.
type Cohort struct {
	Question Question
	Glossary Glossary
	Texts    []string // distinct, sorted, none blank
	Counts   []int    // how many students wrote each
}

// Teaching is all that the teacher has said of a cohort.
type Teaching struct {
	Lessons     []Lesson // in the order of the texts, at most one each
	Comparisons []Comparison
	Elsewhere   Habits // from the exam's other questions
	Advice      Advice // a language model's, where one is in use
}

// Lesson is the teacher's mark for one text.
type Lesson struct {
	Text  int // index in Cohort.Texts
	Mark  Mark
	Ticks []bool // for each of Result.Points, whether it is made; nil where the teacher gave only a total
}

// Comparison is the teacher's choice of the better of two texts.
type Comparison struct{ Better, Worse int }

// Outcome is a method's view of a whole cohort.
type Outcome struct {
	Results  []Result  // one for each text, taught or not
	Order    []int     // the texts that have no lesson, the best to read first
	Warnings []Message // about the question as a whole
}
