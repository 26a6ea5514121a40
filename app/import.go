package app

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"zhupi/scoring"
	"zhupi/storage"
	"zhupi/storage/sheet"
)

// FileKind is what an imported file is taken for.
type FileKind int

// The kinds of file.
const (
	Unusable FileKind = iota // it is left out
	AnswersFile
	KeyFile
	RosterFile
)

// ImportFile is one file of an Import.
type ImportFile struct {
	Path    string
	Kind    FileKind
	Problem error // why it is Unusable

	// Layouts has one for each sheet of an AnswersFile. The teacher may correct
	// any field of them; then call [Import.Check].
	Layouts []Layout

	book   *sheet.Book
	key    sheet.Key
	roster []scoring.Student
}

// Import is files that have been read, and what saving them would do. It
// belongs to one goroutine at a time.
type Import struct {
	Title string // for a new exam; the teacher may change it
	Files []ImportFile

	// Check sets the rest.
	Questions []scoring.Question
	Intake
	Warnings []scoring.Message
	Problem  error // why it cannot be saved; nil if it can

	service *Service
	exam    *Exam
}

// Preview reads keys, answers and rosters, in any order, for an exam or, if
// that is nil, for a new one. It saves nothing, and fails only if it is cancelled.
func (s *Service) Preview(ctx context.Context, exam *Exam, paths ...string) (*Import, error) {
	in := &Import{service: s, exam: exam}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		file := ImportFile{Path: path}
		if file.book, file.Problem = sheet.Open(path); file.Problem == nil {
			if file.key, file.Problem = file.book.Key(); file.Problem == nil {
				file.Kind = KeyFile
			}
		}
		in.Files = append(in.Files, file)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	in.Questions = in.key(in.base()).questions()
	for i := range in.Files {
		if file := &in.Files[i]; file.book != nil && !file.book.HasKey() {
			file.guess(in.Questions)
			if file.Kind == AnswersFile && in.Title == "" {
				in.Title = titleOf(file.Path)
			}
		}
	}
	if len(paths) > 0 {
		in.Title = cmp.Or(in.Title, titleOf(paths[0]))
	}
	in.Check()
	return in, ctx.Err()
}

func titleOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// guess tells answers from a roster, in a file that is no key.
func (f *ImportFile) guess(questions []scoring.Question) {
	asKey := f.Problem
	if f.Layouts, f.Problem = f.book.Layouts(questions); f.Problem == nil {
		f.Kind = AnswersFile
	} else if roster, err := f.book.Roster(); err == nil {
		f.Kind, f.Problem, f.roster = RosterFile, nil, roster
	} else {
		f.Problem = scoring.Say("As answers: %v\nAs a key: %v", "作为作答表：%v\n作为答案表：%v", f.Problem, asKey)
	}
}

// ReadAsAnswers takes a file for answers under a header row, from 0, that the
// teacher has chosen on one of its Layouts, or on its first sheet if it has none.
func (in *Import) ReadAsAnswers(file, layout, headerRow int) {
	switch f := &in.Files[file]; {
	case layout < len(f.Layouts):
		f.Layouts[layout] = f.Layouts[layout].Sheet.Layout(headerRow, in.key(in.base()).questions())
	case f.book != nil && len(f.book.Sheets) > 0:
		f.Kind, f.Problem, f.Layouts = AnswersFile, nil, []Layout{f.book.Sheets[0].Layout(headerRow, in.key(in.base()).questions())}
	}
	in.Check()
}

func (in *Import) base() *storage.Exam {
	if in.exam == nil {
		return newRecord(in.Title, in.service.Settings())
	}
	return in.exam.Snapshot().record
}

func (in *Import) key(record *storage.Exam) Key {
	for _, file := range in.Files {
		if file.Kind == KeyFile {
			return keyOf(record).replacedBy(file.key)
		}
	}
	return keyOf(record)
}

// Check works out again what saving would do.
func (in *Import) Check() { _, in.Problem = in.apply(in.base()) }

func (in *Import) apply(record *storage.Exam) (*storage.Exam, error) {
	in.Intake, in.Warnings = Intake{}, nil
	var layouts []Layout
	var roster []scoring.Student
	var keys []string
	for _, file := range in.Files {
		switch file.Kind {
		case AnswersFile:
			layouts = append(layouts, file.Layouts...)
		case KeyFile:
			keys, in.Warnings = append(keys, file.Path), append(in.Warnings, file.key.Warnings...)
		case RosterFile:
			roster = append(roster, file.roster...)
		case Unusable:
			if file.Problem != nil {
				return nil, file.Problem
			}
		}
	}
	if len(keys) > 1 {
		return nil, scoring.Say("%s and %s are both keys. Choose one", "%s 和 %s 都是答案表，请只选一份", keys[0], keys[1])
	}
	if len(keys)+len(layouts) == 0 && len(record.Students) == 0 {
		return nil, scoring.Say("Add a file of answers, or a key", "请添加作答表或答案表")
	}
	next, err := in.key(record).apply(record)
	if err == nil && len(layouts) > 0 {
		var warnings []scoring.Message
		next, in.Intake, warnings, err = takeAnswers(next, layouts)
		in.Warnings = append(in.Warnings, warnings...)
	}
	if err != nil {
		return nil, err
	}
	if in.Questions = keyOf(next).questions(); roster != nil {
		in.Warnings = append(in.Warnings, checkRoster(roster, next.Students)...)
	}
	return next, nil
}

// Save imports it all, or nothing, and gives the exam, open and being marked.
// The teacher's marks are kept, and an answer whose text changed goes back to review.
func (in *Import) Save() (*Exam, error) {
	if in.exam != nil {
		if err := in.service.store.BackUp(0); err != nil {
			return nil, err
		}
		return in.exam, in.exam.update(in.apply)
	}
	record, err := in.apply(in.base())
	if err != nil {
		return nil, err
	}
	id, err := in.service.add(record)
	if err != nil {
		return nil, err
	}
	return in.service.Exam(id)
}
