package setup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/v2"
	"errors"
	"io"
	"os"
	"path/filepath"

	"zhupi/scoring"
)

// receiptFile lists a part's files as they were installed.
const receiptFile = "receipt.json"

type receiptLine struct {
	File   string `json:"file"`
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

func hashFile(path string) (sum string, size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), size, err
}

func hasHash(path, want string) bool {
	sum, _, err := hashFile(path)
	return err == nil && sum == want
}

// writeReceipt first flushes each file, so that a power cut cannot leave a
// receipt for what never reached the disk.
func writeReceipt(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	lines := make([]receiptLine, len(entries))
	for i, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		sum, size, err := hashFile(path)
		if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
			return err
		}
		lines[i] = receiptLine{entry.Name(), size, sum}
	}
	data, err := json.Marshal(lines)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, receiptFile), data, 0o644)
}

// thoroughness is how closely a folder is compared with its receipt.
type thoroughness bool

const (
	bySize thoroughness = false
	byHash thoroughness = true
)

// check also refuses a folder that was made for another system.
func (p part) check(folder string, how thoroughness) error {
	damaged := func(file string) error {
		return scoring.Say("%s is missing or damaged", "%s 缺失或已损坏", filepath.Join(folder, file))
	}
	data, err := os.ReadFile(filepath.Join(folder, receiptFile))
	var lines []receiptLine
	if err != nil || json.Unmarshal(data, &lines) != nil || len(lines) == 0 {
		return damaged(receiptFile)
	}
	if !exists(filepath.Join(folder, p.entry())) {
		return damaged(p.entry())
	}
	for _, line := range lines {
		path := filepath.Join(folder, line.File)
		if info, err := os.Stat(path); err != nil || info.Size() != line.Bytes || how == byHash && !hasHash(path, line.SHA256) {
			return damaged(line.File)
		}
	}
	return nil
}
