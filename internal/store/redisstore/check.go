package redisstore

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// checkScript needs the memory and the rights that a move does, and stores
// nothing: XX sets only a key that exists.
var checkScript = newScript(`
	redis.call('SET', KEYS[1], now(), 'XX')
	return redis.call('PUBLISH', ARGV[1], '')`, idempotent)

// Check implements store.Store. On a cluster it asks every primary.
func (s *Store) Check(ctx context.Context) error {
	keys, err := s.probeKeys(ctx)
	if err != nil {
		return s.explain(err)
	}
	if _, err := gather(keys, func(key string) (int, error) { return s.run(ctx, checkScript, key, channel).Int() }); err != nil {
		return err
	}
	if refused := s.forbidden.Load(); refused != nil {
		return *refused
	}
	return nil
}

// maxProbes is enough names to meet any primary that has a thousandth of the slots.
const maxProbes = 10_000

// probeKeys returns one key on each primary.
func (s *Store) probeKeys(ctx context.Context) ([]string, error) {
	cluster, sharded := s.client.(*redis.ClusterClient)
	if !sharded {
		// These are in distant slots, so a node of a cluster redirects one of them.
		return []string{probeKey(0), probeKey(3)}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var primaries atomic.Int32
	if err := cluster.ForEachMaster(ctx, func(context.Context, *redis.Client) error { primaries.Add(1); return nil }); err != nil {
		return nil, err
	}
	keys := map[*redis.Client]string{}
	for n := 0; len(keys) < max(1, int(primaries.Load())) && n < maxProbes; n++ {
		primary, err := cluster.MasterForKey(ctx, probeKey(n))
		if err != nil {
			return nil, err
		}
		keys[primary] = probeKey(n)
	}
	return slices.Collect(maps.Values(keys)), nil
}
