package scheduler

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai/game"
)

// work takes d of the bubble's fake time, with a checkpoint each millisecond.
func work(d time.Duration) func(game.Pacer) error {
	return func(pacer game.Pacer) error {
		for range d / time.Millisecond {
			time.Sleep(time.Millisecond)
			if err := pacer.Checkpoint(); err != nil {
				return err
			}
		}
		return nil
	}
}

// flood starts n searches of d each, which end with the test.
func flood(t *testing.T, s *Scheduler, flow Flow, n int, d time.Duration) {
	var searches sync.WaitGroup
	t.Cleanup(searches.Wait)
	for range n {
		searches.Go(func() { _ = s.Run(t.Context(), flow, work(d)) })
	}
	synctest.Wait()
}

func timed(t *testing.T, s *Scheduler, flow Flow, d time.Duration) time.Duration {
	start := time.Now()
	if err := s.Run(t.Context(), flow, work(d)); err != nil {
		t.Fatal(err)
	}
	return time.Since(start)
}

func TestAFloodDoesNotHoldUpAnotherFlow(t *testing.T) {
	for _, test := range []struct {
		flood, other Flow
		work, most   time.Duration
	}{
		{Flow{"a", true}, Flow{"b", false}, 20 * time.Millisecond, 22 * time.Millisecond},
		{Flow{"a", false}, Flow{"b", false}, 20 * time.Millisecond, 22 * time.Millisecond},
		{Flow{"a", true}, Flow{"a", false}, time.Second, 1150 * time.Millisecond},
		{Flow{"a", true}, Flow{"b", true}, time.Second, 2010 * time.Millisecond},
		{Flow{"a", false}, Flow{"b", true}, time.Second, (1+longCharge)*time.Second + headStart},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := New(1, 64)
			flood(t, s, test.flood, 65, 5*time.Second)
			time.Sleep(time.Second)
			if took := timed(t, s, test.other, test.work); took > test.most {
				t.Errorf("%+v: took %v", test, took)
			}
		})
	}
}

func TestOneSearchAfterAnotherEarnsOneHeadStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(1, 0)
		flood(t, s, Flow{Client: "a"}, 1, time.Minute)
		var took time.Duration
		for range 100 {
			took += timed(t, s, Flow{Client: "b"}, 10*time.Millisecond)
		}
		if took < 2*time.Second-2*headStart {
			t.Errorf("a second of work beside another client's took %v", took)
		}
	})
}

func TestOnlyAFlowOverItsShareIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(1, 8)
		flood(t, s, Flow{"a", true}, 8, time.Minute)
		if !s.Admits(Flow{"a", true}) {
			t.Error("refused with 7 of 8 waiting")
		}
		flood(t, s, Flow{"b", true}, 3, time.Minute)
		admitted := map[Flow]bool{{"a", true}: false, {"a", false}: true, {"b", true}: true, {"c", true}: true}
		for flow, want := range admitted {
			if s.Admits(flow) != want {
				t.Errorf("Admits(%+v) is not %v", flow, want)
			}
		}
	})
}

func TestManyClientsKeepFewSearchesInMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			s       = New(2, 0)
			clients sync.WaitGroup
			started atomic.Int64
		)
		for i := range 50 {
			clients.Go(func() {
				_ = s.Run(t.Context(), Flow{fmt.Sprint(i), true}, func(pacer game.Pacer) error {
					if n := started.Add(1); n > 2*startedPerSlot {
						t.Errorf("%d searches have started", n)
					}
					defer started.Add(-1)
					return work(50 * time.Millisecond)(pacer)
				})
			})
		}
		start := time.Now()
		clients.Wait()
		if time.Since(start) < 50*50*time.Millisecond/2 || len(s.flows) > 0 || s.running > 0 {
			t.Errorf("took %v, and left %d flows and %d running", time.Since(start), len(s.flows), s.running)
		}
	})
}

func TestASearchThatWaitedToStartDoesNotThenHoldUpShortOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(1, 0)
		for i := range startedPerSlot + 1 {
			flood(t, s, Flow{fmt.Sprint(i), true}, 1, time.Second)
		}
		for range 50 {
			time.Sleep(100 * time.Millisecond)
			if took := timed(t, s, Flow{Client: "b"}, 2*time.Millisecond); took > 5*time.Millisecond {
				t.Fatalf("took %v", took)
			}
		}
	})
}

func TestACancelledSearchFreesItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(1, 0)
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		// The first is paused when it is cancelled, and the second has not started.
		for range 2 {
			go func() {
				if err := s.Run(ctx, Flow{"a", true}, work(time.Minute)); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v", err)
				}
			}()
		}
		time.Sleep(10 * time.Millisecond)
		timed(t, s, Flow{Client: "b"}, 80*time.Millisecond)
		if len(s.flows) > 0 || s.running > 0 {
			t.Errorf("left %d flows and %d running", len(s.flows), s.running)
		}
	})
}
