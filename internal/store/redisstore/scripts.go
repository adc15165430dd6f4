package redisstore

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"regexp"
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

// A script is Lua code that Redis runs atomically.
type script struct {
	source, hash string
	retry        bool
}

// An idempotent script is retried if the connection breaks. The others could then take effect twice.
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

// runOnKeys runs a script. It ignores the caller's cancellation, which would close the connection
// and leave it unknown whether the script ran.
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
		cmd = send("evalsha", script.hash)
		if redis.HasErrorPrefix(cmd.Err(), "NOSCRIPT") {
			cmd = send("eval", script.source)
		}
		// A demoted primary has written nothing, so it is safe to retry. go-redis drops that connection.
		if !redis.IsReadOnlyError(cmd.Err()) {
			break
		}
	}
	cmd.SetErr(s.describe(cmd.Err()))
	return cmd
}

// describe adds the address and the cause to a Redis error. It keeps only the error's text,
// so that callers do not mistake a Redis timeout for their own context's deadline.
func (s *Store) describe(err error) error {
	if err == nil {
		return nil
	}
	failure := fmt.Errorf("redis at %s: %s", s.addr, err.Error())
	reply, isReply := errors.AsType[redis.Error](err)
	if !isReply {
		return failure
	}
	switch text := reply.Error(); {
	case strings.Contains(text, "OOM command not allowed"):
		return fmt.Errorf("%w: %w", store.ErrOutOfMemory, failure)
	case permissionDenied.MatchString(text):
		return fmt.Errorf("%w: %w", store.ErrForbidden, failure)
	case strings.HasPrefix(text, "MOVED "):
		return fmt.Errorf("%w: this is a Redis Cluster, so end the store's URL with ?cluster=true", failure)
	}
	return failure
}

// Before version 7.2, Redis does not say NOPERM for a command inside a script.
var permissionDenied = regexp.MustCompile(`NOPERM|The user executing the script can't|ACL failure`)

// statusError turns the result of a script that returns a status into the store's error.
func statusError(status string, err error) error {
	switch {
	case err != nil || status == "ok":
		return err
	case status == "not_found":
		return store.ErrNotFound
	case status == "conflict":
		return store.ErrConflict
	}
	return fmt.Errorf("redis gave the unknown reply %.20q", status)
}
