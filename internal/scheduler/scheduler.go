// Package scheduler shares a few cores among the searches of many clients.
//
// It is weighted fair queueing with preemption. A client's short searches are
// one flow and its long ones another. The flow that has been charged least runs
// next, and a running search gives way at its next checkpoint.
package scheduler

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"periscope/ai/game"
)

const (
	// longCharge makes a long search give way to short ones without starving.
	longCharge = 8
	// headStart lets a client that was idle finish a move or two uninterrupted.
	headStart = 100 * time.Millisecond
	// quantum is how far a flow may run ahead before it gives way.
	quantum = 4 * time.Millisecond
	// checkEvery keeps frequent checkpoints off the lock.
	checkEvery = 250 * time.Microsecond
	// startedPerSlot bounds memory, which a paused search keeps. Short and long
	// searches are counted apart.
	startedPerSlot = 4
)

// A Flow is one client's short searches, or its long ones.
type Flow struct {
	Client string
	Long   bool
}

// A Scheduler is safe for concurrent use.
type Scheduler struct {
	slots, maxWaiting int
	start             time.Time

	mu      sync.Mutex
	flows   map[Flow]*queue
	running int
	// clock is the least charge of any flow with a started job. It never falls.
	clock time.Duration
}

// A queue is the state of a flow. It outlives its jobs while it is in debt.
type queue struct {
	Flow
	charged time.Duration
	// waiting has paused jobs first, and then new ones in order of arrival.
	waiting []*job
	// started counts the jobs that are running or paused.
	started int
}

func (q *queue) idle() bool { return q.started == 0 && len(q.waiting) == 0 }

type job struct {
	queue            *queue
	started, running bool
	// resume is closed when the job may run.
	resume chan struct{}
	// chargedAt is when its time was last charged. Checkpoints read it unlocked.
	chargedAt atomic.Int64
}

// New returns a scheduler that runs slots searches at once. Beyond maxWaiting
// short or long ones it admits only clients within their share; zero is no limit.
func New(slots, maxWaiting int) *Scheduler {
	return &Scheduler{slots: max(slots, 1), maxWaiting: maxWaiting, start: time.Now(), flows: map[Flow]*queue{}}
}

func (s *Scheduler) now() time.Duration { return time.Since(s.start) }

// Admits reports whether a new request may add to a flow. It may unless the
// queue is full and the flow has its even share of it already.
func (s *Scheduler) Admits(flow Flow) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := s.flows[flow]
	if s.maxWaiting == 0 || own == nil || len(own.waiting) == 0 {
		return true
	}
	total, flows := 0, 0
	for _, q := range s.flows {
		if q.Long == flow.Long && len(q.waiting) > 0 {
			total, flows = total+len(q.waiting), flows+1
		}
	}
	return total < s.maxWaiting || len(own.waiting)*flows < s.maxWaiting
}

// Run calls search when its turn comes, with a pacer whose checkpoints pause
// it. The error is the search's, or ctx's if that ends first.
func (s *Scheduler) Run(ctx context.Context, flow Flow, search func(game.Pacer) error) error {
	j, resume := s.add(flow)
	defer s.remove(j)
	select {
	case <-resume:
	case <-ctx.Done():
		return ctx.Err()
	}
	return search(&pacer{ctx, s, j})
}

// A pacer is the game.Pacer of one job.
type pacer struct {
	ctx       context.Context
	scheduler *Scheduler
	job       *job
}

func (p *pacer) Checkpoint() error {
	p.scheduler.checkpoint(p.ctx, p.job)
	return p.Err()
}

func (p *pacer) Err() error   { return p.ctx.Err() }
func (p *pacer) Workers() int { return min(p.scheduler.workers(), runtime.GOMAXPROCS(0)) }

// workers lends a search the free slots. The other cores are kept for requests:
// with every core taken, Go polls the network only every 10 ms.
func (s *Scheduler) workers() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return 1 + s.slots - s.running
}

func (s *Scheduler) add(flow Flow) (*job, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q := s.flows[flow]
	if q == nil {
		q = &queue{Flow: flow, charged: s.clock - headStart}
		s.flows[flow] = q
	}
	if q.idle() {
		s.catchUp(q)
	}
	j := &job{queue: q, resume: make(chan struct{})}
	q.waiting = append(q.waiting, j)
	s.dispatch()
	return j, j.resume
}

// catchUp takes away the credit of a flow that has had no job started. It would
// otherwise keep a slot from every other flow until that was used up.
func (s *Scheduler) catchUp(q *queue) {
	least := s.clock
	if !q.Long {
		least -= headStart
	}
	q.charged = max(q.charged, least)
}

func (s *Scheduler) remove(j *job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q := j.queue
	if j.running {
		s.charge(j)
		s.running--
	} else {
		q.waiting = slices.DeleteFunc(q.waiting, func(other *job) bool { return other == j })
	}
	if j.started {
		q.started--
	}
	s.dispatch()
	for flow, q := range s.flows {
		if q.idle() && (s.running == 0 || q.charged <= s.clock-headStart) {
			delete(s.flows, flow)
		}
	}
}

// checkpoint pauses j if another flow is owed its slot.
func (s *Scheduler) checkpoint(ctx context.Context, j *job) {
	if s.now()-time.Duration(j.chargedAt.Load()) < checkEvery {
		return
	}
	// Requests and the collector would otherwise wait 10 ms for this thread.
	runtime.Gosched()
	s.mu.Lock()
	if q := j.queue; j.running {
		s.charge(j)
		if next := s.next(); next != nil && next.charged+quantum < q.charged {
			j.running, j.resume = false, make(chan struct{})
			q.waiting = slices.Insert(q.waiting, 0, j)
			s.running--
			s.dispatch()
		}
	}
	resume := j.resume
	s.mu.Unlock()
	select {
	case <-resume:
	case <-ctx.Done():
	}
}

// charge adds the time that j has run to its flow, and moves the clock on.
func (s *Scheduler) charge(j *job) {
	now := s.now()
	ran := now - time.Duration(j.chargedAt.Swap(int64(now)))
	if j.queue.Long {
		ran *= longCharge
	}
	j.queue.charged += ran
	least := j.queue.charged
	for _, q := range s.flows {
		if q.started > 0 {
			least = min(least, q.charged)
		}
	}
	s.clock = max(s.clock, least)
}

// next returns the least charged flow with a job that may run, or nil.
func (s *Scheduler) next() (next *queue) {
	started := map[bool]int{}
	for _, q := range s.flows {
		started[q.Long] += q.started
	}
	for _, q := range s.flows {
		ready := len(q.waiting) > 0 && (q.waiting[0].started || started[q.Long] < startedPerSlot*s.slots)
		if ready && (next == nil || q.charged < next.charged) {
			next = q
		}
	}
	return next
}

// dispatch fills the free slots.
func (s *Scheduler) dispatch() {
	for s.running < s.slots {
		q := s.next()
		if q == nil {
			return
		}
		if q.started == 0 {
			s.catchUp(q)
		}
		j := q.waiting[0]
		if q.waiting = slices.Delete(q.waiting, 0, 1); !j.started {
			q.started++
		}
		j.started, j.running = true, true
		j.chargedAt.Store(int64(s.now()))
		s.running++
		close(j.resume)
	}
}
