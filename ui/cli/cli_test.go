package cli_test

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zhupi/app/setup"
	"zhupi/internal/testkit"
	"zhupi/ui/cli"
)

const (
	key = `question,type,prompt,reference,scheme,max
1,short,森林有什么作用？,涵养水源，保持水土,①涵养水源；②保持水土。（每点2分）,4
2,choice,Which is a metal?,B,,1
`
	answers = `student,name,question,answer,mark,rater 1,rater 2
002101,张一,1,🌲𠮷很多。森林能保持水土，还能涵养水源,4,4,4
002102,李二,1,保持水土,2,2,4
002103,王三,1,,0,0,0
002104,赵四,1,缺考,,,
002105,钱五,1,可以砍树卖钱,0,0,0
002106,孙六,1,https://example.com/uploads/a.jpg,,,
002101,张一,2,B,1,1,1
002102,李二,2,c,0,0,0
`
)

type answer struct {
	Student, Status, Text, By string
	Mark                      *float64
	Review                    bool
	Rank                      int
	Signals                   map[string]float64
	Evidence                  []struct{ Start, End int }
}

type outcome struct {
	code           int
	stdout, stderr string
	launch         *cli.Launch
}

// desk makes an empty working folder with the usual files, once the models are set up.
func desk(t *testing.T) {
	t.Helper()
	testkit.Files(t)
	t.Chdir(t.TempDir())
	write(t, "key.csv", key)
	write(t, "答案 1.csv", answers)
}

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// run splits a command at spaces. ANSWERS stands for the file of them.
func run(t *testing.T, command string) (o outcome) {
	t.Helper()
	t.Setenv("LC_ALL", "C")
	args := strings.Fields(command)
	if i := slices.Index(args, "ANSWERS"); i >= 0 {
		args[i] = "答案 1.csv"
	}
	var stdout, stderr bytes.Buffer
	o.code = cli.Program{Stdout: &stdout, Stderr: &stderr, Window: func(l cli.Launch) error { o.launch = &l; return nil }}.Run(t.Context(), args)
	o.stdout, o.stderr = stdout.String(), stderr.String()
	return o
}

func decode[T any](t *testing.T, command string) (value T, raw string) {
	t.Helper()
	o := run(t, command)
	if o.code != 0 || o.stderr != "" {
		t.Fatalf("%s: exit %d, %s", command, o.code, o.stderr)
	}
	if err := json.Unmarshal([]byte(o.stdout), &value, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatal(err)
	}
	return value, o.stdout
}

func grade(t *testing.T, options string) ([]answer, string) {
	t.Helper()
	graded, raw := decode[struct{ Answers []answer }](t, "grade --json ANSWERS --key key.csv "+options)
	return graded.Answers, raw
}

func files(t *testing.T, folder string) (names []string) {
	t.Helper()
	if err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return names
}

func TestGradeJSON(t *testing.T) {
	desk(t)
	got, raw := grade(t, "")
	var rows []string
	for _, a := range got {
		rows = append(rows, fmt.Sprint(a.Student, " ", a.Status, " ", a.Mark != nil, " ", a.By))
	}
	want := []string{
		"002101 answered true machine", "002101 answered true machine", "002102 answered true machine", "002102 answered true machine",
		"002103 blank true machine", "002104 absent false machine", "002105 answered true machine", "002106 unreadable false machine",
	}
	if !slices.Equal(rows, want) {
		t.Fatalf("got %q", rows)
	}
	if strings.Count(raw, "null") != 2 {
		t.Errorf("only the two missing marks may be null: %s", raw)
	}
	if *got[1].Mark != 1 || *got[4].Mark != 0 || *got[0].Mark <= *got[6].Mark || !got[7].Review || got[5].Review {
		t.Errorf("wrong marks or review: %s", raw)
	}
	quoted := ""
	for _, e := range got[0].Evidence {
		quoted += string([]rune(got[0].Text)[e.Start:e.End])
	}
	if !strings.Contains(quoted, "保持水土") || strings.Contains(quoted, "很多") {
		t.Errorf("by code points the evidence is %q", quoted)
	}
}

