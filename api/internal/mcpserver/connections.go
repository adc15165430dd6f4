package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// seriesPerConnection is how many series a connection remembers before it starts to forget finished ones.
const seriesPerConnection = 16

// credentials open the assistant's seat in a game.
type credentials struct{ gameID, seatToken string }

// A series is a game and its rematches, which share their tokens. Its gameID is the newest one seen.
type series struct {
	credentials
	// boardToken is the person's token, for a board in the chat.
	boardToken string
}

// A connection is a stdio stream or an HTTP session. It may last for one call, or be shared by many chats.
type connection struct {
	// series is oldest first.
	series []series
	// created is the number of games that the connection had created, on all replicas, when it last created one here.
	created int64
	// incomplete is set if some of those games are not in series.
	incomplete bool
	lastUsed   time.Time
}

// connections caches the games that each connection created on this replica. Calls that name their game work
// without it.
type connections struct {
	ttl time.Duration

	mu    sync.Mutex
	cache *simplelru.LRU[record.Digest, *connection]
}

func newConnections(size int, ttl time.Duration) *connections {
	// NewLRU fails only for a size below 1.
	cache, _ := simplelru.NewLRU[record.Digest, *connection](max(1, size), nil)
	return &connections{ttl: ttl, cache: cache}
}

// get returns a copy of a connection, which is empty if the connection is unknown.
func (c *connections) get(id string) (found connection) {
	c.update(id, false, func(known *connection) {
		found = *known
		found.series = slices.Clone(known.series)
	})
	return found
}

// update changes a connection under the lock. It skips an unknown connection, unless create is set.
func (c *connections) update(id string, create bool, change func(*connection)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.removeExpired()
	key := record.DigestOf(id)
	known, found := c.cache.Get(key)
	if !found {
		if !create {
			return
		}
		known = &connection{}
		c.cache.Add(key, known)
	}
	known.lastUsed = time.Now()
	change(known)
}

// removeExpired stands in for golang-lru's expirable cache, whose goroutine cannot be stopped.
func (c *connections) removeExpired() {
	for {
		_, oldest, found := c.cache.GetOldest()
		if !found || time.Since(oldest.lastUsed) < c.ttl {
			return
		}
		c.cache.RemoveOldest()
	}
}

// countCreated adds to the number of games that a connection has created on all replicas, and returns the total.
// The total starts again from 0 when the connection has created none for Config.TTL.
func (s *Server) countCreated(ctx context.Context, caller Caller, n int64) (int64, error) {
	return s.config.Count(ctx, fmt.Sprintf("mcp:%x", record.DigestOf(caller.connection)), n, s.config.TTL)
}

// remember adds a new game to the caller's connection.
func (s *Server) remember(ctx context.Context, caller Caller, added series) {
	if caller.connection == "" {
		return
	}
	evicted := s.seriesToEvict(ctx, caller)
	total, err := s.countCreated(ctx, caller, 1)
	s.connections.update(caller.connection, true, func(c *connection) {
		c.series = slices.DeleteFunc(c.series, func(old series) bool { return old.seatToken == evicted })
		c.series = append(c.series, added)
		c.incomplete = c.incomplete || err != nil || total > c.created+1
		c.created = total
	})
}

// seriesToEvict returns the token of a full connection's oldest finished series, or "". Forgetting an unfinished
// one would send its moves to another game.
func (s *Server) seriesToEvict(ctx context.Context, caller Caller) string {
	all := s.connections.get(caller.connection).series
	if len(all) < seriesPerConnection {
		return ""
	}
	for _, old := range all {
		if playing, err := s.isUnfinished(ctx, caller, old); err == nil && !playing {
			return old.seatToken
		}
	}
	return ""
}

func (s *Server) isUnfinished(ctx context.Context, caller Caller, candidate series) (bool, error) {
	seat, err := s.openForAssistant(ctx, caller, candidate.credentials)
	if engine.CodeOf(err) == session.NotFound {
		return false, nil
	}
	return err == nil && seat.Game.State.Phase != engine.Finished, err
}

// resolve fills in the credentials that a call left out.
func (s *Server) resolve(ctx context.Context, caller Caller, given credentials) (credentials, error) {
	if given.gameID != "" && given.seatToken != "" {
		return given, nil
	}
	known := s.connections.get(caller.connection)
	for _, candidate := range known.series {
		if strings.EqualFold(given.gameID, candidate.gameID) || given.seatToken == candidate.seatToken {
			return candidate.credentials, nil
		}
	}
	switch {
	case given.gameID != "":
		return credentials{}, engine.Errorf(session.Unauthorized,
			"a game_id alone is not enough: pass the seat_token that new-game gave with it")
	case given.seatToken != "" || len(known.series) == 0:
		return credentials{}, engine.Errorf(session.NotFound, "no game is known for this connection: "+passCredentials)
	}
	return s.onlyGame(ctx, caller, known)
}

const passCredentials = "pass the game_id and seat_token that new-game gave in this chat, " +
	"or call new-game if you have none"

var errAmbiguous = engine.Errorf(session.NotFound,
	"this connection has several games, which may belong to other chats: "+passCredentials)

// onlyGame returns a connection's only series, or else its only unfinished game.
func (s *Server) onlyGame(ctx context.Context, caller Caller, known connection) (credentials, error) {
	// If the store cannot count, it cannot load the game either, and the call reports that.
	total, _ := s.countCreated(ctx, caller, 0)
	if known.incomplete || total != 0 && total != known.created {
		return credentials{}, errAmbiguous
	}
	if len(known.series) == 1 {
		return known.series[0].credentials, nil
	}
	var unfinished []credentials
	for _, candidate := range known.series {
		playing, err := s.isUnfinished(ctx, caller, candidate)
		if err != nil {
			return credentials{}, err
		}
		if playing {
			unfinished = append(unfinished, candidate.credentials)
		}
	}
	if len(unfinished) != 1 {
		return credentials{}, errAmbiguous
	}
	return unfinished[0], nil
}

// noteNewestGame moves a series on to its newest game, because the earlier ones will expire.
func (s *Server) noteNewestGame(caller Caller, rematch credentials) {
	s.connections.update(caller.connection, false, func(c *connection) {
		for i := range c.series {
			if c.series[i].seatToken == rematch.seatToken {
				c.series[i].gameID = rematch.gameID
			}
		}
	})
}
