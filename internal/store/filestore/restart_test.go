package filestore

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"periscope/internal/record"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

func wantKey(t *testing.T, s *Store, key, want string) {
	t.Helper()
	if got, err := s.LookUpKey(t.Context(), key); got != want || err != nil {
		t.Errorf("key %s has %q, %v; want %q", key, got, err, want)
	}
}

func TestEverythingAcknowledgedSurvivesACrash(t *testing.T) {
	limits := store.Limits{TTL: time.Hour, Games: 3}
	s := open(t, newPath(t), limits)
	talked := storetest.AppendMessages(t, s, storetest.CreateGame(t, s, "ann"), "hello")
	timed := storetest.CreateTimedGame(t, s, "ann", 10)
	check(t, s.Delete(t.Context(), storetest.CreateGame(t, s, "ann")))
	resignation := storetest.DraftResignation(t, storetest.CreateGame(t, s, "bob"), 0)
	check(t, s.Append(t.Context(), resignation))
	last := storetest.WantList(t, s, storetest.Results, 0, resignation.Game)
	storetest.WantTotal(t, s, "tokens", 7, time.Hour, 7)
	check(t, s.SaveKey(t.Context(), "create", talked.ID, time.Hour))

	s = open(t, crash(t, s), limits)
	storetest.WantList(t, s, store.List{}, 0, talked, timed, resignation.Game)
	storetest.WantList(t, s, storetest.Results, last)
	storetest.WantOverdue(t, s, 10, timed)
	storetest.WantTotal(t, s, "tokens", 1, time.Hour, 8)
	wantKey(t, s, "create", talked.ID)
	storetest.Want(t, s.Create(t.Context(), storetest.NewGame(t, "cy")), store.ErrFull)
}

// A power cut can leave any part of the log that had not been synced.
func TestALogCutAnywhereLeavesAnEarlierVersion(t *testing.T) {
	s := open(t, newPath(t), anHour)
	versions := []*record.Game{storetest.CreateGame(t, s, "ann")}
	synced, err := s.log.Stat()
	check(t, err)
	for i := range 10 {
		versions = append(versions, storetest.AppendMessages(t, s, versions[i], "one", "two"))
	}
	whole, err := s.log.Stat()
	check(t, err)
	for size := synced.Size(); size < whole.Size(); size += 3001 {
		path := crash(t, s)
		check(t, os.Truncate(path+"-wal", size))
		g, err := open(t, path, anHour).Load(t.Context(), versions[0].ID)
		check(t, err)
		storetest.WantSame(t, g, versions[g.Version()/2])
	}
}

func TestTheLogIsSyncedWithinASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, newPath(t), anHour)
		storetest.CreateGame(t, s, "ann")
		if !s.unsynced.Load() {
			t.Fatal("the write was not noticed")
		}
		time.Sleep(time.Second - time.Millisecond)
		if s.unsynced.Load() {
			t.Error("the log has not been synced")
		}
	})
}

func TestDowntimeExpiresNoGameWhoseClockIsRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := newPath(t)
		s := open(t, path, anHour)
		timed := storetest.CreateTimedGame(t, s, "ann", int(time.Since(storetest.Second(0)).Seconds()))
		untimed := storetest.CreateGame(t, s, "ann")
		check(t, s.Close())
		time.Sleep(30 * 24 * time.Hour)

		s = open(t, path, anHour)
		time.Sleep(time.Minute)
		storetest.WantStored(t, s, timed)
		_, err := s.Load(t.Context(), untimed.ID)
		storetest.Want(t, err, store.ErrNotFound)
	})
}

func TestExpiredGamesLeaveTheFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := newPath(t)
		var sizes []int
		for range 4 {
			s := open(t, path, store.Limits{TTL: time.Minute})
			for range 2 * sweepBatch {
				g := storetest.AppendMessages(t, s, storetest.CreateGame(t, s, "ann"), "a private remark")
				check(t, s.SaveKey(t.Context(), g.ID, "a private remark", time.Minute))
			}
			time.Sleep(time.Minute + 2*time.Second)
			check(t, s.Close())
			file, err := os.ReadFile(path)
			check(t, err)
			if bytes.Contains(file, []byte("a private remark")) {
				t.Fatal("an expired game or key is still in the file")
			}
			sizes = append(sizes, len(file))
		}
		if sizes[3] > sizes[0]*11/10 {
			t.Errorf("the file keeps growing: %v bytes", sizes)
		}
	})
}

func limitPages(t *testing.T, s *Store, pages int) {
	check(t, s.do(func(tx *transaction) error { return tx.conn.Exec(fmt.Sprint("PRAGMA max_page_count = ", pages)) }))
}

