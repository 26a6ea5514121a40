package app

import (
	"slices"

	"zhupi/scoring"
	"zhupi/storage"
	"zhupi/storage/sheet"
)

// papers is a key and its answers, in the layouts that Zhupi guesses for them.
type papers struct {
	title   string
	key     sheet.Key
	layouts []Layout
}

func readPapers(key string, answers []string) (papers, error) {
	var books []*sheet.Book
	for _, path := range slices.Concat([]string{key}, slices.Compact(slices.Sorted(slices.Values(answers)))) {
		book, err := sheet.Open(path)
		if err != nil {
			return papers{}, err
		}
		books = append(books, book)
	}
	return papersOf(titleOf(slices.Min(answers)), books[0], books[1:]...)
}

func papersOf(title string, key *sheet.Book, answers ...*sheet.Book) (p papers, err error) {
	p.title = title
	if p.key, err = key.Key(); err != nil {
		return p, err
	}
	for _, book := range answers {
		layouts, err := book.Layouts(p.key.Questions)
		if err != nil {
			return p, err
		}
		p.layouts = append(p.layouts, layouts...)
	}
	return p, nil
}

func (p papers) apply(record *storage.Exam) (*storage.Exam, []scoring.Message, error) {
	keyed, err := keyOf(record).replacedBy(p.key).apply(record)
	if err != nil {
		return nil, nil, err
	}
	next, _, warnings, err := takeAnswers(keyed, p.layouts)
	if err != nil {
		return nil, nil, err
	}
	for _, id := range record.Order {
		if !slices.Contains(next.Order, id) {
			warnings = append(warnings, scoring.Say("The key no longer has question %s. Its answers and marks are kept, and come back with it",
				"答案表里已没有第 %s 题。该题的作答和分数仍然保留，加回该题即可恢复", record.Questions[id].Name))
		}
	}
	return next, slices.Concat(p.key.Warnings, warnings), nil
}
