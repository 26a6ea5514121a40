package picker

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2/test"

	"zhupi/scoring"
)

func start(t *testing.T, request Request) (p *Picker, chosen *[]string) {
	t.Helper()
	test.NewTempApp(t)
	folder := t.TempDir()
	for _, name := range []string{"一班.csv", "二班.CSV", "notes.txt", "~$一班.csv"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("kept"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	chosen = new([]string)
	request.Extensions = []string{".csv"}
	return New(request, folder, scoring.English, func(paths []string) { *chosen = paths }), chosen
}

func TestSeveralFilesAreTicked(t *testing.T) {
	p, chosen := start(t, Request{Purpose: Files})
	for i := range p.entries {
		p.tapped(i)
	}
	p.Confirm()
	if want := []string{filepath.Join(p.Folder, "一班.csv"), filepath.Join(p.Folder, "二班.CSV")}; !slices.Equal(*chosen, want) {
		t.Errorf("chose %q, want %q", *chosen, want)
	}
}

func TestAMissingFileIsNotChosen(t *testing.T) {
	p, chosen := start(t, Request{Purpose: OneFile})
	p.Path.SetText("三班.csv")
	p.Confirm()
	if *chosen != nil || p.notice.Content == "" {
		t.Errorf("chose %q and said %q", *chosen, p.notice.Content)
	}
}

func TestReplacingAFileIsAskedTwiceAndLeavesItWhole(t *testing.T) {
	p, chosen := start(t, Request{Purpose: NewFile, Name: "一班"})
	if p.Confirm(); *chosen != nil {
		t.Fatal("an existing file was chosen with no warning")
	}
	p.Confirm()
	if content, err := os.ReadFile((*chosen)[0]); err != nil || string(content) != "kept" {
		t.Errorf("the file holds %q: %v", content, err)
	}
}
