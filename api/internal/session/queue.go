package session

import (
	"context"
	"sync/atomic"

	"periscope/engine"
)

// A queue lets a few pieces of work run at once, and the rest wait in order.
type queue struct {
	// slots is nil in a queue with no limit.
	slots      chan struct{}
	waiting    atomic.Int64
	maxWaiting int64
}

func newQueue(running, waiting int) *queue {
	q := &queue{maxWaiting: int64(waiting)}
	if running > 0 {
		q.slots = make(chan struct{}, running)
	}
	return q
}

// admit refuses new requests once the queue is full. Work for a game that was
// already accepted skips it, and waits its turn.
func (q *queue) admit() error {
	if q.maxWaiting > 0 && q.waiting.Load() >= q.maxWaiting {
		return engine.Errorf(AtCapacity, "too many searches are waiting (--max-queued-solves): try again shortly")
	}
	return nil
}

func (q *queue) enter(ctx context.Context) error {
	if q.slots == nil {
		return nil
	}
	q.waiting.Add(1)
	defer q.waiting.Add(-1)
	select {
	case q.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) leave() {
	if q.slots != nil {
		<-q.slots
	}
}
