package session

import (
	"cmp"
	"context"
	"errors"
	"slices"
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
	game, model, client string
	// storeFailed is set if a call was refused only because the store could not count it.
	storeFailed atomic.Bool
}

// Admit implements ai.Meter. If the store cannot count, nothing is spent.
func (m *meter) Admit(ctx context.Context) error {
	if err := m.modelCalls.Acquire(ctx, m.client); err != nil {
		return err
	}
	// Checked after queueing, as earlier calls may have used the quota up.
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
		calls, err := m.config.Store.Increment(ctx, "calls:"+m.game, 1, quotaTTL)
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
		took = 0 // A refusal says nothing of how long an answer takes.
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
	// A failure here is logged, and the next Admit meets it too.
	for _, quota := range m.tokenQuotas(m.client, time.Now()) {
		_, err := m.config.Store.Increment(context.WithoutCancel(ctx), quota.count, spent, quotaTTL)
		_ = m.storeError(context.WithoutCancel(ctx), err)
	}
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

// A tokenQuota is a limit on the tokens of one UTC day.
type tokenQuota struct {
	// count is its name in the store.
	count   string
	limit   int64
	refusal error
}

var (
	errDaysTokens    = engine.Errorf(AtCapacity, "today's model tokens are spent (--max-model-tokens-per-day): play a built-in opponent, or come back after 00:00 UTC")
	errClientsTokens = engine.Errorf(RateLimited, "you have spent your model tokens for today (--max-model-tokens-per-client): play a built-in opponent, or come back after 00:00 UTC")
)

// tokenQuotas returns the quotas that a client's calls count against.
func (s *Service) tokenQuotas(client string, now time.Time) []tokenQuota {
	day := "tokens:" + now.UTC().Format(time.DateOnly)
	return slices.DeleteFunc([]tokenQuota{
		{day + ":" + client, s.config.ModelTokensPerClient, errClientsTokens},
		{day, s.config.ModelTokensPerDay, errDaysTokens},
	}, func(q tokenQuota) bool { return q.limit == 0 })
}

func (s *Service) checkDailyTokens(ctx context.Context, client string) error {
	now := time.Now()
	for _, quota := range s.tokenQuotas(client, now) {
		spent, err := s.config.Store.Increment(ctx, quota.count, 0, quotaTTL)
		if err != nil {
			return s.storeError(ctx, err)
		}
		if spent >= quota.limit {
			return untilNext(24*time.Hour, now, quota.refusal)
		}
	}
	return nil
}
