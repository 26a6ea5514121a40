package gui

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
)

// literal is a method with no model. A point is made where its very words
// appear, and an answer of the same length as a marked one takes that mark.
type literal struct{ scoring.Cohort }

func (literal) Read(_ context.Context, cohort scoring.Cohort) (scoring.Marker, error) {
	return literal{cohort}, nil
}

func (l literal) Mark(teaching scoring.Teaching) (outcome scoring.Outcome) {
	rule := app.ReadRule(l.Question)
	byLength, taught := map[int]scoring.Mark{}, map[int]bool{}
	for _, lesson := range teaching.Lessons {
		byLength[len(l.Texts[lesson.Text])], taught[lesson.Text] = lesson.Mark, true
	}
	for i, text := range l.Texts {
		result := scoring.Result{Confidence: 0.5, Signals: map[string]float64{"tfidf": 0.25}}
		var ticks []bool
		for _, point := range rule.Points {
			at := strings.Index(text, point.Text)
			ticks, result.Points = append(ticks, at >= 0), append(result.Points, scoring.Point{Text: point.Text, Worth: point.Worth, Made: at >= 0})
			if at >= 0 {
				result.Evidence = append(result.Evidence, scoring.Evidence{Span: scoring.Span{Start: at, End: at + len(point.Text)}, Point: point.Text})
			}
		}
		if result.Mark = l.Question.Min; ticks != nil {
			result.Mark = rule.Rule.Mark(ticks)
		}
		if l.Question.Type == scoring.Essay {
			result.Dimensions = []scoring.Dimension{{Name: scoring.Output, Score: 0.8, Effect: 1.5}, {Name: scoring.Accuracy, Weak: true}}
		}
		if mark, ok := byLength[len(text)]; ok {
			result.Mark, result.Confidence = mark, 0.99
		}
		if outcome.Results = append(outcome.Results, result); !taught[i] {
			outcome.Order = append(outcome.Order, i)
		}
	}
	return outcome
}

const (
	testKey = `question,type,prompt,scheme,max,traits
1,short,Why are leaves green?,"1. chlorophyll (2 marks)
2. reflects green light (2 marks)",4,
2,essay,Describe a tree.,,20,"Content 12, Style 8"
`
	testAnswers = `student,name,1,2
01,Ann,a leaf holds chlorophyll,The oak is old. It stands alone on the hill.
02,Bo,chlorophyll reflects green light back at us,A pine keeps its needles all through the winter.
03,Cy,a leaf holds chlorophyll,Willows lean over the river.
04,Di,paint,Birches are white.
05,Ed,absent,absent
06,Flo,water,An elm fell in the storm last year.
07,Gus,the sun makes the temperature of the leaf go up,Ash.
08,Hal,the sun makes the temperature of the leaf go down,Yew trees grow in churchyards.
`
)

// teacher works a window in Fyne's test driver. The test's goroutine is the window's.
type teacher struct {
	testing.TB
	*window
	folder string
	posted chan func()
}

func newTeacher(tb testing.TB, start Start) *teacher {
	tb.Helper()
	return teacherIn(tb, tb.TempDir(), start)
}

func teacherIn(tb testing.TB, folder string, start Start) *teacher {
	tb.Helper()
	tb.Setenv("HOME", folder)
	me := &teacher{TB: tb, folder: folder, posted: make(chan func(), 4096)}
	me.window = newWindow(tb.Context(), test.NewApp(), func(do func()) { me.posted <- do })
	me.openLibrary(app.Options{Database: filepath.Join(folder, "exams.db"), Method: literal{}}, start)
	tb.Cleanup(func() {
		if me.service != nil {
			_ = me.service.Close()
		}
	})
	if me.service != nil {
		me.speak(scoring.English)
	}
	return me
}

func (me *teacher) speak(language scoring.Language) {
	me.settings.Language, me.Language = language, language
	me.restyle()
}

func (me *teacher) write(name, content string) string {
	path := filepath.Join(me.folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		me.Fatal(err)
	}
	return path
}

// marking is a teacher at the first answer of an exam.
func marking(tb testing.TB, key, answers string) *teacher {
	tb.Helper()
	me := newTeacher(tb, Start{})
	me.takeFiles([]string{me.write("biology.csv", answers), me.write("key.csv", key)})
	me.await("Check before importing")
	me.press(fyne.KeyReturn)
	me.until("the first answer", func() bool { return me.exam != nil && me.snapshot().Complete() && me.review.shown != nil })
	return me
}

// until runs what is posted to the window until something holds.
func (me *teacher) until(what string, holds func() bool) {
	me.Helper()
	for deadline := time.After(2 * time.Minute); !holds(); {
		select {
		case do := <-me.posted:
			do()
		case <-time.After(10 * time.Millisecond):
		case <-deadline:
			me.Fatalf("gave up waiting for %s; the screen has:\n%s", what, me.screenText())
		}
	}
}

