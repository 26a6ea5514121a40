//go:build linux

// Package speed times every feature, through the service and through the
// command line, on generated exams (docs/speed.md):
//
//	go test ./internal/speed -bench . -benchtime 1x -timeout 0
package speed

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zhupi/assets"
	"zhupi/internal/testkit"
	"zhupi/scoring/text"
)

var questions = flag.Int("questions", 10, "questions in each generated exam")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func atEachSize(b *testing.B, run func(*testing.B, papers)) {
	b.Helper()
	testkit.Files(b)
	for _, students := range []int{40, 1_000, 10_000} {
		b.Run(fmt.Sprintf("students=%d", students), func(b *testing.B) { run(b, generate(b, students)) })
	}
}

// papers are the files of one exam. marks has the teacher's for the first 30 students.
type papers struct{ key, answers, marks string }

// generate joins clauses of the sample's answers at random, half in Chinese and
// half in English. Nearly every answer is distinct, which is the slow case.
func generate(b *testing.B, students int) papers {
	b.Helper()
	const written, firstColumn = 4, 3 // the sample's questions in prose
	sampleKey, sample := must(csv.NewReader(bytes.NewReader(assets.SampleKey)).ReadAll()), must(csv.NewReader(bytes.NewReader(assets.SampleAnswers)).ReadAll())
	var clauses [written][]string
	for _, row := range sample[1:] {
		for q := range written {
			for _, span := range text.Clauses(row[firstColumn+q]) {
				clauses[q] = append(clauses[q], strings.TrimRight(span.Of(row[firstColumn+q]), "。，；.,;"))
			}
		}
	}
	key, answers, marks := sampleKey[:1:1], [][]string{{"student", "class", "question", "answer", "mark"}}, [][]string{{"student", "question", "mark"}}
	random := rand.New(rand.NewPCG(1, uint64(students)))
	for q := range *questions {
		name, pool := fmt.Sprint(q+1), clauses[q%written]
		key = append(key, slices.Concat([]string{name}, sampleKey[1+q%written][1:]))
		for student := range students {
			parts := make([]string, 2+random.IntN(3))
			for i := range parts {
				parts[i] = pool[random.IntN(len(pool))]
			}
			id, mark, comma := fmt.Sprintf("%06d", student), fmt.Sprint(len(parts)-1-random.IntN(2)), ", "
			if text.IsChinese(parts...) {
				comma = "，"
			}
			answers = append(answers, []string{id, fmt.Sprint(student/40 + 1), name, strings.Join(parts, comma), mark})
			if student < 30 {
				marks = append(marks, []string{id, name, mark})
			}
		}
	}
	folder := b.TempDir()
	save := func(name string, rows [][]string) string {
		var content bytes.Buffer
		check(b, csv.NewWriter(&content).WriteAll(rows))
		check(b, os.WriteFile(filepath.Join(folder, name), content.Bytes(), 0o600))
		return filepath.Join(folder, name)
	}
	return papers{save("key.csv", key), save("answers.csv", answers), save("marks.csv", marks)}
}
