// Package gui is the teacher's window. It shows and asks; all marking and
// saving is the app service's.
package gui

import (
	"cmp"
	"context"
	"image/color"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"zhupi/app"
	"zhupi/scoring"
	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
	"zhupi/ui/gui/shell"
)

// Start is what the window opens on: some sheets, the sample exam, or else the list of exams.
type Start struct {
	Files  []string
	Sample bool
}

// Run opens the library and shows the window, until the teacher closes it.
func Run(application fyne.App, options app.Options, start Start) error {
	ctx, cancel := context.WithCancel(context.Background())
	w := newWindow(ctx, application, func(do func()) {
		if ctx.Err() == nil { // once its loop has ended, Fyne would run it here and now
			fyne.Do(do)
		}
	})
	w.openLibrary(options, start)
	application.Run()
	cancel()
	if w.service == nil {
		return w.fault
	}
	return w.service.Close()
}

// screen is one page of the window. It may also be a shell.Keyboard, and any of the three below.
type screen interface{ draw() kit.Object }

type (
	arriver  interface{ arrive() } // once it has been laid out
	follower interface{ follow() } // when the exam has changed
	leaver   interface{ depart() } // before another takes its place
)

type window struct {
	*shell.Shell
	ctx      context.Context
	app      fyne.App
	service  *app.Service
	fault    error // why there is no service
	settings app.Settings
	paper    color.Color // as the screen was drawn

	underWay     bool // the library is open and set-up is past
	deviceFailed bool
	screen       screen
	status       *fyne.Container

	// The open exam, if there is one, and the screens that keep their place in it.
	exam   *app.Exam
	review *review
	key    *keyEditor
	table  *marksTable
}

// applySettings sets the theme and the language.
func (w *window) applySettings() {
	settings := w.settings
	chosen := look.Theme{TextSize: look.UsualTextSize}
	if settings.TextSize > 0 {
		chosen.TextSize = float32(int(look.UsualTextSize*settings.TextSize + 0.5))
	}
	if variant, ok := map[string]fyne.ThemeVariant{"light": theme.VariantLight, "dark": theme.VariantDark}[settings.Theme]; ok {
		chosen.Variant = &variant
	}
	w.app.Settings().SetTheme(chosen)
	w.paper = theme.Color(look.Paper)
	system := scoring.English
	if strings.HasPrefix(string(lang.SystemLocale()), "zh") {
		system = scoring.Chinese
	}
	w.Language = cmp.Or(settings.Language, system)
}

func newWindow(ctx context.Context, application fyne.App, post func(func())) *window {
	application.SetIcon(look.Icon)
	w := &window{ctx: ctx, app: application, Shell: shell.New(ctx, application.NewWindow("朱批 Zhupi"), post)}
	w.Window.Resize(fyne.NewSize(1280, 680)) // within 1366 by 768, less a title bar and a task bar
	w.Window.CenterOnScreen()
	w.OnDropped(w.takeFiles)
	w.Window.SetCloseIntercept(func() {
		w.departScreen()
		w.Window.Close()
	})
	// Colours are fixed as a screen is drawn, so it is drawn again when the system turns dark or light.
	application.Settings().AddListener(func(fyne.Settings) {
		w.Post(func() {
			if now := theme.Color(look.Paper); now != w.paper && w.screen != nil {
				w.paper = now
				w.restyle()
			}
		})
	})
	return w
}

func (w *window) bindShortcuts() {
	control := func(name fyne.KeyName, action func()) {
		w.Shortcut(&desktop.CustomShortcut{KeyName: name, Modifier: fyne.KeyModifierShortcutDefault}, action)
	}
	reviewing := func(action func(*review)) func() {
		return func() {
			if r, ok := w.screen.(*review); ok && r.question() != nil {
				action(r)
			}
		}
	}
	w.Shortcut(&fyne.ShortcutUndo{}, reviewing((*review).undo))
	w.Shortcut(&fyne.ShortcutRedo{}, reviewing((*review).redo))
	control(fyne.KeyF, reviewing(func(r *review) { r.letter('/') }))
	control(fyne.KeyO, w.pickSheets)
	control(fyne.Key0, w.goHome)
	control(fyne.KeyComma, func() { w.show(&settingsPage{w}) })
	for i, tab := range tabs {
		control(fyne.KeyName(strconv.Itoa(i+1)), func() {
			if w.exam != nil {
				w.show(tab.open(w))
			}
		})
	}
}

