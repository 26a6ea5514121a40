package setup

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"

	"zhupi/scoring"
)

var hubName = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*$`)

// checkpointFiles are all that scoring/albert reads. None of them is code.
var checkpointFiles = []string{"config.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt", "model.safetensors"}

// Checkpoint gives the folder of a model that the teacher names, as a folder or
// as owner/name on Hugging Face. The second is fetched once, and then needs no network.
func Checkpoint(ctx context.Context, name string, progress func(Progress)) (string, error) {
	if isFolder(name) {
		return name, nil
	}
	if !hubName.MatchString(name) {
		return "", scoring.Say("%s is neither a folder nor a model's name on Hugging Face, such as owner/name",
			"%s 既不是文件夹，也不是 Hugging Face 上的模型名（形如 owner/name）", name)
	}
	cache, err := CacheFolder()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "checkpoints", filepath.FromSlash(name))
	if isFolder(folder) {
		return folder, nil
	}
	if err := (Options{Progress: progress}).fetchCheckpoint(ctx, name, folder); err != nil && !isFolder(folder) {
		return "", scoring.Say("%s is not a folder, and cannot be fetched from Hugging Face: %v",
			"%s 不是文件夹，也无法从 Hugging Face 下载：%v", name, err)
	}
	return folder, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// fetchCheckpoint fills a draft and then renames it, so that the folder is whole or absent.
func (o Options) fetchCheckpoint(ctx context.Context, name, folder string) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(folder), ".draft")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for _, file := range checkpointFiles {
		s := source{Hub: name + "/resolve/main", File: file}
		s.Bytes, err = sizeOnHub(ctx, s)
		if errors.Is(err, fs.ErrNotExist) && file != "config.json" && file != "model.safetensors" {
			continue // a model has only some of the tokenizer's files
		} else if err != nil {
			return err
		}
		report := func(done int64) { o.report(scoring.Say("Fetching %s", "正在下载%s", name), done, s.Bytes) }
		if err := download(ctx, s, filepath.Join(draft, file), report); err != nil {
			return err
		}
	}
	return os.Rename(draft, folder)
}

func sizeOnHub(ctx context.Context, s source) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, s.address(), http.NoBody)
	if err != nil {
		return 0, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode == http.StatusNotFound:
		return 0, &fs.PathError{Op: "fetch", Path: s.File, Err: fs.ErrNotExist}
	case response.StatusCode != http.StatusOK || response.ContentLength < 0:
		return 0, scoring.Say("%s: the server says %s, and gives no size", "%s：服务器返回 %s，未给出文件大小", s.File, response.Status)
	}
	return response.ContentLength, nil
}
