// Package llm has a language model advise another method. The model is asked
// about the most doubtful answers, and counts only as far as the teacher's
// marks bear it out (docs/judge.md).
package llm

import (
	"context"
	"errors"
	"slices"
	"time"

	"zhupi/scoring"
	"zhupi/scoring/llm/chat"
	"zhupi/scoring/plea"
	"zhupi/scoring/scheme"
)

// Suffix ends the Method of a result that the model had a part in.
const Suffix = "+llm"

const (
	// longestAnswer, in bytes, leaves room for the key in a context of 4,096 tokens. Ollama cuts a longer prompt in silence.
	longestAnswer = 6000
	// patience is how many answers in a row may get no usable reply.
	patience = 5
)

// Method is a local method with a language model to advise it.
type Method struct {
	Local    scoring.Method // it must heed Teaching.Advice
	Client   *chat.Client
	Budget   time.Duration     // the model's time for one question
	Cache    chat.Cache        // may be nil
	Students []scoring.Student // whose names and IDs are hidden from the model
}

// Read implements scoring.Method. No failure of the model is an error: the local method marks, with a warning.
func (m Method) Read(ctx context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	local, err := plea.Deaf{Method: m.Local}.Read(ctx, cohort)
	if err != nil || cohort.Question.Type == scoring.Choice {
		return local, err
	}
	draft := local.Mark(scoring.Teaching{})
	h := &hearing{opinions: make([]*opinion, len(cohort.Texts))}
	if b, err := briefFor(cohort.Question); err != nil {
		h.failure = err
	} else {
		m.hear(ctx, b, cohort, draft, h)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return newMarker(local, cohort.Question.Scale, draft.Results, h), nil
}

func briefFor(question scoring.Question) (*brief, error) {
	if question.Type == scoring.Essay {
		return essayBrief(question), nil
	}
	return pointsBrief(question, scheme.For(question).Rule)
}

// hearing is what came of asking the model about a cohort.
type hearing struct {
	opinions  []*opinion // for each text; nil where it gave none
	failure   error      // the last
	outOfTime bool
}

// hear asks about the texts in the order that the teacher will read them, which
// is the most doubtful first, and also gives the earliest test of the model.
func (m Method) hear(ctx context.Context, b *brief, cohort scoring.Cohort, draft scoring.Outcome, h *hearing) {
	mask, left, misses := newMask(cohort.Question, m.Students), m.Budget, 0
	for _, i := range draft.Order {
		if r := draft.Results[i]; r.Withheld || slices.Contains(r.Flags, scoring.FlagInstruction) || len(cohort.Texts[i]) > longestAnswer {
			continue
		}
		if h.outOfTime = left <= 0; h.outOfTime || misses == patience || ctx.Err() != nil {
			return
		}
		var err error
		// An outage does not end the loop: the client then fails at once, and later replies may be in the cache.
		if h.opinions[i], err = m.ask(ctx, b, mask.over(cohort.Texts[i]), &left); err == nil {
			misses = 0
		} else if h.failure = err; errors.Is(err, chat.ErrUnusable) {
			misses++
		}
	}
}

var errNonsense = chat.Unusable(scoring.Say("its replies were not judgements of the answer", "它的回复不是对答案的有效判断"))

// ask charges a cached reply the time that it first took, so that a second run stops where the first did.
func (m Method) ask(ctx context.Context, b *brief, answer string, left *time.Duration) (*opinion, error) {
	written := make([]string, samples)
	for n := range written {
		reply, err := m.Client.Ask(ctx, m.Cache, b.request(answer, n+1))
		if *left -= time.Duration(reply.Milliseconds) * time.Millisecond; err != nil {
			return nil, err
		}
		written[n] = reply.Content
	}
	if o := b.weigh(answer, written); o != nil {
		return o, nil
	}
	return nil, errNonsense
}

// Trial is how a model did on an answer of Zhupi's own.
type Trial struct {
	Took  time.Duration
	Right bool
}

// Try puts one easy answer to the model, in the way that a student's would be.
func Try(ctx context.Context, client *chat.Client) (Trial, error) {
	b, err := briefFor(scoring.Question{
		Prompt: "What does a plant need for photosynthesis?", Scheme: "1. light\n2. carbon dioxide\n(1 mark each)", Max: 2 * scoring.One, Step: scoring.One,
	})
	if err != nil {
		return Trial{}, err
	}
	var left time.Duration
	o, err := Method{Client: client}.ask(ctx, b, "It needs sunlight.", &left)
	if err != nil {
		return Trial{}, err
	}
	return Trial{Took: -left, Right: o.points[0] > 0.5 && o.points[1] < 0.5}, nil
}

// Summary says it to the teacher.
func (t Trial) Summary() scoring.Message {
	if t.Right {
		return scoring.Say("The model judged an easy answer correctly, in %.1f s.", "模型正确判断了一份简单的答案，用时 %.1f 秒。", t.Took.Seconds())
	}
	return scoring.Say("The model replied in %.1f s, but misjudged an easy answer. A larger one may do better.",
		"模型用 %.1f 秒作了回复，但判错了一份简单的答案，建议换用更大的模型。", t.Took.Seconds())
}
