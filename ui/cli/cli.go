// Package cli is the command line (docs/cli.md).
package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/jeandeaual/go-locale"

	"zhupi/app"
	"zhupi/scoring"
)

// The exit codes.
const (
	succeeded = 0
	failed    = 1
	misused   = 2
)

// Program is what the command line runs in.
type Program struct {
	Stdout, Stderr io.Writer
	Terminal       bool // Stderr is one, so progress is shown
	Window         func(Launch) error
}

// Launch is what the window is to open with.
type Launch struct {
	Options app.Options
	Files   []string
	Sample  bool
}

// session is one run of one command.
type session struct {
	Program
	flags    *flag.FlagSet
	language scoring.Language
	models   *app.Models
	status   string // what the progress line shows
}

var commands = map[string]func(*session, context.Context, []string) error{
	"grade":      (*session).grade,
	"eval":       (*session).eval,
	"similarity": (*session).similarity,
	"setup":      (*session).setup,
	"doctor":     (*session).doctor,
	"judge":      (*session).judge,
	"tuning":     (*session).tuning,
	"help":       (*session).help,
}

// Run does what the arguments ask, and gives the exit code.
func (p Program) Run(ctx context.Context, args []string) int {
	s := &session{Program: p, flags: flag.NewFlagSet("zhupi", flag.ContinueOnError), language: systemLanguage()}
	s.flags.SetOutput(io.Discard)
	command := (*session).window
	if len(args) > 0 && commands[args[0]] != nil {
		command, args = commands[args[0]], args[1:]
	}
	err := command(s, ctx, args)
	if s.models != nil {
		s.models.Close()
	}
	s.progress("")
	if errors.Is(err, context.Canceled) {
		err = scoring.Say("interrupted", "已中断")
	}
	switch usage, isUsage := errors.AsType[misuse](err); {
	case err == nil:
		return succeeded
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(s.Stdout, usageText.In(s.language))
		return succeeded
	case isUsage:
		s.tell(scoring.Say("zhupi: %v\nRun `zhupi help` for the commands.", "zhupi：%v\n运行 `zhupi help` 查看用法。", usage.error))
		return misused
	}
	s.tell(scoring.Say("zhupi: %v", "zhupi：%v", err))
	return failed
}

func systemLanguage() scoring.Language {
	if language, _ := locale.GetLanguage(); language == "zh" {
		return scoring.Chinese
	}
	return scoring.English
}

// misuse is an error in the arguments.
type misuse struct{ error }

func misusef(english, chinese string, args ...any) error {
	return misuse{scoring.Say(english, chinese, args...)}
}

// parse reads flags wherever they stand, and gives the other arguments.
func (s *session) parse(args []string) (files []string, err error) {
	for {
		if err := s.flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, misuse{err}
		}
		rest := s.flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			return append(files, rest...), nil
		}
		files, args = append(files, rest[0]), rest[1:]
	}
}

// choose declares a flag that takes one of a few words.
func choose[T ~string](s *session, name string, value *T, allowed ...T) {
	s.flags.Func(name, "", func(given string) error {
		var words []string
		for _, word := range allowed {
			if words = append(words, string(word)); string(word) == given {
				*value = word
				return nil
			}
		}
		return errors.New("choose one of " + strings.Join(words, ", "))
	})
}

// path declares a flag that names a file. An empty name, as from an unset
// variable in a script, must not quietly mean that nothing is saved.
func (s *session) path(name string, value *string) {
	s.flags.Func(name, "", func(given string) error {
		if *value != "" {
			return errors.New("it may be given only once")
		}
		if *value = given; given == "" {
			return errors.New("the name is empty")
		}
		return nil
	})
}

// parseCommand also reads the flags that every command has. The models load only when they are used.
func (s *session) parseCommand(args []string) (files []string, err error) {
	var choices app.ModelChoices
	choose(s, "language", &s.language, scoring.English, scoring.Chinese)
	choose(s, "device", &choices.Device, "cpu", "gpu")
	s.path("checkpoint", &choices.Checkpoint)
	s.flags.Float64Var(&choices.Threshold, "threshold", 0, "")
	s.judgeFlags(&choices.Judge)
	if files, err = s.parse(args); err != nil {
		return nil, err
	}
	if s.models, err = app.NewModels(choices); err != nil {
		return nil, misuse{withConsentHint(err)}
	}
	s.models.OnSetup = s.showSetup
	return files, nil
}

func (s *session) window(_ context.Context, args []string) (err error) {
	var launch Launch
	s.path("db", &launch.Options.Database)
	s.flags.BoolVar(&launch.Sample, "sample", false, "")
	wantsVersion := s.flags.Bool("version", false, "")
	if launch.Files, err = s.parse(args); err != nil {
		return err
	}
	if *wantsVersion {
		_, err := fmt.Fprintln(s.Stdout, version())
		return err
	}
	for _, file := range launch.Files {
		if _, err := os.Stat(file); commands[file] != nil && err != nil {
			return misusef("the command %s goes first", "命令 %s 必须写在最前面", file)
		} else if err != nil && filepath.Ext(file) == "" {
			return misusef("%q is neither a command nor a file", "“%s”既不是命令，也不是文件", file)
		} else if err != nil {
			return scoring.Say("%s: there is no such file", "%s：文件不存在", file)
		}
	}
	return s.Window(launch)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return "Zhupi " + cmp.Or(info.Main.Version, "(devel)") + ", " + info.GoVersion
	}
	return "Zhupi"
}
