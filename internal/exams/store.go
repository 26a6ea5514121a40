package exams

import (
	"context"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"zhupi/app/setup"
	"zhupi/scoring/encoder"
)

// Store is a folder that keeps the encodings of public answers between runs, a file each.
type Store string

// Scratch is the store that the training commands share.
func Scratch() Store { return Store(filepath.Join(os.TempDir(), "zhupi-encodings")) }

// Encoder opens the encoder over the Scratch store, after set-up if need be.
func Encoder(ctx context.Context) (*encoder.Encoder, setup.Files, error) {
	files, err := setup.Ensure(ctx, setup.Options{})
	if err != nil {
		return nil, files, err
	}
	enc, err := encoder.Open(encoder.Options{Runtime: files.Runtime(), Folder: files.Path(setup.Encoder), Store: Scratch()})
	return enc, files, err
}

func (s Store) path(key encoder.Key) string {
	return filepath.Join(string(s), hex.EncodeToString(key[:]))
}

// Get implements encoder.Store. The encoder itself passes over a record that was cut short.
func (s Store) Get(_ context.Context, keys []encoder.Key) ([][]byte, error) {
	records := make([][]byte, len(keys))
	for i, key := range keys {
		var err error
		if records[i], err = os.ReadFile(s.path(key)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return records, nil
}

// Put implements encoder.Store.
func (s Store) Put(_ context.Context, keys []encoder.Key, records [][]byte) error {
	if err := os.MkdirAll(string(s), 0o700); err != nil {
		return err
	}
	for i, key := range keys {
		if err := os.WriteFile(s.path(key), records[i], 0o600); err != nil {
			return err
		}
	}
	return nil
}
