package ask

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

// A meter admits, counts and saves the calls of one attempt at one turn.
type meter struct {
	*endpoint
	turn Turn
	// probe says that the call only tests whether the endpoint is up.
	probe bool
	// runErr returns the error of the run's context. A call has a context of its own.
	runErr func() error

	// mu is needed because a player may go on after the referee has given up on it.
	mu sync.Mutex
	// closed says that the attempt is over, and that the fields below are final.
	closed bool
	// saved holds the turn's replies from the journal that the player has yet to recall.
	saved   []journal.Call
	conduct journal.Conduct
	// timedOut is a call that is not saved until it is known to be late or an outage.
	timedOut              *journal.Call
	sawOutage, outOfTries bool
	// err is why a call was refused, or could not be saved.
	err error
}

var _ llm.Memory = (*meter)(nil)

func newMeter(ctx context.Context, e *endpoint, t Turn) *meter {
	return &meter{endpoint: e, turn: t, runErr: ctx.Err}
}

func (m *meter) Recall() (ai.Call, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.saved) == 0 || m.closed {
		return ai.Call{}, false
	}
	call := m.saved[0]
	m.saved = m.saved[1:]
	m.countMistake(&call)
	return ai.Call{Reply: call.Reply, Reasoning: call.Reasoning, Rejected: call.Rejected}, true
}

func (m *meter) countMistake(call *journal.Call) {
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
	if m.closed {
		return context.DeadlineExceeded
	}
	if m.turn.OneTry && m.conduct.Rejected != nil {
		m.outOfTries = true
		return errOutOfTries
	}
	m.err = cmp.Or(m.err, context.Cause(m.stopped), m.budget.Check(m.who))
	return m.err
}

func (m *meter) Record(_ context.Context, call ai.Call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	record := m.describe(call)
	if m.closed || !record.Answered() && m.runErr() != nil {
		return // The run cancelled the call, so the endpoint did not fail.
	}
	// A probe that was still streaming when it timed out also shows that the endpoint is up.
	if record.Answered() || m.probe && call.Late {
		m.noteAnswer(m.turn.Duel, call.Latency)
	}
	m.countMistake(record)
	m.budget.Spend(m.who, record)
	m.saveTimedOut(false)
	if call.Rejected == ai.Timeout {
		m.timedOut = record
		return
	}
	m.sawOutage = m.sawOutage || !record.Answered()
	m.save(record)
}

// close ends the attempt. Late says whether a call that timed out counts against the player.
func (m *meter) close(late bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.saveTimedOut(late)
	m.closed = true
}

func (m *meter) saveTimedOut(late bool) {
	if m.timedOut != nil {
		m.timedOut.Late = late
		m.save(m.timedOut)
		m.timedOut = nil
	}
}

func (m *meter) save(call *journal.Call) {
	m.err = cmp.Or(m.journal.Add(journal.Line{Call: call}), m.err)
}

func (m *meter) describe(call ai.Call) *journal.Call {
	record := &journal.Call{
		Key: m.turn.Key, Move: m.turn.Move, Probe: m.probe, Form: call.Form, Served: call.Model,
		Reply: call.Reply, Reasoning: call.Reasoning, Rejected: call.Rejected, Mistake: call.Mistake,
		InputTokens: call.InputTokens, OutputTokens: call.OutputTokens,
		CachedTokens: call.CachedTokens, CacheWriteTokens: call.CacheWriteTokens,
		ReasoningTokens: call.ReasoningTokens, Estimated: call.Estimated,
		LatencyMS: float64(call.Latency.Microseconds()) / 1000,
	}
	if call.Move.Kind == engine.Shoot {
		record.Cell = new(journal.CellOf(call.Move.Cell))
	}
	for _, message := range call.Prompt {
		record.Prompt = append(record.Prompt, journal.Message(message))
	}
	return record
}
