package setup

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhupi/scoring/encoder"
)

// fixture is one part, a zip on a hub of its own, and an empty cache.
type fixture struct {
	parts            []part
	content, archive []byte
	cache            string
	sent             atomic.Int64
	serve            func(http.ResponseWriter, *http.Request) // may be replaced between runs
}

func newPart() (p part, content, archive []byte) {
	content = make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	member, _ := writer.Create("data/words.txt")
	_, _ = member.Write(content)
	writer.Close()
	hash := func(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
	return part{Name: "words", Folder: "words-1", English: "the words", Chinese: "词表", Sources: []source{{
		File: "words.zip", Hub: "a/b", Bytes: int64(packed.Len()), SHA256: hash(packed.Bytes()),
		Members: []string{"data/words.txt"}, MemberSHA256: hash(content),
	}}}, content, packed.Bytes()
}

type counted struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (c counted) Write(data []byte) (int, error) {
	c.sent.Add(int64(len(data)))
	return c.ResponseWriter.Write(data)
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	p, content, archive := newPart()
	f := &fixture{parts: []part{p}, content: content, archive: archive, cache: filepath.Join(t.TempDir(), "朱批 cache")}
	f.serve = f.serveWell
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { f.serve(counted{w, &f.sent}, r) }))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	t.Setenv("ZHUPI_CACHE", f.cache)
	return f
}

func (f *fixture) serveWell(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/a/b/words.zip" {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.archive))
}

func (f *fixture) mustInstall(t *testing.T, o Options) string {
	t.Helper()
	files, err := o.run(t.Context(), f.parts)
	if got, _ := os.ReadFile(files.Path("words")); err != nil || !bytes.Equal(got, f.content) {
		t.Errorf("the part is not whole: %v %v", err, files.Warnings)
	}
	return files.Path("words")
}

func (f *fixture) mustFail(t *testing.T, o Options, message string) {
	t.Helper()
	if _, err := o.run(t.Context(), f.parts); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got %v, want %q", err, message)
	}
	if ready(f.parts) {
		t.Error("a failed set-up left a part")
	}
}

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestManyAtOnceFetchOnceAndLeaveOnlyThePart(t *testing.T) {
	f := newFixture(t)
	var group sync.WaitGroup
	var done atomic.Int64
	for range 4 {
		group.Go(func() {
			f.mustInstall(t, Options{Progress: func(p Progress) {
				if p.Total > 0 {
					done.Store(p.Done)
				}
			}})
		})
	}
	group.Wait()
	if size := int64(len(f.archive)); f.sent.Load() != size || done.Load() != size {
		t.Errorf("%d bytes sent and %d reported, of %d", f.sent.Load(), done.Load(), size)
	}
	if left, _ := filepath.Glob(filepath.Join(f.cache, "words-1.*")); len(left) > 0 {
		t.Errorf("%v were left", left)
	}
}

func TestAKilledSetUpResumes(t *testing.T) {
	const half = 512 << 10
	if os.Getenv("ZHUPI_TEST_CHILD") != "" {
		p, _, _ := newPart()
		_, _ = Options{Progress: func(p Progress) {
			if self, _ := os.FindProcess(os.Getpid()); p.Done >= half {
				_ = self.Kill()
				select {}
			}
		}}.run(t.Context(), []part{p})
		return
	}
	f := newFixture(t)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	child.Env = append(os.Environ(), "ZHUPI_TEST_CHILD=1")
	if child.Run() == nil || ready(f.parts) {
		t.Fatal("the child was not killed midway")
	}
	var first int64
	f.mustInstall(t, Options{Progress: func(p Progress) {
		if first == 0 {
			first = p.Done
		}
	}})
	if first <= half {
		t.Errorf("began again, at %d bytes", first)
	}
}

func TestPoorServers(t *testing.T) {
	for name, change := range map[string]func(*http.Request, int){
		"drops the line": func(r *http.Request, start int) {
			r.Header.Set("Range", fmt.Sprintf("bytes=%d-%d", start, start+300_000))
		},
		"drops the line, then ignores ranges": func(r *http.Request, start int) {
			if r.Header.Set("Range", "bytes=0-1000"); start > 0 {
				r.Header.Del("Range")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.serve = func(w http.ResponseWriter, r *http.Request) {
				var start int
				_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &start)
				change(r, start)
				f.serveWell(w, r)
			}
			f.mustInstall(t, Options{})
		})
	}
}

