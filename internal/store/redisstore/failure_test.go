package redisstore

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"periscope/internal/record"
	"periscope/internal/record/codec"
	"periscope/internal/redistest"
	"periscope/internal/store"
	"periscope/internal/store/storetest"
)

var noLimits = store.Limits{TTL: time.Hour}

// A lossyProxy can pass a command on and lose its reply.
type lossyProxy struct {
	url string
	// server is where new connections lead.
	server atomic.Pointer[redistest.Server]
	// losses is how many more replies of "ok" or of a total to lose.
	losses atomic.Int32
	// meanwhile, if set, runs between a command and the loss of its reply.
	meanwhile atomic.Pointer[func()]
}

func newLossyProxy(t *testing.T, server *redistest.Server) *lossyProxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	storetest.Want(t, err, nil)
	t.Cleanup(func() { listener.Close() })
	l := &lossyProxy{url: "redis://" + listener.Addr().String()}
	l.server.Store(server)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go l.forward(client, l.server.Load().Addr())
		}
	}()
	return l
}

func (l *lossyProxy) forward(client net.Conn, addr string) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	defer server.Close()
	go func() { _, _ = io.Copy(server, client); server.Close() }()
	for buffer := make([]byte, 1<<16); ; {
		n, err := server.Read(buffer)
		reply := string(buffer[:n])
		if (strings.Contains(reply, "$2\r\nok\r\n") || reply == "$1\r\n1\r\n") && l.losses.Add(-1) >= 0 {
			if act := l.meanwhile.Swap(nil); act != nil {
				(*act)()
			}
			return
		}
		if _, unsent := client.Write(buffer[:n]); err != nil || unsent != nil {
			return
		}
	}
}

func wantFailure(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrConflict) {
		t.Fatalf("got %v, want a failure", err)
	}
	if !strings.Contains(err.Error(), says) {
		t.Fatalf("got %v, want it to say %q", err, says)
	}
}

func TestALostReplyIsNeitherAConflictNorASecondWrite(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	proxy := newLossyProxy(t, server)
	far := open(t, proxy.url, store.Limits{TTL: time.Hour, Games: 1})
	near := open(t, server.URL(), noLimits)

	proxy.losses.Store(1)
	g := storetest.CreateGame(t, far, "ann")

	mine := storetest.DraftMessages(t, g, "mine")
	theirs := storetest.DraftMessages(t, mine.Game, "theirs")
	proxy.meanwhile.Store(new(func() {
		if err := near.Append(t.Context(), theirs); err != nil {
			t.Error(err)
		}
	}))
	proxy.losses.Store(1)
	storetest.Want(t, far.Append(t.Context(), mine), nil)
	storetest.WantStored(t, far, theirs.Game)

	doubtful := storetest.DraftMessages(t, theirs.Game, "in doubt")
	proxy.losses.Store(2)
	wantFailure(t, far.Append(t.Context(), doubtful), "redis at")
	storetest.WantStored(t, far, doubtful.Game)

	proxy.losses.Store(1)
	_, err := far.Increment(t.Context(), "calls", 1, time.Hour)
	wantFailure(t, err, "redis at")
	storetest.WantTotal(t, near, "calls", 0, time.Hour, 1)
}

func TestARecordThatWentBackOrDivergedOverrulesTheCache(t *testing.T) {
	t.Parallel()
	for name, rewritten := range map[string][]string{"older": {}, "as long": {"other"}, "longer": {"other", "lost"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			url := server.URL()
			writer, reader, other := open(t, url, noLimits), open(t, url, noLimits), open(t, url, noLimits)
			g := storetest.CreateGame(t, writer, "ann")
			command(t, writer, "SAVE")
			lost := storetest.AppendMessages(t, writer, g, "lost")
			storetest.WantStored(t, reader, lost)

			server.Restart()
			for _, text := range rewritten {
				g = storetest.AppendMessages(t, other, g, text)
			}
			storetest.WantStored(t, reader, g)
			// One still has the lost move in its cache, and the other has caught up.
			for _, s := range []*Store{writer, reader} {
				d := storetest.DraftMessages(t, lost, "and then")
				storetest.Want(t, s.Append(t.Context(), d), store.ErrConflict)
			}
			storetest.WantStored(t, writer, g)
		})
	}
}

func TestAnIdempotencyKeyThatTheLastReleaseStoredIsFound(t *testing.T) {
	t.Parallel()
	s := open(t, redistest.Start(t).URL(), noLimits)
	command(t, s, "ZADD", "periscope:lobby:{2c70e12b7a0646f92279f427c7b38e73}:since", 1, "game")
	if id, err := s.LookUpKey(t.Context(), "key"); id != "game" || err != nil {
		t.Errorf("the key names %q, %v", id, err)
	}
}

