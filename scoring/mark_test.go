package scoring_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"zhupi/scoring"
)

func TestSnapStaysOnTheScale(t *testing.T) {
	uneven := scoring.Scale{Min: 100, Max: 350, Step: 100}
	for fraction, want := range map[float64]scoring.Mark{-3: 100, 0.19: 100, 0.2: 200, 0.89: 300, 0.91: 350, 7: 350} {
		if got := uneven.Snap(fraction); got != want {
			t.Errorf("Snap(%v) = %v, want %v", fraction, got, want)
		}
	}
}

func TestAgreeMeansWithinATenthOfTheRange(t *testing.T) {
	five := scoring.Scale{Max: 500, Step: 50}
	if !five.Agree(450, 500) || five.Agree(400, 500) || five.Agree(500, 449) {
		t.Error("half a mark of five should agree, and no more")
	}
}

func TestMessageTranslatesAndKeepsItsCause(t *testing.T) {
	cause := scoring.Say("missing (%v)", "不存在（%v）", fs.ErrNotExist)
	err := fmt.Errorf("reading: %w", scoring.Say("%s: %v", "%s：%v", "100%.csv", cause))
	if got := scoring.Explain(err, scoring.Chinese); got != "100%.csv：不存在（file does not exist）" {
		t.Errorf("got %q", got)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the cause is lost")
	}
}
