// Package scheduler shares a few cores fairly among the searches of many clients. Start with [Scheduler.Run].
//
// It is weighted fair queueing with cooperative preemption. A client's short searches are one flow, and
// its long ones another. Each flow is charged for the time that it runs, and the flow with the lowest
// charge runs next. A running search is paused at its next checkpoint.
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
	// longCharge multiplies a long search's charge, so that it yields to short ones but is not starved.
	longCharge = 8
	// headStart is credit for a client that was idle, so that it can finish a move or two uninterrupted.
	headStart = 100 * time.Millisecond
	// quantum is how far a flow may run ahead of another before it is paused.
	quantum = 4 * time.Millisecond
	// checkEvery is the least time between checkpoints that take the lock.
	checkEvery = 250 * time.Microsecond
	// startedPerSlot limits the started searches of each kind, short or long,
	// because a paused search holds on to its memory.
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
	// clock is the virtual time: the lowest charge of any flow with a started job. It never decreases.
	clock time.Duration
}

// A queue is the state of a flow. It is kept after its last job until the clock passes its charge.
type queue struct {
	Flow
	charged time.Duration
	// waiting has paused jobs first, and then new ones in order of arrival.
	waiting []*job
	// started counts the jobs that are running or paused.
	started int
}

func (q *queue) idle() bool { return q.started == 0 && len(q.waiting) == 0 }

// A job is one search. It implements game.Pacer.
type job struct {
	ctx              context.Context
	scheduler        *Scheduler
	queue            *queue
	started, running bool
	// resume is closed when the job may run.
	resume chan struct{}
	// chargedAt is when its time was last charged. Checkpoints read it unlocked.
	chargedAt atomic.Int64
}

// New returns a scheduler that runs slots searches at once. Once maxWaiting short or long ones
// are queued, it admits only clients below their even share of the queue. Zero is no limit.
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
			total += len(q.waiting)
			flows++
		}
	}
	return total < s.maxWaiting || len(own.waiting)*flows < s.maxWaiting
}

// Run calls search when its turn comes, with a pacer whose checkpoints pause
// it. The error is the search's, or ctx's if that ends first.
func (s *Scheduler) Run(ctx context.Context, flow Flow, search func(game.Pacer) error) error {
	j := &job{ctx: ctx, scheduler: s, resume: make(chan struct{})}
	s.add(j, flow)
	defer s.remove(j)
	select {
	case <-j.resume:
	case <-ctx.Done():
		return ctx.Err()
	}
	return search(j)
}

func (j *job) Err() error { return j.ctx.Err() }

// Workers lets a search use the free slots as well as its own. The other cores are kept for requests:
// with every core taken, Go polls the network only every 10 ms.
func (j *job) Workers() int {
	s := j.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	return min(1+s.slots-s.running, runtime.GOMAXPROCS(0))
}

func (s *Scheduler) add(j *job, flow Flow) {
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
	j.queue = q
	q.waiting = append(q.waiting, j)
	s.dispatch()
}

// catchUp raises the charge of a flow with no started job to the clock. Otherwise the credit
// that it built up while waiting would let it monopolize a slot.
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

// Checkpoint pauses j if a flow with a lower charge is waiting.
func (j *job) Checkpoint() error {
	s := j.scheduler
	if s.now()-time.Duration(j.chargedAt.Load()) < checkEvery {
		return j.Err()
	}
	// Requests and the garbage collector would otherwise wait 10 ms for this thread.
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
	case <-j.ctx.Done():
	}
	return j.Err()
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
		q.waiting = slices.Delete(q.waiting, 0, 1)
		if !j.started {
			q.started++
		}
		j.started, j.running = true, true
		j.chargedAt.Store(int64(s.now()))
		s.running++
		close(j.resume)
	}
}