func TestALoadReadsOnlyNewLines(t *testing.T) {
	t.Parallel()
	url := redistest.Start(t).URL()
	warm, cold := open(t, url, noLimits), open(t, url, noLimits)
	g := storetest.AppendMessages(t, warm, storetest.CreateGame(t, warm, "ann"), "one")
	g = storetest.AppendMessages(t, open(t, url, noLimits), g, "two")
	command(t, warm, "LSET", gameKey(g.ID), 0, "rubbish")
	storetest.WantStored(t, warm, g)
	_, err := cold.Load(t.Context(), g.ID)
	wantFailure(t, err, "game "+g.ID+": the record is damaged at its header")
}

func TestAStoreOpensWhileRedisIsDownAndSignalsWatchersWhenItIsBack(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	server.Kill()
	s := open(t, server.URL(), noLimits)
	changed, stop := s.Watch("any")
	defer stop()
	for range 2 {
		server.Kill()
		// Failures must not use the pool up.
		for range single(s).Options().PoolSize + 1 {
			_, err := s.Len(t.Context())
			wantFailure(t, err, "redis at "+server.Addr())
		}
		server.Restart()
		storetest.WantSignal(t, changed)
		storetest.Eventually(t, "the store works", func() bool {
			return s.Create(t.Context(), storetest.NewGame(t, "ann")) == nil
		})
	}
}

func single(s *Store) *redis.Client { return s.client.(*redis.Client) }

// fillPool leaves the store with several idle connections.
func fillPool(t *testing.T, s *Store) {
	for range 5 {
		conn := single(s).Conn()
		defer conn.Close()
		storetest.Want(t, conn.Ping(t.Context()).Err(), nil)
	}
}

func TestIdleConnectionsThatRedisDroppedCostNoRequest(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL(), noLimits)
	fillPool(t, s)
	command(t, open(t, server.URL(), noLimits), "CLIENT", "KILL", "TYPE", "normal")
	// An increment is never retried, so its first connection must work.
	storetest.WantTotal(t, s, "calls", 1, time.Hour, 1)
}

func TestAStalledTLSHandshakeEndsWithTheOperationsTime(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	storetest.Want(t, err, nil)
	defer silent.Close()
	// A busy machine may make one try late. A handshake with a deadline of its own
	// would make every try late.
	storetest.Eventually(t, "an operation fails in time", func() bool {
		s := open(t, "rediss://"+silent.Addr().String(), noLimits)
		// Waiting for a place in the pool leaves the handshake only part of the time.
		var callers sync.WaitGroup
		defer callers.Wait()
		for range single(s).Options().PoolSize {
			callers.Go(func() { _, _ = s.Len(t.Context()) })
		}
		time.Sleep(timeout / 10)
		start := time.Now()
		_, err := s.Len(t.Context())
		wantFailure(t, err, "redis at")
		return time.Since(start) <= timeout*3/2
	})
}

func TestWritesFollowTheAddressToANewPrimary(t *testing.T) {
	t.Parallel()
	old, promoted := redistest.Start(t), redistest.Start(t)
	proxy := newLossyProxy(t, old)
	s := open(t, proxy.url, noLimits)
	host, port, _ := net.SplitHostPort(promoted.Addr())
	fillPool(t, s)
	command(t, s, "REPLICAOF", host, port)

	proxy.server.Store(promoted)
	storetest.CreateGame(t, s, "ann")
	storetest.WantTotal(t, s, "calls", 1, time.Hour, 1)
}

func TestAFullRedisRefusesWritesWholeAndStillReadsAndDeletes(t *testing.T) {
	t.Parallel()
	url := redistest.Start(t).URL()
	// The longer idle time makes each load extend the game, which is a write.
	s := open(t, url, store.Limits{TTL: 2 * time.Hour})
	g := storetest.CreateGame(t, open(t, url, noLimits), "ann")
	command(t, s, "CONFIG", "SET", "maxmemory", 1)
	storetest.Want(t, s.Check(t.Context()), store.ErrOutOfMemory)
	storetest.Want(t, s.Create(t.Context(), storetest.NewGame(t, "ann")), store.ErrOutOfMemory)
	storetest.WantStored(t, s, g)
	if left := command(t, s, "PTTL", s.games[0]).(int64); left < (90 * time.Minute).Milliseconds() {
		t.Errorf("the game is counted for only %d ms", left)
	}
	storetest.Want(t, s.Append(t.Context(), storetest.DraftMessages(t, g, "more")), store.ErrOutOfMemory)
	storetest.WantTotal(t, s, "tokens", 0, time.Hour, 0)
	storetest.Want(t, s.Delete(t.Context(), g), nil)
	if keys := command(t, s, "DBSIZE"); keys != int64(0) {
		t.Errorf("%d keys are left", keys)
	}
}

func TestNothingOutlivesItsGamesInRedis(t *testing.T) {
	t.Parallel()
	s := open(t, redistest.Start(t).URL(), store.Limits{TTL: 100 * time.Millisecond})
	storetest.CreateGame(t, s, "ann")
	storetest.CreateGame(t, s, "bob")
	storetest.Eventually(t, "Redis is empty", func() bool { return command(t, s, "DBSIZE") == int64(0) })
}

