package chat

import (
	"sync"
	"time"
)

// A request is simplified for good in two cases only: an error names a feature,
// or a simpler request works and the fuller one then fails again. Any other
// error may be a passing one, and a benchmark must not change what it measures
// over that.

const (
	// unchangedRetries is how often an unexplained refusal is retried as it was,
	// before simpler forms are tried.
	unchangedRetries = 3
	// maxUnparsed is how many replies in a row the endpoint may fail to parse
	// before a request is tried with no format.
	maxUnparsed = 2
	// maxFlagged calls in a row, or maxRefusing of unexplained refusals, are no
	// longer a passing fault.
	maxFlagged  = 8
	maxRefusing = time.Minute
)

// An endpoint is what a client has found out about its server.
type endpoint struct {
	mu      sync.Mutex
	learned form
	// candidate is a simpler form that has worked where the learned one failed.
	candidate features
	// formatWorks says that a request with a response format has been answered.
	formatWorks bool
	// capTaken is the highest token cap of a request that has been answered.
	capTaken int
	// The failures since the last answer.
	unparsed, flagged int
	refusingSince     time.Time
	lastAnswer        time.Time
}

// An attempt is the state of one Complete.
type attempt struct {
	Request
	// known is the form that was learned when the attempt began, and base is
	// that form with the changes that errors have called for since.
	known, base form
	// trial is what the next call leaves out on a guess, and untried the other guesses.
	trial   features
	untried []features
	// candidate and capTaken are the endpoint's, from before this attempt's first call.
	candidate features
	capTaken  int
	waits     int
	flagged   bool
}

func (e *endpoint) begin(request Request) *attempt {
	e.mu.Lock()
	defer e.mu.Unlock()
	a := &attempt{Request: request, known: e.learned, base: e.learned, candidate: e.candidate, capTaken: e.capTaken, untried: e.learned.simpler(request)}
	if e.unparsed >= maxUnparsed && !e.formatWorks && e.candidate == (features{}) && a.base.sendsFormat(request) {
		a.trial.format = plainText
	}
	return a
}

func (a *attempt) form() form { return a.base.without(a.trial) }

// adapt reports whether to send a changed request at once.
func (a *attempt) adapt(p *problem) bool {
	if changed, ok := a.base.adapt(p, a.Request, a.capTaken); ok {
		a.base = changed
		return true
	}
	switch {
	case p.cause != unexplained:
		return false
	case a.base.without(a.candidate) != a.base:
		a.base = a.base.without(a.candidate)
		return true
	case a.waits < unchangedRetries:
		return false
	case len(a.untried) == 0:
		a.waits = maxWaits
		return false
	}
	a.trial, a.untried = a.untried[0], a.untried[1:]
	return true
}

// observe learns from a call, whose problem may be nil. It reports whether the
// call counts as the model's answer, and so is not to be repeated for free.
func (e *endpoint) observe(a *attempt, p *problem) (answered bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	formatted := a.form().sendsFormat(a.Request)
	switch {
	case p == nil || p.cause == outOfTokens:
		if a.base != a.known {
			e.learned = a.base
		}
		// Talk has no format, so it says nothing about one.
		if a.Schema != nil || a.trial.noSystem || e.candidate.noSystem {
			e.candidate, e.unparsed = a.trial, 0
		}
		e.formatWorks = e.formatWorks || formatted && p == nil
		e.capTaken = max(e.capTaken, a.base.cap(a.MaxTokens))
	case p.cause == unparsed && formatted:
		e.unparsed++
		e.learned = e.learned.without(a.candidate)
	case p.cause == unparsed:
		e.unparsed = 0
	case p.cause == filtered:
		// A filter may trip by chance, so the same prompt gets a second call.
		e.flagged++
		p.persistent = e.flagged >= maxFlagged
		answered, a.flagged = a.flagged && !p.persistent, true
		return answered
	case p.cause == unexplained:
		if e.refusingSince.IsZero() {
			e.refusingSince = time.Now()
		}
		p.persistent = time.Since(e.refusingSince) >= maxRefusing && a.trial != features{} && len(a.untried) == 0
		return false
	default:
		return false
	}
	e.flagged, e.refusingSince, e.lastAnswer = 0, time.Time{}, time.Now()
	return true
}

func (e *endpoint) answeredSince(start time.Time) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.lastAnswer.After(start)
}
