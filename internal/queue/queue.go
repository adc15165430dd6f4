// Package queue shares a few slots for slow calls among many games. Clients take
// turns, and work that could not finish in time is refused as early as possible.
package queue

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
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
	// round is that of the last waiter to get a slot.
	round     int
	durations []time.Duration
	// mean is the usual length of the work, and fair is enough for nearly all of it.
	mean, fair time.Duration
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

// join returns how long w may wait.
func (q *Queue) join(w *waiter) time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	left := time.Until(w.deadline)
	if q.used < q.slots {
		q.used++
		w.admitted <- true
		return left
	}
	// Each of a client's waiters has a round of its own.
	w.round = q.round + 1
	for _, other := range q.waiters {
		if other.client == w.client {
			w.round = max(w.round, other.round+1)
		}
	}
	at, _ := slices.BinarySearchFunc(q.waiters, w.round+1, func(other *waiter, round int) int { return other.round - round })
	q.waiters = slices.Insert(q.waiters, at, w)
	q.shed()
	if q.fair == 0 {
		return left / 2 // Nothing has finished yet to estimate from.
	}
	return left - q.fair
}

// leave reports whether w got a slot before it could leave.
func (q *Queue) leave(w *waiter) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if at := slices.Index(q.waiters, w); at >= 0 {
		q.waiters = slices.Delete(q.waiters, at, at+1)
		return false
	}
	return <-w.admitted
}

// shed refuses the waiters whose turn will probably come too late.
func (q *Queue) shed() {
	now, ahead := time.Now(), 0
	q.waiters = slices.DeleteFunc(q.waiters, func(w *waiter) bool {
		wait := q.mean * time.Duration(ahead) / time.Duration(q.slots)
		if now.Add(wait + q.fair).After(w.deadline) {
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
	q.shed()
	if len(q.waiters) == 0 {
		q.used--
		return
	}
	next := q.waiters[0]
	q.waiters, q.round = slices.Delete(q.waiters, 0, 1), next.round
	next.admitted <- true
}

func (q *Queue) learn(took time.Duration) {
	q.durations = append(q.durations[max(0, len(q.durations)+1-remembered):], took)
	var sum time.Duration
	for _, d := range q.durations {
		sum += d
	}
	q.mean = sum / time.Duration(len(q.durations))
	// The 90th percentile and a quarter more, so that one stall shuts nobody out.
	sorted := slices.Sorted(slices.Values(q.durations))
	q.fair = sorted[len(sorted)*9/10] * 5 / 4
}

// Usual is how long the work usually takes, or 0 if that is not known yet.
func (q *Queue) Usual() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.mean
}
