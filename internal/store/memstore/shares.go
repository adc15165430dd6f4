package memstore

import (
	"container/list"

	"periscope/internal/store"
)

// shares counts each client's games, and queues the games that may be evicted.
type shares struct {
	byClient map[string]*share
	// idle holds the evictable entries that are idle, longest idle first.
	idle list.List
}

// A share is one client's games that are not idle.
type share struct {
	games int
	// closed holds the evictable entries that are closed, oldest first.
	closed list.List
}

func (s *shares) add(e *entry) {
	g := e.game
	if e.idle {
		if store.Evictable(g) {
			e.victim = s.idle.PushBack(e)
		}
		return
	}
	own := s.byClient[g.Client]
	if own == nil {
		own = &share{}
		s.byClient[g.Client] = own
	}
	own.games++
	if g.Closed() && store.Evictable(g) {
		e.victim = own.closed.PushBack(e)
	}
}

func (s *shares) remove(e *entry) {
	queue := &s.idle
	if !e.idle {
		own := s.byClient[e.game.Client]
		queue = &own.closed
		own.games--
		if own.games == 0 {
			delete(s.byClient, e.game.Client)
		}
	}
	if e.victim != nil {
		queue.Remove(e.victim)
		e.victim = nil
	}
}

func (s *shares) setIdle(e *entry, idle bool) {
	s.remove(e)
	e.idle = idle
	s.add(e)
}
