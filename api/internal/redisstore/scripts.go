package redisstore

import (
	"context"
	_ "embed"
	"fmt"

	"github.com/redis/go-redis/v9"

	"periscope/api/internal/store"
)

// These names, and the one for a client's index in game.lua, are part of the
// stored format.
const (
	gamesKey    = "periscope:games"
	gamePrefix  = "periscope:game:"
	leasePrefix = "periscope:lease:"
	countPrefix = "periscope:count:"
	channel     = "periscope:changes"
)

var (
	//go:embed lua/game.lua
	gameLua string
	//go:embed lua/create.lua
	createLua string
	//go:embed lua/load.lua
	loadLua string
	//go:embed lua/append.lua
	appendLua string
	//go:embed lua/delete.lua
	deleteLua string
)

// A script is one atomic step in Redis.
type script struct {
	source, hash string
	// idempotent scripts are sent again if the connection breaks.
	idempotent bool
}

func newScript(source string, idempotent bool) script {
	return script{source, redis.NewScript(source).Hash(), idempotent}
}

var (
	createScript = newScript(gameLua+createLua, true)
	loadScript   = newScript(gameLua+loadLua, true)
	appendScript = newScript(gameLua+appendLua, true)
	deleteScript = newScript(gameLua+deleteLua, false)
	lenScript    = newScript(gameLua+`return countLive(games)`, true)

	leaseScript = newScript(`
		local holder = redis.call('GET', KEYS[1])
		if holder and holder ~= ARGV[1] then return 0 end
		redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
		return 1`, true)
	releaseScript = newScript(`
		if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
		return 0`, true)
	addScript = newScript(`
		local total = redis.call('INCRBY', KEYS[1], ARGV[1])
		redis.call('PEXPIRE', KEYS[1], ARGV[2])
		return total`, false)
)

// A scriptCall tells go-redis whether it may retry, which redis.Script cannot.
type scriptCall struct {
	*redis.Cmd
	idempotent bool
}

func (c scriptCall) NoRetry() bool { return !c.idempotent }

// maxStaleConnections is how many connections to a demoted primary one
// operation may discard.
const maxStaleConnections = 100

// run ignores the caller's cancellation, which would cost a connection and
// leave it unknown whether the script ran.
func (s *Store) run(ctx context.Context, script script, keys []string, args ...any) *redis.Cmd {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	send := func(command ...any) *redis.Cmd {
		command = append(command, len(keys))
		for _, key := range keys {
			command = append(command, key)
		}
		cmd := redis.NewCmd(ctx, append(command, args...)...)
		cmd.SetErr(s.client.Process(ctx, scriptCall{cmd, script.idempotent}))
		return cmd
	}
	var cmd *redis.Cmd
	for range maxStaleConnections {
		if cmd = send("evalsha", script.hash); redis.HasErrorPrefix(cmd.Err(), "NOSCRIPT") {
			cmd = send("eval", script.source)
		}
		// A demoted primary has written nothing, and go-redis drops its connection.
		if !redis.IsReadOnlyError(cmd.Err()) {
			break
		}
	}
	if err := cmd.Err(); err != nil {
		// Not wrapped: Redis's deadline must not pass for the caller's.
		cmd.SetErr(fmt.Errorf("redis at %s: %s", s.addr, err.Error()))
	}
	return cmd
}

func (s *Store) runOnGame(ctx context.Context, script script, id string, args ...any) *redis.Cmd {
	return s.run(ctx, script, []string{gamePrefix + id, gamesKey}, append([]any{id, milliseconds(s.limits.TTL)}, args...)...)
}

var outcomes = map[string]error{
	"ok": nil, "not_found": store.ErrNotFound, "conflict": store.ErrConflict, "full": store.ErrFull, "client_full": store.ErrClientFull,
}

// outcome turns a script's one-word reply into the store's error.
func outcome(cmd *redis.Cmd) error {
	word, err := cmd.Text()
	if err != nil {
		return err
	}
	if refusal, known := outcomes[word]; known {
		return refusal
	}
	return fmt.Errorf("redis gave the unknown reply %.20q", word)
}
