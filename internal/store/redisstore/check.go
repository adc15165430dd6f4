package redisstore

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// checkScript needs the same free memory and permissions as a move, but stores nothing:
// XX sets only a key that exists.
var checkScript = newScript(`
	redis.call('SET', KEYS[1], now(), 'XX')
	return redis.call('PUBLISH', ARGV[1], '')`, idempotent)

// Check implements [store.Store]. On a cluster it asks every primary.
func (s *Store) Check(ctx context.Context) error {
	keys, err := s.probeKeys(ctx)
	if err != nil {
		return s.describe(err)
	}
	_, err = gather(keys, func(key string) (int, error) { return s.run(ctx, checkScript, key, channel).Int() })
	if denied := s.subscribeDenied.Load(); err == nil && denied != nil {
		return *denied
	}
	return err
}

// maxProbes is enough keys to reach any primary that has at least a thousandth of the slots.
const maxProbes = 10_000

// probeKeys returns one key on each primary.
func (s *Store) probeKeys(ctx context.Context) ([]string, error) {
	cluster, isCluster := s.client.(*redis.ClusterClient)
	if !isCluster {
		// If the URL names a cluster node by mistake, it redirects one of these: their slots are far apart.
		return []string{probeKey(0), probeKey(3)}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var primaries atomic.Int32
	err := cluster.ForEachMaster(ctx, func(context.Context, *redis.Client) error {
		primaries.Add(1)
		return nil
	})
	if err != nil {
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
