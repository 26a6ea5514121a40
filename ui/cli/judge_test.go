package cli_test

import (
	"encoding/json/v2"
	"os"
	"strings"
	"testing"

	"zhupi/internal/testkit/chatmock"
)

func TestAJudgeIsAskedOnceAndLearnsNoName(t *testing.T) {
	desk(t)
	write(t, "答案 1.csv", strings.Replace(answers, "可以砍树卖钱", "可以砍树卖钱（钱五 002105）", 1))
	server := chatmock.New(chatmock.Random(0))
	defer server.Close()
	options := "--db exams.db --judge-model mock --judge " + server.URL
	graded, first := grade(t, options)
	if _, heard := graded[0].Signals["judge"]; !heard || len(server.Requests()) != 9 {
		t.Fatalf("%d requests: %s", len(server.Requests()), first)
	}
	for _, request := range server.Requests() {
		if strings.Contains(request.Body, "00210") || strings.ContainsAny(request.Body, "张李五") {
			t.Errorf("sent %s", request.Body)
		}
	}
	server.Close()
	if _, again := grade(t, options); again != first {
		t.Errorf("with the server gone: %s", again)
	}
	if _, raw := grade(t, "--judge "+server.URL); !strings.Contains(raw, "Marked without the language model") {
		t.Errorf("no warning: %s", raw)
	}
}

func TestTheJudgeCommandAndItsFlags(t *testing.T) {
	desk(t)
	server := chatmock.New(chatmock.Random(0))
	defer server.Close()
	for command, want := range map[string]outcome{
		"judge --judge URL": {stdout: "Models: mock\nThe model"},
		"judge":             {code: 2, stderr: "needs --judge"},
		"judge --judge URL --judge-model big:cloud":                           {code: 2, stderr: "--send-answers-away"},
		"grade ANSWERS --key key.csv --judge URL --judge-model big:cloud":     {code: 2, stderr: "--send-answers-away"},
		"grade ANSWERS --key key.csv --judge URL --judge-seconds -1":          {code: 2, stderr: "one second"},
		"grade ANSWERS --key key.csv --judge-model mock":                      {code: 2, stderr: "address"},
		"grade ANSWERS --key key.csv --judge URL --method combination --json": {stdout: "without the language model"},
		"eval ANSWERS --key key.csv --judge URL/none --json":                  {stdout: "404"},
	} {
		got := run(t, strings.Replace(command, "URL", server.URL, 1))
		if got.code != want.code || !strings.Contains(got.stdout, want.stdout) || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s: %+v", command, got)
		}
	}
	if n := len(server.Requests()); n != 3 {
		t.Errorf("%d requests, want the three of the trial", n)
	}
}

func TestTuningExportsTheTeachersMarks(t *testing.T) {
	desk(t)
	write(t, "marks.csv", "student,question,mark\n002101,2,1\n")
	const command = "tuning ANSWERS --key key.csv --marks marks.csv --out data"
	if o := run(t, command); o.code != 1 || !strings.Contains(o.stderr, "nothing to tune on") {
		t.Errorf("%+v", o)
	}
	write(t, "marks.csv", "student,question,mark\n002101,1,4\n002102,1,2\n002103,1,0\n")
	if o := run(t, command); o.code != 0 || !strings.Contains(o.stdout, "2 examples") {
		t.Fatalf("%+v", o)
	}
	pairs, err := os.ReadFile("data/dpo.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var pair map[string][]map[string]string
	line, _, _ := strings.Cut(string(pairs), "\n")
	if err := json.Unmarshal([]byte(line), &pair); err != nil {
		t.Fatal(err)
	}
	const chosen = `{"1":{"evidence":"","made":false},"2":{"evidence":"保持水土","made":true}}`
	if pair["chosen"][0]["content"] != chosen || pair["rejected"][0]["content"] == chosen || pair["prompt"][1]["content"] != `{"answer":"保持水土"}` {
		t.Error(line)
	}
}
