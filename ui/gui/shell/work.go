package shell

import (
	"context"
	"errors"
	"time"

	"zhupi/ui/gui/kit"
	"zhupi/ui/gui/look"
)

// Work does a job off the window's goroutine, behind a dialog that can cancel
// it, and hands its result to done. A job that ends at once shows no dialog.
func (s *Shell) Work[T any](title string, job func(context.Context) (T, error), done func(T)) {
	ctx, cancel := context.WithCancel(s.ctx)
	dialog := s.Open(&Dialog{Title: title, Body: kit.NewText(s.Say("One moment…", "请稍候…"), look.Quiet), cancel: cancel})
	dialog.overlay.Hide()
	reveal := time.AfterFunc(200*time.Millisecond, func() {
		s.Post(func() {
			dialog.overlay.Show()
			s.Window.Canvas().Refresh(dialog.overlay)
		})
	})
	go func() {
		result, err := job(ctx)
		s.Post(func() {
			reveal.Stop()
			cancel()
			dialog.Close()
			// A job that was done before it saw the cancellation has had its effect, and says so.
			if !errors.Is(err, context.Canceled) && !s.Failed(err) {
				done(result)
			}
		})
	}()
}

// Do is Work for a job with no result.
func (s *Shell) Do(title string, job func(context.Context) error, done func()) {
	s.Work(title, func(ctx context.Context) (struct{}, error) { return struct{}{}, job(ctx) }, func(struct{}) { done() })
}
