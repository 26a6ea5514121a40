package setup

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"zhupi/scoring"
	"zhupi/scoring/encoder"
)

// install makes a part beside its place and then renames it, so that a part is
// either whole or absent. Only downloads outlive a failure, to be resumed.
func (o Options) install(ctx context.Context, p part, cache string) error {
	if len(p.Sources) == 0 {
		return scoring.Say("there is no build for this kind of computer", "没有适用于这种计算机的版本")
	}
	place := filepath.Join(cache, p.Folder)
	draft, downloads := place+".draft", place+".downloads"
	if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(draft, 0o755)); err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := o.fill(ctx, p, draft, downloads); err != nil {
		return err
	}
	if err := errors.Join(writeReceipt(draft), os.RemoveAll(place)); err != nil {
		return err
	}
	if err := os.Rename(draft, place); err != nil {
		return err
	}
	return os.RemoveAll(downloads)
}

func (o Options) fill(ctx context.Context, p part, draft, downloads string) error {
	if made := filepath.Join(o.From, p.Folder); o.From != "" && p.check(made, byHash) == nil {
		return errors.Join(os.CopyFS(draft, os.DirFS(made)), os.Remove(filepath.Join(draft, receiptFile)))
	}
	paths := make([]string, len(p.Sources))
	for i, s := range p.Sources {
		var err error
		if paths[i], err = o.obtain(ctx, p, s, downloads); err != nil {
			return err
		}
	}
	o.report(scoring.Say("Preparing %s", "正在准备%s", p.title()), 0, 0)
	if p.Name == Encoder {
		return encoder.Convert(ctx, paths[0], paths[1], draft)
	}
	for i, s := range p.Sources {
		if err := unpack(s, paths[i], draft); err != nil {
			return err
		}
	}
	return nil
}

func (o Options) obtain(ctx context.Context, p part, s source, downloads string) (string, error) {
	if o.From != "" {
		return find(s, o.From)
	}
	if err := os.MkdirAll(downloads, 0o755); err != nil {
		return "", err
	}
	report := func(done int64) { o.report(scoring.Say("Fetching %s", "正在下载%s", p.title()), done, s.Bytes) }
	report(0)
	found, err := fetch(ctx, s, downloads, report)
	if err != nil {
		return "", scoring.Say("%v. Try again, name a mirror (HF_ENDPOINT, PIP_INDEX_URL), or give `zhupi setup --from` a folder that holds %s",
			"%v。请重试，或指定镜像（HF_ENDPOINT、PIP_INDEX_URL），或用 `zhupi setup --from` 指定含有 %s 的文件夹", err, s.File)
	}
	return found, nil
}

// find looks for a source in the user's folder, or takes the user's file for it.
func find(s source, from string) (string, error) {
	hashes := [][2]string{{s.File, s.SHA256}}
	if s.MemberSHA256 != "" {
		hashes = append(hashes, [2]string{path.Base(s.Members[0]), s.MemberSHA256})
	}
	for _, wanted := range hashes {
		name, hash := wanted[0], wanted[1]
		if hasHash(from, hash) {
			return from, nil
		}
		inside := filepath.Join(from, name)
		if exists(inside) {
			if !hasHash(inside, hash) {
				return "", wrongHash(inside)
			}
			return inside, nil
		}
	}
	return "", scoring.Say("%s does not hold %s", "%s 中没有 %s", from, s.File)
}
