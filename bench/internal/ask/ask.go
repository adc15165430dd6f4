// Package ask gets a player's answer to one turn, and decides whose fault a
// failure is. A player's own failure is scored. An endpoint's is waited out, and
// a turn that never reached the player is never scored. Every call to a model or
// a bot is saved in the journal. Start at Asker.Ask.
package ask

import (
	"cmp"
	"context"
	"errors"
	"log"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"periscope/ai"
	"periscope/bench/internal/budget"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/summary"
)

const (
	// Pauses during an outage double from firstPause to longestPause.
	firstPause   = time.Second
	longestPause = time.Minute
	// longestDetail bounds what is saved of the reason for a player's failure.
	longestDetail = 300
)

// An Asker puts turns to one player. It is safe for concurrent use.
type Asker struct {
	endpoint
	stop       context.CancelCauseFunc
	outageWait time.Duration

	log *log.Logger
	// outageLog limits how often an outage is logged, however many games it holds up.
	outageLog rate.Sometimes
	// loggedReasons is the set of reasons for which a bot's failure has been logged.
	loggedReasons sync.Map
}

// New returns an Asker that keeps trying a failing endpoint for outageWait.
func New(who *plan.Player, saved *journal.Journal, b *budget.Budget, outageWait time.Duration, log *log.Logger) *Asker {
	stopped, stop := context.WithCancelCause(context.Background())
	return &Asker{
		endpoint: endpoint{who: who, journal: saved, budget: b, stopped: stopped},
		stop:     stop, outageWait: outageWait,
		log: log, outageLog: rate.Sometimes{Interval: longestPause},
	}
}

// Stop refuses all further calls. Only the first cause is kept.
func (a *Asker) Stop(cause error) { a.stop(cause) }

// Stopped returns the cause given to Stop, or nil.
func (a *Asker) Stopped() error { return context.Cause(a.stopped) }

// Ask returns the player's answer. If the conduct has Fallback set, the player
// failed and there is no answer. After an error, nothing is to be scored.
func (a *Asker) Ask(ctx context.Context, t Turn) (duel.Reply, journal.Conduct, error) {
	switch {
	case ctx.Err() != nil:
		return duel.Reply{}, journal.Conduct{}, ctx.Err()
	case a.who.Model != nil:
		return a.askModel(ctx, t)
	case a.who.Bot != nil:
		return a.askBot(ctx, t)
	}
	answer, err := t.send(ctx, a.who, nil)
	conduct, err := judge(t, answer, err)
	return answer, conduct, err
}

// judge turns the failure of a bot or a Go player into its conduct, and returns any other error.
func judge(t Turn, answer duel.Reply, err error) (journal.Conduct, error) {
	failure, failed := errors.AsType[*ai.Failure](err)
	if !failed || failure.Permanent || failure.NotAsked {
		return journal.Conduct{}, err
	}
	if !failure.Reason.IsPlayerFault() && failure.Reason != ai.Timeout {
		return journal.Conduct{}, err
	}
	conduct := t.refusal(answer, failure.Reason)
	conduct.Detail = summary.Clip(failure.Advice, longestDetail)
	return conduct, nil
}

func (a *Asker) askBot(ctx context.Context, t Turn) (duel.Reply, journal.Conduct, error) {
	m := newMeter(ctx, &a.endpoint, t)
	answer, failure := t.send(ctx, a.who, m)
	m.close(true)
	conduct, err := judge(t, answer, cmp.Or(m.err, failure))
	if conduct.Fallback {
		if _, logged := a.loggedReasons.LoadOrStore(conduct.Rejected[0], true); !logged {
			a.log.Printf("%s lost a move: %v", a.who.Name, failure)
		}
	}
	return answer, conduct, err
}

// askModel repeats a turn until the model has answered it or failed it. A turn
// that was interrupted, even by the end of the process, goes on from its last reply.
func (a *Asker) askModel(ctx context.Context, t Turn) (duel.Reply, journal.Conduct, error) {
	var giveUp time.Time
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		m := newMeter(ctx, &a.endpoint, t)
		m.saved = a.journal.Replies(t.Key)
		start, before := time.Now(), a.health()
		answer, err := t.send(ctx, a.who, m)

		failure, failed := errors.AsType[*ai.Failure](err)
		timedOut := failed && failure.Reason == ai.Timeout && !failure.NotAsked && ctx.Err() == nil
		late := timedOut && !m.sawOutage && isLate(ctx, &a.endpoint, t, start, before)
		m.close(late)
		conduct := m.conduct
		switch {
		case m.err != nil:
			return answer, journal.Conduct{}, m.err
		case err == nil:
			return answer, conduct, nil
		case late:
			conduct.Rejected = append(conduct.Rejected, ai.Timeout)
			conduct.Fallback = true
			return answer, conduct, nil
		case !m.outOfTries && (ctx.Err() != nil || failed && failure.Permanent):
			return answer, journal.Conduct{}, err
		case m.outOfTries, failed && failure.Reason.IsPlayerFault():
			if conduct.Rejected == nil { // The referee refused what the player had accepted.
				conduct = t.refusal(answer, failure.Reason)
			}
			conduct.Fallback = true
			return answer, conduct, nil
		}

		if giveUp.IsZero() {
			giveUp = time.Now().Add(a.outageWait)
		}
		if !a.waitOut(ctx, err, pause, time.Until(giveUp)) {
			return answer, journal.Conduct{}, cmp.Or(a.budget.Check(a.who), err)
		}
	}
}

// A retryAfter error says how long the endpoint asked to be left alone.
type retryAfter interface {
	error
	RetryAfter() time.Duration
}

// waitOut pauses after an endpoint's failure, and reports whether to try again.
func (a *Asker) waitOut(ctx context.Context, outage error, pause, remaining time.Duration) bool {
	var asked time.Duration
	if busy, ok := errors.AsType[retryAfter](outage); ok {
		asked = busy.RetryAfter()
	}
	if remaining <= asked {
		return false
	}
	a.outageLog.Do(func() {
		a.log.Printf("%s: %v. Trying again for up to %v; this is not scored.",
			a.who.Name, outage, remaining.Round(time.Second))
	})
	jittered := pause/2 + rand.N(pause/2)
	select {
	case <-time.After(min(max(jittered, asked), remaining)):
		return true
	case <-ctx.Done():
	case <-a.stopped.Done():
	}
	return false
}
