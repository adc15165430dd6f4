package memstore

import (
	"flag"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"periscope/internal/record"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

func TestMain(m *testing.M) {
	// The slow tests only wait for games to expire, so more run at once than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

func TestMemory(t *testing.T) {
	storetest.Run(t, func(_ *testing.T, limits store.Limits) (a, b store.Store) {
		m := New(limits)
		return m, m
	})
}

func TestOnlyTheIdleOnesOfManyGamesExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		games := make([]*record.Game, 4000)
		m := New(store.Limits{TTL: time.Hour, GamesPerClient: len(games)})
		for i := range games {
			games[i] = storetest.CreateGame(t, m, "ann")
		}
		stale := storetest.DraftMessages(t, games[0], "late")
		for i, g := range games {
			games[i] = storetest.AppendMessages(t, m, g, strconv.Itoa(i))
		}
		storetest.Want(t, m.Append(t.Context(), stale), store.ErrConflict)
		storetest.Want(t, m.Create(t.Context(), storetest.NewGame(t, "ann")), store.ErrClientFull)

		time.Sleep(40 * time.Minute)
		for _, g := range games[:3000] {
			storetest.WantStored(t, m, g)
		}
		time.Sleep(40 * time.Minute)
		if n, _ := m.Len(t.Context()); n != 3000 {
			t.Errorf("%d games are left, want the 3000 that were read", n)
		}
		storetest.CreateGame(t, m, "ann")
	})
}

func BenchmarkList(b *testing.B) {
	storetest.BenchmarkList(b, func() store.Store { return New(store.Limits{TTL: time.Hour}) })
}
