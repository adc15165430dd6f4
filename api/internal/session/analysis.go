package session

import (
	"context"

	"periscope/api/internal/record"
	"periscope/engine"
	"periscope/internal/game"
)

// Analyze returns the posterior of a position, which needs no game.
func (s *Service) Analyze(ctx context.Context, client string, variant game.Variant, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	job := search{client, variant, game.Moving, "analysis"}
	if effort == game.Thorough {
		job.work = game.Counting
	}
	if err := s.admit(job); err != nil {
		return game.Analysis{}, err
	}
	return s.analyze(ctx, job, seen, effort)
}

func (s *Service) analyze(ctx context.Context, job search, seen engine.Seen, effort game.Effort) (game.Analysis, error) {
	ctx, release := s.untilClosed(ctx)
	defer release()
	analysis, err := solve(ctx, s, job, func(ctx context.Context) (game.Analysis, error) {
		return job.variant.Analyze(ctx, seen, effort)
	})
	return analysis, s.interrupted(err)
}

// A Grade is a shot and the posterior just before it.
type Grade struct {
	Shot   record.Entry
	Before game.Analysis
}

// Review grades every shot of a finished game, in the order played.
func (s *Service) Review(ctx context.Context, client string, g *record.Game) ([]Grade, error) {
	if g.State.Phase != engine.Finished {
		return nil, engine.Errorf(engine.WrongPhase, "a game is reviewed once it is finished, and this one is in phase %s", g.State.Phase)
	}
	if g.Shots() == 0 {
		return nil, nil
	}
	job := search{client, g.Dealt, game.Moving, "analysis"}
	if err := s.admit(job); err != nil {
		return nil, err
	}
	grades := make([]Grade, 0, g.Shots())
	for before, e := range g.Log {
		if e.Type != record.Shot {
			continue
		}
		analysis, err := s.analyze(ctx, job, g.SeenAt(e.Player, before), game.Quick)
		switch {
		case engine.CodeOf(err) == engine.InconsistentBoard:
			// After a secret board's false answer there is nothing to grade against.
		case err != nil:
			return nil, err
		default:
			grades = append(grades, Grade{e, analysis})
		}
	}
	return grades, nil
}
