package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/engine"
	"periscope/llm"
)

// Pauses during an outage double from the first to the longest.
const firstPause, longestPause = time.Second, time.Minute

// An endpoint saves and counts one model's calls. It scores the model's
// failures, and retries the endpoint's.
type endpoint struct {
	run *run
	who *player

	// halted ends, with the reason, when the model must make no more calls.
	// Calls under way are left to finish, since they will be charged for.
	halted context.Context
	stop   context.CancelCauseFunc

	mu        sync.Mutex
	announced time.Time
}

func newEndpoint(r *run, who *player) *endpoint {
	e := &endpoint{run: r, who: who}
	e.halted, e.stop = context.WithCancelCause(context.Background())
	return e
}

func (e *endpoint) stopped() error { return context.Cause(e.halted) }

// ask repeats a turn until the model has answered it or failed it. A turn that
// was interrupted, even in an earlier session, goes on from its last reply.
func (e *endpoint) ask(ctx context.Context, key journal.Key, move int, try func(ai.Meter) (engine.Move, error)) (engine.Move, journal.Conduct, error) {
	var giveUp time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		m := &meter{endpoint: e, key: key, move: move, interrupted: ctx.Err, kept: e.run.journal.Replies(key)}
		answer, err := try(m)
		failure, failed := errors.AsType[*ai.Failure](err)
		switch {
		case m.err != nil:
			return answer, journal.Conduct{}, m.err
		case err == nil, failed && failure.Reason.ModelsFault():
			if failed && m.rejected == nil {
				m.count(failure.Reason) // The referee refused what the player had accepted.
			}
			return answer, journal.Conduct{Rejected: m.rejected, Fallback: failed}, nil
		case ctx.Err() != nil, failed && failure.Permanent:
			return answer, journal.Conduct{}, err
		}
		if giveUp.IsZero() {
			giveUp = time.Now().Add(e.run.OutageWait)
		}
		if !e.wait(ctx, err, pause, time.Until(giveUp)) {
			return answer, journal.Conduct{}, err
		}
	}
}

// A retryAfter error says how long the endpoint asked to be left alone.
type retryAfter interface {
	error
	RetryAfter() time.Duration
}

// wait reports whether it is worth trying again.
func (e *endpoint) wait(ctx context.Context, outage error, pause, remaining time.Duration) bool {
	var asked time.Duration
	if busy, ok := errors.AsType[retryAfter](outage); ok {
		asked = busy.RetryAfter()
	}
	if remaining <= asked {
		return false
	}
	e.announce(outage, remaining)
	select {
	case <-time.After(min(max(pause/2+rand.N(pause/2), asked), remaining)):
		return true
	case <-ctx.Done():
	case <-e.halted.Done():
	}
	return false
}

// announce logs an outage once a minute, however many games it holds up.
func (e *endpoint) announce(outage error, remaining time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(e.announced) >= longestPause {
		e.announced = time.Now()
		e.run.progress.say("%s: %v. Trying again for up to %v; this is not scored.", e.who.Name, outage, remaining.Round(time.Second))
	}
}

// A meter watches the calls of one try at one turn.
type meter struct {
	*endpoint
	key  journal.Key
	move int
	// interrupted is the run's own error, whatever context a call is given.
	interrupted func() error
	// kept holds the turn's saved replies that the player has yet to recall.
	kept     []journal.Call
	rejected []ai.Reason
	// err is why a call was refused, or could not be saved.
	err error
}

var _ llm.Memory = (*meter)(nil)

func (m *meter) Recall() (ai.Call, bool) {
	if len(m.kept) == 0 {
		return ai.Call{}, false
	}
	call := m.kept[0]
	m.kept = m.kept[1:]
	m.count(call.Rejected)
	return ai.Call{Reply: call.Reply, Reasoning: call.Reasoning, Rejected: call.Rejected}, true
}

func (m *meter) count(rejected ai.Reason) {
	if rejected.ModelsFault() {
		m.rejected = append(m.rejected, rejected)
	}
}

func (m *meter) Admit(context.Context) error {
	if m.err == nil {
		m.err = m.stopped()
	}
	if m.err == nil {
		m.err = m.run.budget.check()
	}
	return m.err
}

func (m *meter) Record(_ context.Context, call ai.Call) {
	saved := journal.Call{
		Key: m.key, Move: m.move, Reply: call.Reply, Reasoning: call.Reasoning, Rejected: call.Rejected,
		InputTokens: call.InputTokens, OutputTokens: call.OutputTokens,
		LatencyMS: float64(call.Latency.Microseconds()) / 1000,
	}
	if !saved.Answered() && m.interrupted() != nil {
		return // The run cancelled the call, so the endpoint did not fail.
	}
	for _, message := range call.Prompt {
		saved.Prompt = append(saved.Prompt, journal.Message(message))
	}
	m.count(call.Rejected)
	m.run.budget.spend(m.who.model.Price, &saved)
	if err := m.run.journal.Add(journal.Line{Call: &saved}); err != nil {
		m.err = err
	}
}
