package storage

import (
	"database/sql"
	"errors"
	"net/url"
	"os"
	"sync"
)

// Cache is a file of values that are slow to compute and safe to lose, so its
// failures only cost time. It is made at first use.
type Cache struct {
	path string
	used sync.Once
	db   *sql.DB
}

// NewCache names a cache.
func NewCache(path string) *Cache { return &Cache{path: path} }

func (c *Cache) database() *sql.DB {
	c.used.Do(func() {
		db, err := connect(c.path, url.Values{"_journal_mode": {"WAL"}, "_synchronous": {"NORMAL"}, "_txlock": {"immediate"}, "_pragma": {"page_size(16384)"}})
		if err != nil {
			return
		}
		if _, err := db.Exec("CREATE TABLE IF NOT EXISTS cache (key BLOB PRIMARY KEY, value BLOB NOT NULL)"); err != nil {
			_ = db.Close()
			_ = RemoveCache(c.path) // so that the next run starts a sound one
			return
		}
		db.SetMaxOpenConns(1)
		c.db = db
	})
	return c.db
}

// Get gives the value of each key, or nil.
func (c *Cache) Get[K ~[32]byte](keys []K) [][]byte {
	values := make([][]byte, len(keys))
	if db := c.database(); db != nil {
		for i, key := range keys {
			_ = db.QueryRow("SELECT value FROM cache WHERE key = ?", key[:]).Scan(&values[i])
		}
	}
	return values
}

// Put keeps values[i] under keys[i], if it can.
func (c *Cache) Put[K ~[32]byte](keys []K, values [][]byte) {
	db := c.database()
	if db == nil {
		return
	}
	_ = (&Store{c.path, db}).transact(false, func(tx *sql.Tx) error {
		for i, key := range keys {
			if _, err := tx.Exec("REPLACE INTO cache VALUES (?, ?)", key[:], values[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// Close releases the file. From then on the cache holds nothing.
func (c *Cache) Close() {
	c.used.Do(func() {})
	if c.db != nil {
		_ = c.db.Close()
	}
}

// RemoveCache deletes the cache at a path, if there is one.
func RemoveCache(path string) (err error) {
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if failure := os.Remove(path + suffix); !errors.Is(failure, os.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return explain(path, err)
}
