package session

import (
	"context"
	"math"

	"periscope/ai/game"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/internal/record"
)

// A Grade is a shot and the posterior just before it.
type Grade struct {
	Shot record.Entry
	// Number counts the game's shots from 1.
	Number int
	Before game.Analysis
	// Luck is what the answer gave beyond what could be expected: shots saved,
	// or bits in a game that is won by a guess.
	Luck float64
}

// Review grades every shot of a finished game, in the order played.
func (s *Service) Review(ctx context.Context, client string, g *record.Game) ([]Grade, error) {
	if g.State.Phase != engine.Finished {
		return nil, engine.Errorf(engine.WrongPhase, "a game is reviewed once it is finished, and this one is in phase %s", g.State.Phase)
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
	for before, e := range g.Log {
		if e.Type != record.Shot {
			continue
		}
		grade, err := solve(ctx, s, job, func(ctx context.Context) (Grade, error) { return gradeShot(ctx, g, before+1) })
		switch {
		case engine.CodeOf(err) == engine.InconsistentBoard:
			// After a secret board's false answer there is nothing to grade against.
		case err != nil:
			return nil, s.interrupted(err)
		default:
			grades = append(grades, grade)
		}
	}
	return grades, nil
}

func gradeShot(ctx context.Context, g *record.Game, version int) (grade Grade, err error) {
	shot := g.Log[version-1]
	grade = Grade{Shot: shot, Number: g.Count(record.Shot, version)}
	if grade.Before, err = g.Dealt.Analyze(ctx, g.SeenAt(shot.Player, version-1), game.Quick); err != nil {
		return grade, err
	}
	after := g.SeenAt(shot.Player, version)
	if sinker, ok := g.Dealt.(game.Sinker); ok {
		added, err := sinker.Luck(ctx, grade.Before, shot.Cell(), after)
		grade.Luck = 0 - added // Not -added, which could be -0.
		return grade, err
	}
	grade.Luck = bitsOfLuck(grade.Before.Chance[after.Size.Index(shot.Cell())], record.ResultAt(after, shot.Cell()))
	return grade, nil
}

// bitsOfLuck is the information in an answer less the mean of that.
func bitsOfLuck(chance float64, result record.Result) float64 {
	if result == record.NoResult || chance <= 0 || chance >= 1 {
		return 0
	}
	if result == record.Miss {
		chance = 1 - chance
	}
	return (1 - chance) * math.Log2((1-chance)/chance)
}

// VerifyProofs refuses a record from outside in which a guess or a challenge
// claims a proof that does not hold. The rules alone take those on trust.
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
		holds, err := solve(ctx, s, job, func(ctx context.Context) (bool, error) {
			return referee.Verify(ctx, d.Rules, d.SeenAt(e.Move.Player, i), e.Move)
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
