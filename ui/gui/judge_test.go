package gui

import (
	"testing"

	"fyne.io/fyne/v2"

	"zhupi/app"
	"zhupi/internal/testkit/chatmock"
)

func TestAJudgeIsConnectedTestedAndTurnedOff(t *testing.T) {
	server := chatmock.New(chatmock.Random(0))
	defer server.Close()
	me := newTeacher(t, Start{})
	page := &settingsPage{me.window}
	me.show(page)
	page.listJudges(app.Judge{URL: server.URL})
	me.await("Choose a model")
	me.tap(chatmock.Model)
	me.await("Use this model")
	me.tap("Use this model")
	if got := me.service.Settings().Judge; got != (app.Judge{URL: server.URL, Model: chatmock.Model}) {
		t.Errorf("saved %+v", got)
	}
	me.tap("Turn off")
	if got := me.service.Settings().Judge; got != (app.Judge{}) {
		t.Errorf("saved %+v", got)
	}
}

func TestOnlyAClickAgreesToSendAnswersAway(t *testing.T) {
	me := newTeacher(t, Start{})
	var agreed app.Judge
	ask := func() {
		(&settingsPage{me.window}).onceAgreed(app.Judge{URL: "https://judge.example/v1"}, func(judge app.Judge) { agreed = judge })
		me.sees("Send answers off this computer?")
	}
	ask()
	if me.press(fyne.KeyReturn); agreed.Remote {
		t.Error("Enter agreed")
	}
	ask()
	if me.tap("I agree"); !agreed.Remote {
		t.Error("a click did not agree")
	}
}