func TestOutputIsTheSameForAnyRowOrderAndThreads(t *testing.T) {
	desk(t)
	_, first := grade(t, "")
	rows := strings.Split(strings.TrimSpace(answers), "\n")
	slices.Reverse(rows[1:])
	write(t, "答案 1.csv", strings.Join(rows, "\n"))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if _, second := grade(t, ""); first != second {
		t.Fatalf("%s\n%s", first, second)
	}
}

func TestNothingIsKeptWithoutADatabase(t *testing.T) {
	desk(t)
	cache, _ := setup.CacheFolder()
	home := t.TempDir()
	t.Setenv("ZHUPI_CACHE", cache)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR"} {
		t.Setenv(name, home)
	}
	grade(t, "--out marks.xlsx")
	if left := slices.Concat(files(t, "."), files(t, home)); !slices.Equal(left, []string{"key.csv", "marks.xlsx", "答案 1.csv"}) {
		t.Fatal(left)
	}
}

func TestADatabaseKeepsTheTeachersMarks(t *testing.T) {
	desk(t)
	write(t, "marks.csv", "student,question,mark\n002102,1,2.25\n")
	_, first := grade(t, "--db=exam.db --marks marks.csv")
	got, second := grade(t, "--db exam.db")
	if a := got[2]; *a.Mark != 2.25 || a.By != "teacher" || a.Rank != 0 || a.Review || first != second {
		t.Fatalf("%s\n%s", first, second)
	}
}

func TestCombinationsMarkFollowsFromItsSignals(t *testing.T) {
	desk(t)
	got, raw := grade(t, "--method combination")
	s := got[6].Signals
	if want := math.Round(4 * max(s["doc2vec"], s["word2vec"], s["tfidf"])); len(s) != 3 || *got[6].Mark != want || *got[3].Mark != 0 {
		t.Fatal(raw)
	}
}

func TestExitCodes(t *testing.T) {
	desk(t)
	write(t, "empty.csv", "")
	write(t, "damaged.xlsx", "PK\x03\x04 cut short")
	write(t, "other.csv", "student,question,answer\n1,9,yes\n")
	write(t, "high.csv", "student,question,mark\n002101,1,4.5\n")
	before := files(t, ".")
	for command, want := range map[string]string{
		"grade missing.csv --key key.csv --db x.db":                 "1 missing.csv",
		"grade empty.csv --key key.csv --db x.db":                   "1 empty.csv",
		"grade ANSWERS --key damaged.xlsx --db x.db":                "1 damaged.xlsx",
		"grade other.csv --key key.csv --db x.db":                   "1 B2",
		"grade ANSWERS --key key.csv --marks high.csv --db x.db":    "1 C2",
		"grade ANSWERS --key key.csv --db key.csv":                  "1 not a Zhupi file",
		"grade ANSWERS --key key.csv --out key.csv --format moodle": "1 reads from",
		"grade ANSWERS --key key.csv --out marks.txt":               "1 .xlsx",
		"grade missing.csv --key key.csv --language zh":             "1 zhupi：",
		"eval other.csv --key key.csv":                              "1 other.csv",
		"similarity key.csv":                                        "1 line 1",
		"missing.xlsx":                                              "1 no such file",

		"grade ANSWERS":                             "2 --key",
		"grade --key key.csv":                       "2 answers",
		"grade ANSWERS --key":                       "2 key",
		"grade ANSWERS --key key.csv --db=":         "2 empty",
		"grade ANSWERS --key key.csv --method best": "2 auto",
		"grade ANSWERS --key key.csv --device tpu":  "2 cpu",
		"grade ANSWERS --key key.csv --threshold 2": "2 0.85",
		"grade ANSWERS --key key.csv --colour":      "2 colour",
		"eval ANSWERS --key key.csv --read NaN":     "2 --read",
		"eval ANSWERS --key key.csv --first 0":      "2 --first",
		"similarity":                                "2 pairs",
		"doctor now":                                "2 no file",
		"grdae ANSWERS":                             "2 grdae",
		"--db x.db grade":                           "2 goes first",
	} {
		code, words, _ := strings.Cut(want, " ")
		o := run(t, command)
		if strconv.Itoa(o.code) != code || !strings.Contains(o.stderr, words) || o.stdout != "" || o.launch != nil || strings.Count(o.stderr, "\n") != o.code {
			t.Errorf("%s: exit %d, %q, %q; want %s", command, o.code, o.stdout, o.stderr, want)
		}
	}
	if after := files(t, "."); !slices.Equal(before, after) {
		t.Errorf("failures left files: %q", after)
	}
}