func TestAFullDiskRefusesWritesUntilItHasRoom(t *testing.T) {
	s := open(t, newPath(t), anHour)
	g := storetest.CreateGame(t, s, "ann")
	// SQLite raises this to the pages in use, and reports the same error as for a full disk.
	limitPages(t, s, 1)
	tooLarge := storetest.DraftMessages(t, g, strings.Repeat("x", 5000))
	var requests sync.WaitGroup
	for range 20 {
		requests.Go(func() {
			if err := s.Append(t.Context(), tooLarge); !strings.Contains(fmt.Sprint(err), "disk is full") {
				t.Errorf("the move got %v", err)
			}
		})
		requests.Go(func() {
			if n, err := s.Len(t.Context()); n != 1 || err != nil {
				t.Errorf("a read beside it got %d, %v", n, err)
			}
		})
	}
	requests.Wait()
	storetest.Want(t, s.Check(t.Context()), store.ErrOutOfMemory)
	storetest.WantStored(t, s, g)

	limitPages(t, s, 1000)
	check(t, s.Check(t.Context()))
	check(t, s.Append(t.Context(), tooLarge))
	storetest.WantStored(t, open(t, crash(t, s), anHour), tooLarge.Game)
}

func TestADamagedGameSpoilsNoOther(t *testing.T) {
	path := newPath(t)
	s := open(t, path, anHour)
	damaged, whole := storetest.CreateTimedGame(t, s, "ann", 1), storetest.CreateTimedGame(t, s, "ann", 2)
	check(t, s.Close())
	edit(t, path, fmt.Sprint("UPDATE lines SET line = '{' WHERE key = ", lineKey(1, 1)))

	s = open(t, path, anHour)
	if _, err := s.Load(t.Context(), damaged.ID); !strings.Contains(fmt.Sprint(err), "damaged") {
		t.Errorf("loading it got %v", err)
	}
	if overdue, err := s.Overdue(t.Context(), storetest.Second(2)); len(overdue) != 1 || err == nil {
		t.Errorf("%d games are overdue, %v; want the whole one, and an error", len(overdue), err)
	}
	storetest.WantList(t, s, store.List{}, 0, whole)
	check(t, s.Check(t.Context()))
}

var add = flag.Bool("add", false, "write the current format's golden file, if there is none")

// Each golden was written by the release that introduced its format. Never replace one.
func TestEveryFormatStillOpens(t *testing.T) {
	// A bubble's clock always starts at the same time, so nothing in a golden has expired.
	synctest.Test(t, func(t *testing.T) {
		for version := 1; version <= format; version++ {
			golden := filepath.Join("testdata", fmt.Sprintf("format%d.db", version))
			if _, err := os.Stat(golden); err != nil && *add && version == format {
				writeGolden(t, golden)
			}
			file, err := os.ReadFile(golden)
			check(t, err)
			path := newPath(t)
			check(t, os.WriteFile(path, file, ownerOnly))
			checkGolden(t, open(t, path, anHour))
		}
	})
}

func writeGolden(t *testing.T, path string) {
	s := open(t, path, anHour)
	storetest.AppendMessages(t, s, storetest.CreateInvite(t, s, "ann"), "hello")
	storetest.CreateTimedGame(t, s, "ann", 10)
	storetest.Resign(t, s, storetest.CreateGame(t, s, "bob"))
	storetest.WantTotal(t, s, "tokens", 7, time.Hour, 7)
	check(t, s.SaveKey(t.Context(), "create", "a game", time.Hour))
	check(t, s.Close())
}

func checkGolden(t *testing.T, s *Store) {
	page, err := s.List(t.Context(), store.List{}, 0, 10)
	if len(page.Games) != 3 || err != nil {
		t.Fatalf("the file has %d games, %v", len(page.Games), err)
	}
	invite, timed, resigned := page.Games[0], page.Games[1], page.Games[2]
	if len(invite.Texts) != 1 || invite.Texts[0].Value() != "hello" || !resigned.Closed() {
		t.Errorf("the messages are %v, and the resigned game is %v", invite.Texts, resigned.State.Status)
	}
	storetest.WantList(t, s, store.List{Ref: "ann"}, 0, invite)
	storetest.WantList(t, s, storetest.Results, 0, resigned)
	storetest.WantOverdue(t, s, 10, timed)
	storetest.WantTotal(t, s, "tokens", 1, time.Hour, 8)
	wantKey(t, s, "create", "a game")
	storetest.Resign(t, s, timed)
	storetest.CreateGame(t, s, "cy")
}

// BenchmarkList keeps one game in memory, so that every page is read from the file.
func BenchmarkList(b *testing.B) {
	storetest.BenchmarkList(b, func() store.Store {
		s := open(b, newPath(b), anHour)
		s.cache.Resize(1)
		return s
	})
}
