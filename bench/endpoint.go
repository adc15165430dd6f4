package bench

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"periscope/ai"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// Pauses during an outage double from the first to the longest.
const firstPause, longestPause = time.Second, time.Minute

// An endpoint saves and counts the calls to one model or bot. It scores a
// model's failures, and retries those of the service that runs it.
type endpoint struct {
	run *run
	who *player

	// halted ends, with the reason, when the model must make no more calls.
	// Calls under way are left to finish, since they will be charged for.
	halted context.Context
	stop   context.CancelCauseFunc

	mu        sync.Mutex
	announced time.Time
	signs     signs
	// quickest is the question that was answered soonest, in quickestTime.
	quickest     *duel.Duel
	quickestTime time.Duration
	// reported holds the reasons for which a bot's failure has been logged.
	reported []ai.Reason
}

// signs are the last times at which an endpoint answered, left a probe
// unanswered, and was found to hang.
type signs struct{ answered, silent, hung time.Time }

func newEndpoint(r *run, who *player) *endpoint {
	e := &endpoint{run: r, who: who}
	e.halted, e.stop = context.WithCancelCause(context.Background())
	return e
}

func (e *endpoint) stopped() error { return context.Cause(e.halted) }

// ask repeats a turn until the model has answered it or failed it. A turn that
// was interrupted, even in an earlier session, goes on from its last reply.
func (e *endpoint) ask(ctx context.Context, t turn) (engine.Move, journal.Conduct, error) {
	var giveUp time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		m := e.newMeter(ctx, t)
		m.kept = e.run.journal.Replies(t.key)
		start, before := time.Now(), e.seen()
		answer, err := t.put(ctx, e.who, m)
		failure, failed := errors.AsType[*ai.Failure](err)
		late := failed && failure.Reason == ai.Timeout && !m.sawOutage && ctx.Err() == nil && e.isLate(ctx, t, start, before)
		m.settle(late)
		switch {
		case m.err != nil:
			return answer, journal.Conduct{}, m.err
		case err == nil:
			return answer, m.conduct, nil
		case late, m.outOfTries, failed && failure.Reason.IsPlayerFault():
			if late {
				m.conduct.Rejected = append(m.conduct.Rejected, ai.Timeout)
			} else if m.conduct.Rejected == nil {
				m.conduct = t.refusal(answer, failure.Reason) // The referee refused what the player had accepted.
			}
			m.conduct.Fallback = true
			return answer, m.conduct, nil
		case ctx.Err() != nil, failed && failure.Permanent:
			return answer, journal.Conduct{}, err
		}
		if giveUp.IsZero() {
			giveUp = time.Now().Add(e.run.OutageWait)
		}
		if !e.wait(ctx, err, pause, time.Until(giveUp)) {
			return answer, journal.Conduct{}, cmp.Or(e.run.budget.check(e.who), err)
		}
	}
}

// isLate tells a late answer from an outage, after a turn has waited in vain.
// The endpoint is up if it answered another call in the second half of that wait,
// or if it now answers a probe. A turn that began while it hung is never late.
func (e *endpoint) isLate(ctx context.Context, t turn, start time.Time, before signs) bool {
	halfway := start.Add(time.Since(start) / 2)
	isUp := func() bool { return e.seen().answered.After(halfway) }
	for _, question := range e.probes(ctx, t) {
		if isUp() || !e.probe(ctx, t, question) {
			break
		}
		if !isUp() {
			e.noteSilence()
		}
	}
	if !isUp() {
		e.noteHang()
		return false
	}
	return !e.seen().hung.After(before.answered)
}

// probes returns the questions that must go unanswered before a timeout is an
// outage. A model can be slow at some questions only, so they are the one that it
// has answered soonest, and a game's first move.
func (e *endpoint) probes(ctx context.Context, t turn) []*duel.Duel {
	opening := t.duel.Opening()
	if opening.Phase != engine.Battle {
		_ = opening.PlaceRandomly(ctx, t.setting().Rand) // Failing that, the probe is the placement.
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return []*duel.Duel{cmp.Or(e.quickest, &opening), &opening}
}

// probe asks a question in place of a turn's, and reports whether it could be worth asking another.
func (e *endpoint) probe(ctx context.Context, t turn, question *duel.Duel) bool {
	setting := t.setting()
	setting.History = nil
	t.duel, t.oneTry, t.setting = question, true, func() ai.Setting { return setting }
	m := e.newMeter(ctx, t)
	m.probe = true
	_, _ = t.put(ctx, e.who, m) // The meter sees what came of it.
	m.settle(false)
	return !m.sawOutage && m.err == nil
}

func (e *endpoint) seen() signs {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.signs
}

// noteSilence takes two unanswered probes in a row as a hang, whichever turns
// sent them. Turns that wait side by side thus find a short one.
func (e *endpoint) noteSilence() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.signs.silent.After(e.signs.answered) {
		e.signs.hung = time.Now()
	}
	e.signs.silent = time.Now()
}

func (e *endpoint) noteHang() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.signs.hung = time.Now()
}

func (e *endpoint) noteAnswer(question *duel.Duel, took time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.signs.answered = time.Now()
	if e.quickest == nil || took < e.quickestTime {
		e.quickest, e.quickestTime = new(*question), took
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

// reportFailure logs a bot's first failure of each kind.
func (e *endpoint) reportFailure(failure *ai.Failure) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !slices.Contains(e.reported, failure.Reason) {
		e.reported = append(e.reported, failure.Reason)
		e.run.progress.say("%s lost a move: %v", e.who.Name, failure)
	}
}
