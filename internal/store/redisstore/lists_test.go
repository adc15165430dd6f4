package redisstore

import (
	"testing"
	"time"

	"periscope/internal/record/codec"
	"periscope/internal/redistest"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

func TestAResultIsListedOnceIfItsServerDiesJustAfterTheCommit(t *testing.T) {
	t.Parallel()
	url := redistest.Start(t).URL()
	dying := open(t, url, noLimits)
	g := storetest.CreateGame(t, dying, "ann")
	end := storetest.DraftResignation(t, g, 0)
	storetest.Want(t, dying.remindToList(t.Context(), g), nil)
	// A sweep that comes before the commit must leave the reminder.
	storetest.Want(t, dying.repairLists(t.Context(), reminderName(g.ID, g.Version())), nil)
	command(t, dying, "RPUSH", gameKey(g.ID), codec.Commit(end))
	dying.Close()

	s := open(t, url, noLimits)
	storetest.Eventually(t, "only the reminder of the expiry is left", func() bool {
		return command(t, s, "ZCARD", listRemindersKey) == int64(1)
	})
	last := storetest.WantList(t, s, storetest.Results, 0, end.Game)

	// A slow server then lists the earlier version, and another lists the result again.
	storetest.Want(t, s.updateLists(t.Context(), g, time.Hour, ""), nil)
	storetest.Want(t, s.updateLists(t.Context(), end.Game, time.Hour, ""), nil)
	storetest.WantList(t, s, storetest.Results, last)
	storetest.WantList(t, s, storetest.Results, 0, end.Game)
}

func TestAFollowerMissesNoResultAfterRedisLosesItsData(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL(), noLimits)
	var last int64
	for range 2 {
		end := storetest.DraftResignation(t, storetest.CreateGame(t, s, "ann"), 0)
		storetest.Want(t, s.Append(t.Context(), end), nil)
		last = storetest.WantList(t, s, storetest.Results, last, end.Game)
		server.Restart()
	}
}

func BenchmarkList(b *testing.B) {
	storetest.BenchmarkList(b, func() store.Store {
		return open(b, redistest.Start(b).URL(), store.Limits{TTL: time.Hour})
	})
}
