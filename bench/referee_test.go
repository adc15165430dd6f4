package bench

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/bench/internal/report"
	"periscope/engine"
)

type moveFunc func(context.Context, ai.Turn) (engine.Move, error)

// A custom player is the solver, but for the methods that are set.
type custom struct {
	ai.Player
	place, move moveFunc
}

func (p custom) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if p.place == nil {
		return p.Player.Place(ctx, turn)
	}
	move, err := p.place(ctx, turn)
	return ai.Decision{Move: move}, err
}

func (p custom) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if p.move == nil {
		return p.Player.Move(ctx, turn)
	}
	move, err := p.move(ctx, turn)
	return ai.Decision{Move: move}, err
}

// withCustom returns a run in which p plays as "custom", beside other players.
func withCustom(t *testing.T, games int, p custom, others ...string) Config {
	c := newConfig(t, games, nil, append([]string{"custom"}, others...)...)
	solver, _ := c.Roster.Find("solver")
	p.Player = solver.Player
	c.Roster = append(c.Roster, ai.Entry{Name: "custom", Games: solver.Games, Player: p, Timeout: time.Minute})
	return c
}

func always(move engine.Move, err error) moveFunc {
	return func(context.Context, ai.Turn) (engine.Move, error) { return move, err }
}

func TestFailingPlayerGetsRandomMovesAndItsReason(t *testing.T) {
	for name, tc := range map[string]struct {
		move moveFunc
		want ai.Reason
	}{
		"resigns":    {always(engine.Move{Kind: engine.Resign}, nil), ai.Illegal},
		"challenges": {always(engine.Move{Kind: engine.Challenge}, nil), ai.Illegal},
		"shoots off": {always(engine.Move{Kind: engine.Shoot, Cell: engine.Cell{X: 99}}, nil), ai.Illegal},
		"errs":       {always(engine.Move{}, errors.New("no")), ai.Crashed},
		"panics":     {func(context.Context, ai.Turn) (engine.Move, error) { panic("no") }, ai.Crashed},
		"is slow": {func(_ context.Context, turn ai.Turn) (engine.Move, error) {
			time.Sleep(time.Hour)
			return firstOpen(turn.View), nil
		}, ai.Timeout},
	} {
		for _, spec := range []map[string]any{nil, smallIdentifier} {
			synctest.Test(t, func(t *testing.T) {
				c := withCustom(t, 3, custom{move: tc.move}, "solver")
				c.Parameters = spec
				s := mustRun(t, c)
				p, first := s.Players[0], readGames(t, c)[0].Moves[0]
				if s.Ranked()[0].Name != "solver" || p.FallbackMoves != p.Moves || p.Shots.Mean < 25 ||
					!slices.Equal(first.Rejected, []ai.Reason{tc.want}) {
					t.Errorf("%s, in %s: first move %+v, shots %v, conduct %+v",
						name, s.Game, first, p.Shots.Mean, p.Conduct)
				}
				time.Sleep(time.Hour) // Lets the slow player's goroutines end.
			})
		}
	}
}

func TestThirteenLoneCellsAreNoFleet(t *testing.T) {
	lone, _ := engine.ParseDrawing("S.S.S.S", ".......", "S.S.S.S", ".......", "S.S.S.S", ".......", "S......")
	place := always(engine.Move{Kind: engine.Place, Board: lone.Ships}, nil)
	p := mustRun(t, withCustom(t, 2, custom{place: place})).Players[0]
	if *p.Placement.Legal != 0 || p.Placement.SolverShots != nil {
		t.Errorf("placement = %+v", p.Placement)
	}
}

func TestFalseProofIsAnEarlyGuess(t *testing.T) {
	c := withCustom(t, 2, custom{move: func(_ context.Context, turn ai.Turn) (engine.Move, error) {
		return engine.Move{Kind: engine.Guess, Board: turn.View.Ships, Proved: true}, nil
	}})
	c.Parameters = smallIdentifier
	if p := mustRun(t, c).Players[0]; p.EarlyGuesses != 2 || p.WrongGuesses != 2 || p.Regret.Mean < 8 {
		t.Errorf("early %d, wrong %d, regret %v", p.EarlyGuesses, p.WrongGuesses, p.Regret.Mean)
	}
}

func TestZeroConfigPlaysTheBuiltInPlayers(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Run(ctx, Config{}); err == nil || err.Error() != "interrupted: the same command resumes the run" {
		t.Errorf("error = %v", err)
	}
	if s := mustRun(t, Config{Games: 1, Out: "out"}); len(s.Players) != len(ai.Builtins()) || s.Game != "submarine" {
		t.Errorf("%d players of %s", len(s.Players), s.Game)
	}
}

func TestParametersAreReadAsInARequest(t *testing.T) {
	loose, exact := newConfig(t, 1, nil, "solver"), newConfig(t, 1, nil, "solver")
	loose.Parameters = map[string]any{"width": 5.0, "height": 5, "config": "2*3", "mode": "Single"}
	exact.Parameters = smallIdentifier
	mustRun(t, loose)
	mustRun(t, exact)
	wantSame(t, loose, exact, report.GamesFile)
	loose.Parameters["width"] = "wide"
	mustFail(t, loose, "width has the wrong type")
}
