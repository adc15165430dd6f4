// Package referee asks a computer player for a move or for words, on behalf of
// the server and the benchmark alike. It trusts no player: it sets a deadline,
// recovers a panic, and checks each move and each claim of proof.
//
// Every error is the context's own, or holds an *ai.Failure with the reason.
// The caller chooses the fallback. Start at [Move].
package referee

import (
	"context"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// A Request asks the player in one seat to act.
type Request struct {
	Entry   ai.Entry
	Rules   engine.Rules
	State   engine.State
	Seat    engine.Player
	Setting ai.Setting
	// MustPlay makes a resignation a failure, for a game that has to be played out.
	MustPlay bool
}

// Instant reports whether a player answers within microseconds, and so may be
// asked while a client waits.
func Instant(e ai.Entry, v game.Variant) bool {
	return e.BuiltIn() && v.Cost(game.Moving) == game.Instant
}

// Move returns the player's legal placement or, in the battle, its legal move.
// If the rules refuse the move, it is returned with the error.
func Move(ctx context.Context, r Request) (engine.Move, error) {
	act := r.Entry.Player.Place
	if r.State.Phase == engine.Battle {
		act = r.Entry.Player.Move
	}
	decision, err := call(ctx, r.Entry, r.turn(), act)
	if err != nil {
		return engine.Move{}, err
	}
	return r.check(ctx, decision.Move)
}

// Conclude returns the legal guess or challenge that the player wants to make
// without waiting for its turn, if it wants to.
func Conclude(ctx context.Context, r Request) (move engine.Move, concluded bool, err error) {
	concluder, ok := r.Entry.Player.(ai.Concluder)
	if !ok {
		return engine.Move{}, false, nil
	}
	wanted, err := call(ctx, r.Entry, r.turn(), func(ctx context.Context, turn ai.Turn) (*engine.Move, error) {
		decision, forced, err := concluder.Conclude(ctx, turn)
		if !forced {
			return nil, err
		}
		return &decision.Move, err
	})
	if wanted == nil {
		return engine.Move{}, false, err
	}
	if wanted.Kind != engine.Guess && wanted.Kind != engine.Challenge {
		return engine.Move{}, false, illegal("it concluded with a move that is neither a guess nor a challenge")
	}
	move, err = r.check(ctx, *wanted)
	return move, err == nil, err
}

// Estimate returns the player's chance for each of some cells. The player must be an ai.Estimator.
func Estimate(ctx context.Context, r Request, cells []engine.Cell) ([]float64, error) {
	question := ai.Question{Turn: r.turn(), Cells: slices.Clone(cells)}
	chances, err := call(ctx, r.Entry, question, r.Entry.Player.(ai.Estimator).Estimate)
	if err == nil && !game.AreChances(chances, len(cells)) {
		return nil, illegal("it did not give one chance from 0 to 1 for each cell")
	}
	return chances, err
}

// Talk returns the player's words on a scene, which may be none.
func Talk(ctx context.Context, e ai.Entry, scene ai.Scene) (string, error) {
	return call(ctx, e, scene, e.Player.Talk)
}

// Explain returns the player's reason for a shot, which may be none.
func Explain(ctx context.Context, e ai.Entry, scene ai.Scene) (string, error) {
	return call(ctx, e, scene, e.Player.Explain)
}

func (r Request) turn() ai.Turn {
	return ai.Turn{View: r.State.View(r.Rules, r.Seat), Setting: r.Setting}
}

// check returns the move to play for the one that the player gave. A guess
// whose proof does not hold is played as an ordinary guess.
func (r Request) check(ctx context.Context, m engine.Move) (engine.Move, error) {
	if !r.Entry.BuiltIn() {
		// A shot with a basis is not graded, so no other player may claim one.
		m.Basis = ""
	}
	m = sanitize(m, r.Seat)
	if m.Kind == 0 || m.Kind == engine.Resign && r.MustPlay {
		return engine.Move{}, illegal("it did not place, shoot or guess")
	}
	if _, err := r.Rules.Apply(r.State, m); err != nil {
		return m, failure(r.Entry, err)
	}
	holds, err := Verify(r.Setting.PacerFor(ctx), r.Rules, r.State.Side(r.Seat).Seen, m)
	switch {
	case ctx.Err() != nil && err != nil:
		return engine.Move{}, ctx.Err()
	case !holds && m.Kind == engine.Challenge:
		return engine.Move{}, illegal("it challenged answers that were not shown to be impossible")
	case !holds:
		m.Proved = false
	}
	return m, nil
}

// sanitize keeps only the fields that a move's kind uses, so that no others are
// stored. It returns the zero Move for a kind that only a person may use.
func sanitize(m engine.Move, seat engine.Player) engine.Move {
	kept := engine.Move{Kind: m.Kind, Player: seat}
	switch m.Kind {
	case engine.Place:
		kept.Board = m.Board
		if m.Board.Empty() || m.Board == m.Fleet.Cells() {
			kept.Board, kept.Fleet = m.Fleet.Cells(), m.Fleet
		}
	case engine.Shoot:
		kept.Cell, kept.Basis = m.Cell, m.Basis
	case engine.Guess:
		kept.Board, kept.Proved = m.Board, m.Proved
	case engine.Challenge, engine.Resign:
	default:
		return engine.Move{}
	}
	return kept
}

// Verify reports whether a complete search confirms what a move claims: that
// its guess is the only board that fits what was seen, or that none does.
func Verify(pacer game.Pacer, rules engine.Rules, seen engine.Seen, m engine.Move) (bool, error) {
	if !m.Proved && m.Kind != engine.Challenge {
		return true, nil
	}
	v, err := ai.Games().Of(rules)
	deducer, ok := v.(game.Deducer)
	if !ok {
		return false, err
	}
	forced, _, err := deducer.Conclusion(pacer, seen)
	return forced.Kind == m.Kind && forced.Board == m.Board, err
}
