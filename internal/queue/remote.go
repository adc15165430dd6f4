package queue

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

// ErrStillQueued says that a call's time ran out before the server had started on it.
var ErrStillQueued = errors.New("the call never left the endpoint's queue")

// A Remote infers the queue inside a server from the order in which its calls
// end, so that a call's time limit covers only the work on that call. Ollama, for
// one, takes any number of calls and works on one at a time.
//
// It assumes that the server takes calls in order, one at a time, until a call
// overtakes others: that proves that all of them were being worked on at once.
// The zero value is ready to use, and is safe for concurrent use.
type Remote struct {
	mu sync.Mutex
	// open holds the calls that have not ended, oldest first.
	open []*remoteCall
	// overtaken is the most calls to each model that one call has overtaken.
	overtaken map[string]int
	// modelsInParallel says that a call has overtaken a call to another model.
	modelsInParallel bool
	// stalled says that the last call to end was given up on.
	stalled bool
}

type remoteCall struct {
	model string
	sent  time.Time
	limit time.Duration
	timer *time.Timer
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

// Do runs call, and cancels its context once the server has worked on it for limit.
// It returns the time worked, which is at least limit if the time ran out. The
// error is ErrStillQueued or nil.
func (r *Remote) Do(
	ctx context.Context, model string, limit time.Duration, call func(context.Context),
) (time.Duration, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &remoteCall{model: model, sent: time.Now(), limit: limit}
	var (
		worked time.Duration
		err    error
	)
	// finish ends the call once: when its time runs out, or else when it returns.
	finish := func(timedOut bool) {
		r.mu.Lock()
		defer r.mu.Unlock()
		start, queued := r.start(c)
		if !slices.Contains(r.open, c) || timedOut && time.Since(start) < limit {
			return
		}
		worked = time.Since(start)
		if timedOut && queued {
			err = ErrStillQueued
		}
		r.end(c, !timedOut && ctx.Err() == nil)
		cancel()
	}
	r.add(c, func() { finish(true) })
	call(ctx)
	finish(false)
	return worked, err
}

func (r *Remote) add(c *remoteCall, expire func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, older := range r.open {
		c.aheadOf(older.model).earlier++
		if older.tiedWith(c) {
			older.aheadOf(c.model).tied++
		}
	}
	r.open = append(r.open, c)
	c.timer = time.AfterFunc(c.limit, expire)
}

// end removes a call, and moves the deadlines of the others.
func (r *Remote) end(c *remoteCall, answered bool) {
	c.timer.Stop()
	at := slices.Index(r.open, c)
	if answered {
		r.noteOvertaking(c, r.open[:at])
	}
	r.open = slices.Delete(r.open, at, at+1)
	// Giving up on a call frees the server for the next. If that fails too, the
	// server is probably down, and more waiting would only hide it.
	makesRoom := answered || !r.stalled
	r.stalled = !answered
	for _, waiting := range r.open {
		if a := waiting.aheadOf(c.model); makesRoom && len(a.ends) < a.earlier+a.tied {
			a.ends = append(a.ends, time.Now())
		}
		start, _ := r.start(waiting)
		waiting.timer.Reset(time.Until(start.Add(waiting.limit)))
	}
}

func (r *Remote) noteOvertaking(c *remoteCall, older []*remoteCall) {
	overtaken := 0
	for _, slower := range older {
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
