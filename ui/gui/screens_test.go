package gui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
	"github.com/xuri/excelize/v2"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
)

func markOf(marks float64) app.Marking { return app.Marking{Mark: scoring.MarkOf(marks)} }

// fits checks that no word runs off the window, is badly formatted, or is Chinese in English.
func (me *teacher) fits() {
	me.Helper()
	me.walk(func(path []kit.Object) {
		object := path[len(path)-1]
		text := textOf(object)
		chinese := strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
		if strings.Contains(text, "%!") || chinese && me.Language == scoring.English && !strings.Contains(text, "中文") && !strings.Contains(text, "语言") {
			me.Errorf("%T shows %q", me.screen, text)
		}
		var corner fyne.Position
		scrolls := false
		for _, holder := range path {
			switch corner = corner.Add(holder.Position()); holder.(type) {
			case *container.Scroll:
				scrolls = true
			case *grid, *kit.Field:
				return
			}
		}
		if word, ok := object.(*canvas.Text); ok && text != "" {
			corner = corner.Add(word.MinSize())
			if window := me.Window.Canvas().Size(); corner.X > window.Width || corner.Y > window.Height && !scrolls {
				me.Errorf("%T in %s at text size %v: %q ends at %v", me.screen, me.Language, me.settings.TextSize, text, corner)
			}
		}
	})
}

func TestImportSavesNothingUntilAskedAndTakesCorrections(t *testing.T) {
	me := newTeacher(t, Start{})
	me.sees("Try the sample")
	me.takeFiles([]string{me.write("key.csv", testKey), me.write("biology.csv", testAnswers), me.write("photo.csv", "\x89PNG\x00\x00\x01")})
	me.await("This must be put right first")
	me.press(fyne.KeyReturn)
	me.tap("Remove")
	me.await("new answers")
	if exams, _ := me.service.Exams(); len(exams) > 0 {
		t.Fatal("the preview saved an exam")
	}
	preview := me.screen.(*importPage)
	before := preview.files
	me.pickFrom("Name", "Class")
	me.until("the second check", func() bool { return preview.files != before })
	me.press(fyne.KeyReturn)
	me.until("the exam", func() bool { return me.exam != nil })
	if student := me.snapshot().Questions[0].Answers[0].Student; student.Class != "Ann" {
		t.Errorf("the first student is %+v", student)
	}
}

func TestAKeyIsTypedReadTriedAndCorrected(t *testing.T) {
	me := newTeacher(t, Start{})
	me.tap("Type a key")
	me.press(fyne.KeyReturn)
	me.await("Start with the key")
	me.tap("Add a question")
	me.fill("Any two from", "1. holds water (2 marks)\n2. holds soil (2 marks)")
	me.until("the key to be saved", func() bool { return len(me.snapshot().Questions[0].Rule.Points) == 2 })
	me.fill("Type what a student", "a forest holds soil")
	me.await("✓ 2")
	holder[*kit.Tap](me, "holds water").Tapped(nil)
	me.fill("holds water", "stores water")
	me.press(fyne.KeyReturn)
	if got := me.snapshot().Questions[0].Rule.Points[0]; got.Text != "stores water" || got.Worth != 2*scoring.One {
		t.Errorf("the first point is %+v", got)
	}
	me.tap("Synonyms and terms")
	me.fill("carbon dioxide", "soil = earth\n\n")
	me.tap("Save")
	if got := me.snapshot().Glossary.Synonyms; len(got) != 1 || strings.Join(got[0], "|") != "soil|earth" {
		t.Errorf("the synonyms are %q", got)
	}
}

func TestChangingTheKeyKeepsTheTeachersMarksAndSaysWhatMoved(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("w")
	me.press(fyne.KeyReturn)
	me.control(fyne.Key1)
	me.fill("1. chlorophyll", "1. sun (2 marks)\n2. leaf (2 marks)")
	me.await("2 rose, 1 fell")
	me.hasGiven(0, "Ann 4, Cy 4")
	me.tap("2 no longer fit")
	me.sees("The scheme's points have changed")
}

func TestAKeyThatCannotBeSavedSaysSo(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.control(fyne.Key1)
	me.fill("4", "four")
	me.await("Not saved")
	me.control(fyne.Key2)
	me.sees("was not saved", "4 marks")
}

