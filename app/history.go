package app

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"zhupi/scoring"
	"zhupi/storage"
)

// Event is one change that the teacher made to a student's paper.
type Event struct {
	At            time.Time
	Kind          ActionKind
	Answer        AnswerID
	Question      string
	Before, After *scoring.Mark // nil where the teacher had given none
	Comment       *string       // the new comment; nil if it did not change
}

// History lists what the teacher did to one student's paper, oldest first.
// student is the Student of any of their answers' IDs.
func (s *Snapshot) History(student int) []Event {
	mark := func(note storage.Note) *scoring.Mark {
		if note.Given == nil {
			return nil
		}
		return &note.Given.Mark
	}
	var events []Event
	for _, action := range s.record.Log {
		for _, change := range action.Changes {
			if change.Answer.Student != student || len(change.Before.Beats) != len(change.After.Beats) || action.Kind == storage.Compared {
				continue
			}
			event := Event{action.At, action.Kind, change.Answer, s.record.Questions[change.Answer.Question].Name, mark(change.Before), mark(change.After), nil}
			if change.Before.Comment != change.After.Comment {
				event.Comment = &change.After.Comment
			}
			events = append(events, event)
		}
	}
	return events
}

// Summary says what happened, without the time or the question.
func (e Event) Summary() scoring.Message {
	var what scoring.Message
	switch {
	case e.Comment != nil && *e.Comment == "":
		what = scoring.Say("comment removed", "删除评语")
	case e.Comment != nil:
		what = scoring.Say("comment: %s", "评语：%s", *e.Comment)
	case e.Before != nil && e.After != nil && *e.Before != *e.After:
		what = scoring.Say("mark changed from %v to %v", "分数由 %v 改为 %v", *e.Before, *e.After)
	case e.After != nil:
		what = scoring.Say("marked %v", "给 %v 分", *e.After)
	case e.Before != nil:
		what = scoring.Say("mark of %v removed", "取消 %v 分", *e.Before)
	default:
		what = scoring.Say("no change", "没有变化")
	}
	if prefix, found := eventPrefixes[e.Kind]; found {
		return scoring.Say("%v: %v", "%v：%v", prefix, what)
	}
	return what
}

var eventPrefixes = map[ActionKind]scoring.Message{
	storage.Undone: scoring.Say("undo", "撤销"),
	storage.Redone: scoring.Say("redo", "重做"),
	storage.Merged: scoring.Say("second marker", "双评合并"),
}

// Comments is the bank of comments in use: those of one question first, the most used first.
func (s *Snapshot) Comments(question int) []string {
	here, anywhere := map[string]int{}, map[string]int{}
	for id, q := range s.record.Questions {
		for _, note := range q.Notes {
			anywhere[note.Comment]++
			if id == question {
				here[note.Comment]++
			}
		}
	}
	delete(anywhere, "")
	return slices.SortedFunc(maps.Keys(anywhere), func(a, b string) int {
		return cmp.Or(cmp.Compare(here[b], here[a]), cmp.Compare(anywhere[b], anywhere[a]), cmp.Compare(a, b))
	})
}
