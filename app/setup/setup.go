// Package setup fetches, verifies and converts the files that are too large, or
// not ours, to embed. Apart from a judge that the teacher names, it is the only
// part of the program that uses the network.
package setup

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"zhupi/scoring"
	"zhupi/scoring/onnx"
)

// Progress is one report of a step under way.
type Progress struct {
	Step        scoring.Message
	Done, Total int64 // bytes; Total is zero where the step has no measure
}

// Options change how missing parts are obtained.
type Options struct {
	From     string         // a folder of the published files, or one of them; the network is then not used
	Progress func(Progress) // may be nil
}

func (o Options) report(step scoring.Message, done, total int64) {
	if o.Progress != nil {
		o.Progress(Progress{step, done, total})
	}
}

// Files says where the parts are.
type Files struct {
	paths    map[Name]string
	Warnings []scoring.Message // one for each optional part that is absent
}

// Path is the part's main file, or the encoder's folder. It is empty for an absent part.
func (f Files) Path(name Name) string { return f.paths[name] }

// Runtime is ONNX Runtime, not yet loaded.
func (f Files) Runtime() onnx.Runtime { return onnx.Runtime(f.paths[Runtime]) }

// Ensure is for every start. If the required parts are there it only looks at
// the files' sizes; on a first run it does the work of Run.
func Ensure(ctx context.Context, options Options) (Files, error) {
	return options.ensure(ctx, manifest(thisPlatform))
}

// Run checks every part's hashes, and installs those that are absent or damaged.
// An optional part that cannot be had is a warning.
func Run(ctx context.Context, options Options) (Files, error) {
	return options.run(ctx, manifest(thisPlatform))
}

// Ready says whether Ensure would return at once.
func Ready() bool { return ready(manifest(thisPlatform)) }

func ready(parts []part) bool {
	return !slices.ContainsFunc(parts, func(p part) bool { return !p.Optional && locate(p, bySize) == "" })
}

func (o Options) ensure(ctx context.Context, parts []part) (Files, error) {
	if !ready(parts) {
		return o.run(ctx, parts)
	}
	files := Files{paths: map[Name]string{}}
	for _, p := range parts {
		if folder := locate(p, bySize); folder != "" {
			files.paths[p.Name] = filepath.Join(folder, p.entry())
		} else {
			files.Warnings = append(files.Warnings, absent(p, scoring.Say("`zhupi setup` adds it", "可运行 `zhupi setup` 安装")))
		}
	}
	return files, nil
}

func absent(p part, why error) scoring.Message {
	return scoring.Say("Marking goes on without %s: %v", "没有%s，仍可评分：%v", p.title(), why)
}

func (o Options) run(ctx context.Context, parts []part) (Files, error) {
	files := Files{paths: map[Name]string{}}
	for _, p := range parts {
		folder, err := o.provide(ctx, p)
		switch {
		case ctx.Err() != nil:
			return Files{}, ctx.Err()
		case err == nil:
			files.paths[p.Name] = filepath.Join(folder, p.entry())
		case p.Optional:
			files.Warnings = append(files.Warnings, absent(p, err))
		default:
			return Files{}, scoring.Say("cannot set up %s: %v", "无法安装%s：%v", p.title(), err)
		}
	}
	return files, nil
}

// provide returns a part's folder, installing it under a lock if need be. The
// system frees the lock of a process that is killed.
func (o Options) provide(ctx context.Context, p part) (string, error) {
	if folder := locate(p, byHash); folder != "" {
		return folder, nil
	}
	cache, err := CacheFolder()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(cache, "setup.lock"))
	defer lock.Close()
	if locked, _ := lock.TryLock(); !locked {
		o.report(scoring.Say("Waiting for another set-up", "正在等待另一个安装过程"), 0, 0)
		if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
			return "", err
		}
	}
	folder := filepath.Join(cache, p.Folder)
	if checkReceipt(folder, byHash) == nil {
		return folder, nil
	}
	return folder, o.install(ctx, p, cache)
}

// CacheFolder is where parts are installed: ZHUPI_CACHE, or "zhupi" in the user's cache folder.
func CacheFolder() (string, error) {
	if folder := os.Getenv("ZHUPI_CACHE"); folder != "" {
		return filepath.Abs(folder)
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return "", scoring.Say("there is no cache folder (%v); name one in ZHUPI_CACHE", "找不到缓存文件夹（%v）；请用 ZHUPI_CACHE 指定", err)
	}
	return filepath.Join(folder, "zhupi"), nil
}

// places lists where a part may be: in a package, beside the program, and then in the cache.
func places(p part) []string {
	var folders []string
	if program, err := os.Executable(); err == nil {
		if program, err = filepath.EvalSymlinks(program); err == nil {
			folders = append(folders, filepath.Join(filepath.Dir(program), "parts", p.Folder))
		}
	}
	if cache, err := CacheFolder(); err == nil {
		folders = append(folders, filepath.Join(cache, p.Folder))
	}
	return folders
}

func locate(p part, how thoroughness) string {
	for _, folder := range places(p) {
		if checkReceipt(folder, how) == nil {
			return folder
		}
	}
	return ""
}
