//go:build unix

package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"periscope/internal/redistest"
)

func TestFaults(t *testing.T) {
	binary := build(t)
	// The scenarios mostly wait, so they all run at once, whatever -parallel is.
	var all sync.WaitGroup
	for name, scenario := range map[string]func(*testing.T, string){
		"any replica serves any request":             anyReplica,
		"a seed gives the same game in either store": eitherStore,
		"one replica takes each turn":                oneReplicaATurn,
		"a replica is killed while its model thinks": killedMidTurn,
		"replicas are killed under load":             killedUnderLoad,
		"a server on a file is killed under load":    killedOnAFile,
		"the disk refuses writes":                    diskRefuses,
		"Redis is unreachable":                       redisUnreachable,
		"Redis stalls":                               redisStalls,
		"Redis crashes under load":                   redisCrashes,
		"SIGTERM with streams and model calls open":  terminated,
		"the model never answers":                    stalledModel,
		"clients are slow or never read":             slowClients,
		"Redis is full, or its user lacks a right":   redisRefuses,
		"a primary dies under Sentinel":              sentinelFailover,
		"people play on one Redis":                   peopleOnOneRedis,
		"people play on a cluster":                   peopleOnACluster,
	} {
		all.Go(func() { t.Run(name, func(t *testing.T) { scenario(t, binary) }) })
	}
	all.Wait()
}

func killedMidTurn(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t))
	a, b := c.both()
	g := c.newGame(t, "llm", false, 1)
	c.wantIdle(t)
	c.model.stalled.Store(true)
	g.shootAt(t, a)
	c.model.awaitOpen(t, 1)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	left := background(t, func(context.Context) error {
		b.send(ctx, request{path: g.path + "/events"})
		return nil
	})
	time.Sleep(lease * 3 / 2)
	if calls := c.model.moves.Load(); calls != 1 {
		t.Fatalf("%d calls were made for one turn while its replica lived", calls)
	}

	// The open stream is all that the other replica needs to take over.
	a.kill()
	eventually(t, "the other replica asks the model", func() bool { return c.model.moves.Load() == 2 })
	leave()
	left()
	c.model.stalled.Store(false)
	wantSource(t, g.begin(t)(), "llm", "")
	c.wantIdle(t)
}

func killedUnderLoad(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t))
	c.playUnderFaults(t, 2, 3, func(rng *rand.Rand) {
		i := rng.IntN(len(c.replicas))
		c.replicas[i].Load().kill()
		c.start(t, i)
	})
}

// wantOutage checks that a replica without its store is alive, and says so at once.
func wantOutage(t *testing.T, r *replica, g *game) {
	t.Helper()
	// The store waits 2 s. The rest is for a busy machine.
	const limit = 10 * time.Second
	r.must(t, request{path: "/healthz"}, http.StatusOK)
	var refusals []func()
	requests := []request{{path: "/readyz"}, {path: g.path}, {path: g.path + "/events"}, g.nextShot(""), create("{}")}
	for _, q := range requests {
		refusals = append(refusals, background(t, func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			return r.refuses(ctx, q, http.StatusServiceUnavailable, "store_unavailable")
		}))
	}
	for _, refused := range refusals {
		refused()
	}
}

func (c *deployment) awaitReady(t *testing.T) {
	t.Helper()
	for i := range c.replicas {
		eventually(t, "/readyz passes", func() bool {
			status, _ := c.replicas[i].Load().send(t.Context(), request{path: "/readyz"})
			return status == http.StatusOK
		})
	}
}

func redisUnreachable(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t, durable...))
	g := c.newGame(t, "solver", true, 3)
	g.shootAt(t, c.next())
	c.redis.Kill()
	// One replica sees Redis go, and the other starts without it.
	c.replicas[1].Load().kill()
	c.start(t, 1)
	a, b := c.both()
	wantOutage(t, a, g)
	wantOutage(t, b, g)

	c.redis.Restart()
	c.awaitReady(t)
	g.begin(t)()
	c.wantIdle(t)
}

