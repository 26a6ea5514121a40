// Zhupi (朱批) marks written exam answers, in Chinese and English, offline.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/mattn/go-isatty"

	"zhupi/scoring"
	"zhupi/ui/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	program := cli.Program{Stdout: os.Stdout, Stderr: os.Stderr, Terminal: isatty.IsTerminal(os.Stderr.Fd())}
	program.Window = func(launch cli.Launch) error {
		stop() // all is saved at every action, so a signal may simply end the window
		return openWindow(launch)
	}
	os.Exit(program.Run(ctx, os.Args[1:]))
}

func openWindow(cli.Launch) error {
	return scoring.Say("this build has no window", "此版本不含图形界面")
}
