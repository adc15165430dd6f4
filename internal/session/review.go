package session

import (
	"cmp"
	"context"

	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

// Review grades a finished game. The review has an entry for each shot of its log, in order.
func (s *Service) Review(ctx context.Context, client string, g *record.Game) (grade.Review, error) {
	if g.State.Phase != engine.Finished {
		return grade.Review{}, engine.Errorf(engine.WrongPhase,
			"a game is reviewed once it is finished, and this one is in phase %s", g.State.Phase)
	}
	var moves []grade.Move
	for i, e := range g.Log {
		if e.Type == record.Shot {
			moves = append(moves, grade.Move{
				Player: e.Player, Cell: e.Cell(), Before: g.SeenAt(e.Player, i), After: g.SeenAt(e.Player, i+1),
				Fallback: e.Fallback() != "", Foreseen: e.Basis() != "",
			})
		}
	}
	// A game that ended before it was dealt has only the variant that was asked for.
	variant := cmp.Or(g.Dealt, g.Variant)
	return examine(ctx, s, client, variant, func(pacer game.Pacer) (grade.Review, error) {
		return grade.OfGame(pacer, variant, moves)
	})
}

// GradeChoice grades a shot at an open cell of an analysed position.
func (s *Service) GradeChoice(
	ctx context.Context, client string, v game.Variant, before game.Analysis, c engine.Cell,
) (grade.Shot, error) {
	return examine(ctx, s, client, v, func(pacer game.Pacer) (grade.Shot, error) {
		return grade.OfChoice(pacer, v, before, c)
	})
}

// examine runs a client's request for quick analyses as one search.
func examine[T any](
	ctx context.Context, s *Service, client string, v game.Variant, run func(game.Pacer) (T, error),
) (result T, err error) {
	job := analysisFor(client, v, game.Quick)
	if err := s.admit(job); err != nil {
		return result, err
	}
	ctx, release := s.untilClosed(ctx)
	defer release()
	result, err = solve(ctx, s, job, run)
	return result, s.interrupted(err)
}

// VerifyProofs refuses an uploaded game in which a guess or a challenge claims a
// proof that does not hold. Replaying the game by the rules does not check that.
func (s *Service) VerifyProofs(ctx context.Context, client string, d *record.Draft) error {
	ctx, release := s.untilClosed(ctx)
	defer release()
	for i, e := range d.Events {
		if !e.Move.Proved && e.Move.Kind != engine.Challenge {
			continue
		}
		job := analysisFor(client, d.Dealt, game.Quick)
		if err := s.admit(job); err != nil {
			return err
		}
		holds, err := solve(ctx, s, job, func(pacer game.Pacer) (bool, error) {
			return referee.Verify(pacer, d.Rules, d.SeenAt(e.Move.Player, i), e.Move)
		})
		if err != nil {
			return s.interrupted(err)
		}
		if !holds {
			return engine.Errorf(InvalidRecord, "event %d claims a proof that does not hold", i+1)
		}
	}
	return nil
}
