package chat

import (
	"sync"
	"time"
)

const (
	// unchangedRetries is how often an unexplained refusal is retried as it was,
	// before one last try without the schema.
	unchangedRetries = maxRetries - 1
	// maxFormatFaults is how many requests must fail by their format, with none
	// succeeding, before the format is dropped for good.
	maxFormatFaults = 2
	// maxFlagged calls in a row, or maxRefusing of unexplained refusals, are no
	// longer a passing fault.
	maxFlagged  = 8
	maxRefusing = time.Minute
)

// An endpoint is what a client has learned of its server. It is slow to change
// its form, because a benchmark must not change what it measures over a passing error.
type endpoint struct {
	mu   sync.Mutex
	form form
	// formatWorks says that a request with a response format has been answered.
	formatWorks  bool
	formatFaults int
	// capTaken is the highest token cap of a request that has been answered.
	capTaken int
	// flagged and refusingSince describe the failures since the last answer.
	flagged       int
	refusingSince time.Time
}

// An attempt is the state of one Complete.
type attempt struct {
	*Request
	// form is how the next call is sent.
	form form
	// learned is the form without any guess: the endpoint's, as changed by errors
	// that named a feature. Changed says that one did.
	learned form
	changed bool
	// capTaken is the endpoint's, from before this attempt's first call.
	capTaken int
	retries  int
	flagged  bool
}

func (e *endpoint) begin(request *Request) *attempt {
	e.mu.Lock()
	defer e.mu.Unlock()
	return &attempt{Request: request, form: e.form, learned: e.form, capTaken: e.capTaken}
}

// adapt changes the form after a problem, and reports whether to send it at once.
func (a *attempt) adapt(p *problem) bool {
	if changed, ok := a.learned.adapt(p, a.Request, a.capTaken); ok {
		a.form, a.learned, a.changed = changed, changed, true
		return true
	}
	if p.cause == unexplained && a.retries == unchangedRetries {
		a.form.format = plainText
	}
	return false
}

// observe learns from a call, whose problem may be nil. It reports whether the
// call counts as the model's answer, and so must not be repeated for free.
func (e *endpoint) observe(a *attempt, p *problem) (answered bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	formatted := a.form.sendsFormat(a.Request)
	switch {
	case p == nil || p.cause == outOfTokens:
		if a.changed {
			e.form = a.learned
		}
		e.capTaken = max(e.capTaken, a.form.cap(a.MaxTokens))
		e.formatWorks = e.formatWorks || formatted && p == nil
		if !formatted && a.learned.sendsFormat(a.Request) {
			e.noteFormatFault()
		}
	case p.cause == unparsed:
		if formatted {
			e.noteFormatFault()
		}
	case p.cause == filtered:
		// A filter may trip by chance, so the same prompt gets a second call.
		e.flagged++
		p.persistent = e.flagged >= maxFlagged
		answered = a.flagged && !p.persistent
		a.flagged = true
		return answered
	case p.cause == unexplained:
		if e.refusingSince.IsZero() {
			e.refusingSince = time.Now()
		}
		p.persistent = a.retries == maxRetries && time.Since(e.refusingSince) >= maxRefusing
		return false
	default:
		return false
	}
	e.flagged = 0
	e.refusingSince = time.Time{}
	return true
}

func (e *endpoint) noteFormatFault() {
	e.formatFaults++
	if e.formatFaults >= maxFormatFaults && !e.formatWorks {
		e.form.format = plainText
	}
}
