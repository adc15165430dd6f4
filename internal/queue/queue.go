// Package queue times slow calls that must wait for one another.
//
// Start with Queue, which shares a few slots among many games: clients take turns,
// and work that could not finish in time is refused as early as possible. Remote
// is for the opposite case, in which the queue is inside someone else's server.
package queue

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"sync"
	"time"
)

// ErrBusy says that no slot will be free while there is still time to use it.
var ErrBusy = errors.New("no slot is free in time")

// remembered is how many of the latest durations the estimates come from.
const remembered = 32

// A Queue is a semaphore with deadlines and round-robin order. It is safe for
// concurrent use.
type Queue struct {
	slots int

	mu   sync.Mutex
	used int
	// waiters is ordered by round, and within a round by arrival.
	waiters []*waiter
	// round is the round of the last waiter that got a slot.
	round     int
	durations []time.Duration
	// mean is the usual length of the work, and ample is enough for nearly all of it.
	mean, ample time.Duration
}

type waiter struct {
	client   string
	round    int
	deadline time.Time
	// admitted gets one value, as the waiter leaves the queue.
	admitted chan bool
}

// New returns a queue with some slots. Zero is no limit.
func New(slots int) *Queue { return &Queue{slots: cmp.Or(slots, math.MaxInt)} }

// Acquire takes a slot for work that must end by ctx's deadline. A slot that is
// free is never refused. The caller must then Release it.
func (q *Queue) Acquire(ctx context.Context, client string) error {
	deadline, limited := ctx.Deadline()
	if !limited {
		deadline = time.Now().AddDate(1, 0, 0)
	}
	w := &waiter{client: client, deadline: deadline, admitted: make(chan bool, 1)}
	giveUp := time.NewTimer(q.join(w))
	defer giveUp.Stop()
	var admitted bool
	select {
	case admitted = <-w.admitted:
	case <-giveUp.C:
		admitted = q.leave(w)
	case <-ctx.Done():
		if q.leave(w) {
			q.Release(0)
		}
		return ctx.Err()
	}
	if !admitted {
		return ErrBusy
	}
	return nil
}

// join adds w to the queue, and returns how long it may wait.
func (q *Queue) join(w *waiter) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	left := time.Until(w.deadline)
	if q.used < q.slots {
		q.used++
		w.admitted <- true
		return left
	}
	// A client gets one slot in each round, so its further waiters go in later rounds.
	w.round = q.round + 1
	for _, other := range q.waiters {
		if other.client == w.client {
			w.round = max(w.round, other.round+1)
		}
	}
	at := sort.Search(len(q.waiters), func(i int) bool { return q.waiters[i].round > w.round })
	q.waiters = slices.Insert(q.waiters, at, w)
	q.refuseHopeless()
	if q.ample == 0 {
		return left / 2 // Nothing has finished yet to estimate from.
	}
	return left - q.ample
}

// leave removes w from the queue. It reports whether w had already been given a slot.
func (q *Queue) leave(w *waiter) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if at := slices.Index(q.waiters, w); at >= 0 {
		q.waiters = slices.Delete(q.waiters, at, at+1)
		return false
	}
	return <-w.admitted
}

// refuseHopeless refuses the waiters whose turn will probably come too late.
func (q *Queue) refuseHopeless() {
	now := time.Now()
	ahead := 0
	q.waiters = slices.DeleteFunc(q.waiters, func(w *waiter) bool {
		wait := q.mean * time.Duration(ahead) / time.Duration(q.slots)
		if now.Add(wait + q.ample).After(w.deadline) {
			w.admitted <- false
			return true
		}
		ahead++
		return false
	})
}

// Release frees a slot. Took is how long the work took, or 0 if that says
// nothing of how long other work will take.
func (q *Queue) Release(took time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if took > 0 {
		q.learn(took)
	}
	q.refuseHopeless()
	if len(q.waiters) == 0 {
		q.used--
		return
	}
	next := q.waiters[0]
	q.waiters = slices.Delete(q.waiters, 0, 1)
	q.round = next.round
	next.admitted <- true
}

func (q *Queue) learn(took time.Duration) {
	q.durations = append(q.durations, took)
	if len(q.durations) > remembered {
		q.durations = q.durations[1:]
	}
	var sum time.Duration
	for _, d := range q.durations {
		sum += d
	}
	q.mean = sum / time.Duration(len(q.durations))
	// The 90th percentile plus a quarter. The maximum would let one stall refuse every waiter.
	sorted := slices.Sorted(slices.Values(q.durations))
	q.ample = sorted[len(sorted)*9/10] * 5 / 4
}

// Usual is how long the work usually takes, or 0 if that is not known yet.
func (q *Queue) Usual() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.mean
}