func redisStalls(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t))
	g := c.newGame(t, "solver", true, 4)
	c.playUnderFaults(t, 4, 1, func(*rand.Rand) {
		check(t, c.redis.Process().Signal(syscall.SIGSTOP))
		a, b := c.both()
		wantOutage(t, a, g)
		wantOutage(t, b, g)
		// Redis now runs the commands that the replicas have given up on.
		check(t, c.redis.Process().Signal(syscall.SIGCONT))
		c.awaitReady(t)
	})
	g.begin(t)()
}

func redisCrashes(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t, durable...))
	c.playUnderFaults(t, 5, 3, func(*rand.Rand) { c.redis.Restart() })
}

func redisRefuses(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t))
	a, b := c.both()
	g := c.newGame(t, "solver", true, 10)
	says := func(q request, words string) {
		t.Helper()
		if body := a.must(t, q, http.StatusServiceUnavailable); !strings.Contains(string(body), words) {
			t.Errorf("%s does not say %q: %s", q.path, words, body)
		}
	}

	c.redis.Do("CONFIG", "SET", "maxmemory", 1)
	for _, q := range []request{{path: "/readyz"}, create("{}"), g.nextShot("")} {
		says(q, "the game store is full")
	}
	b.must(t, request{path: g.path}, http.StatusOK)
	c.redis.Do("CONFIG", "SET", "maxmemory", 0)
	c.awaitReady(t)

	c.redis.Do("ACL", "SETUSER", "default", "resetchannels")
	says(request{path: "/readyz"}, "lacks a right")
	says(g.nextShot(""), "lacks a right")
	c.redis.Do("ACL", "SETUSER", "default", "allchannels")
	c.awaitReady(t)
	g.begin(t)()
}

func sentinelFailover(t *testing.T, binary string) {
	watched := redistest.StartSentinel(t)
	c := startDeploymentOn(t, binary, watched.URL())
	g := c.newGame(t, "llm", false, 11)
	c.model.stalled.Store(true)
	g.shootAt(t, c.next())
	c.model.awaitOpen(t, 1)
	watched.AwaitCopy()
	finish := g.begin(t)

	watched.Primary.Kill()
	c.model.stalled.Store(false)
	wantSource(t, finish(), "llm", "")
	c.awaitReady(t)
}

func terminated(t *testing.T, binary string) {
	// With this lease, the game goes on only if the replica gives its turn up.
	c := startDeployment(t, binary, redistest.Start(t), "--lease=1h")
	a, _ := c.both()
	g := c.newGame(t, "llm", true, 6)
	c.wantIdle(t)
	c.model.stalled.Store(true)
	streamEnded := background(t, func(ctx context.Context) error { return g.listen(ctx, a) })
	var (
		status int
		body   []byte
	)
	answered := background(t, func(ctx context.Context) error {
		status, body = a.send(ctx, g.nextShot("?wait=300"))
		return nil
	})
	// One call is for the move, and one for talk.
	c.model.awaitOpen(t, 2)
	eventually(t, "the stream is open", func() bool { return a.metric(t, "periscope_open_streams") == 1 })

	// This Redis keeps nothing on disk, which the server warned of.
	atStart := a.log()
	a.stopped.Store(true)
	check(t, a.command.Process.Signal(syscall.SIGTERM))
	streamEnded()
	answered()
	if status != http.StatusOK {
		t.Fatalf("the stored shot got %d %s", status, body)
	}
	g.acknowledge(decoded[outcome](t, body))
	check(t, a.command.Wait())
	if log := strings.TrimPrefix(a.log(), atStart); log != "" {
		t.Errorf("a clean stop warned:\n%s", log)
	}
	c.model.awaitOpen(t, 0)

	c.model.stalled.Store(false)
	wantSource(t, g.begin(t)(), "llm", "")
	c.wantIdle(t)
}

func stalledModel(t *testing.T, binary string) {
	c := startDeployment(t, binary, redistest.Start(t), "--llm-timeout=100ms")
	c.model.stalled.Store(true)
	wantSource(t, c.newGame(t, "llm", true, 7).begin(t)(), "fallback", "timeout")
	c.model.awaitOpen(t, 0)
	c.wantIdle(t)
}
