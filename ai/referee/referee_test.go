package referee_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periscope/ai"
	"periscope/ai/referee"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/submarine"
)

// scripted answers every request with one function.
type scripted struct {
	ai.Silent
	answer func(context.Context) (engine.Move, error)
}

func (s scripted) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	return s.Move(ctx, turn)
}

func (s scripted) Move(ctx context.Context, _ ai.Turn) (ai.Decision, error) {
	move, err := s.answer(ctx)
	return ai.Decision{Move: move}, err
}

func (s scripted) Conclude(ctx context.Context, turn ai.Turn) (ai.Decision, bool, error) {
	decision, err := s.Move(ctx, turn)
	return decision, true, err
}

func returning(m engine.Move, err error) func(context.Context) (engine.Move, error) {
	return func(context.Context) (engine.Move, error) { return m, err }
}

func always(m engine.Move) ai.Entry { return ai.Entry{Player: scripted{answer: returning(m, nil)}} }

func drawn(t *testing.T, rows ...string) engine.Drawing {
	t.Helper()
	d, err := engine.ParseDrawing(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func reasonOf(err error) ai.Reason {
	if failure, ok := errors.AsType[*ai.Failure](err); ok {
		return failure.Reason
	}
	return ""
}

func placing(e ai.Entry) referee.Request {
	rules := submarine.Rules{}
	state := engine.NewState(rules.Size())
	return referee.Request{Entry: e, Rules: rules, State: state, Seat: engine.Player1, MustPlay: true}
}

// seeking is Player 2's turn against a secret board with one 3-cell shape.
func seeking(t *testing.T, e ai.Entry, rows ...string) referee.Request {
	t.Helper()
	seen := drawn(t, rows...).Seen
	params, err := identifier.Spec{Width: seen.Size.Width, Height: seen.Size.Height, Config: "1*3"}.Params()
	if err != nil {
		t.Fatal(err)
	}
	state := engine.NewState(seen.Size)
	state.Status = engine.Status{Phase: engine.Battle, Turn: engine.Player2}
	state.Side(engine.Player1).Secret, state.Side(engine.Player2).Seen = true, seen
	return referee.Request{Entry: e, Rules: identifier.Rules{Params: params}, State: state, Seat: engine.Player2}
}

func TestAPlayerThatMisbehavesFailsWithAReason(t *testing.T) {
	lone := drawn(t, "S.S.S.S", ".......", "S.S.S.S", ".......", "S.S.S.S", ".......", "S......").Ships
	for name, c := range map[string]struct {
		answer func(context.Context) (engine.Move, error)
		want   ai.Reason
	}{
		"lone cells": {returning(engine.Move{Kind: engine.Place, Board: lone}, nil), ai.Illegal},
		"resigns":    {returning(engine.Move{Kind: engine.Resign}, nil), ai.Illegal},
		"no move":    {returning(engine.Move{}, nil), ai.Illegal},
		"panics":     {func(context.Context) (engine.Move, error) { panic("oh") }, ai.Crashed},
		"errs":       {returning(engine.Move{}, errors.New("oh")), ai.Crashed},
		"waits": {func(ctx context.Context) (engine.Move, error) {
			<-ctx.Done()
			return engine.Move{}, ctx.Err()
		}, ai.Timeout},
		"ignores its deadline": {func(context.Context) (engine.Move, error) {
			time.Sleep(time.Hour)
			return engine.Move{}, nil
		}, ai.Timeout},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			entry := ai.Entry{Player: scripted{answer: c.answer}, Timeout: time.Second}
			_, err := referee.Move(t.Context(), placing(entry))
			if reasonOf(err) != c.want || time.Since(start) > 2*time.Second {
				t.Errorf("%s: got %v after %v, want %s", name, err, time.Since(start), c.want)
			}
			time.Sleep(time.Hour)
		})
	}
}

func TestAFailureDoesNotDescribeTheFleet(t *testing.T) {
	_, err := referee.Move(t.Context(), placing(always(engine.Move{Kind: engine.Place, Board: drawn(t, "SS").Ships})))
	if err == nil || strings.Contains(err.Error(), "ship cells") {
		t.Errorf("error = %v", err)
	}
}

func TestAPlayerCannotMoveForTheOtherSeat(t *testing.T) {
	request := placing(always(engine.Move{Kind: engine.Resign, Player: engine.Player2}))
	request.MustPlay = false
	if move, err := referee.Move(t.Context(), request); err != nil || move.Player != engine.Player1 {
		t.Errorf("move = %+v, error = %v", move, err)
	}
}

func TestAChallengeStandsOnlyIfNoBoardFits(t *testing.T) {
	challenger := always(engine.Move{Kind: engine.Challenge})
	if _, err := referee.Move(t.Context(), seeking(t, challenger, "X..", "...", "...")); reasonOf(err) != ai.Illegal {
		t.Errorf("a baseless challenge gave %v", err)
	}
	_, concluded, err := referee.Conclude(t.Context(), seeking(t, challenger, "X..", "...", "..."))
	if concluded || reasonOf(err) != ai.Illegal {
		t.Errorf("a baseless challenge out of turn gave %v", err)
	}
	move, err := referee.Move(t.Context(), seeking(t, challenger, "Xo.", "o..", "..."))
	if err != nil || move.Kind != engine.Challenge {
		t.Errorf("a true challenge gave %+v, %v", move, err)
	}
}

func TestAGuessIsProvedOnlyIfNoOtherBoardFits(t *testing.T) {
	guesser := always(engine.Move{Kind: engine.Guess, Board: drawn(t, "SSS").Ships, Proved: true})
	for rows, want := range map[string]bool{"XX.\n...\n...": false, "XX.\noo.\n...": true} {
		if move, err := referee.Move(t.Context(), seeking(t, guesser, rows)); err != nil || move.Proved != want {
			t.Errorf("on\n%s\nproved = %v, error = %v", rows, move.Proved, err)
		}
	}
}

func TestTheCallersCancellationIsNotThePlayersFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	player := scripted{answer: func(ctx context.Context) (engine.Move, error) {
		cancel()
		return engine.Move{}, ctx.Err()
	}}
	if _, err := referee.Move(ctx, placing(ai.Entry{Player: player})); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}
