package queue

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A Remote infers the queue inside a server from the order in which its calls
// end, so that a call's time limit covers only the work on that call. Ollama, for
// one, takes any number of calls and works on one at a time.
//
// It assumes that the server takes calls in order, one at a time, until a call
// overtakes others: that proves that all of them were being worked on at once.
// No call is ever sent twice, which would give a slow model a second chance.
// The zero value is ready to use, and is safe for concurrent use.
type Remote struct {
	mu sync.Mutex
	// open holds the calls that have not ended, oldest first.
	open []*remoteCall
	// overtaken is the most calls to each model that one call has overtaken.
	overtaken map[string]int
	// modelsInParallel says that a call has overtaken a call to another model.
	modelsInParallel bool
}

type remoteCall struct {
	model  string
	sent   time.Time
	limit  time.Duration
	timer  *time.Timer
	cancel context.CancelFunc
	// worked and err are set when the call ends.
	worked time.Duration
	err    error
	// own and other count the calls ahead of this one: to its model, and to others.
	own, other ahead
}

type ahead struct {
	// earlier calls were sent before this one. Tied ones were sent so soon after
	// it that they may have arrived first.
	earlier, tied int
	// ends holds the times at which those calls ended.
	ends []time.Time
}

// Do runs call, which reports whether the server answered it, and returns how long
// the server worked on it. Once that reaches limit, it cancels the call's context
// and returns context.DeadlineExceeded.
func (r *Remote) Do(
	ctx context.Context, model string, limit time.Duration, call func(context.Context) (answered bool),
) (time.Duration, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &remoteCall{model: model, sent: time.Now(), limit: limit, cancel: cancel}
	r.add(c)
	answered := call(ctx)

	r.mu.Lock()
	defer r.mu.Unlock()
	if c.err == nil {
		if answered {
			r.noteOvertaking(c)
		}
		r.end(c)
	}
	return c.worked, c.err
}

func (r *Remote) expire(c *remoteCall) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// A call that is still queued gets a new timer when the queue next moves.
	if start, queued := r.start(c); !queued && time.Since(start) >= c.limit && slices.Contains(r.open, c) {
		c.err = context.DeadlineExceeded
		r.end(c)
		c.cancel()
	}
}

func (r *Remote) add(c *remoteCall) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, older := range r.open {
		c.aheadOf(older.model).earlier++
		if older.tiedWith(c) {
			older.aheadOf(c.model).tied++
		}
	}
	r.open = append(r.open, c)
	c.timer = time.AfterFunc(c.limit, func() { r.expire(c) })
}

// end removes a call, and moves the deadlines of the others.
func (r *Remote) end(c *remoteCall) {
	c.timer.Stop()
	start, _ := r.start(c)
	c.worked = time.Since(start)
	at := slices.Index(r.open, c)
	r.open = slices.Delete(r.open, at, at+1)
	for i, waiting := range r.open {
		if i >= at || waiting.tiedWith(c) {
			a := waiting.aheadOf(c.model)
			a.ends = append(a.ends, time.Now())
		}
		start, _ := r.start(waiting)
		waiting.timer.Reset(waiting.limit - time.Since(start))
	}
}

func (r *Remote) noteOvertaking(c *remoteCall) {
	overtaken := 0
	for _, slower := range r.open[:slices.Index(r.open, c)] {
		switch {
		case slower.tiedWith(c):
		case slower.model == c.model:
			overtaken++
		default:
			r.modelsInParallel = true
		}
	}
	if r.overtaken == nil {
		r.overtaken = map[string]int{}
	}
	r.overtaken[c.model] = max(r.overtaken[c.model], overtaken)
}

// start returns when the server started on a call. For a call that is still
// queued, it returns when the queue last moved.
func (r *Remote) start(c *remoteCall) (start time.Time, queued bool) {
	start = c.sent
	waitFor := func(a ahead, beside int) {
		if n := min(a.earlier+a.tied-beside, len(a.ends)); n > 0 && a.ends[n-1].After(start) {
			start = a.ends[n-1]
		}
		queued = queued || len(a.ends) < a.earlier-beside
	}
	waitFor(c.own, r.overtaken[c.model])
	if !r.modelsInParallel {
		waitFor(c.other, 0)
	}
	return start, queued
}

func (c *remoteCall) aheadOf(model string) *ahead {
	if model == c.model {
		return &c.own
	}
	return &c.other
}

// tiedWith reports whether a later call may have reached the server first.
func (c *remoteCall) tiedWith(later *remoteCall) bool {
	return later.sent.Sub(c.sent) < min(c.limit/10, time.Second)
}
