package keys

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"zhupi/scoring"
)

// play types keys, with a newline for Enter, and lists what came of them.
func play(typed string, most scoring.Mark) (events []string) {
	var typing Typing
	scale := scoring.Scale{Max: most * scoring.One, Step: scoring.One}
	for _, key := range typed {
		var mark scoring.Mark
		var outcome Outcome
		if key == '\n' {
			mark, outcome = typing.Enter(scale)
		} else {
			mark, outcome = typing.Type(Plain(key), scale)
		}
		switch outcome {
		case Complete:
			events = append(events, mark.String())
		case Refused:
			events = append(events, "refused "+mark.String())
		case Reopened:
			events = append(events, "back")
		case Ignored, Waiting:
		}
	}
	return events
}

func TestTypingAMark(t *testing.T) {
	for _, c := range []struct {
		typed string
		most  scoring.Mark
		want  []string
	}{
		{"203", 5, []string{"2", "0", "3"}},
		{"7", 5, []string{"refused 7"}},
		{"2.53", 5, []string{"2", "back", "2.5", "3"}},
		{"２。５", 5, []string{"2", "back", "2.5"}},
		{"2,25", 5, []string{"2", "back", "2.25"}},
		{"2.7\n", 5, []string{"2", "back", "2.7"}},
		{"5.5", 5, []string{"5", "back", "refused 5.5"}},
		{".5", 5, []string{"0.5"}},
		{"2x.5", 5, []string{"2", "0.5"}},
		{"1", 10, nil},
		{"1\n109", 10, []string{"1", "10", "9"}},
		{"1.5", 10, []string{"1.5"}},
		{"12", 10, []string{"refused 12"}},
		{"4570", 60, []string{"45", "7", "0"}},
		{"45.5", 60, []string{"45", "back", "45.5"}},
		{"10085", 100, []string{"100", "85"}},
		{"\n", 5, nil},
	} {
		if got := play(c.typed, c.most); !slices.Equal(got, c.want) {
			t.Errorf("%q out of %d gave %q, want %q", c.typed, c.most, got, c.want)
		}
	}
}

func TestAHeldKeyActsOnce(t *testing.T) {
	var guard Guard
	guard.Down()
	if !guard.Key(fyne.KeyReturn) || guard.Key(fyne.KeyReturn) {
		t.Error("Enter should act when pressed, and not when it repeats")
	}
	guard.Down()
	guard.Key(fyne.Key2)
	if !guard.Rune() {
		t.Error("a pressed digit was held back")
	}
	guard.Key(fyne.Key2)
	if guard.Rune() {
		t.Error("a repeating digit acted")
	}
}

func TestEnterThatEndsPinyinAcceptsNothing(t *testing.T) {
	var guard Guard
	guard.Key(fyne.KeyQ)
	if guard.Key(fyne.KeyDown) || guard.Key(fyne.KeyReturn) {
		t.Error("a key meant for the input method acted")
	}
	if !guard.Rune() || !guard.Key(fyne.KeyReturn) {
		t.Error("the keys after it should act")
	}
}
