package gui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"zhupi/scoring"
	"zhupi/ui/gui/kit"
)

func TestOneKeyMarksAnAnswerAndItsTwins(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.sees("a leaf holds chlorophyll", "With 1 identical", "Unsure · 50%", "Why are leaves green?")
	if shades := holder[*kit.Text](me, "a leaf").Shades; len(shades) != 1 || shades[0].Of("a leaf holds chlorophyll") != "chlorophyll" {
		t.Errorf("shaded %v", shades)
	}
	me.press(fyne.KeyReturn)
	me.types("3")
	me.hasGiven(0, "Ann 2, Bo 3, Cy 2")
	me.sees("You gave 3", "3 read")
}

func TestAHalfGoesToTheAnswerJustMarked(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("2。5")
	me.hasGiven(0, "Ann 2.5, Cy 2.5")
	me.sees("chlorophyll reflects green light back")
	me.shortcut(&fyne.ShortcutUndo{})
	me.hasGiven(0, "")
	me.sees("a leaf holds chlorophyll", "Undone")
	me.shortcut(&fyne.ShortcutRedo{})
	me.hasGiven(0, "Ann 2.5, Cy 2.5")
}

func TestAMarkOutsideTheRangeIsNotGiven(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("7")
	me.hasGiven(0, "")
	me.sees("7 was not given", "a leaf holds chlorophyll")
}

func TestTicksGiveTheMark(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("w")
	me.hasGiven(0, "")
	me.sees("Changed by you")
	me.press(fyne.KeyReturn, fyne.KeyDown, fyne.KeySpace, fyne.KeyReturn)
	me.hasGiven(0, "Ann 4, Bo 2, Cy 4")
	me.goTo("Bo")
	if shades := holder[*kit.Text](me, "chlorophyll reflects").Shades; !shades[0].Faint || shades[1].Faint {
		t.Errorf("the words of the unticked point alone should be faint: %v", shades)
	}
	if points := me.snapshot().Questions[0].Answers[1].Points; points[0].Made || !points[1].Made {
		t.Errorf("Bo's ticks are %v", points)
	}
}

func TestSkippedAnswersComeBack(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.press(fyne.KeyRight, fyne.KeyLeft)
	me.sees("a leaf holds chlorophyll")
	for me.review.shown != nil {
		me.press(fyne.KeyRight)
	}
	me.sees("Only skipped answers are left")
	me.types("3")
	me.press(fyne.KeyReturn)
	me.hasGiven(0, "")
	me.sees("a leaf holds chlorophyll")
}

func TestWhatMovedIsToldAndListed(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.goTo("Di")
	me.types("1")
	me.settle()
	me.tap("1 unread mark moved")
	me.sees("water", "0 → 1")
}

func TestEnterAcceptsTheMarkThatWasShown(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.goTo("Flo")
	if err := me.exam.Give(markOf(3), me.snapshot().Questions[0].Answers[3].ID); err != nil {
		t.Fatal(err)
	}
	me.settle()
	me.press(fyne.KeyReturn)
	me.hasGiven(0, "Di 3, Flo 0")
}

func TestSimilarAnswersAreMarkedTogetherOnlyWhenShownAndTicked(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.goTo("Gus")
	me.sees("Nearly the same", "Lacks \"up\"")
	const other = "the sun makes the temperature of the leaf go down"
	if shades := holder[*kit.Text](me, other).Shades; len(shades) != 1 || shades[0].Of(other) != "down" {
		t.Errorf("shaded %v", shades)
	}
	me.types("1")
	me.hasGiven(0, "Gus 1")
	me.goTo("Gus")
	me.types("g2")
	me.hasGiven(0, "Gus 2, Hal 2")
}

func TestSimilarAnswersInACrowdFollowTheAnswer(t *testing.T) {
	me := marking(t, testKey, crowd(crowded, "")+"a,the sun makes the leaf warm up\nb,the sun makes the leaf warm down\n")
	me.types("/warm up")
	me.press(fyne.KeyReturn)
	me.await("the sun makes the leaf warm down")
}

func TestSimilarAnswersOutOfViewAreLeftAlone(t *testing.T) {
	long := strings.Repeat("The leaf is green in the sun. ", 40)
	me := marking(t, testKey, "student,name,1\n1,Ann,"+long+"up\n2,Bo,"+long+"down\n")
	me.goTo("Ann")
	me.doesNotSee("Nearly the same")
	me.types("g2")
	me.hasGiven(0, "Ann 2")
}

func TestASpotCheckHidesTheMachinesView(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("s")
	for me.review.shown != nil {
		me.sees("The proposed mark is hidden")
		me.doesNotSee("✓ 2")
		if shades := holder[*kit.Text](me, me.review.shown.Text).Shades; len(shades) > 0 {
			t.Errorf("shaded %v", shades)
		}
		before := me.review.shown
		if me.press(fyne.KeyReturn); me.review.shown != before {
			t.Fatal("Enter accepted a hidden mark")
		}
		me.types("0")
	}
	me.sees("of 7 hidden marks")
}

func TestCommentsAreKeptAndOfferedAgain(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("cSay 1 more thing")
	me.press(fyne.KeyReturn, fyne.KeyRight)
	me.types("c")
	me.press(fyne.KeyDown, fyne.KeyReturn)
	me.hasGiven(0, "")
	if got := me.snapshot().Questions[0].Answers[1].Comment; got != "Say 1 more thing" {
		t.Errorf("Bo's comment is %q", got)
	}
}

func TestSearchAndHiddenNames(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("/flo")
	me.press(fyne.KeyReturn)
	me.sees("water", "1 of 1")
	me.types("4")
	me.hasGiven(0, "Flo 4")
	me.press(fyne.KeyEscape)
	me.types("n")
	me.doesNotSee("Ann")
	me.types("/flo")
	me.sees("No answer matches")
}

func TestAnInconsistencyIsPointedOut(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.tap("With 1 identical")
	me.types("1")
	me.goTo("Cy")
	me.types("4")
	me.settle()
	me.tap("1 inconsistency")
	me.sees("1 of 2 · Ann", "2 of 2 · Cy")
}

func TestTheMeterSaysWhenToStop(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	for me.settle(); me.review.shown != nil; me.settle() {
		me.press(fyne.KeyReturn)
	}
	me.sees("You can stop reading this question", "0 to review")
	me.press(fyne.KeyReturn)
	me.sees("Describe a tree.")
}

func TestAnEssayByDigitsTraitsAndComparison(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("]")
	me.goTo("Ann")
	me.sees("Development", "+1.5", "No reliable signal")
	me.types("15")
	me.goTo("Bo")
	me.types("m9")
	me.press(fyne.KeyReturn)
	me.sees("Style needs a mark")
	me.types("6.5")
	me.press(fyne.KeyReturn)
	me.hasGiven(1, "Ann 15, Bo 15.5")
	me.settle()
	me.types("b")
	me.sees("Which is better?")
	me.press(fyne.KeyLeft)
	me.sees("1 compared")
	me.press(fyne.KeyEscape)
	me.sees("Describe a tree.")
}

func TestEveryScreenFitsAndSpeaksOneLanguage(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("3d")
	for _, size := range []float32{1, 1.28} {
		for _, language := range []scoring.Language{scoring.English, scoring.Chinese} {
			me.settings.TextSize = size
			me.applySettings()
			me.speak(language)
			for _, name := range []fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3, fyne.Key4, fyne.Key5, fyne.Key6, fyne.KeyComma} {
				me.control(name)
				me.fits()
			}
		}
	}
}
