package app

import (
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/scoring/rubric"
	"zhupi/scoring/scheme"
	"zhupi/storage"
)

// Rule is how a question's key was read. Its Rule prints back as a scheme, and
// gives the mark for some ticks; Messages says what was guessed or not understood.
type Rule struct {
	scheme.Reading
	Points []SchemePoint // in the order of ticks, and of a result's Points
	scale  scoring.Scale
	traits []scoring.Trait // the key's, or else those that an essay's scheme states
}

// ReadRule reads a question's scheme, or else its reference. It is quick enough for every keystroke.
func ReadRule(question scoring.Question) *Rule {
	question = withDefaults(question)
	rule := &Rule{scale: question.Scale, traits: question.Traits}
	if question.Type == scoring.Essay && question.Traits == nil {
		rule.traits = rubric.Traits(question.Scheme, question.Max)
	}
	if question.Type != scoring.Choice && checkScale(question) == nil {
		rule.Reading = scheme.For(question)
		rule.Points = rule.Rule.Points()
	}
	return rule
}

func (r *Rule) byTicks(ticks []bool) (scoring.Mark, []storage.Tick, error) {
	if len(ticks) != len(r.Points) || len(ticks) == 0 {
		return 0, nil, scoring.Say("The points of this question have changed. Tick them again", "本题的得分点已有变动，请重新勾选")
	}
	kept := make([]storage.Tick, len(ticks))
	for i, point := range r.Points {
		kept[i] = storage.Tick{Point: point.Text, Made: ticks[i]}
	}
	return r.Rule.Mark(ticks), kept, nil
}

// ticks finds a teacher's ticks among the rule's points as they now are. It
// gives nil if the rule has a point that the teacher never saw.
func (r *Rule) ticks(kept []storage.Tick) []bool {
	if len(kept) == 0 {
		return nil
	}
	kept = slices.Clone(kept)
	var ticks []bool
	for _, point := range r.Points {
		i := slices.IndexFunc(kept, func(t storage.Tick) bool { return t.Point == point.Text })
		if i < 0 {
			return nil
		}
		ticks, kept = append(ticks, kept[i].Made), slices.Delete(kept, i, i+1)
	}
	return ticks
}

// lesson keeps a mark's ticks only while they still give that mark.
func (r *Rule) lesson(given *storage.Given) decide.TeacherMark {
	if ticks := r.ticks(given.Ticks); ticks != nil && r.Rule.Mark(ticks) == given.Mark {
		return decide.TeacherMark{Mark: given.Mark, Ticks: ticks}
	}
	return decide.TeacherMark{Mark: given.Mark}
}

// misfit says why a mark that still stands deserves another look, if it does.
func (r *Rule) misfit(given *storage.Given) error {
	switch ticks := r.ticks(given.Ticks); {
	case ticks != nil && r.Rule.Mark(ticks) != given.Mark:
		return scoring.Say("You gave %v, and the points that you ticked now earn %v", "您给的是 %v 分，而您勾选的得分点现在合 %v 分", given.Mark, r.Rule.Mark(ticks))
	case ticks == nil && given.Ticks != nil:
		return scoring.Say("The scheme's points have changed since you ticked them", "您勾选之后，评分标准的得分点有变动")
	case given.Traits != nil && !r.traitsFit(given):
		return scoring.Say("The traits have changed since you marked by them", "您分项给分之后，评分项有变动")
	case ticks == nil && (given.Scale.Max != r.scale.Max || given.Scale.Min != r.scale.Min):
		return scoring.Say("You gave %v when the range was %v to %v", "您给 %v 分时，本题分值是 %v 至 %v", given.Mark, given.Scale.Min, given.Scale.Max)
	}
	return nil
}

func (r *Rule) traitsFit(given *storage.Given) bool {
	_, err := sumOfTraits(r.traits, given.Traits)
	return err == nil
}

// ticked shows a teacher's ticks on the points that a method judged, or on the rule's own.
func (r *Rule) ticked(judged []scoring.Point, ticks []bool) []scoring.Point {
	points := make([]scoring.Point, len(ticks))
	for i, point := range r.Points {
		points[i] = scoring.Point{Text: point.Text, Worth: point.Worth}
		if len(judged) == len(ticks) {
			points[i] = judged[i]
		} else if ticks[i] {
			points[i].Probability = 1
		}
		points[i].Made = ticks[i]
	}
	return points
}
