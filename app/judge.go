package app

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"zhupi/scoring"
	"zhupi/scoring/auto"
	"zhupi/scoring/essay"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/llm"
	"zhupi/scoring/llm/chat"
	"zhupi/scoring/plea"
	"zhupi/scoring/thoughttree"
	"zhupi/storage"
)

// The signals of an answer that the judge gave an opinion of.
const (
	JudgeOpinion = llm.SignalOpinion
	JudgeTrust   = llm.SignalTrust
)

// DefaultJudgeSeconds is the language model's time for one question.
const DefaultJudgeSeconds = 120

// ErrNotAgreed is in the error for a judge that is not on this machine, until Judge.Remote is set.
var ErrNotAgreed = chat.ErrNotAgreed

// JudgeTrial is how a judge did on an answer of Zhupi's own.
type JudgeTrial = llm.Trial

// Judge names a language model that advises the method (docs/judge.md). The zero value is none.
type Judge struct {
	URL     string
	Model   string // may be empty where the server has only one
	Remote  bool   // the teacher has agreed that students' answers may go to this URL and Model
	Seconds int    // for each question
}

func (j Judge) options() chat.Options {
	return chat.Options{URL: j.URL, Model: j.Model, Remote: j.Remote}
}

// Judge is the chosen one.
func (m *Models) Judge() Judge { return m.choices.Judge }

// Check connects to nothing.
func (j Judge) Check() error {
	switch {
	case j == Judge{}:
		return nil
	case j.Seconds < 0 || j.Seconds > 24*60*60:
		return scoring.Say("The language model's time is from one second to one day", "语言模型的时限应在一秒到一天之间")
	}
	return j.options().Check()
}

// Models lists the server's models.
func (j Judge) Models(ctx context.Context) ([]string, error) {
	client, err := chat.New(j.options())
	if err != nil {
		return nil, err
	}
	return client.Models(ctx)
}

// Try tests the connection and the model, with no student's answer.
func (j Judge) Try(ctx context.Context) (JudgeTrial, error) {
	client, err := chat.New(j.options())
	if err != nil {
		return JudgeTrial{}, err
	}
	return llm.Try(ctx, client)
}

// heedsJudge is false for the two methods that keep to their published formulas, and for a rule where there is none.
func heedsJudge(method string, kind scoring.Type) bool {
	method = cmp.Or(method, DefaultMethod)
	return method == auto.Name || method == essay.Name || method == thoughttree.Name && kind != scoring.Essay
}

// judged is a method with the chosen judge, if there is one, to advise it.
type judged struct {
	models  *Models
	name    string
	local   scoring.Method
	answers []scoring.Answer
	cache   *storage.Cache // may be nil
}

func (j judged) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	choice := j.models.choices.Judge
	if choice.URL == "" || cohort.Question.Type == scoring.Choice {
		return plea.Deaf{Method: j.local}.Read(ctx, cohort)
	}
	if !heedsJudge(j.name, cohort.Question.Type) {
		marker, err := plea.Deaf{Method: j.local}.Read(ctx, cohort)
		return unadvised{marker, j.name}, err
	}
	client, err := j.models.judge()
	if err != nil {
		return nil, err
	}
	method := llm.Method{
		Local: j.local, Client: client, Students: studentsOf(j.answers),
		Budget: time.Duration(cmp.Or(choice.Seconds, DefaultJudgeSeconds)) * time.Second,
	}
	if j.cache != nil {
		method.Cache = replies{j.cache}
	}
	return method.Read(ctx, cohort)
}

// unadvised says that the chosen judge had no part.
type unadvised struct {
	scoring.Marker
	method string
}

func (u unadvised) Mark(teaching scoring.Teaching) scoring.Outcome {
	outcome := u.Marker.Mark(teaching)
	outcome.Warnings = slices.Concat(outcome.Warnings, u.Shortfall())
	return outcome
}

func (u unadvised) Shortfall() []scoring.Message {
	return []scoring.Message{scoring.Say("%s marks this without the language model", "%s 方法评此题时不使用语言模型", u.method)}
}

// judgedTrial keeps what the judge failed to do, since a trial's figures would otherwise pass for the judge's.
type judgedTrial struct {
	judged
	mu         sync.Mutex
	shortfalls []scoring.Message
}

func (t *judgedTrial) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	marker, err := t.judged.Read(ctx, cohort)
	if heard, ok := marker.(interface{ Shortfall() []scoring.Message }); ok {
		t.mu.Lock()
		defer t.mu.Unlock()
		for _, shortfall := range heard.Shortfall() {
			t.shortfalls = append(t.shortfalls, scoring.Say("Question %s: %v", "第 %s 题：%v", cohort.Question.Name, shortfall))
		}
	}
	return marker, err
}

func (t *judgedTrial) warnings() []scoring.Message {
	return slices.SortedFunc(slices.Values(t.shortfalls), func(a, b scoring.Message) int { return cmp.Compare(a.Error(), b.Error()) })
}

func answersIn(exam []evaluate.Marked) (answers []scoring.Answer) {
	for _, question := range exam {
		answers = append(answers, question.Answers...)
	}
	return answers
}

func studentsOf(answers []scoring.Answer) []scoring.Student {
	students := make([]scoring.Student, len(answers))
	for i, answer := range answers {
		students[i] = answer.Student
	}
	return students
}

// replies keeps the judge's replies beside an exam's encodings, so that they go when the exam does.
type replies struct{ cache *storage.Cache }

func (r replies) Get(key chat.Key) []byte        { return r.cache.Get([]chat.Key{key})[0] }
func (r replies) Put(key chat.Key, reply []byte) { r.cache.Put([]chat.Key{key}, [][]byte{reply}) }
