// Package decide settles each answer's mark for one question. In order: the
// teacher's mark; the teacher's mark for an identical answer; a blank, or an
// answer equal to the reference; and last the method.
package decide

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"zhupi/scoring"
	"zhupi/scoring/text"
)

// Precedent is a mark that the teacher gave to another class under the same key.
type Precedent struct {
	Text string
	TeacherMark
}

// Class is the answers to one question, read by a method. It does not change,
// and is safe for concurrent use.
type Class struct {
	question scoring.Question
	answers  []scoring.Answer
	marker   scoring.Marker
	groups   []group // one for each text of the cohort
	groupOf  []int   // for each answer; none where there is no text to read
	byRoll   []int   // the answers by class and ID, which breaks ties whatever the order of rows
	units    func() [][]text.Unit
}

const none = -1

// group is the answers that have one identity.
type group struct {
	text        string
	gist        string
	members     []int
	precedents  []TeacherMark
	isReference bool
}

// Read has the method read a question's answers, each distinct one once.
func Read(ctx context.Context, method scoring.Method, question scoring.Question, glossary scoring.Glossary,
	answers []scoring.Answer, precedents ...Precedent,
) (*Class, error) {
	c := &Class{question: question, answers: answers}
	c.gather(precedents)
	c.units = sync.OnceValue(c.cutUnits)
	if len(c.groups) == 0 {
		return c, ctx.Err()
	}
	cohort := scoring.Cohort{Question: question, Glossary: glossary}
	for _, g := range c.groups {
		cohort.Texts = append(cohort.Texts, g.text)
		cohort.Counts = append(cohort.Counts, len(g.members)+len(g.precedents))
	}
	var err error
	if c.marker, err = method.Read(ctx, cohort); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Class) gather(precedents []Precedent) {
	for i := range c.answers {
		c.byRoll = append(c.byRoll, i)
	}
	slices.SortStableFunc(c.byRoll, func(i, j int) int {
		a, b := c.answers[i], c.answers[j]
		return cmp.Or(cmp.Compare(a.Student.Class, b.Student.Class), cmp.Compare(a.Student.ID, b.Student.ID),
			cmp.Compare(a.Student.Name, b.Student.Name), cmp.Compare(a.Text, b.Text))
	})

	groups := map[string]*group{}
	join := func(written string) *group {
		identity := text.Identity(written)
		if groups[identity] == nil {
			groups[identity] = &group{text: written}
		}
		groups[identity].text = min(groups[identity].text, written)
		return groups[identity]
	}
	for _, i := range c.byRoll {
		if answer := c.answers[i]; answer.Status == scoring.Answered && !isBlank(answer.Text) {
			g := join(answer.Text)
			g.members = append(g.members, i)
		}
	}
	for _, precedent := range precedents {
		if !isBlank(precedent.Text) {
			g := join(precedent.Text)
			g.precedents = append(g.precedents, precedent.TeacherMark)
		}
	}
	for _, reference := range c.question.References {
		if g := groups[text.Identity(reference)]; g != nil {
			g.isReference = true
		}
	}

	c.groupOf = slices.Repeat([]int{none}, len(c.answers))
	for n, g := range slices.SortedFunc(maps.Values(groups), func(a, b *group) int { return cmp.Compare(a.text, b.text) }) {
		g.gist = text.Gist(g.text)
		c.groups = append(c.groups, *g)
		for _, i := range g.members {
			c.groupOf[i] = n
		}
	}
}

func isBlank(written string) bool { return text.Identity(written) == "" }
