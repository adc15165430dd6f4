package session

import (
	"context"

	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

// A Grade is a shot of a finished game, with its grade.
type Grade struct {
	grade.Shot
	Entry record.Entry
	// Number counts the game's shots from 1.
	Number int
}

// Review grades every shot of a finished game, in the order played.
func (s *Service) Review(ctx context.Context, client string, g *record.Game) ([]Grade, error) {
	if g.State.Phase != engine.Finished {
		return nil, engine.Errorf(engine.WrongPhase,
			"a game is reviewed once it is finished, and this one is in phase %s", g.State.Phase)
	}
	if g.Shots() == 0 {
		return nil, nil
	}
	job := analysisFor(client, g.Dealt, game.Quick)
	if err := s.admit(job); err != nil {
		return nil, err
	}
	ctx, release := s.untilClosed(ctx)
	defer release()
	grades := make([]Grade, 0, g.Shots())
	for i, e := range g.Log {
		if e.Type != record.Shot {
			continue
		}
		graded, err := solve(ctx, s, job, func(pacer game.Pacer) (Grade, error) { return gradeShot(pacer, g, i) })
		switch {
		case engine.CodeOf(err) == engine.InconsistentBoard:
			// The owner of a secret board gave a false answer, so no posterior exists to grade this shot by.
		case err != nil:
			return nil, s.interrupted(err)
		default:
			grades = append(grades, graded)
		}
	}
	return grades, nil
}

// gradeShot grades the shot that is the i-th entry of the game's log.
func gradeShot(pacer game.Pacer, g *record.Game, i int) (Grade, error) {
	entry := g.Log[i]
	before, err := g.Dealt.Analyze(pacer, g.SeenAt(entry.Player, i), game.Quick)
	if err != nil {
		return Grade{}, err
	}
	shot, err := grade.OfShot(pacer, g.Dealt, before, entry.Cell(), g.SeenAt(entry.Player, i+1))
	return Grade{Shot: shot, Entry: entry, Number: g.Count(record.Shot, i+1)}, err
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
