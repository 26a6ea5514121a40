package app

import (
	"cmp"
	"maps"
	"slices"

	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/scoring/text"
	"zhupi/storage"
)

// sameAnswer reports whether an answer is still what a mark was given for.
func sameAnswer(status scoring.Status, written string, answer storage.Answer) bool {
	return status == answer.Status && (written == answer.Text || text.Identity(written) == text.Identity(answer.Text))
}

// stands reports whether a teacher's mark is this answer's mark.
func stands(given *storage.Given, answer storage.Answer, scale scoring.Scale) bool {
	return given != nil && scale.Contains(given.Mark) && sameAnswer(given.Status, given.Text, answer)
}

// teaching gives what the teacher has said of a question, as the machine learns from it.
func teaching(source *storage.Question, roll *roll, rule *Rule) decide.Given {
	given := decide.Given{Marks: map[int]decide.TeacherMark{}}
	for _, student := range slices.Sorted(maps.Keys(source.Notes)) {
		answer, found := source.Find(student)
		if !found {
			continue
		}
		note := source.Notes[student]
		if stands(note.Given, answer, source.Scale) {
			given.Marks[roll.index[student]] = rule.lesson(note.Given)
		}
		for _, beaten := range note.Beats {
			if worse, found := roll.index[beaten]; found {
				given.Comparisons = append(given.Comparisons, scoring.Comparison{Better: roll.index[student], Worse: worse})
			}
		}
	}
	return given
}

// standing puts what is saved over what the machine decided. The decision may
// be nil, or from before the teacher's last action.
func standing(id int, source *storage.Question, roll *roll, rule *Rule, decision *decide.Decision) *Question {
	q := &Question{Question: source.Question, ID: id, Rule: rule, roll: roll, Answers: make([]Answer, len(roll.answers))}
	q.Traits = rule.traits
	for i, student := range roll.students {
		a := &q.Answers[i]
		a.ID, a.Answer = AnswerID{Question: id, Student: student}, roll.answers[i]
		if decision != nil {
			a.Verdict = decision.Verdicts[i]
		}
		if decision == nil || a.ByTeacher {
			a.awaitMachine()
		}
		saved, _ := source.Find(student)
		a.applyIssued(saved)
		a.applyNote(source.Notes[student], saved, rule)
		if a.Misfit != nil {
			q.Misfits = append(q.Misfits, i)
		}
	}
	if decision != nil {
		q.Inconsistencies, q.Warnings = decision.Inconsistencies, decision.Warnings
	}
	q.queue()
	return q
}

func (a *Answer) awaitMachine() {
	a.Pending = a.Status != scoring.Absent
	a.Mark, a.Confidence, a.Rank = 0, 0, 0
	a.Withheld, a.ByTeacher, a.Review = true, false, a.Pending
}

// frozen reports whether finalising has fixed an answer's mark. A paper that
// came after none could be given is a late paper.
func frozen(answer storage.Answer) bool {
	issued := answer.Issued
	return issued != nil && (!issued.Withheld || sameAnswer(issued.Status, issued.Text, answer))
}

func (a *Answer) applyIssued(saved storage.Answer) {
	if !frozen(saved) {
		return
	}
	issued := saved.Issued
	a.Verdict, a.Pending = issued.Verdict, false
	if !issued.Withheld {
		a.Issued = &issued.Mark
	}
	if issued.Text != saved.Text {
		a.Evidence = nil
	}
	if !sameAnswer(issued.Status, issued.Text, saved) {
		a.ByTeacher, a.Points, a.Confidence = false, nil, 0
		a.sendBack(scoring.FlagChanged)
	}
}

func (a *Answer) applyNote(note storage.Note, saved storage.Answer, rule *Rule) {
	a.Comment = note.Comment
	given, scale := note.Given, rule.scale
	switch {
	case given == nil:
	case !sameAnswer(given.Status, given.Text, saved):
		a.Misfit = scoring.Say("You gave %v before the answer changed", "答案变动之前，您给的是 %v 分", given.Mark)
		a.sendBack(scoring.FlagChanged)
	case !scale.Contains(given.Mark):
		a.Misfit = scoring.Say("You gave %v, and the range is now %v to %v", "您给的是 %v 分，而本题分值现在是 %v 至 %v", given.Mark, scale.Min, scale.Max)
		a.sendBack(scoring.FlagOutOfRange)
	default:
		a.applyGiven(given, rule)
	}
}

func (a *Answer) applyGiven(given *storage.Given, rule *Rule) {
	a.Mark, a.Confidence, a.Distribution = given.Mark, 1, nil
	if rule.traitsFit(given) {
		a.Traits = given.Traits
	}
	a.ByTeacher, a.Withheld, a.Doubtful, a.Review, a.Pending = true, false, false, false, false
	a.Proposed, a.Spot, a.Second, a.Misfit = given.Proposed, given.Spot, given.Second, rule.misfit(given)
	if a.Issued != nil {
		a.Flags = slices.DeleteFunc(slices.Clone(a.Flags), func(f scoring.Flag) bool { return f == scoring.FlagChanged || f == scoring.FlagDisputed })
	}
	if ticks := rule.lesson(given).Ticks; ticks != nil {
		a.Points, a.Ticked = rule.ticked(a.Points, ticks), true
	}
	if given.Second != nil && given.Second.Disputed {
		a.sendBack(scoring.FlagDisputed)
	}
}

// sendBack puts an answer at the head of the queue.
func (a *Answer) sendBack(flag scoring.Flag) {
	a.Review, a.Doubtful, a.Rank = true, true, -1
	if !slices.Contains(a.Flags, flag) {
		a.Flags = append(slices.Clip(a.Flags), flag)
	}
}

// queue numbers the unread answers from 1, and counts them.
func (q *Question) queue() {
	var open []int
	for i := range q.Answers {
		a := &q.Answers[i]
		if !a.ByTeacher || a.Review {
			open = append(open, i)
		} else {
			a.Rank = 0
		}
		if a.Review {
			q.Outlook.ToReview++
		}
		if a.ByTeacher {
			q.Outlook.Read++
		} else if a.Status != scoring.Absent {
			q.Outlook.Unread++
			q.Outlook.LikelyOff += 1 - a.Confidence
		}
	}
	slices.SortStableFunc(open, func(i, j int) int { return cmp.Compare(q.Answers[i].Rank, q.Answers[j].Rank) })
	rank := 0
	for _, i := range open {
		a := &q.Answers[i]
		if a.Rank = 0; !a.ByTeacher {
			rank++
			a.Rank = rank
		}
		if a.Status != scoring.Absent || a.Review {
			q.Queue = append(q.Queue, i)
		}
	}
}

// movedSince lists the answers that were and are unread, and whose mark differs.
func (q *Question) movedSince(before *Question) []Move {
	var moves []Move
	proposed := func(a *Answer) bool { return !a.ByTeacher && !a.Withheld }
	for i := range q.Answers {
		now := &q.Answers[i]
		if j, found := before.Index(now.ID); found {
			if was := &before.Answers[j]; proposed(was) && proposed(now) && was.Mark != now.Mark {
				moves = append(moves, Move{i, was.Mark, now.Mark})
			}
		}
	}
	return moves
}
