package app

import (
	"cmp"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/scoring/text"
	"zhupi/storage"
)

// findSaved gives the saved exam that a fresh one continues, or nil. A command
// names no exam, so this is told from the key and from what the students wrote.
// passedOver is an exam that the key alone would have led to.
func findSaved(store *storage.Store, fresh *storage.Exam) (best, passedOver *storage.Exam, err error) {
	exams, err := store.List()
	if err != nil {
		return nil, nil, err
	}
	keys, err := store.Keys()
	if err != nil {
		return nil, nil, err
	}
	var closest kinship
	for _, exam := range exams {
		k := compareKeys(keys[exam.ID], exam.Order, fresh)
		if exam.Blind || !exam.Deleted.IsZero() || !k.related() {
			continue
		}
		saved, err := store.Load(exam.ID)
		if err != nil {
			return nil, nil, err
		}
		k.compareAnswers(saved, fresh)
		if k.sameExam() && (best == nil || cmp.Or(k.alike-closest.alike, k.identical-closest.identical) > 0) {
			best, closest = saved, k
		} else if 2*k.same > k.questions {
			passedOver = saved
		}
	}
	return best, passedOver, nil
}

// kinship is the evidence that two exams are one.
type kinship struct {
	pairs map[int]int // the fresh exam's questions that the saved one may have, with their IDs there

	questions int // in the longer key
	identical int // in every cell
	same      int // asking the same, perhaps corrected; the rest of the pairs have too few words to tell
	unlike    int // of the pairs: those whose reference and scheme have been replaced whole
	different int // asking something else under the same name

	students      int // who wrote in both
	shared, alike int // their answers, and those that are the same text
	seated        int // the students of the saved exam
}

func compareKeys(saved []scoring.Question, order []int, fresh *storage.Exam) kinship {
	k := kinship{pairs: map[int]int{}, questions: max(len(order), len(fresh.Order))}
	var key Key
	for _, id := range order {
		if id < len(saved) {
			key.Rows = append(key.Rows, KeyRow{id, saved[id]})
		}
	}
	for i, row := range key.matching(keyOf(fresh).questions()) {
		if row.ID == NewQuestion {
			continue
		}
		a, b := saved[row.ID], row.Question
		prompts, answers := likeness(a.Prompt, b.Prompt), likeness(expected(a), expected(b))
		if a.Prompt == b.Prompt && expected(a) == expected(b) && a.Scale == b.Scale && a.Type == b.Type {
			k.identical++
		}
		switch {
		case prompts == 1, answers >= 0.8 && b.Type != scoring.Choice, prompts >= 0.7 && answers >= 0.5:
			k.same++
		case a.Prompt != "" && b.Prompt != "" && prompts < 0.8:
			k.different++
			continue
		}
		k.pairs[fresh.Order[i]] = row.ID
		if answers < 0.2 && b.Type != scoring.Choice && expected(a) != expected(b) && expected(a) != "" && expected(b) != "" {
			k.unlike++
		}
	}
	return k
}

func expected(q scoring.Question) string {
	return strings.TrimSpace(strings.Join(append(slices.Clip(q.References), q.Scheme), "\n"))
}

// likeness is Dice's coefficient over words, and 0 where either text has none.
func likeness(a, b string) float64 {
	first, second := text.Units(a), text.Units(b)
	counts, common := map[string]int{}, 0
	for _, unit := range first {
		counts[unit.Folded]++
	}
	for _, unit := range second {
		if counts[unit.Folded]--; counts[unit.Folded] >= 0 {
			common++
		}
	}
	return 2 * float64(common) / float64(max(len(first)+len(second), 1))
}

func (k kinship) related() bool { return len(k.pairs) > 0 && len(k.pairs) >= k.different }

func (k *kinship) compareAnswers(saved, fresh *storage.Exam) {
	index, students := seats(saved), map[int]bool{}
	for id, savedID := range k.pairs {
		for _, answer := range fresh.Questions[id].Answers {
			student, seated := index[seat(fresh.Students[answer.Student])]
			old, found := saved.Questions[savedID].Find(student)
			if seated && found && old.Status == scoring.Answered && answer.Status == scoring.Answered {
				students[student] = true
				k.shared++
				if sameAnswer(old.Status, old.Text, answer) {
					k.alike++
				}
			}
		}
	}
	k.students, k.seated = len(students), len(saved.Students)
}

func (k kinship) sameExam() bool {
	switch {
	case k.identical == k.questions:
		// Unless the key is being used again: most of the same seats, and hardly an answer the same.
		fewest := 5
		if k.same == 0 {
			fewest = 2
		}
		return k.students < fewest || 2*k.students <= k.seated || 2*k.alike > k.shared
	case k.unlike == len(k.pairs) && (k.shared == 0 || k.same == 0 && k.unlike > 1):
		return false
	case k.shared == 0:
		return 2*k.same > k.questions // a late class, with a corrected key
	case 2*k.same > k.questions:
		return 2*k.alike >= k.shared
	}
	return 3*k.alike >= 2*k.shared
}
