package main

import (
	"os"
	"os/exec"
	"testing"
)

func TestStartingSaysNothingInAnyLocale(t *testing.T) {
	for _, locale := range []string{"LANG=C.UTF-8", "LC_ALL=C.utf8", "LANG=zh_CN.UTF-8"} {
		start := exec.CommandContext(t.Context(), os.Args[0], "-test.list=^$")
		start.Env = append(os.Environ(), locale, "GOCOVERDIR="+t.TempDir())
		if output, err := start.CombinedOutput(); err != nil || len(output) > 0 {
			t.Errorf("%s: %v %s", locale, err, output)
		}
	}
}
