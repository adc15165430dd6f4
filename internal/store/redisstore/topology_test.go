package redisstore

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"periscope/internal/record"
	"periscope/internal/redistest"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

func TestSuiteOnACluster(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	// A cluster takes seconds to form, so the tests take turns on one.
	var inUse sync.Mutex
	storetest.Run(t, func(t *testing.T, limits store.Limits) (a, b store.Store) {
		inUse.Lock()
		t.Cleanup(inUse.Unlock)
		for _, node := range cluster {
			node.Do("FLUSHALL")
		}
		return open(t, cluster.URL(), limits), open(t, cluster[1].URL()+"?addr="+cluster[2].Addr(), limits)
	})
}

func TestCluster(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	s := open(t, cluster.URL(), noLimits)
	games := make([]*record.Game, 60)
	for i := range games {
		games[i] = storetest.CreateTimedGame(t, s, "ann", 10)
	}

	t.Run("every shard holds games and a part of each index", func(t *testing.T) {
		for _, node := range cluster {
			for _, pattern := range []string{gameKey("*"), "periscope:games*", "periscope:deadlines*"} {
				if len(node.Do("KEYS", pattern).([]any)) == 0 {
					t.Errorf("%s has no %s", node.Addr(), pattern)
				}
			}
		}
	})

	t.Run("the release's records open under their own keys", func(t *testing.T) {
		file, err := os.ReadFile("../../../cmd/periscope/internal/release/testdata/redis-1/dump.json")
		storetest.Want(t, err, nil)
		var dump []struct {
			Name  string
			Value any
		}
		storetest.Want(t, json.Unmarshal(file, &dump), nil)
		before, _ := s.Len(t.Context())
		imported := 0
		for _, key := range dump {
			if id, isGame := strings.CutPrefix(key.Name, gameKey("")); isGame {
				imported++
				command(t, s, append([]any{"RPUSH", key.Name}, key.Value.([]any)...)...)
				g, err := s.Load(t.Context(), id)
				storetest.Want(t, err, nil)
				if !g.Closed() {
					storetest.WantStored(t, open(t, cluster.URL(), noLimits), storetest.AppendMessages(t, s, g, "on"))
				}
			}
		}
		if n, err := s.Len(t.Context()); imported == 0 || n != before+imported {
			t.Errorf("%d of %d imported games are counted, %v", n-before, imported, err)
		}
	})

	t.Run("a URL for one Redis is told what to add", func(t *testing.T) {
		_, log := openWithLog(t, cluster[0].URL())
		storetest.Eventually(t, "it is logged", func() bool { return strings.Contains(log(), "?cluster=true") })
	})

	t.Run("any full shard fails the check", func(t *testing.T) {
		for _, node := range cluster {
			node.Do("CONFIG", "SET", "maxmemory", 1)
			storetest.Want(t, s.Check(t.Context()), store.ErrOutOfMemory)
			node.Do("CONFIG", "SET", "maxmemory", 0)
			storetest.Want(t, s.Check(t.Context()), nil)
		}
	})

	t.Run("a game plays on while its slot moves", func(t *testing.T) {
		g := storetest.CreateGame(t, s, "bob")
		owner, err := s.client.(*redis.ClusterClient).MasterForKey(t.Context(), gameKey(g.ID))
		storetest.Want(t, err, nil)
		var from, to *redistest.Server
		for _, node := range cluster {
			if node.Addr() == owner.Options().Addr {
				from = node
			} else {
				to = node
			}
		}
		slot, newOwner := from.Do("CLUSTER", "KEYSLOT", gameKey(g.ID)), to.Do("CLUSTER", "MYID")
		host, port, _ := strings.Cut(to.Addr(), ":")
		// The script is new to the shard that the game moves to.
		to.Do("SCRIPT", "FLUSH")
		for _, step := range []func(){
			func() { to.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do("CLUSTER", "MYID")) },
			func() { from.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", newOwner) },
			func() {
				keys := from.Do("CLUSTER", "GETKEYSINSLOT", slot, 100).([]any)
				from.Do(append([]any{"MIGRATE", host, port, "", 0, 30_000, "KEYS"}, keys...)...)
			},
			func() { to.Do("CLUSTER", "SETSLOT", slot, "NODE", newOwner) },
			func() { from.Do("CLUSTER", "SETSLOT", slot, "NODE", newOwner) },
		} {
			step()
			g = storetest.AppendMessages(t, s, g, "on")
		}
		storetest.WantStored(t, open(t, cluster.URL(), noLimits), g)
		storetest.WantOverdue(t, s, 10, games...)
	})

	t.Run("a large limit is shared out between the parts of the index", func(t *testing.T) {
		partsByLimit := map[int]int{1: 1, gamesPerPart: 1, gamesPerPart + 1: 2, 10_000_000: 100, 1 << 40: maxGameParts}
		for limit, parts := range partsByLimit {
			if games, _ := newIndexes(true, limit); len(games) != parts {
				t.Errorf("a limit of %d has %d parts, want %d", limit, len(games), parts)
			}
		}
		limited := open(t, cluster.URL(), store.Limits{TTL: time.Hour, Games: 12})
		limited.games = newIndex("periscope:few", 3)
		for range 100 {
			if err := limited.Create(t.Context(), storetest.NewGame(t, "cy")); !errors.Is(err, store.ErrFull) {
				storetest.Want(t, err, nil)
			}
		}
		if n, err := limited.Len(t.Context()); n != 12 || err != nil {
			t.Errorf("%d games were made under a limit of 12, %v", n, err)
		}
	})

	t.Run("a restricted user has the rights that the docs list", func(t *testing.T) {
		for _, node := range cluster {
			grant(node, documentedRights+" +cluster|slots +command")
		}
		useEverything(t, open(t, "redis://periscope:secret@"+cluster[0].Addr()+"?cluster=true", noLimits))
	})

	t.Run("a dead primary fails the check until its replica takes over", func(t *testing.T) {
		// This is the node that the URL names.
		replica := cluster.AddReplica(t, cluster[0])
		cluster[0].Kill()
		wantFailure(t, s.Check(t.Context()), "redis at")
		replica.Do("CLUSTER", "FAILOVER", "TAKEOVER")
		storetest.Eventually(t, "the check passes", func() bool { return s.Check(t.Context()) == nil })
		for _, g := range games {
			storetest.WantStored(t, s, g)
		}
		changed, stop := s.Watch(games[0].ID)
		defer stop()
		storetest.AppendMessages(t, s, games[0], "after")
		storetest.WantSignal(t, changed)
	})
}

func TestFailoverUnderSentinelKeepsGamesDeadlinesAndWatchers(t *testing.T) {
	t.Parallel()
	watched := redistest.StartSentinel(t)
	a, b := open(t, watched.URL(), noLimits), open(t, watched.URL(), noLimits)
	g := storetest.CreateTimedGame(t, a, "ann", 10)
	watched.AwaitCopy()

	watched.Primary.Kill()
	for _, s := range []*Store{a, b} {
		storetest.Eventually(t, "the new primary takes moves", func() bool { return s.Check(t.Context()) == nil })
	}
	storetest.WantOverdue(t, b, 10, g)
	storetest.Eventually(t, "both servers have subscribed again", func() bool {
		return fmt.Sprint(watched.Replica.Do("PUBSUB", "NUMSUB", channel)) == "["+channel+" 2]"
	})
	changed, stop := b.Watch(g.ID)
	defer stop()
	g = storetest.AppendMessages(t, a, g, "after")
	storetest.WantSignal(t, changed)
	storetest.WantStored(t, b, g)
	if lines := watched.Replica.Do("LLEN", gameKey(g.ID)); lines != int64(3) {
		t.Errorf("the new primary has %d lines of 3", lines)
	}
}