func TestCommandsThatSucceed(t *testing.T) {
	desk(t)
	for command, words := range map[string]string{
		"help":                           "zhupi grade",
		"grade --help":                   "--marks",
		"--version":                      "Zhupi",
		"doctor":                         "CPU",
		"setup":                          "is set up",
		"grade --sample":                 "欧阳晴",
		"grade --key key.csv -- ANSWERS": "002101 张一",
		"grade ANSWERS --key key.csv --format slips --out slips.pdf --language zh": "已写入 slips.pdf",
		"eval ANSWERS --key key.csv": "two raters",
	} {
		if o := run(t, command); o.code != 0 || !strings.Contains(o.stdout, words) || strings.Contains(o.stdout, "%!") {
			t.Errorf("%s: exit %d, %s%s", command, o.code, o.stdout, o.stderr)
		}
	}
}

func TestTheWindowOpens(t *testing.T) {
	desk(t)
	for command, want := range map[string]string{"": "[] false ", "--sample": "[] true ", "key.csv --db x.db ANSWERS": "[key.csv 答案 1.csv] false x.db"} {
		if l := run(t, command).launch; l == nil || fmt.Sprintf("%v %v %s", l.Files, l.Sample, l.Options.Database) != want {
			t.Errorf("%q: %+v", command, l)
		}
	}
}

func TestEval(t *testing.T) {
	desk(t)
	type figures struct{ Cold, Unread, Final, Share *float64 }
	type report struct {
		figures
		Answers int
		Raters  struct{ Exact float64 }
		Methods []figures
	}
	got, raw := decode[report](t, "eval --first 3 ANSWERS --read 1 --json --key key.csv")
	if got.Cold == nil || got.Unread == nil || got.Share == nil || *got.Final != 1 || got.Answers != 5 || got.Raters.Exact != 0.8 {
		t.Fatal(raw)
	}
}

func TestWordSimilarity(t *testing.T) {
	desk(t)
	testkit.Path(t, setup.Cilin)
	write(t, "pairs.tsv", "\ufeff轿车\t汽车\t3.9\r\n\"中午\t绳子\r\n男孩\t男孩\n\n")
	o := run(t, "similarity pairs.tsv --words")
	var near, far, same float64
	if n, _ := fmt.Sscan(o.stdout, &near, &far, &same); n != 3 || near <= far || same != 1 || strings.Count(o.stdout, "\n") != 3 {
		t.Fatalf("%+v", o)
	}
}

func TestEveryMethodSideBySide(t *testing.T) {
	desk(t)
	got, raw := decode[struct{ Methods []struct{ Method string } }](t, "eval ANSWERS --key key.csv --method all --json")
	if fmt.Sprint(got.Methods) != "[{auto} {albert-cilin} {combination} {thought-tree} {essay}]" {
		t.Fatal(raw)
	}
	if o := run(t, "eval ANSWERS --key key.csv --method all"); strings.Count(o.stdout, "albert-cilin") != 3 {
		t.Fatalf("%+v", o)
	}
}

func TestTextSimilarity(t *testing.T) {
	desk(t)
	write(t, "pairs.tsv", "怎么学好英语\t如何学好英语\n怎么学好英语\t今天天气不错\n")
	o := run(t, "similarity pairs.tsv")
	var near, far float64
	if n, _ := fmt.Sscan(o.stdout, &near, &far); n != 2 || near < 0.5 || far > 0.5 {
		t.Fatalf("%+v", o)
	}
}
