package session

import (
	"context"

	"periscope/ai/game"
	"periscope/engine"
)

// Analyze returns the posterior of a position, which needs no game.
func (s *Service) Analyze(ctx context.Context, client string, variant game.Variant, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	job := analysisFor(client, variant, effort)
	if err := s.admit(job); err != nil {
		return game.Analysis{}, err
	}
	return s.analyze(ctx, job, seen, effort)
}

func analysisFor(client string, variant game.Variant, effort game.Effort) search {
	if effort == game.Thorough {
		return search{client, variant, game.Counting, "analysis"}
	}
	return search{client, variant, game.Moving, "analysis"}
}

func (s *Service) analyze(ctx context.Context, job search, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	ctx, release := s.untilClosed(ctx)
	defer release()
	analysis, err := solve(ctx, s, job, func(pacer game.Pacer) (game.Analysis, error) {
		return job.variant.Analyze(pacer, seen, effort)
	})
	return analysis, s.interrupted(err)
}
