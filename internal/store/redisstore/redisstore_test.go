package redisstore

import (
	"flag"
	"log/slog"
	"testing"

	"github.com/redis/go-redis/v9/logging"
	"go.uber.org/goleak"

	"periscope/internal/redistest"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait for Redis, so more run at once than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	logging.Disable()
	goleak.VerifyTestMain(m)
}

func open(t testing.TB, url string, limits store.Limits) *Store {
	t.Helper()
	s, err := Open(url, limits, slog.New(slog.DiscardHandler))
	storetest.Want(t, err, nil)
	t.Cleanup(func() { s.Close() })
	return s
}

// command sends a raw command to the store's Redis.
func command(t testing.TB, s *Store, args ...any) any {
	t.Helper()
	reply, err := s.client.Do(t.Context(), args...).Result()
	storetest.Want(t, err, nil)
	return reply
}

func TestSuite(t *testing.T) {
	t.Parallel()
	storetest.Run(t, func(t *testing.T, limits store.Limits) (a, b store.Store) {
		url := redistest.Start(t).URL()
		return open(t, url, limits), open(t, url, limits)
	})
}
