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

// quotaTTL outlasts the day that a daily count is for, and any pause in a game
// that is worth resuming.
const quotaTTL = 48 * time.Hour

// A meter holds one game's model calls to the operator's limits. The counts are
// in the store, so that they hold across servers.
type meter struct {
	*Service
	game, model string
	// storeFailed is set if a call was refused only because the store could not count it.
	storeFailed atomic.Bool
}

// Admit implements ai.Meter. If the store cannot count, nothing is spent.
func (m *meter) Admit(ctx context.Context) error {
	if err := m.modelCalls.enter(ctx); err != nil {
		return err
	}
	// Checked after queueing, as earlier calls may have used the quota up.
	err := m.checkQuotas(ctx)
	if err != nil {
		m.modelCalls.leave()
		m.storeFailed.Store(engine.CodeOf(err) == StoreUnavailable)
	}
	return err
}

func (m *meter) checkQuotas(ctx context.Context) error {
	if err := m.checkDailyTokens(ctx); err != nil {
		return err
	}
	if limit := int64(m.config.ModelCallsPerGame); limit > 0 {
		calls, err := m.config.Store.Add(ctx, "calls:"+m.game, 1, quotaTTL)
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
	defer m.modelCalls.leave()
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
	// A failure here has been logged, and the next Admit meets it too.
	_, _ = m.spendTokens(context.WithoutCancel(ctx), spent)
}

// abandonedTokens estimates a call that was given up before its reply. A
// provider bills those too, and any client can cause them by hanging up.
func abandonedTokens(call ai.Call) int64 {
	const bytesPerToken, replyTokens = 3, 500
	tokens := replyTokens
	for _, message := range call.Prompt {
		tokens += len(message.Content) / bytesPerToken
	}
	return int64(tokens)
}

func (s *Service) spendTokens(ctx context.Context, n int64) (today int64, err error) {
	if s.config.ModelTokensPerDay == 0 {
		return 0, nil
	}
	today, err = s.config.Store.Add(ctx, "tokens:"+time.Now().UTC().Format(time.DateOnly), n, quotaTTL)
	return today, s.storeError(ctx, err)
}

func (s *Service) checkDailyTokens(ctx context.Context) error {
	now := time.Now()
	today, err := s.spendTokens(ctx, 0)
	if limit := s.config.ModelTokensPerDay; limit > 0 && today >= limit {
		return untilNext(24*time.Hour, now,
			engine.Errorf(AtCapacity, "today's model tokens are spent (--max-model-tokens-per-day): play a built-in opponent, or come back after 00:00 UTC"))
	}
	return err
}
