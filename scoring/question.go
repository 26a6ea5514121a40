package scoring

// Type says how a question is marked.
type Type string

// The types of question. True-or-false is a Choice; fill-in blanks are Short.
const (
	Short  Type = "short"
	Essay  Type = "essay"
	Choice Type = "choice"
)

// Question is one row of a key.
type Question struct {
	Name       string
	Type       Type
	Prompt     string
	References []string
	Scheme     string
	Scale

	// Set names a group of optional questions (选做题), of which only a
	// student's best Choose count. It is empty for a compulsory question.
	Set    string
	Choose int

	// Traits are the parts of an essay's mark, such as 内容 and 表达, which add up.
	Traits []Trait
}

// Trait is one part of an essay's mark.
type Trait struct {
	Name string
	Max  Mark
}

// Glossary is the teacher's own vocabulary for an exam. It goes before any lexicon.
type Glossary struct {
	Synonyms [][]string // each a set of interchangeable words
	Terms    []string   // kept whole, and matched only by themselves or their Synonyms
}
