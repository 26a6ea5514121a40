package storage

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"net/url"
	"os"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"zhupi/scoring"
)

//go:embed migrations/*.sql
var migrations embed.FS

const versionTable = "zhupi_format"

// Store is one database. It is safe for many goroutines, and many processes.
type Store struct {
	path string
	db   *sql.DB
}

// Open opens or creates a database, and brings an older one up to date after
// backing it up. It writes nothing to a file that it refuses.
func Open(path string) (*Store, error) {
	scripts, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return open(path, scripts)
}

func open(path string, scripts fs.FS) (*Store, error) {
	db, err := connect(path, url.Values{
		"_txlock": {"immediate"}, "_synchronous": {"FULL"}, "_foreign_keys": {"1"},
		"_pragma": {"secure_delete(1)", "trusted_schema(0)", "fullfsync(1)", "temp_store(MEMORY)"},
	})
	if err != nil {
		return nil, explain(path, err)
	}
	store := &Store{path, db}
	if err := store.migrate(scripts); err != nil {
		_ = db.Close()
		return nil, explain(path, err)
	}
	return store, nil
}

// Close releases the database.
func (s *Store) Close() error { return explain(s.path, s.db.Close()) }

func (s *Store) migrate(scripts fs.FS) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, scripts, goose.WithTableName(versionTable))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	latest := int(sources[len(sources)-1].Version)
	var journal string // a backup that is put in the database's place has no write-ahead log
	if err := s.db.QueryRow("PRAGMA journal_mode").Scan(&journal); err != nil {
		return err
	}
	if version, err := s.version(latest); err != nil || version == latest && journal == "wal" {
		return err
	}

	// goose has no lock for SQLite, and two processes may find the same old file.
	lock := flock.New(s.path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	version, err := s.version(latest)
	if err != nil {
		return err
	}
	if 0 < version && version < latest {
		if err := s.backUpBeforeMigrating(); err != nil {
			return err
		}
	}
	_ = os.Chmod(s.path, 0o600) // a memory stick may have no permissions to set
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	if _, err := provider.Up(context.Background()); err != nil {
		return err
	}
	_ = os.Remove(lock.Path()) // whoever takes it now finds nothing left to do
	return nil
}

// version gives the file's format, which is 0 for an empty file.
func (s *Store) version(latest int) (version int, err error) {
	var tables, ours int
	err = s.db.QueryRow("SELECT count(*), count(*) FILTER (WHERE name = ?) FROM sqlite_schema", versionTable).Scan(&tables, &ours)
	if err != nil || tables == 0 {
		return 0, err
	}
	if ours == 0 {
		return 0, scoring.Say("%s is another program's database", "%s 是其他程序的数据库", s.path)
	}
	if err := s.db.QueryRow("SELECT coalesce(max(version_id), 0) FROM " + versionTable).Scan(&version); err != nil {
		return 0, err
	}
	if version > latest {
		return 0, because{ErrNewer, scoring.Say("%s was saved by a newer Zhupi. Update Zhupi to open it", "%s 由更新版本的朱批保存，请先升级朱批", s.path)}
	}
	return version, nil
}

// Settings reads the saved settings into value, which keeps its defaults if there are none.
func (s *Store) Settings[T any](value *T) error {
	err := s.db.QueryRow("SELECT value FROM settings").Scan(column(value))
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return explain(s.path, err)
}

// SaveSettings replaces the saved settings.
func (s *Store) SaveSettings[T any](value T) error {
	_, err := s.db.Exec("REPLACE INTO settings VALUES (1, ?)", column(&value))
	return explain(s.path, err)
}
