package filestore

import (
	"context"
	"time"
)

const selectValue = `SELECT value FROM expiring WHERE name = ? AND expires > ?`

func (tx *transaction) setValue(name string, value any, ttl time.Duration) {
	tx.exec(`INSERT INTO expiring VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET value = ?2, expires = ?3`,
		name, value, tx.now.Add(ttl).UnixMilli())
}

func (tx *transaction) expireValues() (more bool) {
	tx.exec(`DELETE FROM expiring WHERE name IN (SELECT name FROM expiring WHERE expires <= ? LIMIT ?)`,
		tx.now.UnixMilli(), sweepBatch)
	return tx.conn.Changes() == sweepBatch
}

// Increment implements [store.Counters].
func (s *Store) Increment(_ context.Context, name string, n int64, ttl time.Duration) (int64, error) {
	return query(s, func(tx *transaction) (int64, error) {
		total := tx.integer(selectValue, "count:"+name, tx.now.UnixMilli()) + n
		if total != 0 || n != 0 {
			tx.setValue("count:"+name, total, ttl)
		}
		return total, nil
	})
}

// SaveKey implements [store.Keys].
func (s *Store) SaveKey(_ context.Context, key, value string, ttl time.Duration) error {
	return s.do(func(tx *transaction) error {
		tx.setValue("key:"+key, value, ttl)
		return nil
	})
}

// LookUpKey implements [store.Keys].
func (s *Store) LookUpKey(_ context.Context, key string) (string, error) {
	return query(s, func(tx *transaction) (string, error) {
		return tx.text(selectValue, "key:"+key, tx.now.UnixMilli()), nil
	})
}
