package session

import (
	"context"
	"slices"
	"time"

	"periscope/engine"
)

// quotaTTL outlasts a daily counter's day, and any likely pause in a game.
const quotaTTL = 48 * time.Hour

// A QuotaError says that a quota is used up, and when it resets.
type QuotaError struct {
	error
	Resets time.Time
}

func (e QuotaError) Unwrap() error { return e.error }

// quotaError is for a quota that resets at the end of the current UTC hour or day.
func quotaError(err error, now time.Time, period time.Duration) error {
	return QuotaError{err, now.Truncate(period).Add(period)}
}

// countNewGames adds n to the games that a client has created this hour, and fails once they
// reach the limit. It bounds the work of dealing and storing them.
func (s *Service) countNewGames(ctx context.Context, client string, n int64) error {
	limit := int64(s.config.NewGamesPerHour)
	if limit == 0 {
		return nil
	}
	now := time.Now().UTC()
	games, err := s.store.Increment(ctx, "new:"+now.Format("2006-01-02T15:")+client, n, time.Hour)
	if games >= limit {
		return quotaError(engine.Errorf(RateLimited, "you may create %d games an hour (--max-new-games-per-hour): "+
			"come back after the next full hour, UTC", limit), now, time.Hour)
	}
	return s.storeError(ctx, err)
}

// A tokenQuota limits the model tokens of one UTC day.
type tokenQuota struct {
	counter string
	limit   int64
	err     error
}

var (
	errServerTokens = engine.Errorf(AtCapacity, "today's model tokens are spent (--max-model-tokens-per-day): "+
		"play a built-in opponent, or come back after 00:00 UTC")
	errClientTokens = engine.Errorf(RateLimited, "you have spent your model tokens for today "+
		"(--max-model-tokens-per-client): play a built-in opponent, or come back after 00:00 UTC")
)

// clientTokens returns a client's tokens for a day, or 0 for no limit.
func (s *Service) clientTokens(client string) int64 {
	if s.config.ClientTokens == nil {
		return 0
	}
	return s.config.ClientTokens(client)
}

// tokenQuotas returns the quotas that a client's calls count against.
func (s *Service) tokenQuotas(client string, now time.Time) []tokenQuota {
	day := "tokens:" + now.UTC().Format(time.DateOnly)
	return slices.DeleteFunc([]tokenQuota{
		{day + ":" + client, s.clientTokens(client), errClientTokens},
		{day, s.config.ModelTokensPerDay, errServerTokens},
	}, func(q tokenQuota) bool { return q.limit == 0 })
}

func (s *Service) checkDailyTokens(ctx context.Context, client string) error {
	now := time.Now()
	for _, quota := range s.tokenQuotas(client, now) {
		spent, err := s.store.Increment(ctx, quota.counter, 0, quotaTTL)
		if err != nil {
			return s.storeError(ctx, err)
		}
		if spent >= quota.limit {
			return quotaError(quota.err, now, 24*time.Hour)
		}
	}
	return nil
}
