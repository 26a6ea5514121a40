// Package report writes an exam out: as a workbook, into a school's template,
// for Moodle and Canvas, and as PDFs. No export leaves a file half written.
package report

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"zhupi/scoring"
)

// Replace puts what write writes at path, whole or not at all. A new file can be
// read by its owner alone, and an old one keeps its permissions.
func Replace(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err // without the temporary file's name
		}
		return scoring.Say("%s was not written: %v", "未能写入 %s：%v", path, err)
	}
	return nil
}

var errOpen = scoring.Say("it is open in another program, such as Excel; close it there, or choose another name",
	"文件正在 Excel 等程序中打开，请先关闭，或换一个文件名")

func replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode, err := replaceableMode(path)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".zhupi-*")
	if errors.Is(err, fs.ErrNotExist) {
		return scoring.Say("there is no such folder", "文件夹不存在")
	} else if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	buffer := bufio.NewWriter(file)
	if err := write(buffer); err != nil {
		return err
	}
	_ = file.Chmod(mode) // a memory stick has no permissions to set
	if err := errors.Join(buffer.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err = os.Rename(file.Name(), path); err != nil && runtime.GOOS == "windows" {
		return errOpen
	}
	return err
}

func replaceableMode(path string) (fs.FileMode, error) {
	const ownerOnly, ownerWrites = 0o600, 0o200
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return ownerOnly, nil //nolint:nilerr // a new file; creating it tells any other fault
	case !info.Mode().IsRegular():
		return 0, scoring.Say("it is not an ordinary file", "这不是普通文件")
	case info.Mode()&ownerWrites == 0:
		return 0, scoring.Say("it is read-only; choose another name", "文件是只读的，请换一个文件名")
	}
	// Windows refuses to replace an open file. Elsewhere, Excel and LibreOffice leave a sign beside it.
	folder, name := filepath.Split(path)
	for _, sign := range []string{"~$" + name, ".~lock." + name + "#"} {
		if _, err := os.Stat(filepath.Join(folder, sign)); err == nil && runtime.GOOS != "windows" {
			return 0, errOpen
		}
	}
	return info.Mode().Perm(), nil
}
