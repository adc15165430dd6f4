package filestore

import (
	"context"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
)

// deadlineOf returns a game's deadline in Unix milliseconds, or 0 if it has none.
func deadlineOf(g *record.Game) int64 {
	if deadline := g.Deadline(); !deadline.IsZero() {
		return deadline.UnixMilli()
	}
	return 0
}

// Overdue implements [store.Deadlines]. A move that makes a deadline later leaves
// the game's reminder as it is, so a reminder that has come due may only need moving.
func (s *Store) Overdue(_ context.Context, now time.Time) (overdue []*record.Game, damage error) {
	retry := now.Add(store.OverdueRetry).UnixMilli()
	for more := true; more; {
		batch, err := query(s, func(tx *transaction) (batch []*record.Game, _ error) {
			due := tx.texts(`SELECT id FROM games WHERE reminder > 0 AND reminder <= ? ORDER BY reminder LIMIT ?`,
				now.UnixMilli(), sweepBatch)
			more = len(due) == int(sweepBatch)
			for _, id := range due {
				e, err := tx.read(id)
				if err != nil {
					damage = err
					tx.exec(`UPDATE games SET reminder = 0 WHERE id = ?`, id)
					continue
				}
				e.reminder = deadlineOf(e.game)
				if e.reminder != 0 && e.reminder <= now.UnixMilli() {
					e.reminder = retry
					batch = append(batch, e.game)
				}
				tx.save(e)
			}
			return batch, nil
		})
		if err != nil {
			return overdue, err
		}
		overdue = append(overdue, batch...)
	}
	return overdue, damage
}
