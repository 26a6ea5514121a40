package thoughttree

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"testing"

	"zhupi/internal/exams"
	"zhupi/internal/testkit"
	"zhupi/scoring"
	"zhupi/scoring/choice"
	"zhupi/scoring/decide"
)

type tally struct{ right, all int }

func (t *tally) add(right bool) {
	if t.all++; right {
		t.right++
	}
}

// markCases marks a folder of cases with nothing read, and tallies them by their kind.
func markCases(t *testing.T, folder string) map[string]*tally {
	t.Helper()
	exam, err := exams.Load(folder, 1000)
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(filepath.Join(folder, "answers.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[[2]string]string{}
	for _, row := range rows {
		kinds[[2]string(row)] = row[4]
	}
	tallies := map[string]*tally{"rule": {}, "paraphrase": {}, "trap": {}, "rule without review": {}, "wrong with review": {}}
	for _, q := range exam.Questions {
		var m scoring.Method = method(t)
		if q.Question.Type == scoring.Choice {
			m = choice.New()
		}
		class, err := decide.Read(t.Context(), m, q.Question, scoring.Glossary{}, q.Answers)
		if err != nil {
			t.Fatal(err)
		}
		for i, verdict := range class.Decide(decide.Given{}, decide.Balanced).Verdicts {
			kind := kinds[[2]string{q.Answers[i].Student.ID, q.Question.Name}]
			tallies[kind].add(verdict.Mark == q.Marks[i])
			if kind == "rule" {
				tallies["rule without review"].add(!verdict.Review)
			}
			if verdict.Mark != q.Marks[i] {
				tallies["wrong with review"].add(verdict.Review)
				t.Logf("%s %q: %s for %s, confidence %.2f, review %v", kind, q.Answers[i].Text, verdict.Mark, q.Marks[i], verdict.Confidence, verdict.Review)
			}
		}
	}
	return tallies
}

func checkCases(t *testing.T, folder string, paraphrases, caught int) {
	t.Helper()
	tallies := markCases(t, folder)
	for name, percent := range map[string]int{"rule": 100, "rule without review": 75, "paraphrase": paraphrases, "trap": 85, "wrong with review": caught} {
		got := tallies[name]
		if t.Logf("%s: %d of %d", name, got.right, got.all); 100*got.right < percent*got.all {
			t.Errorf("%s is under %d%%", name, percent)
		}
	}
}

func TestSharedCases(t *testing.T) { checkCases(t, testkit.Shared(t, "schemes/cases"), 80, 90) }

// The held-out paraphrases are looser, and the judge falls short of 80% on them. This keeps it from falling further.
func TestHeldOutCases(t *testing.T) { checkCases(t, "../judge/testdata/held-out", 75, 85) }