func (me *teacher) await(words string) {
	me.Helper()
	me.until(words, func() bool { return strings.Contains(me.screenText(), words) })
}

func (me *teacher) sees(phrases ...string) {
	me.Helper()
	for _, words := range phrases {
		if text := me.screenText(); !strings.Contains(text, words) {
			me.Fatalf("no %q on the screen:\n%s", words, text)
		}
	}
}

func (me *teacher) doesNotSee(words string) {
	me.Helper()
	if text := me.screenText(); strings.Contains(text, words) {
		me.Fatalf("%q is on the screen:\n%s", words, text)
	}
}

// walk visits what is uppermost in the window, each object with those that hold it.
func (me *teacher) walk(visit func(path []kit.Object)) {
	var descend func(path []kit.Object)
	descend = func(path []kit.Object) {
		object := path[len(path)-1]
		if !object.Visible() {
			return
		}
		visit(path)
		var children []kit.Object
		switch object := object.(type) {
		case *kit.Text:
		case *fyne.Container:
			children = object.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(object).Objects()
		}
		for _, child := range children {
			descend(append(slices.Clip(path), child))
		}
	}
	root := me.Window.Canvas().Overlays().Top()
	if root == nil {
		root = me.Window.Content()
	}
	descend([]kit.Object{root})
}

func textOf(object kit.Object) string {
	switch object := object.(type) {
	case *kit.Text:
		return object.Content
	case *canvas.Text:
		return object.Text
	}
	return ""
}

func (me *teacher) screenText() string {
	var lines []string
	me.walk(func(path []kit.Object) {
		if text := textOf(path[len(path)-1]); text != "" {
			lines = append(lines, text)
		}
	})
	return strings.Join(lines, "\n")
}

// holder finds the innermost T around the last text on the screen that starts with some words.
func holder[T any](me *teacher, words string) (found T) {
	me.Helper()
	seen := false
	me.walk(func(path []kit.Object) {
		if strings.HasPrefix(textOf(path[len(path)-1]), words) {
			for _, object := range path {
				if wanted, ok := object.(T); ok {
					found, seen = wanted, true
				}
			}
		}
	})
	if !seen {
		me.Fatalf("nothing to use at %q:\n%s", words, me.screenText())
	}
	return found
}

func (me *teacher) tap(words string) {
	me.Helper()
	holder[fyne.Tappable](me, words).Tapped(&fyne.PointEvent{})
}

// fill replaces the text of the field that shows some words, or has them as its hint.
func (me *teacher) fill(words, text string) {
	me.Helper()
	holder[*kit.Field](me, words).SetText(text)
}

func (me *teacher) pickFrom(shown, wanted string) {
	me.Helper()
	holder[*widget.Select](me, shown).SetSelected(wanted)
}

func (me *teacher) press(names ...fyne.KeyName) {
	for _, name := range names {
		if focused := me.Window.Canvas().Focused(); focused != nil {
			focused.TypedKey(&fyne.KeyEvent{Name: name})
		} else {
			me.Window.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: name})
		}
	}
}

func (me *teacher) types(text string) {
	for _, letter := range text {
		if focused := me.Window.Canvas().Focused(); focused != nil {
			focused.TypedRune(letter)
		} else {
			me.Window.Canvas().OnTypedRune()(letter)
		}
	}
}

func (me *teacher) shortcut(shortcut fyne.Shortcut) {
	me.Window.Canvas().(fyne.Shortcutable).TypedShortcut(shortcut)
}

func (me *teacher) control(name fyne.KeyName) {
	me.shortcut(&desktop.CustomShortcut{KeyName: name, Modifier: fyne.KeyModifierShortcutDefault})
}

// choosePath answers an open file picker.
func (me *teacher) choosePath(name string) string {
	path := filepath.Join(me.folder, name)
	me.Window.Canvas().Focused().(*kit.Field).SetText(path)
	me.press(fyne.KeyReturn)
	return path
}

// settle waits until the machine has learned, and the screen has followed.
func (me *teacher) settle() {
	me.until("the marking", func() bool { return me.snapshot().Idle() })
	me.follow(me.exam)
}

// hasGiven checks the teacher's marks for a question, written as "Ann 2, Cy 2".
func (me *teacher) hasGiven(question int, want string) {
	me.Helper()
	var given []string
	for _, answer := range me.snapshot().Questions[question].Answers {
		if answer.ByTeacher {
			given = append(given, answer.Student.Name+" "+answer.Mark.String())
		}
	}
	if got := strings.Join(given, ", "); got != want {
		me.Fatalf("the teacher's marks are %q, want %q", got, want)
	}
}

// goTo shows a student's answer to the question under review.
func (me *teacher) goTo(name string) {
	for _, answer := range me.review.question().Answers {
		if answer.Student.Name == name {
			me.review.visit(answer.ID)
		}
	}
}