func TestAWrongDownloadIsRefusedAndDoesNotSpoilTheNext(t *testing.T) {
	f := newFixture(t)
	f.serve = http.NotFound
	f.mustFail(t, Options{}, "404")
	f.serve = func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 2<<20)) }
	f.mustFail(t, Options{}, "SHA-256")
	f.serve = func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("<html>Log in to the school's network"))
	}
	f.mustFail(t, Options{}, "words.zip")
	f.serve = f.serveWell
	f.mustInstall(t, Options{})
}

func TestCancelling(t *testing.T) {
	f := newFixture(t)
	f.parts[0].Optional = true
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := (Options{Progress: func(Progress) { cancel() }}).run(ctx, f.parts); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFromTheUsersFiles(t *testing.T) {
	otherCache := filepath.Dir(filepath.Dir(newFixture(t).mustInstall(t, Options{})))
	_, content, archive := newPart()
	for name, from := range map[string]string{
		"a folder with the archive": filepath.Dir(write(t, filepath.Join(t.TempDir(), "words.zip"), archive)),
		"a folder with its member":  filepath.Dir(write(t, filepath.Join(t.TempDir(), "words.txt"), content)),
		"the archive, renamed":      write(t, filepath.Join(t.TempDir(), "词 (1).zip"), archive),
		"its member, renamed":       write(t, filepath.Join(t.TempDir(), "词林.txt"), content),
		"another machine's cache":   otherCache,
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			if f.mustInstall(t, Options{From: from}); f.sent.Load() > 0 || !exists(from) {
				t.Error("the network was used, or the user's file is gone")
			}
		})
	}
	f := newFixture(t)
	f.mustFail(t, Options{From: t.TempDir()}, "does not hold words.zip")
	f.mustFail(t, Options{From: filepath.Join(t.TempDir(), "typo")}, "no file or folder")
	f.mustFail(t, Options{From: filepath.Dir(write(t, filepath.Join(t.TempDir(), "words.zip"), content))}, "SHA-256")
}

func TestDamageIsFoundAndRepaired(t *testing.T) {
	f := newFixture(t)
	if inspect(f.parts[0]).Problem == nil {
		t.Error("an absent part is sound")
	}
	path := f.mustInstall(t, Options{})
	if fact := inspect(f.parts[0]); fact.Problem != nil || fact.Path != path {
		t.Errorf("got %+v", fact)
	}
	write(t, path, make([]byte, len(f.content)))
	if problem := inspect(f.parts[0]).Problem; problem == nil || !strings.Contains(problem.Error(), path) {
		t.Errorf("got %v", problem)
	}
	f.mustInstall(t, Options{})
	if write(t, path, nil); ready(f.parts) {
		t.Error("a file that was cut short passes at start-up")
	}
}

func TestAnAbsentOptionalPartWarnsAndIsNotTriedAtEveryStart(t *testing.T) {
	f := newFixture(t)
	extra, _, _ := newPart()
	extra.Name, extra.Folder, extra.Optional, extra.Sources[0].Hub = "extra", "extra-1", true, "not/there"
	f.parts = append(f.parts, extra)
	for start := range 2 {
		files, err := Options{}.ensure(t.Context(), f.parts)
		if err != nil || len(files.Warnings) != 1 || files.Path("extra") != "" || files.Path("words") == "" {
			t.Fatalf("start %d: %+v, %v", start, files, err)
		}
		if sent := f.sent.Swap(0); start > 0 && sent > 0 {
			t.Error("the second start used the network")
		}
	}
}

func TestAPackagesPartsComeFirst(t *testing.T) {
	f := newFixture(t)
	f.mustInstall(t, Options{})
	beside := places(f.parts[0])[0]
	t.Cleanup(func() { os.RemoveAll(filepath.Dir(beside)) })
	if err := (Options{From: f.cache}).install(t.Context(), f.parts[0], filepath.Dir(beside)); err != nil {
		t.Fatal(err)
	}
	if path := f.mustInstall(t, Options{}); filepath.Dir(path) != beside {
		t.Errorf("got %s", path)
	}
}

func TestTheManifestIsComplete(t *testing.T) {
	for _, platform := range []string{"linux/amd64", "linux/arm64", "darwin/arm64", "windows/amd64", "windows/arm64"} {
		for _, p := range manifest(platform) {
			if len(p.Sources) == 0 && !p.Optional || p.Name == Encoder && p.Folder != encoder.Format {
				t.Errorf("%s: %+v", platform, p)
			}
			for _, s := range p.Sources {
				if len(s.SHA256) != 64 || s.Bytes == 0 || s.Hub+s.Pip+s.Npm == "" {
					t.Errorf("%s: %+v", platform, s)
				}
			}
		}
	}
}
