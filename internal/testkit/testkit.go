// Package testkit gives tests the real runtime, encoder and data.
package testkit

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"zhupi/app/setup"
	"zhupi/scoring/encoder"
)

var files = sync.OnceValues(func() (setup.Files, error) { return setup.Ensure(context.Background(), setup.Options{}) })

// Files runs set-up if this machine still needs it.
func Files(t testing.TB) setup.Files {
	t.Helper()
	found, err := files()
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// Path is the file of a part. The test is skipped if an optional part is absent.
func Path(t testing.TB, name setup.Name) string {
	t.Helper()
	path := Files(t).Path(name)
	if path == "" {
		t.Skipf("%s is not installed; `zhupi setup` adds it", name)
	}
	return path
}

var shared struct {
	sync.Mutex
	encoder *encoder.Encoder
}

// Encoder is one encoder for all of a package's tests. Do not close it.
func Encoder(t testing.TB) *encoder.Encoder {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.encoder == nil {
		var err error
		if shared.encoder, err = encoder.Open(encoder.Options{Runtime: Files(t).Runtime(), Folder: Path(t, setup.Encoder)}); err != nil {
			t.Fatal(err)
		}
	}
	return shared.encoder
}

// Shared is a path under the folder of public data, ../shared from the project's
// root. The test is skipped if it is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the public data is not at ../shared/%s", name)
	}
	return path
}
