// Zhupi (朱批) marks written exam answers, in Chinese and English, offline.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"
	"github.com/mattn/go-isatty"

	"zhupi/scoring"
	"zhupi/ui/cli"
	"zhupi/ui/gui"
)

func main() {
	debug.SetGCPercent(50) // the heap is mostly vectors, which cost little to collect and much to hold twice
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	program := cli.Program{Stdout: os.Stdout, Stderr: os.Stderr, Terminal: isatty.IsTerminal(os.Stderr.Fd())}
	program.Window = func(launch cli.Launch) error {
		stop() // all is saved at every action, so a signal may simply end the window
		return openWindow(launch)
	}
	os.Exit(program.Run(ctx, os.Args[1:]))
}

func openWindow(launch cli.Launch) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return scoring.Say("There is no display for the window. To mark without one, see zhupi help", "没有可用的图形界面。不用窗口也能评分，请参阅 zhupi help")
	}
	fyneapp.SetMetadata(fyne.AppMetadata{ID: "zhupi", Name: "Zhupi", Migrations: map[string]bool{"fyneDo": true}})
	return gui.Run(fyneapp.New(), launch.Options, gui.Start{Files: launch.Files, Sample: launch.Sample})
}
