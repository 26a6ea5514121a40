package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"zhupi/internal/exams"
	"zhupi/scoring"
	"zhupi/scoring/judge"
	"zhupi/scoring/scheme"
	"zhupi/scoring/text"
)

// set is answers to one rule, with their marks.
type set struct {
	cohort  scoring.Cohort
	reading scheme.Reading
	marks   []scoring.Mark
	source  int // 0 for the cases, else which file of pairs
}

func loadCases(folder string) ([]set, error) {
	exam, err := exams.Load(folder, 1000)
	var sets []set
	for n, q := range exam.Questions {
		s := set{cohort: scoring.Cohort{Question: q.Question}, reading: scheme.For(q.Question), marks: q.Marks}
		for _, answer := range q.Answers {
			s.cohort.Texts = append(s.cohort.Texts, answer.Text)
		}
		if written := offTopic(exam, n); written != "" {
			s.cohort.Texts, s.marks = append(s.cohort.Texts, written), append(s.marks, 0)
		}
		// Under a rule that is not stated, the judge reads each clause within its answer.
		pooled := set{cohort: scoring.Cohort{Question: q.Question}, reading: scheme.Reading{Rule: s.reading.Rule}}
		for i, written := range s.cohort.Texts {
			if len(text.Clauses(written)) > 1 {
				pooled.cohort.Texts, pooled.marks = append(pooled.cohort.Texts, written), append(pooled.marks, s.marks[i])
			}
		}
		sets = append(sets, s, pooled)
	}
	return sets, err
}

// offTopic makes a long answer that earns nothing from the points of the questions
// next to one, which are mostly of its subject.
func offTopic(exam exams.Exam, question int) string {
	chinese := text.IsChinese(exam.Questions[question].Question.Prompt)
	var points []string
	for _, step := range []int{1, -1, 2, -2, 3, -3} {
		other := exam.Questions[(question+step+len(exam.Questions))%len(exam.Questions)].Question
		for _, point := range scheme.For(other).Rule.Points() {
			if text.IsChinese(other.Prompt) == chinese && len(point.Text) > len("不正确") {
				points = append(points, point.Text)
			}
		}
	}
	return strings.Join(points, "; ")
}

// In a pair, the second sentence is the point and the first is the answer.
var pairFiles = [...]string{"cmnli.dev", "csnli.dev", "stsb_en.train", "stsb_zh.train"}

const pairsEach = 400

func loadPairs(folder string) ([]set, error) {
	var sets []set
	scale := scoring.Scale{Max: scoring.One, Step: scoring.One}
	for source, name := range pairFiles {
		file, err := os.ReadFile(filepath.Join(folder, name+".tsv"))
		if err != nil {
			return nil, err
		}
		lines := strings.Split(strings.TrimSpace(string(file)), "\n")
		for n := range pairsEach {
			pair := strings.Split(lines[n*len(lines)/pairsEach], "\t")
			var mark scoring.Mark
			if similarity, _ := strconv.ParseFloat(pair[2], 64); pair[2] == "entailment" || similarity >= 3.5 {
				mark = scoring.One
			}
			rule := scheme.Rule{Scale: scale, Groups: []scheme.Group{{Points: []scheme.Point{{Text: pair[1], Worth: scoring.One}}}}}
			sets = append(sets, set{scoring.Cohort{Texts: pair[:1]}, scheme.Reading{Rule: rule, Stated: n%2 == 0}, []scoring.Mark{mark}, source + 1})
		}
	}
	return sets, nil
}

// example is one point in one answer.
type example struct {
	features         *judge.Features
	label            float64
	question, source int
}

// label judges the sets, and labels each point by the paths that give the answer's mark.
func label(ctx context.Context, local *judge.Local, sets []set) ([]example, error) {
	var examples []example
	for n, s := range sets {
		tree, err := s.reading.Rule.Tree()
		if err != nil {
			return nil, err
		}
		judgements, err := local.Judge(ctx, s.cohort, s.reading)
		if err != nil {
			return nil, err
		}
		for i, j := range judgements {
			labels, _ := tree.Given(j.Probabilities(), func(level int) float64 {
				if s.reading.Rule.Scale.Level(level) == s.marks[i] {
					return 1
				}
				return 0
			})
			for p, found := range j.Findings {
				if found.Features != nil {
					examples = append(examples, example{found.Features, labels[p], n / 2, s.source})
				}
			}
		}
	}
	return examples, nil
}
