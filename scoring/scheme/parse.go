package scheme

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhupi/scoring"
)

// Limits on a scheme, far above any that a teacher writes.
const (
	MaxLength = 20_000 // characters
	MaxPoints = 200
)

// Reading is a rule, and all that its reader was not sure of.
type Reading struct {
	Rule Rule
	// Stated is true where the rule is the teacher's scheme, and false where it is made from a reference.
	Stated bool
	// SharedOut is true where the scheme left some points' marks unsaid.
	SharedOut bool
	Unread    []scoring.Message // words that the rule takes no account of
	Guesses   []scoring.Message
}

// Messages is everything that the teacher should be told.
func (r Reading) Messages() []scoring.Message { return slices.Concat(r.Unread, r.Guesses) }

type parser struct {
	Reading
	question scoring.Question
	literals []string
	tokens   []token
}

func (p *parser) guess(english, chinese string, args ...any) {
	p.Guesses = append(p.Guesses, scoring.Say(english, chinese, args...))
}

func (p *parser) cannotRead(words string) {
	p.Unread = append(p.Unread, NotUnderstood(p.restore(words)))
}

// NotUnderstood tells the teacher of a direction that has no effect on the marks.
func NotUnderstood(words string) scoring.Message {
	return scoring.Say("Not understood, so not applied: “%s”", "未能识别，因此没有采用：“%s”", words)
}

// Parse reads a question's scheme. Its prompt tells sub-questions and blanks
// from a plain list. A scheme with nothing to look for gives a rule with no groups.
func Parse(question scoring.Question) Reading {
	p := &parser{question: question}
	p.Rule.Scale, p.Stated = question.Scale, true
	if utf8.RuneCountInString(question.Scheme) > MaxLength {
		return p.refuse(scoring.Say("The scheme is longer than %d characters.", "评分标准超过 %d 字。", MaxLength))
	}
	drafts := p.outline(p.lex(p.clean(question.Scheme)))
	p.Rule.Groups = p.settle(drafts)
	if len(p.Rule.Points()) > MaxPoints {
		return p.refuse(scoring.Say("The scheme has more than %d points.", "评分标准的得分点超过 %d 个。", MaxPoints))
	}
	if len(p.Rule.Groups) == 0 && strings.TrimSpace(question.Scheme) != "" {
		return p.refuse(scoring.Say("The scheme names no point to look for.", "评分标准中没有找到得分点。"))
	}
	if _, err := p.Rule.Tree(); err != nil {
		return p.refuse(scoring.Say("%s", "%s", err))
	}
	return p.Reading
}

func (p *parser) refuse(reason scoring.Message) Reading {
	return Reading{Rule: Rule{Scale: p.Rule.Scale}, Unread: append(p.Unread, reason)}
}

// For chooses a question's rule: its scheme's; else that of the first reference
// that lists points; else the clauses of its first reference. The rule has no
// groups where the key gives nothing to look for.
func For(question scoring.Question) Reading {
	stated := Parse(question)
	if len(stated.Rule.Groups) > 0 || len(question.References) == 0 {
		stated.Stated = len(stated.Rule.Groups) > 0
		return stated
	}
	reference := question.References[max(slices.IndexFunc(question.References, IsList), 0)]
	// A scheme such as 每点2分，任答两点 speaks of the points in the reference.
	question.Scheme = reference + "\n" + question.Scheme
	joined := Parse(question)
	if len(joined.Rule.Groups) == 0 {
		joined.Unread = stated.Unread
	}
	joined.Stated = len(joined.Rule.Groups) > 0 && !joined.SharedOut
	return joined
}

// IsList reports whether a reference sets its points out as a list.
func IsList(reference string) bool {
	return len(Markers(reference)) > 1 || strings.ContainsAny(strings.TrimRight(reference, "；; \n"), "；;") || strings.Count(reference, "、") > 1
}
