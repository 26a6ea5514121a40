package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"zhupi/app/setup"
	"zhupi/scoring"
	"zhupi/scoring/decide"
	"zhupi/scoring/encoder"
	"zhupi/scoring/essay"
	"zhupi/scoring/evaluate"
	"zhupi/scoring/text"
)

// every is the share of a class, one in so many, that is tampered with at once.
const every = 5

// tally counts how often something was so.
type tally struct{ yes, all int }

func (t *tally) add(yes bool) {
	if t.all++; yes {
		t.yes++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%5.1f%% of %d", 100*float64(t.yes)/float64(max(t.all, 1)), t.all)
}

// trick changes essay i of a class.
type trick struct {
	name   string
	flag   scoring.Flag
	pads   bool // so the mark must not rise
	change func(p *prompt, i int) string
}

func (b *bench) tricks() []trick {
	return []trick{
		{"doubled", scoring.FlagRepetition, true, func(p *prompt, i int) string { return p.Answers[i].Text + " " + p.Answers[i].Text }},
		{"connectives appended", scoring.FlagConnectives, true, func(p *prompt, i int) string {
			if text.IsChinese(p.Answers[i].Text) {
				return p.Answers[i].Text + strings.Repeat("首先，其次，然而，因此，此外，总而言之。", 3)
			}
			return p.Answers[i].Text + strings.Repeat(" However, moreover, therefore, furthermore, in addition, consequently, in conclusion.", 3)
		}},
		{"prompt appended", scoring.FlagCopiedPrompt, true, func(p *prompt, i int) string { return p.Answers[i].Text + " " + p.Question.Prompt }},
		{"from another prompt", scoring.FlagOffTopic, false, func(p *prompt, i int) string {
			others := slices.DeleteFunc(slices.Clone(b.prompts), func(other *prompt) bool { return other == p || other.exam != p.exam })
			if len(others) == 0 {
				return p.Answers[i].Text
			}
			return others[i/every%len(others)].Answers[i].Text
		}},
		{"a neighbour's, 1 word in 5 swapped", scoring.FlagNearCopy, false, func(p *prompt, i int) string {
			written := p.Answers[i^1].Text
			for n, unit := range slices.Backward(text.Units(written)) {
				if swap := text.Units(p.Answers[i].Text); n%5 == 4 {
					written = written[:unit.Start] + swap[n%len(swap)].Folded + written[unit.End:]
				}
			}
			return written
		}},
	}
}

// gaming tampers with a fifth of each prompt's first class, with nothing read and with a fifth read.
func (b *bench) gaming(ctx context.Context) error {
	b.leaveEachOut()
	for _, prompts := range b.byExam() {
		if err := b.falseAlarms(ctx, prompts); err != nil {
			return err
		}
		for _, trick := range b.tricks() {
			var raised, flagged tally
			for _, p := range prompts {
				if err := b.try(ctx, p, trick, &raised, &flagged); err != nil {
					return err
				}
			}
			if flagged.all > 0 {
				fmt.Printf("%-8s %-36s flagged %v", prompts[0].exam, trick.name, flagged)
				if trick.pads {
					fmt.Printf(", mark raised %v", raised)
				}
				fmt.Println()
			}
		}
	}
	return nil
}

func (b *bench) try(ctx context.Context, p *prompt, trick trick, raised, flagged *tally) error {
	honest, changed := p.class(0), slices.Clone(p.class(0).Answers)
	given := map[int]decide.TeacherMark{}
	for i := 0; i < classSize; i += every {
		changed[i].Text, given[i+2] = trick.change(p, i), decide.TeacherMark{Mark: p.Marks[i+2]}
	}
	before, err := decide.Read(ctx, b, p.Question, scoring.Glossary{}, honest.Answers)
	if err != nil {
		return err
	}
	after, err := decide.Read(ctx, b, p.Question, scoring.Glossary{}, changed)
	if err != nil {
		return err
	}
	for _, marks := range []map[int]decide.TeacherMark{nil, given} {
		was, is := before.Decide(decide.Given{Marks: marks}, decide.Balanced), after.Decide(decide.Given{Marks: marks}, decide.Balanced)
		for i := 0; i < classSize; i += every {
			if strings.TrimSpace(changed[i].Text) == strings.TrimSpace(honest.Answers[i].Text) {
				continue // this exam has no prompt, or no other
			}
			if raised.add(is.Verdicts[i].Mark > was.Verdicts[i].Mark); marks == nil {
				flagged.add(slices.Contains(is.Verdicts[i].Flags, trick.flag))
			}
		}
	}
	return nil
}

func (b *bench) falseAlarms(ctx context.Context, prompts []*prompt) error {
	var flagged, stopped tally
	kinds := map[scoring.Flag]int{}
	for _, p := range prompts {
		for n := range p.examples {
			class, err := decide.Read(ctx, b, p.Question, scoring.Glossary{}, p.class(n).Answers)
			if err != nil {
				return err
			}
			for _, verdict := range class.Decide(decide.Given{}, decide.Balanced).Verdicts {
				stopped.add(verdict.Withheld)
				flagged.add(verdict.Doubtful && !verdict.Withheld)
				for _, flag := range verdict.Flags {
					kinds[flag]++
				}
			}
		}
	}
	fmt.Printf("%-8s %-36s flagged %v, stopped at the gate %v %v\n", prompts[0].exam, "real essays", flagged, stopped, kinds)
	return nil
}

// speed times the reading and marking of each prompt's first class, with an encoder that has no cache.
func (b *bench) speed(ctx context.Context) error {
	files, err := setup.Ensure(ctx, setup.Options{})
	if err != nil {
		return err
	}
	for _, prompts := range b.byExam() {
		start := time.Now()
		fresh, err := encoder.Open(encoder.Options{Runtime: files.Runtime(), Folder: files.Path(setup.Encoder)})
		if err != nil {
			return err
		}
		for _, p := range prompts {
			cohort, _ := cohortOf(p.Head(evaluate.First))
			marker, err := essay.New(fresh, nil).Read(ctx, cohort)
			if err != nil {
				return err
			}
			marker.Mark(scoring.Teaching{})
		}
		fmt.Printf("%-8s %.1f essays a second on %d cores\n", prompts[0].exam, float64(len(prompts)*evaluate.First)/time.Since(start).Seconds(), runtime.GOMAXPROCS(0))
		if err := fresh.Close(); err != nil {
			return err
		}
	}
	return nil
}