func TestTheTableSortsAndOpensAnswersAndPapers(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("1")
	me.control(fyne.Key3)
	me.sees("1 ✓", "4 ?", "abs.")
	me.tap("Total")
	me.table.grid.Select(widget.TableCellID{Row: 0, Col: 3})
	me.sees("chlorophyll reflects green light back")
	me.types("3.5")
	me.press(fyne.KeyEscape)
	me.sees("3.5 ✓")
	me.press(fyne.KeyLeft, fyne.KeyReturn)
	me.sees("A pine keeps its needles", "History", "marked 3.5")
}

func TestTheClassViewShowsWhatWasMissed(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.control(fyne.Key4)
	me.sees("7 complete papers", "1 absent", "Points most missed", "reflects green light", "Common wrong answers", "a leaf holds chlorophyll")
}

func TestExportStatesWhatIsUnreadAndFinalisingListsChanges(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("3")
	me.control(fyne.Key6)
	me.sees("shown as provisional")
	me.tap("Finalise...")
	me.press(fyne.KeyReturn)
	me.await("No mark has changed since")
	me.openAnswer(me.snapshot().Questions[0].Answers[0].ID)
	me.types("4")
	me.hasGiven(0, "Ann 4, Cy 3")
	me.press(fyne.KeyEscape)
	me.sees("Changed since: 1", "3 → 4")
	me.press(fyne.KeyReturn)
	path := me.choosePath("marks.xlsx")
	me.await("Saved marks.xlsx")
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	if cells, _ := book.SearchSheet(book.GetSheetName(0), "Ann"); len(cells) != 1 {
		t.Errorf("Ann is in the cells %v", cells)
	}
}

func TestASecondMarkerMarksBlindAndIsMerged(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("4")
	me.control(fyne.Key5)
	me.tap("Save a copy")
	me.press(fyne.KeyReturn)
	blind := me.choosePath("blind.zhupi")
	me.await("Saved blind.zhupi")

	colleague := newTeacher(t, Start{Files: []string{blind}})
	colleague.await("a leaf holds chlorophyll")
	colleague.doesNotSee("Ann")
	colleague.types("00")
	colleague.control(fyne.Key6)
	colleague.tap("Save...")
	marked := colleague.choosePath("marked.zhupi")
	colleague.await("Saved marked.zhupi")

	me.tap("Merge it back")
	me.Window.Canvas().Focused().(*kit.Field).SetText(marked)
	me.press(fyne.KeyReturn)
	me.await("Read by both: 2")
	me.press(fyne.KeyEscape)
	me.control(fyne.Key2)
	me.press(fyne.KeyRight)
	me.sees("You gave 4, and the second marker 0")
}

func TestADeletedExamComesBack(t *testing.T) {
	me := marking(t, testKey, testAnswers)
	me.types("3")
	me.control(fyne.Key0)
	me.sees("biology", "2 of 14 read")
	list := me.screen.(*home)
	list.remove(list.exams[0])
	me.await("Try the sample")
	me.tap("Undo")
	me.await("2 of 14 read")
}

func TestSettingsChangeTheLanguageAndAreKept(t *testing.T) {
	me := newTeacher(t, Start{})
	me.control(fyne.KeyComma)
	me.tap("中文")
	me.tap("深色")
	if got := me.service.Settings(); got.Language != scoring.Chinese || got.Theme != "dark" {
		t.Errorf("the settings are %+v", got)
	}
}

func TestSetUpFromAFolderThatLacksTheFilesSaysSoAndCanWait(t *testing.T) {
	me := newTeacher(t, Start{})
	t.Setenv("ZHUPI_CACHE", t.TempDir())
	me.setUp(t.TempDir(), me.goHome)
	me.sees("about 500 MB", "Use a folder instead")
	me.await("Try again")
	me.tap("Not now")
	me.sees("Try the sample")
}

func TestEscapeCancelsLongWork(t *testing.T) {
	me := newTeacher(t, Start{})
	me.Do("Waiting", func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }, func() { t.Error("it was taken for done") })
	me.await("One moment")
	me.press(fyne.KeyEscape)
	me.await("Try the sample")
}

func TestADamagedLibraryIsRecoveredFromABackup(t *testing.T) {
	first := marking(t, testKey, testAnswers)
	first.types("3")
	if err := first.service.Close(); err != nil {
		t.Fatal(err)
	}
	first.service = nil
	if err := os.WriteFile(filepath.Join(first.folder, "exams.db"), []byte(strings.Repeat("damage", 2000)), 0o600); err != nil {
		t.Fatal(err)
	}
	me := teacherIn(t, first.folder, Start{})
	me.speak(scoring.English)
	me.sees("Your exams could not be opened")
	me.tap("Restore")
	me.await("biology")
}
