package session

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"periscope/ai"
	"periscope/engine"
)

// A meter applies the operator's limits to one game's model calls.
// Its counters are in the store, so that all servers share them.
type meter struct {
	*Service
	game, model, client string
	// storeFailed is set if a call was refused only because the store could not count it.
	storeFailed atomic.Bool
}

// Admit implements ai.Meter. It refuses the call if the store is down.
func (m *meter) Admit(ctx context.Context) error {
	if err := m.modelCalls.Acquire(ctx, m.client); err != nil {
		return err
	}
	// Check after queueing, because the calls ahead may have used the quota up.
	err := m.checkQuotas(ctx)
	if err != nil {
		m.modelCalls.Release(0)
		m.storeFailed.Store(engine.CodeOf(err) == StoreUnavailable)
	}
	return err
}

func (m *meter) checkQuotas(ctx context.Context) error {
	if err := m.checkDailyTokens(ctx, m.client); err != nil {
		return err
	}
	if limit := int64(m.config.ModelCallsPerGame); limit > 0 {
		calls, err := m.store.Increment(ctx, "calls:"+m.game, 1, quotaTTL)
		if err != nil {
			return m.storeError(ctx, err)
		}
		if calls > limit {
			return errors.New("the game has made all the calls that --max-model-calls-per-game allows")
		}
	}
	return nil
}

// Record implements ai.Meter.
func (m *meter) Record(ctx context.Context, call ai.Call) {
	took := call.Latency
	if call.Rejected == ai.ProviderError {
		took = 0 // An error's latency would skew the queue's estimate of a call's.
	}
	defer m.modelCalls.Release(took)
	report := m.config.Metrics
	report.ModelCalls.WithLabelValues(m.model, cmp.Or(string(call.Rejected), "used")).Inc()
	report.ModelSeconds.WithLabelValues(m.model).Observe(call.Latency.Seconds())
	// An endpoint may report negative counts, which must not refund the budget.
	input, output := max(0, call.InputTokens), max(0, call.OutputTokens)
	report.ModelTokens.WithLabelValues(m.model, "input").Add(float64(input))
	report.ModelTokens.WithLabelValues(m.model, "output").Add(float64(output))
	spent := int64(input) + int64(output)
	if spent == 0 && call.Rejected == ai.Timeout {
		spent = abandonedTokens(call)
	}
	// storeError logs a failure. If the store stays down, the next Admit refuses.
	ctx = context.WithoutCancel(ctx)
	for _, quota := range m.tokenQuotas(m.client, time.Now()) {
		_, err := m.store.Increment(ctx, quota.counter, spent, quotaTTL)
		_ = m.storeError(ctx, err)
	}
}

// abandonedTokens estimates the tokens of a call that was cancelled before its reply.
// Providers bill those too, and any client can cause them by disconnecting.
func abandonedTokens(call ai.Call) int64 {
	const bytesPerToken, replyTokens = 3, 500
	tokens := replyTokens
	for _, message := range call.Prompt {
		tokens += len(message.Content) / bytesPerToken
	}
	return int64(tokens)
}