// openWithLog also returns a function that reads all that the store has logged.
func openWithLog(t *testing.T, url string) (_ *Store, log func() string) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	storetest.Want(t, err, nil)
	s, err := Open(url, noLimits, slog.New(slog.NewTextHandler(file, &slog.HandlerOptions{Level: slog.LevelDebug})))
	storetest.Want(t, err, nil)
	t.Cleanup(func() { s.Close(); file.Close() })
	return s, func() string {
		text, _ := os.ReadFile(file.Name())
		return string(text)
	}
}

func TestThePasswordIsUsedAndNeverShown(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "--requirepass", "right/4711")
	storetest.CreateGame(t, open(t, "redis://:right%2F4711@"+server.Addr()+"/3", noLimits), "ann")

	s, log := openWithLog(t, "redis://:wrong4711@"+server.Addr())
	_, refused := s.Len(t.Context())
	wantFailure(t, refused, "WRONGPASS")
	storetest.Eventually(t, "it is logged", func() bool { return strings.Contains(log(), "WRONGPASS") })
	server.Kill()
	_, unreachable := s.Len(t.Context())
	if shown := fmt.Sprint(refused, unreachable, log()); strings.Contains(shown, "4711") {
		t.Errorf("the password shows in %s", shown)
	}
}

func TestABadURLGetsAdviceAndIsNotQuoted(t *testing.T) {
	for address, advice := range map[string]string{
		"redis://:pass/4711@localhost":           "percent-encoded",
		"redis://user:4711#x@localhost":          "percent-encoded",
		"redis://user:4711?x@localhost":          "percent-encoded",
		"redis://:4711%zz@localhost":             "percent-encoded",
		"redis://4711@localhost":                 "no password",
		"redis://:4711@localhost/games":          "database number",
		"redis://localhost?password=4711":        "option",
		"postgres://user:4711@localhost/games":   "starts with redis://",
		"localhost:4711":                         "starts with redis://",
		"redis://:4711@a:7000,b:7000":            "addr=",
		"redis://:4711@localhost?cluster=yes":    "true or false",
		"redis://:4711@localhost/2?cluster=1":    "other than 0",
		"redis://a?password=4711&master_name=":   "primary's name",
		"redis://a?master_name=m&password=4711@": "percent-encoded",
		"redis:4711":                             "starts with redis://",
	} {
		_, _, err := newClient(address)
		if err == nil || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), "4711") {
			t.Errorf("%s: got %v, want %q and no password", address, err, advice)
		}
	}
	for address, want := range map[string]string{
		"rediss://user:p@ss@example.test:6380/2": "example.test:6380 user p@ss 2 true",
		"redis://[::1]/":                         "[::1]:6379   0 false",
		"redis://":                               "localhost:6379   0 false",
	} {
		client, _, err := newClient(address)
		storetest.Want(t, err, nil)
		o := client.(*redis.Client).Options()
		client.Close()
		got := fmt.Sprintf("%s %s %s %d %t", o.Addr, o.Username, o.Password, o.DB, o.TLSConfig != nil)
		if got != want {
			t.Errorf("%s gave %q, want %q", address, got, want)
		}
	}
}

func TestADeadlineSurvivesAServerThatLooksBeforeItsCommitLands(t *testing.T) {
	t.Parallel()
	s := open(t, redistest.Start(t).URL(), noLimits)
	g := storetest.PauseClock(t, s, storetest.CreateTimedGame(t, s, "ann", 5))
	storetest.WantOverdue(t, s, 5)
	slow := storetest.DraftResume(t, g, 10)
	storetest.Want(t, s.scheduleAhead(t.Context(), g, slow.Game), nil)
	storetest.WantOverdue(t, s, 10)
	command(t, s, "RPUSH", gameKey(g.ID), codec.Commit(slow))
	storetest.WantOverdue(t, s, 20, slow.Game)

	storetest.Resign(t, s, slow.Game)
	storetest.WantOverdue(t, s, 30)
	if left := command(t, s, "ZCARD", s.deadlines[0]); left != int64(0) {
		t.Errorf("%d reminders are left", left)
	}
}

func TestADamagedGameHoldsUpNoOtherDeadline(t *testing.T) {
	t.Parallel()
	url := redistest.Start(t).URL()
	s := open(t, url, noLimits)
	games := make([]*record.Game, claimBatch+10)
	for i := range games {
		games[i] = storetest.CreateTimedGame(t, s, "ann", 10)
	}
	command(t, s, "RPUSH", gameKey(games[0].ID), "rubbish")
	found := 0
	storetest.Eventually(t, "the others are overdue", func() bool {
		overdue, _ := s.Overdue(t.Context(), storetest.Second(10))
		found += len(overdue)
		return found == len(games)-1
	})
}
