package api

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/api/internal/wire"
	"periscope/engine"
)

// A customPlayer plays as the solver, except where one of its functions is set.
type customPlayer struct {
	ai.Silent
	place, move func(ai.Turn) (engine.Move, error)
}

func (p customPlayer) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if p.place == nil {
		return ai.Builtins()[0].Player.Place(ctx, turn)
	}
	move, err := p.place(turn)
	return ai.Decision{Move: move}, err
}

func (p customPlayer) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	if p.move == nil {
		return ai.Builtins()[0].Player.Move(ctx, turn)
	}
	move, err := p.move(turn)
	return ai.Decision{Move: move}, err
}

func always(move engine.Move, err error) func(ai.Turn) (engine.Move, error) {
	return func(ai.Turn) (engine.Move, error) { return move, err }
}

func withPlayer(t *testing.T, player ai.Player) testServer {
	entry := ai.Entry{
		Name: "mine", Games: []string{"submarine", "identifier", "battleship"},
		Player: player, Timeout: 10 * time.Second,
	}
	return newTestServer(t, Config{Roster: append(ai.Builtins(), entry)})
}

func TestTheSolverMovesForAnyPlayerThatFails(t *testing.T) {
	for name, test := range map[string]struct {
		move   func(ai.Turn) (engine.Move, error)
		reason ai.Reason
	}{
		"panic":          {func(ai.Turn) (engine.Move, error) { panic("oops") }, ai.Crashed},
		"error":          {always(engine.Move{}, errors.New("oops")), ai.Crashed},
		"unknown reason": {always(engine.Move{}, &ai.Failure{Reason: "bored"}), ai.Crashed},
		"off the board":  {always(engine.Move{Kind: engine.Shoot, Cell: engine.Cell{X: 99}}, nil), ai.Illegal},
		"late": {func(ai.Turn) (engine.Move, error) {
			time.Sleep(20 * time.Second)
			return engine.Move{}, nil
		}, ai.Timeout},
	} {
		for _, settings := range []string{`"game":"submarine"`, small} {
			synctest.Test(t, func(t *testing.T) {
				s := withPlayer(t, customPlayer{move: test.move}).create(`{"opponent":"mine",` + settings + `}`)
				s.post("/placement", `{"random":true}`).game()
				outcome := s.attack(0, 0)
				want(t, name+": source", outcome.Reply.Source, "fallback")
				want(t, name+": reason", outcome.Reply.FallbackReason, test.reason)
				want(t, name+": end_reason", outcome.Game.EndReason, nil)
				time.Sleep(time.Minute)
			})
		}
	}
}

func TestAFleetOfLoneCellsIsReplaced(t *testing.T) {
	var lone engine.CellSet
	for i := range 13 {
		lone = lone.With(engine.Cell{X: i % 4 * 2, Y: i / 4 * 2})
	}
	cheat := customPlayer{place: always(engine.Move{Kind: engine.Place, Board: lone}, nil)}
	player := withPlayer(t, cheat).create(`{"opponent":"mine"}`).place(fleet...).view().Players[1]
	want(t, "placement_source", player.PlacementSource, "fallback")
	want(t, "fallback_reason", player.FallbackReason, ai.Illegal)
}

func TestABaselessChallengeDoesNotBeatASecretBoard(t *testing.T) {
	challenger := customPlayer{move: always(engine.Move{Kind: engine.Challenge}, nil)}
	s := secretGame(withPlayer(t, challenger), `,"opponent":"mine"`)
	outcome := s.attack(0, 0)
	want(t, "fallback_reason", outcome.Reply.FallbackReason, ai.Illegal)
	want(t, "end_reason", outcome.Game.EndReason, nil)
}

func TestAClaimOfProofIsNotBelieved(t *testing.T) {
	guess, _ := engine.ParseDrawing(lines...)
	bluff := customPlayer{move: always(engine.Move{Kind: engine.Guess, Board: guess.Ships, Proved: true}, nil)}
	s := secretGame(withPlayer(t, bluff), `,"opponent":"mine"`)
	want(t, "phase", s.attack(0, 0).Game.Phase, engine.Disclosure)
	want(t, "end_reason", *s.post("/answers", boardBody(corners)).game().EndReason, engine.WrongGuess)
}

// A slowPlayer takes three seconds to do anything but place its fleet.
type slowPlayer struct{ customPlayer }

func (p slowPlayer) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	time.Sleep(3 * time.Second)
	return p.customPlayer.Move(ctx, turn)
}

func (slowPlayer) Talk(context.Context, ai.Scene) (string, error) {
	time.Sleep(3 * time.Second)
	return "Hm.", nil
}

func (slowPlayer) Conclude(context.Context, ai.Turn) (ai.Decision, bool, error) {
	time.Sleep(3 * time.Second)
	return ai.Decision{}, false, nil
}

func TestASlowPlayerDoesNotHoldUpWait0(t *testing.T) {
	for settings, placement := range map[string]string{
		`"game":"submarine"`: `{"random":true}`,
		small:                `{"secret":true}`,
	} {
		synctest.Test(t, func(t *testing.T) {
			s := withPlayer(t, slowPlayer{}).create(`{"opponent":"mine",` + settings + `}`)
			s.post("/placement", placement).game()
			start := time.Now()
			want(t, "reply", into[attackOutcome](s.post("/attacks?wait=0", cellBody(0, 0)), http.StatusOK).Reply, nil)
			time.Sleep(time.Minute)
			want(t, "source", s.view().Shots[1].Source, "mine")
			s.post("/answers?wait=0", `{"hit":false}`)
			want(t, "time spent in requests", time.Since(start)-time.Minute, 0)
			time.Sleep(time.Minute)
		})
	}
}

func TestAPlayerNeedNotTalkOrExplain(t *testing.T) {
	s := withPlayer(t, customPlayer{}).create(`{"opponent":"mine"}`).place(fleet...)
	want(t, "talk", s.attack(0, 0).Talk, nil)
	want(t, "who explains", into[wire.Explanation](s.post("/explanation", ""), http.StatusOK).Source, "fallback")
}
