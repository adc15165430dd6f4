package session

import "context"

// A queue lets a few pieces of work run at once, and the rest wait in order.
type queue struct {
	// slots is nil in a queue with no limit.
	slots chan struct{}
}

func newQueue(running int) *queue {
	q := &queue{}
	if running > 0 {
		q.slots = make(chan struct{}, running)
	}
	return q
}

func (q *queue) enter(ctx context.Context) error {
	if q.slots == nil {
		return nil
	}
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
