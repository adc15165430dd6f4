// Package memstore keeps everything in the memory of one process. Start with games.go.
//
// Each interface of package store has a type of its own here, so that another back end can embed
// the ones that it need not persist. Expired entries are dropped during calls: there is no goroutine.
package memstore

import (
	"context"

	"periscope/internal/store"
)

// A Store implements [store.Store].
type Store struct {
	*Games
	Lobbies
	Leases
	Counters
	Keys
}

// New returns an empty store.
func New(limits store.Limits) *Store { return &Store{Games: NewGames(limits)} }

// Check never fails.
func (*Store) Check(context.Context) error { return nil }

// Close does nothing.
func (*Store) Close() error { return nil }
