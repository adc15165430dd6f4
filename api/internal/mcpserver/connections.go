package mcpserver

import (
	"container/list"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

// gamesPerConnection is how many of a connection's games an id alone can name.
const gamesPerConnection = 16

// A pass opens the assistant's seat in a game.
type pass struct{ game, token string }

// A madeGame is a game that a connection has made.
type madeGame struct {
	pass
	// person is the person's token, if they play in the app.
	person string
}

type connection struct {
	key record.Digest
	// games holds the latest game last.
	games []madeGame
	// made is how many games the connection had made, on any replica, when it
	// made the latest one here.
	made int64
	used time.Time
}

// connections remembers the games that each connection has made. It is only a
// convenience, so it may forget: the assistant has been told each pass.
type connections struct {
	config Config

	mu    sync.Mutex
	byKey map[record.Digest]*list.Element
	// byUse holds each *connection, the most recently used first.
	byUse list.List
}

func newConnections(config Config) *connections {
	return &connections{config: config, byKey: map[record.Digest]*list.Element{}}
}

// remember makes a game the connection's latest.
func (c *connections) remember(ctx context.Context, secret string, g madeGame) {
	if secret == "" {
		return
	}
	key := record.DigestOf(secret)
	// Without a count the game cannot pass for the latest, which is safe.
	made, _ := c.config.Count(ctx, countName(key), 1, c.config.TTL)

	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.use(key)
	if known == nil {
		known = &connection{key: key, used: time.Now()}
		c.byKey[key] = c.byUse.PushFront(known)
		c.trim()
	}
	kept := known.games[max(0, len(known.games)+1-gamesPerConnection):]
	known.games, known.made = slices.Concat(kept, []madeGame{g}), max(known.made, made)
}

// complete fills in what a call has left out of its pass.
func (c *connections) complete(ctx context.Context, secret string, given pass) (pass, error) {
	if given.game != "" && given.token != "" {
		return given, nil
	}
	known := c.find(record.DigestOf(secret))
	var made int64
	var err error
	if len(known.games) > 0 {
		made, err = c.config.Count(ctx, countName(known.key), 0, c.config.TTL)
	}
	for i, p := range slices.Backward(known.games) {
		// A store that cannot count cannot load either, and says so then.
		latest := i == len(known.games)-1 && (made == known.made || err != nil)
		if given == (pass{}) && latest || strings.EqualFold(given.game, p.game) || given.token == p.token {
			return p.pass, nil
		}
	}
	if given.game != "" {
		return pass{}, engine.Errorf(session.Unauthorized, "that game_id alone opens no seat on this connection: pass the seat_token that new-game gave with it")
	}
	return pass{}, engine.Errorf(session.NotFound, "no game is known for this connection: pass the game_id and seat_token that new-game gave, or call new-game if you have none")
}

// moveOn puts a rematch in the place of the game that has the same token.
func (c *connections) moveOn(secret string, rematch pass) {
	c.mu.Lock()
	defer c.mu.Unlock()
	known := c.use(record.DigestOf(secret))
	if known == nil {
		return
	}
	// Readers hold the old slice without the lock.
	known.games = slices.Clone(known.games)
	for i, g := range known.games {
		if g.token == rematch.token {
			known.games[i].pass = rematch
		}
	}
}

// personsToken returns the person's token for a game that the connection made, or "".
func (c *connections) personsToken(secret, id string) string {
	for _, g := range c.find(record.DigestOf(secret)).games {
		if g.game == id {
			return g.person
		}
	}
	return ""
}

func countName(key record.Digest) string { return fmt.Sprintf("mcp:%x", key) }

// find returns a copy of a connection, which has no games if it is unknown.
func (c *connections) find(key record.Digest) connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.use(key); known != nil {
		return *known
	}
	return connection{}
}

func (c *connections) use(key record.Digest) *connection {
	c.trim()
	element := c.byKey[key]
	if element == nil {
		return nil
	}
	c.byUse.MoveToFront(element)
	known := element.Value.(*connection)
	known.used = time.Now()
	return known
}

// trim forgets the connections that are idle, or too many.
func (c *connections) trim() {
	for element := c.byUse.Back(); element != nil; element = c.byUse.Back() {
		oldest := element.Value.(*connection)
		if c.byUse.Len() <= c.config.Connections && time.Since(oldest.used) < c.config.TTL {
			return
		}
		delete(c.byKey, oldest.key)
		c.byUse.Remove(element)
	}
}
