package filestore

import (
	"flag"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more run at once than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

var (
	anHour  = store.Limits{TTL: time.Hour}
	discard = slog.New(slog.DiscardHandler)
)

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "games.db") }

func open(t testing.TB, path string, limits store.Limits) *Store {
	t.Helper()
	s, err := Open(path, limits, discard)
	storetest.Want(t, err, nil)
	t.Cleanup(func() { storetest.Want(t, s.Close(), nil) })
	return s
}

func TestSuite(t *testing.T) {
	// With room for one game in memory, nearly every call reads the file.
	for name, cached := range map[string]int{"from memory": cachedGames, "from the file": 1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storetest.Run(t, func(t *testing.T, limits store.Limits) (a, b store.Store) {
				s := open(t, newPath(t), limits)
				s.cache.Resize(cached)
				return s, s
			})
		})
	}
}
