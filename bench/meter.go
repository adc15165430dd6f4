package bench

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"periscope/ai"
	"periscope/bench/internal/journal"
	"periscope/engine"
	"periscope/llm"
)

var errOutOfTries = errors.New("a position allows one try")

// A meter watches the calls of one attempt at one turn.
type meter struct {
	endpoint *endpoint
	turn     turn
	// probe says that the answer will not be used.
	probe bool
	// interrupted is the run's own error, whatever context a call is given.
	interrupted func() error

	// mu guards against a player that goes on after the referee has given up on
	// it. Once settled, nothing below changes.
	mu      sync.Mutex
	settled bool
	// kept holds the turn's saved replies that the player has yet to recall.
	kept    []journal.Call
	conduct journal.Conduct
	// timedOut is saved once it is known whether it was late or an outage.
	timedOut              *journal.Call
	sawOutage, outOfTries bool
	// err is why a call was refused, or could not be saved.
	err error
}

var _ llm.Memory = (*meter)(nil)

func (e *endpoint) newMeter(ctx context.Context, t turn) *meter {
	return &meter{endpoint: e, turn: t, interrupted: ctx.Err}
}

func (m *meter) Recall() (ai.Call, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.kept) == 0 || m.settled {
		return ai.Call{}, false
	}
	call := m.kept[0]
	m.kept = m.kept[1:]
	m.count(&call)
	return ai.Call{Reply: call.Reply, Reasoning: call.Reasoning, Rejected: call.Rejected}, true
}

func (m *meter) count(call *journal.Call) {
	if !call.Rejected.IsPlayerFault() {
		return
	}
	if m.conduct.Rejected == nil {
		m.conduct.FirstTry = call.Cell
	}
	m.conduct.Rejected = append(m.conduct.Rejected, call.Rejected)
	if call.Mistake != "" {
		m.conduct.Mistakes = append(m.conduct.Mistakes, call.Mistake)
	}
}

func (m *meter) Admit(context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.settled {
		return context.DeadlineExceeded
	}
	if m.outOfTries = m.turn.oneTry && m.conduct.Rejected != nil; m.outOfTries {
		return errOutOfTries
	}
	m.err = cmp.Or(m.err, m.endpoint.stopped(), m.endpoint.run.budget.check(m.endpoint.who))
	return m.err
}

func (m *meter) Record(_ context.Context, call ai.Call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	saved := m.describe(call)
	if m.settled || !saved.Answered() && m.interrupted() != nil {
		return // The run cancelled the call, so the endpoint did not fail.
	}
	// A probe that was still streaming when its time ran out shows as much as an answer.
	if saved.Answered() || m.probe && call.Late {
		m.endpoint.noteAnswer(m.turn.duel, call.Latency)
	}
	m.count(saved)
	m.endpoint.run.budget.spend(m.endpoint.who, saved)
	m.saveTimedOut(false)
	if call.Rejected == ai.Timeout {
		m.timedOut = saved
		return
	}
	m.sawOutage = m.sawOutage || !saved.Answered()
	m.save(saved)
}

// settle ends the attempt, with the verdict on a call that timed out.
func (m *meter) settle(late bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.saveTimedOut(late)
	m.settled = true
}

func (m *meter) saveTimedOut(late bool) {
	if m.timedOut != nil {
		m.timedOut.Late = late
		m.save(m.timedOut)
		m.timedOut = nil
	}
}

func (m *meter) save(call *journal.Call) {
	m.err = cmp.Or(m.endpoint.run.journal.Add(journal.Line{Call: call}), m.err)
}

func (m *meter) describe(call ai.Call) *journal.Call {
	saved := &journal.Call{
		Key: m.turn.key, Move: m.turn.move, Probe: m.probe, Form: call.Form, Served: call.Model,
		Reply: call.Reply, Reasoning: call.Reasoning, Rejected: call.Rejected, Mistake: call.Mistake,
		InputTokens: call.InputTokens, OutputTokens: call.OutputTokens,
		CachedTokens: call.CachedTokens, ReasoningTokens: call.ReasoningTokens, Estimated: call.Estimated,
		LatencyMS: float64(call.Latency.Microseconds()) / 1000,
	}
	if call.Move.Kind == engine.Shoot {
		saved.Cell = new(journal.CellOf(call.Move.Cell))
	}
	for _, message := range call.Prompt {
		saved.Prompt = append(saved.Prompt, journal.Message(message))
	}
	return saved
}