func (w *window) snapshot() *app.Snapshot { return w.exam.Snapshot() }

func (w *window) departScreen() {
	if leaving, ok := w.screen.(leaver); ok {
		leaving.depart()
	}
}

func (w *window) show(next screen) {
	if next != w.screen {
		w.departScreen()
	}
	w.screen = next
	w.Keyboard, _ = next.(shell.Keyboard)
	w.Show(kit.Column(0, w.bar(), kit.Rule(), kit.Grow(next.draw())))
	w.drawStatus()
	w.SetPlace(w.placeName())
	if arrived, ok := next.(arriver); ok {
		arrived.arrive()
	}
}

func (w *window) restyle() {
	if w.table != nil {
		w.table.grid = nil
	}
	w.show(w.screen)
}

// keep changes the settings and saves them.
func (w *window) keep(change func(*app.Settings)) {
	settings := w.settings
	if change(&settings); !w.Failed(w.service.SetSettings(settings)) {
		w.settings = settings
	}
}

// followPause is the least time between two looks at an exam: progress comes faster than it is worth drawing.
const followPause = 80 * time.Millisecond

// enter makes an exam the open one, on the screen where its work lies.
func (w *window) enter(exam *app.Exam) {
	if exam != w.exam {
		w.closeExam()
		w.exam, w.review, w.key, w.table = exam, newReview(w), &keyEditor{window: w}, &marksTable{window: w}
		exam.Watch(w.ctx, func(*app.Snapshot) {
			w.Post(func() { w.follow(exam) })
			time.Sleep(followPause)
		})
	}
	w.table.grid = nil // new sheets may bring new columns
	if keyless(w.snapshot()) {
		w.show(w.key)
	} else {
		w.show(w.review)
	}
}

func keyless(snapshot *app.Snapshot) bool {
	for _, q := range snapshot.Questions {
		if q.Type == scoring.Essay || q.Prompt != "" || q.Scheme != "" || len(q.References) > 0 || q.Outlook.Read > 0 {
			return false
		}
	}
	return true
}

func (w *window) follow(exam *app.Exam) {
	if exam != w.exam {
		return
	}
	if kit.MidClick() {
		time.AfterFunc(followPause, func() { w.Post(func() { w.follow(exam) }) })
		return
	}
	w.drawStatus()
	w.checkDevice()
	if following, ok := w.screen.(follower); ok {
		following.follow()
	}
}

// checkDevice says, once, that the graphics card gave way to the processor.
func (w *window) checkDevice() {
	if w.settings.Device != "gpu" || w.deviceFailed || !w.snapshot().Idle() {
		return
	}
	go func() {
		warnings := w.service.Models().Warnings()
		w.Post(func() {
			if len(warnings) > 0 && !w.deviceFailed {
				w.deviceFailed = true
				w.Notify(warnings[0].In(w.Language))
			}
		})
	}()
}

func (w *window) closeExam() {
	w.departScreen()
	if w.exam != nil {
		w.Failed(w.exam.Close())
	}
	w.screen, w.exam, w.review, w.key, w.table = nil, nil, nil, nil, nil
}

func (w *window) goHome() {
	w.closeExam()
	w.show(&home{window: w})
}

// open finds or makes an exam in the background, and enters it.
func (w *window) open(find func() (id int64, err error)) {
	w.Work(w.Say("Opening the exam", "正在打开考试"), func(context.Context) (*app.Exam, error) {
		id, err := find()
		if err != nil {
			return nil, err
		}
		return w.service.Exam(id)
	}, w.enter)
}

func (w *window) openSample() { w.open(w.service.Sample) }

// openAnswer shows one answer to be marked, and comes back afterwards.
func (w *window) openAnswer(id app.AnswerID) {
	r, from := w.review, w.screen
	r.questionID, r.route, r.shown, r.errand, r.said = id.Question, route{}, w.snapshot().Answer(id), from, ""
	w.show(r)
}
