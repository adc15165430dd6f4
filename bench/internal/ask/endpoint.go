package ask

import (
	"context"
	"sync"
	"time"

	"periscope/bench/internal/budget"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
)

// An endpoint is the state that all the calls to one player share.
type endpoint struct {
	who     *plan.Player
	journal *journal.Journal
	budget  *budget.Budget
	// stopped ends, with the cause, when the player must make no more calls. Calls
	// under way are left to finish, since they will be charged for.
	stopped context.Context

	mu     sync.Mutex
	latest health
	// fastest is the question that was answered in the least time, fastestTime.
	fastest     *duel.Duel
	fastestTime time.Duration
}

// health holds the last time of each sign that an endpoint is up or down.
type health struct{ answered, probeUnanswered, hung time.Time }

func (e *endpoint) health() health {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.latest
}

// fastestQuestion is nil until a call has been answered.
func (e *endpoint) fastestQuestion() *duel.Duel {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.fastest
}

func (e *endpoint) noteAnswer(question *duel.Duel, took time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.latest.answered = time.Now()
	if e.fastest == nil || took < e.fastestTime {
		e.fastest = new(*question)
		e.fastestTime = took
	}
}

// noteUnansweredProbe counts two in a row as a hang, whichever turns sent them.
// Turns that wait side by side can then detect a short hang.
func (e *endpoint) noteUnansweredProbe() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.latest.probeUnanswered.After(e.latest.answered) {
		e.latest.hung = time.Now()
	}
	e.latest.probeUnanswered = time.Now()
}

func (e *endpoint) noteHang() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.latest.hung = time.Now()
}
