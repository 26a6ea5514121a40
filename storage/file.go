package storage

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zhupi/scoring"
)

// FileExtension ends the name of an exam that is passed to a colleague.
const FileExtension = ".zhupi"

// Copy is an exam outside its database.
type Copy struct {
	*Exam
	Progress Progress
}

// WriteFile writes exams as one file, in the format of the database.
func WriteFile(path string, exams ...Copy) error {
	return inScratch(func(scratch string) error {
		store, err := Open(scratch)
		if err != nil {
			return err
		}
		defer store.Close()
		for _, exam := range exams {
			fresh := exam.Edit()
			fresh.ID = 0
			if err := store.Save(nil, fresh, exam.Progress); err != nil {
				return err
			}
		}
		return store.copyTo(path)
	})
}

// ReadFile reads the exams of an exam file or a backup, of this format or an
// older one. It works on a copy, and so never changes the file.
func ReadFile(path string) (exams []Copy, err error) {
	err = inScratch(func(scratch string) error {
		if err := copyFile(path, scratch); err != nil {
			return explain(path, err)
		}
		if err := copyFile(path+"-wal", scratch+"-wal"); err != nil && !errors.Is(err, os.ErrNotExist) {
			return explain(path, err)
		}
		exams, err = readAll(scratch)
		if err != nil {
			return renamed(err, scratch, path)
		}
		if len(exams) == 0 {
			return scoring.Say("%s holds no exam", "%s 中没有考试", path)
		}
		return nil
	})
	return exams, err
}

func readAll(path string) (exams []Copy, err error) {
	store, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	list, err := store.List()
	if err != nil {
		return nil, err
	}
	for _, summary := range slices.Backward(list) {
		if !summary.Deleted.IsZero() {
			continue
		}
		exam, err := store.Load(summary.ID)
		if err != nil {
			return nil, err
		}
		exams = append(exams, Copy{exam, summary.Progress})
	}
	return exams, nil
}

// renamed makes an error about the working copy speak of the teacher's file.
func renamed(err error, scratch, path string) error {
	in := func(language scoring.Language) string {
		return strings.ReplaceAll(scoring.Explain(err, language), scratch, path)
	}
	return because{err, scoring.Say(in(scoring.English), in(scoring.Chinese))}
}

func inScratch(work func(path string) error) error {
	folder, err := os.MkdirTemp("", "zhupi-")
	if err != nil {
		return explain(os.TempDir(), err)
	}
	defer os.RemoveAll(folder)
	return work(filepath.Join(folder, "exam.db"))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	defer target.Close()
	_, err = io.Copy(target, source)
	return err
}
