package redisstore

import (
	"log/slog"
	"strings"
	"testing"

	"periscope/internal/redistest"
	"periscope/internal/store/storetest"
)

func TestARedisThatMayEvictIsRefusedWhereItCanBeAsked(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "--maxmemory", "50mb", "--maxmemory-policy", "volatile-lru")
	restricted := "redis://periscope:secret@" + server.Addr()
	grant(server, documentedRights)
	_, err := Open(restricted, noLimits, slog.New(slog.DiscardHandler))
	wantFailure(t, err, "with maxmemory-policy volatile-lru, it may evict live games")

	grant(server, documentedRights+" -info")
	if _, log := openWithLog(t, restricted); !strings.Contains(log(), "+info") {
		t.Errorf("the log is %s", log())
	}

	server.Kill()
	_, log := openWithLog(t, server.URL())
	storetest.Eventually(t, "the outage is logged", func() bool { return strings.Contains(log(), "retrying") })
	server.Restart()
	storetest.Eventually(t, "the policy is logged", func() bool { return strings.Contains(log(), "may evict") })
}

func TestARedisThatKeepsNothingOnDiskGetsAWarning(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	for _, test := range []struct {
		save, appendOnly string
		warns            bool
	}{{"", "no", true}, {"60 1", "no", false}, {"", "yes", false}} {
		server.Do("CONFIG", "SET", "save", test.save)
		server.Do("CONFIG", "SET", "appendonly", test.appendOnly)
		if _, log := openWithLog(t, server.URL()); strings.Contains(log(), "nothing on disk") != test.warns {
			t.Errorf("with %+v the log is %s", test, log())
		}
	}
}
