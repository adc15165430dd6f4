package ask

import (
	"cmp"
	"context"
	"time"

	"periscope/ai"
	"periscope/bench/internal/duel"
	"periscope/engine"
)

// isLate reports whether a turn that timed out was the model's fault, and not an
// outage. Before is the endpoint's health when the turn began, at start.
//
// The endpoint is up if it answered another call in the second half of the wait,
// or if it now answers a probe. A turn that began during a hang is never late. A
// hang that ends before two probes have timed out can be taken for lateness.
func isLate(ctx context.Context, e *endpoint, t Turn, start time.Time, before health) bool {
	// Any time beyond the timeout was spent in the endpoint's queue, while it answered the calls ahead.
	waited := min(time.Since(start), e.who.Model.Timeout)
	halfway := time.Now().Add(-waited / 2)
	isUp := func() bool { return e.health().answered.After(halfway) }
	for _, question := range probeQuestions(ctx, e, t) {
		if isUp() {
			break
		}
		if failed := probe(ctx, e, t, question); failed {
			break
		}
		if !isUp() {
			e.noteUnansweredProbe()
		}
	}
	if !isUp() {
		e.noteHang()
		return false
	}
	return !e.health().hung.After(before.answered)
}

// probeQuestions returns two questions that should be quick: the one that the model
// has answered fastest, and a game's first move. A model may be slow only at some.
func probeQuestions(ctx context.Context, e *endpoint, t Turn) []*duel.Duel {
	opening := t.Duel.Opening()
	if opening.Phase != engine.Battle {
		_ = opening.PlaceRandomly(ctx, t.Setting().Rand) // If this fails, the probe asks for the placement.
	}
	return []*duel.Duel{cmp.Or(e.fastestQuestion(), &opening), &opening}
}

// probe asks a question whose answer is not used. It reports whether the call
// was refused or got an error, after which another probe would tell nothing.
func probe(ctx context.Context, e *endpoint, t Turn, question *duel.Duel) (failed bool) {
	setting := t.Setting()
	setting.History = nil
	t.Setting = func() ai.Setting { return setting }
	t.Duel = question
	t.OneTry = true

	m := newMeter(ctx, e, t)
	m.probe = true
	_, _ = t.send(ctx, e.who, m) // The meter records the outcome.
	m.close(false)
	return m.sawOutage || m.err != nil
}
