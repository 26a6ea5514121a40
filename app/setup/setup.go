// Package setup fetches, verifies and converts the files that are too large, or
// not ours, to embed. Apart from a judge that the teacher names, it is the only
// part of the program that uses the network.
package setup

import (
	"cmp"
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
	From     string         // instead of the network: a folder of the published files, one of them, or a copy of a cache folder
	GPU      bool           // also install the GPU build of the runtime, or warn that it is absent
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

// Runtime is ONNX Runtime, not yet loaded: the user's own build if ZHUPI_RUNTIME
// names one, else the GPU build if it is installed.
func (f Files) Runtime() onnx.Runtime {
	return onnx.Runtime(cmp.Or(os.Getenv("ZHUPI_RUNTIME"), f.paths[GPU], f.paths[Runtime]))
}

// Ensure is for every start. If the required parts are there it only looks at
// the files' sizes; on a first run it does the work of Run.
func Ensure(ctx context.Context, options Options) (Files, error) {
	return options.ensure(ctx, wanted(options.GPU))
}

// Run checks every part's hashes, and installs those that are absent or damaged.
// An optional part that cannot be had is a warning.
func Run(ctx context.Context, options Options) (Files, error) {
	return options.run(ctx, wanted(options.GPU))
}

// wanted lists this machine's parts: the GPU's only if it is asked for, or was once.
func wanted(gpu bool) []part {
	return slices.DeleteFunc(manifest(thisPlatform), func(p part) bool {
		return p.Name == GPU && !gpu && !slices.ContainsFunc(places(p), exists)
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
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
			files.Warnings = append(files.Warnings, absent(p, p.notInstalled()))
		}
	}
	return files, nil
}

func (p part) notInstalled() scoring.Message {
	command := "zhupi setup"
	if p.Name == GPU {
		command += " --gpu"
	}
	return scoring.Say("not installed; run `%s`", "尚未安装；请运行 `%s`", command)
}

func absent(p part, why error) scoring.Message {
	return scoring.Say("Marking goes on without %s: %v", "没有%s，仍可评分：%v", p.title(), why)
}

func (o Options) run(ctx context.Context, parts []part) (Files, error) {
	if o.From != "" && !exists(o.From) {
		return Files{}, scoring.Say("there is no file or folder %s", "找不到文件或文件夹 %s", o.From)
	}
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
			return Files{}, cannotSetUp(p, err)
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
	if p.check(folder, byHash) == nil {
		return folder, nil
	}
	return folder, o.install(ctx, p, cache)
}

// Bundle installs the named parts for a platform, such as "windows/amd64", in
// the folder "parts" of a package.
func Bundle(ctx context.Context, options Options, platform, folder string, names []Name) error {
	for _, p := range manifest(platform) {
		if !slices.Contains(names, p.Name) {
			continue
		}
		from := options
		// What this machine needs too is made once, in its cache.
		if p.Name != GPU && (platform == thisPlatform || len(p.Sources) > 0 && p.Sources[0].Platform == "") {
			own, err := options.provide(ctx, p)
			if err != nil {
				return cannotSetUp(p, err)
			}
			from.From = filepath.Dir(own)
		}
		if err := from.install(ctx, p, filepath.Join(folder, bundled)); err != nil {
			return cannotSetUp(p, err)
		}
	}
	return nil
}

func cannotSetUp(p part, cause error) error {
	return scoring.Say("cannot set up %s: %v", "无法安装%s：%v", p.title(), cause)
}
