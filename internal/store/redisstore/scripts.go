package redisstore

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"

	"periscope/internal/store"
)

//go:embed lua
var luaFiles embed.FS

func lua(name string) string {
	source, err := luaFiles.ReadFile("lua/" + name + ".lua")
	if err != nil {
		panic(err)
	}
	return string(source)
}

// A script is one atomic step in Redis.
type script struct {
	source, hash string
	retry        bool
}

// An idempotent script is sent again if the connection breaks.
const idempotent, atMostOnce = true, false

func newScript(body string, retry bool) script {
	source := lua("prelude") + body
	return script{source, redis.NewScript(source).Hash(), retry}
}

// A scriptCall tells go-redis whether it may retry, which redis.Script cannot.
type scriptCall struct {
	*redis.Cmd
	retry bool
}

func (c scriptCall) NoRetry() bool { return !c.retry }

// maxStaleConnections is how many connections to a demoted primary one
// operation may discard.
const maxStaleConnections = 100

func (s *Store) run(ctx context.Context, script script, key string, args ...any) *redis.Cmd {
	return s.runOnKeys(ctx, script, []string{key}, args...)
}

// runOnKeys ignores the caller's cancellation, which would cost a connection and
// leave it unknown whether the script ran.
func (s *Store) runOnKeys(ctx context.Context, script script, keys []string, args ...any) *redis.Cmd {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	send := func(command ...any) *redis.Cmd {
		command = append(command, len(keys))
		for _, key := range keys {
			command = append(command, key)
		}
		cmd := redis.NewCmd(ctx, append(command, args...)...)
		cmd.SetErr(s.client.Process(ctx, scriptCall{cmd, script.retry}))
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
	cmd.SetErr(s.explain(cmd.Err()))
	return cmd
}

// explain names the cause of Redis's error, for the log. It does not wrap the
// error: Redis's deadline must not pass for the caller's.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	failure := fmt.Errorf("redis at %s: %s", s.addr, err.Error())
	var reply redis.Error
	if !errors.As(err, &reply) {
		return failure
	}
	// Before version 7.2, Redis words a refusal inside a script in its own way.
	switch text := reply.Error(); {
	case strings.Contains(text, "OOM command not allowed"):
		return fmt.Errorf("%w: %w", store.ErrOutOfMemory, failure)
	case strings.Contains(text, "NOPERM"), strings.Contains(text, "The user executing the script can't"), strings.Contains(text, "ACL failure"):
		return fmt.Errorf("%w: %w", store.ErrForbidden, failure)
	case strings.HasPrefix(text, "MOVED "):
		return fmt.Errorf("%w: this is a Redis Cluster, so end the store's URL with ?cluster=true", failure)
	}
	return failure
}

var refusals = map[string]error{"ok": nil, "not_found": store.ErrNotFound, "conflict": store.ErrConflict}

// refusal turns a script's one-word reply into the store's error.
func refusal(word string) error {
	if err, known := refusals[word]; known {
		return err
	}
	return fmt.Errorf("redis gave the unknown reply %.20q", word)
}

func outcome(cmd *redis.Cmd) error {
	word, err := cmd.Text()
	if err != nil {
		return err
	}
	return refusal(word)
}
