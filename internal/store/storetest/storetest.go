// Package storetest is the conformance suite that every back end of package store must pass.
// A back end's test calls [Run]. The helpers are exported for its other tests.
package storetest

import (
	"sync"
	"testing"
	"time"

	"periscope/internal/store"
)

// Open returns an empty store as two servers see it, and closes it when the
// test ends. A store for one process is returned twice.
type Open func(t *testing.T, limits store.Limits) (a, b store.Store)

// shortTTL is for tests that wait for a game to expire. It outlasts the pauses of a busy machine.
const shortTTL = 3 * time.Second

// Run runs the suite.
func Run(t *testing.T, open Open) {
	for _, test := range []struct {
		name   string
		limits store.Limits
		run    func(t *testing.T, a, b store.Store)
	}{
		{"a game reads the same on any server", store.Limits{}, readsTheSame},
		{"a loaded game never changes", store.Limits{}, neverChanges},
		{"a stale draft is refused whole", store.Limits{}, staleDraft},
		{"racing appends are each kept once", store.Limits{}, racingAppends},
		{"a deleted game is gone", store.Limits{}, deleted},
		{"watchers hear of appends and deletion", store.Limits{}, watchers},
		{"the cap counts finished games until deleted", store.Limits{Games: 2}, overallCap},
		{"a client's oldest finished game makes room", store.Limits{GamesPerClient: 3}, clientCap},
		{"a game with two people or the key never makes room", store.Limits{GamesPerClient: 2}, neverEvicted},
		{"idle games leave the share, and make room", store.Limits{Games: 6, GamesPerClient: 5, Idle: shortTTL}, idle},
		{"a game outlives its deadline by the idle time", store.Limits{TTL: shortTTL}, outlivesDeadline},
		{"a game that was just joined is not deleted", store.Limits{}, joinedMeanwhile},
		{"games are listed by ref and phase", store.Limits{}, listed},
		{"racing results are each listed once", store.Limits{}, racingResults},
		{"racing creations stop at the cap", store.Limits{Games: 5}, racingCreations},
		{"expiry makes room under both caps", store.Limits{Games: 1, GamesPerClient: 1, TTL: shortTTL}, expiry},
		{"a game in use stays alive and counted", store.Limits{GamesPerClient: 3, TTL: shortTTL}, keptAlive},
		{"a lease has one holder", store.Limits{}, oneHolder},
		{"leases and counters expire", store.Limits{}, leasesAndCountersExpire},
		{"a key has its latest value until it expires", store.Limits{}, savedKeys},
		{"counters add up across servers", store.Limits{}, counters},
		{"an id is created once", store.Limits{GamesPerClient: 1}, createdOnce},
		{"a lobby offers its oldest game", store.Limits{}, oldestFirst},
		{"a game whose creator has gone is not offered", store.Limits{}, creatorGone},
		{"a lobby lists its live games, oldest first", store.Limits{}, waitingList},
		{"equal refs are never matched", store.Limits{}, equalRefs},
		{"only one of several racing games waits", store.Limits{}, racingMatches},
		{"a game is overdue until a server handles it", store.Limits{}, overdueUntilHandled},
		{"only a game's latest deadline counts", store.Limits{}, deadlinesMove},
		{"racing servers are given each overdue game once", store.Limits{}, racingSweeps},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			if test.limits.TTL == 0 {
				test.limits.TTL = time.Hour
			}
			a, b := open(t, test.limits)
			Want(t, a.Check(t.Context()), nil)
			test.run(t, a, b)
		})
	}
}

const racers = 20

// race runs racers at once, half on each server.
func race(a, b store.Store, racer func(i int, s store.Store)) {
	var all sync.WaitGroup
	for i := range racers {
		all.Go(func() { racer(i, []store.Store{a, b}[i%2]) })
	}
	all.Wait()
}
