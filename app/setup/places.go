package setup

import (
	"os"
	"path/filepath"

	"zhupi/scoring"
)

// bundled is the folder beside the program in which a package has its parts.
const bundled = "parts"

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
			folders = append(folders, filepath.Join(filepath.Dir(program), bundled, p.Folder))
		}
	}
	if cache, err := CacheFolder(); err == nil {
		folders = append(folders, filepath.Join(cache, p.Folder))
	}
	return folders
}

func locate(p part, how thoroughness) string {
	for _, folder := range places(p) {
		if p.check(folder, how) == nil {
			return folder
		}
	}
	return ""
}
