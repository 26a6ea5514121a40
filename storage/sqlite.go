package storage

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"zhupi/scoring"
)

// Causes that a caller may act on.
var (
	ErrStale   = errors.New("another process saved first")
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("newer format")
)

// connect opens a database that only its owner can read. SQLite gives its
// journals the permissions of the file, so the file is made first.
func connect(path string, parameters url.Values) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	// Closing a file drops every lock that this process holds on it, so one that exists is left alone.
	if err := createPrivate(path); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	parameters.Set("_busy_timeout", "20000")
	parameters.Set("_error_rc", "1")
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: parameters.Encode()}
	return sql.Open("sqlite", address.String())
}

func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// explain names the file, and the causes that a teacher can do something about.
func explain(path string, err error) error {
	if _, said := errors.AsType[scoring.Message](err); err == nil || said || errors.Is(err, context.Canceled) {
		return err
	}
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code() & 0xff
	}
	switch {
	case code == codes.SQLITE_FULL || errors.Is(err, syscall.ENOSPC):
		return scoring.Say("%s: the disk is full, so this was not saved. Free some space and try again", "%s：磁盘已满，本次操作未保存。请腾出空间后重试", path)
	case code == codes.SQLITE_BUSY:
		return scoring.Say("%s: another program is writing to it. Try again in a moment", "%s：另一个程序正在写入，请稍后重试", path)
	case code == codes.SQLITE_READONLY || errors.Is(err, os.ErrPermission):
		return scoring.Say("%s: you may not write here. Choose another place, or change the permissions", "%s：没有写入权限。请换一个位置，或修改权限", path)
	case code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB:
		return damaged(path)
	}
	return scoring.Say("%s: %v", "%s：%v", path, err)
}

func damaged(path string) error {
	return because{ErrDamaged, scoring.Say("%s is damaged, or is not a Zhupi file", "%s 已损坏，或不是朱批的文件", path)}
}

// because is a message that errors.Is knows by its cause.
type because struct {
	cause   error
	message scoring.Message
}

func (b because) Error() string   { return b.message.Error() }
func (b because) Unwrap() []error { return []error{b.message, b.cause} }

// transact runs work in one transaction, which is on the disk when it returns nil.
func (s *Store) transact(readOnly bool, work func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return explain(s.path, err)
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has often rolled back already
		return explain(s.path, err)
	}
	return explain(s.path, tx.Commit())
}

// each scans every row of a query into fields, and calls use.
func each(tx *sql.Tx, query string, args, fields []any, use func() error) error {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		if err := use(); err != nil {
			return err
		}
	}
	return rows.Err()
}
