package llm

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/internal/queue"
)

// overload plays games against a model with 4 slots and a 4 s timeout, for
// 30 s of a fake clock. Each game asks again 0.5 s after its last move.
type overload struct {
	// answered counts each client's moves that the model made.
	answered map[string]int
	// refusals has the wait of each move that fell back.
	refusals   []time.Duration
	sent, used int
}

func runOverload(t *testing.T, clients []string, latency func() time.Duration) overload {
	o := overload{answered: map[string]int{}}
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		s := scripted(func(w http.ResponseWriter, r *http.Request) {
			mu.Lock()
			d := latency()
			mu.Unlock()
			takes(d, shootsWell)(w, r)
		})
		p := s.player(Model{Concurrency: 4, Timeout: 4 * time.Second})
		end := time.Now().Add(30 * time.Second)
		var games sync.WaitGroup
		for i, client := range clients {
			turn := s.turn(t)
			turn.Client = client
			games.Go(func() {
				time.Sleep(time.Duration(i) * time.Millisecond)
				for ; time.Now().Before(end); time.Sleep(time.Second / 2) {
					start := time.Now()
					_, err := p.Move(t.Context(), turn)
					mu.Lock()
					if err == nil {
						o.answered[client]++
						o.used++
					} else {
						o.refusals = append(o.refusals, time.Since(start))
					}
					mu.Unlock()
				}
			})
		}
		games.Wait()
		o.sent = len(s.requests)
	})
	slices.Sort(o.refusals)
	return o
}

func TestAtTenTimesCapacityCallsAreUsedAndTheRestFallBackPromptly(t *testing.T) {
	var rng *rand.Rand
	for name, latency := range map[string]func() time.Duration{
		"1 s":                   func() time.Duration { return time.Second },
		"0.5 s to 1.5 s":        func() time.Duration { return time.Second/2 + time.Duration(rng.Int64N(1e9)) },
		"exponential, mean 1 s": func() time.Duration { return time.Duration(rng.ExpFloat64() * 1e9) },
	} {
		rng = rand.New(rand.NewPCG(1, 2))
		o := runOverload(t, slices.Repeat([]string{"a"}, 40), latency)
		p90 := o.refusals[len(o.refusals)*9/10]
		t.Logf("%s: %d of %d calls used; %d fallbacks, 90%% of them within %v", name, o.used, o.sent, len(o.refusals),
			p90)
		if o.used*10 < o.sent*9 || o.used < 100 || p90 > time.Second {
			t.Errorf("%s: too few calls were used, or fallbacks were slow", name)
		}
	}
}

func TestClientsTakeTurnsAtABusyModel(t *testing.T) {
	clients := append(slices.Repeat([]string{"flood"}, 36), "single", "few", "few", "few")
	o := runOverload(t, clients, func() time.Duration { return time.Second })
	t.Log(o.answered)
	// One game can use a slot every 1.5 s at best. In order of arrival, few would get 9 of 120.
	if o.answered["single"] < 12 || o.answered["few"] < 30 {
		t.Errorf("moves by client: %v", o.answered)
	}
}

func TestAnIdleModelIsAlwaysCalled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := scripted(hangs, hangs, shootsWell)
		p := s.player(Model{Concurrency: 1})
		for range 2 {
			_, _ = p.Move(t.Context(), s.turn(t))
		}
		s.mustShoot(t, p)
	})
}

func TestNoRetryStartsWithLessTimeThanTheLastCallTook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := scripted(takes(40*time.Second, says("Hmm."))), time.Now()
		s.mustFail(t, s.player(Model{Timeout: time.Minute}), "timeout")
		equal(t, "calls and wait", fmt.Sprint(len(s.requests), time.Since(start)), "1 40s")
	})
}

// busyMeter is a server whose own limit on calls leaves no time for one.
type busyMeter struct{ ai.Meter }

func (busyMeter) Admit(context.Context) error { return queue.ErrBusy }

func TestACallThatTheServerHasNoTimeForIsATimeoutAndNotASpentBudget(t *testing.T) {
	s := scripted(shootsWell)
	turn := s.turn(t)
	turn.Meter = busyMeter{}
	_, err := s.player(Model{}).Move(t.Context(), turn)
	contains(t, fmt.Sprint(err), "timeout: the model is too busy")
	equal(t, "requests", len(s.requests), 0)
}
