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
func Files(tb testing.TB) setup.Files {
	tb.Helper()
	found, err := files()
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

// Path is the file of a part. The test is skipped if an optional part is absent.
func Path(tb testing.TB, name setup.Name) string {
	tb.Helper()
	path := Files(tb).Path(name)
	if path == "" {
		tb.Skipf("%s is not installed; `zhupi setup` adds it", name)
	}
	return path
}

var shared struct {
	sync.Mutex
	encoder *encoder.Encoder
}

// Encoder is one encoder for all of a package's tests. Do not close it.
func Encoder(tb testing.TB) *encoder.Encoder {
	tb.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.encoder == nil {
		var err error
		if shared.encoder, err = encoder.Open(encoder.Options{Runtime: Files(tb).Runtime(), Folder: Path(tb, setup.Encoder)}); err != nil {
			tb.Fatal(err)
		}
	}
	return shared.encoder
}

// Shared is a path under the folder of public data, ../shared from the project's
// root. The test is skipped if it is absent.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("the public data is not at ../shared/%s", name)
	}
	return path
}
