package filestore

import (
	"context"
	"slices"

	"periscope/internal/store"
)

// relist moves a game from some lists to others. It keeps its position in those that it stays in.
func (tx *transaction) relist(number int64, before, after []store.List) {
	for _, list := range before {
		if !slices.Contains(after, list) {
			tx.exec(`DELETE FROM lists WHERE game = ? AND ref = ? AND phase = ?`, number, list.Ref, string(list.Phase))
		}
	}
	tx.lastPosition = store.NextPosition(tx.lastPosition)
	for _, list := range after {
		if !slices.Contains(before, list) {
			tx.exec(`INSERT INTO lists VALUES (?, ?, ?, ?)`, number, list.Ref, string(list.Phase), tx.lastPosition)
		}
	}
}

// List implements [store.Lists].
func (s *Store) List(_ context.Context, list store.List, after int64, limit int) (store.Page, error) {
	return query(s, func(tx *transaction) (store.Page, error) {
		page := store.Page{Last: after}
		const listed = `SELECT id, position FROM lists JOIN games ON number = game
			WHERE ref = ? AND phase = ? AND position > ? ORDER BY position`
		for row := range tx.rows(listed, list.Ref, string(list.Phase), after) {
			if len(page.Games) == limit {
				page.More = true
				break
			}
			// Skip a game that has expired or is damaged, or it would hold up every later result.
			if e, err := tx.find(row.ColumnText(0)); err == nil {
				page.Games = append(page.Games, e.game)
			}
			page.Last = row.ColumnInt64(1)
		}
		return page, nil
	})
}
