package redisstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/redis/go-redis/v9"
)

var errEvicts = errors.New("it may evict live games: set maxmemory-policy to noeviction")

// checkSettings fails if any primary may evict keys, and warns of each that may keep nothing on disk.
// A Redis that is down, or will not say, passes.
func (s *Store) checkSettings(ctx context.Context, logger *slog.Logger) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	check := func(ctx context.Context, node *redis.Client) error {
		return checkNode(ctx, node, logger)
	}
	var err error
	switch client := s.client.(type) {
	case *redis.ClusterClient:
		err = client.ForEachMaster(ctx, check)
	case *redis.Client:
		err = check(ctx, client)
	}
	if errors.Is(err, errEvicts) {
		return fmt.Errorf("redis at %s: %w", s.addr, err)
	}
	return nil
}

func checkNode(ctx context.Context, node *redis.Client, logger *slog.Logger) error {
	// INFO, unlike CONFIG, is allowed by managed services and shows no password.
	info := node.InfoMap(ctx)
	if redis.IsPermissionError(info.Err()) {
		logger.Warn("cannot ask whether Redis evicts keys or saves them to disk: give its user +info")
	}
	if info.Err() != nil {
		return nil
	}
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" {
		return fmt.Errorf("with maxmemory-policy %s, %w", policy, errEvicts)
	}
	if info.Item("Persistence", "aof_enabled") != "0" {
		return nil
	}
	switch snapshots, err := node.ConfigGet(ctx, "save").Result(); {
	case err != nil:
		logger.Warn("Redis has no append-only file, so a restart of it may lose games: set appendonly yes")
	case snapshots["save"] == "":
		logger.Warn("Redis keeps nothing on disk, so a restart of it loses every game: set appendonly yes")
	}
	return nil
}
