// Package duel sets up and plays a benchmark's games, under any rules. The
// player under test is Player 2, and seeks the fleet of Player 1. Start at Duel;
// board.go converts to and from the boards that a journal saves.
package duel

import (
	"context"
	"math/rand/v2"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/referee"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// A Duel is a game in which the caller decides whose turn it is. It is a plain
// value, so a copy is a snapshot.
type Duel struct {
	Variant game.Variant
	engine.State
}

// A Reply is a player's move, or its chances.
type Reply struct {
	engine.Move
	Chances []float64
}

// Draw returns a duel in which Player 1 has placed a random fleet.
func Draw(ctx context.Context, v game.Variant, rng *rand.Rand) (Duel, error) {
	if dealer, ok := v.(game.Dealer); ok {
		deal, err := dealer.DrawShapes(game.Unpaced(ctx), rng)
		if err == nil {
			v, _, err = dealer.Start(deal)
		}
		if err != nil {
			return Duel{}, err
		}
	}
	d := Duel{v, engine.NewState(v.Rules().Size())}
	err := d.PlaceRandomly(ctx, rng)
	return d, err
}

// PlaceRandomly places the next fleet, drawn from the solver's prior.
func (d *Duel) PlaceRandomly(ctx context.Context, rng *rand.Rand) error {
	move, err := d.Variant.RandomPlacement(game.Unpaced(ctx), rng)
	if err != nil {
		return err
	}
	return d.Play(d.Turn, move)
}

// Play applies a move by p. During the battle it ignores whose turn it is.
func (d *Duel) Play(p engine.Player, m engine.Move) error {
	m.Player = p
	next, err := d.Variant.Rules().Apply(d.stateWithTurn(p), m)
	if err == nil {
		d.State = next
	}
	return err
}

// Shoot applies a shot by p.
func (d *Duel) Shoot(p engine.Player, c engine.Cell) error {
	return d.Play(p, engine.Move{Kind: engine.Shoot, Cell: c})
}

// CatchUp plays Player 1's next shots from a list, until the turn passes. It
// leaves out the last, which could end the game.
func (d *Duel) CatchUp(attack []journal.Cell) error {
	for d.Turn == engine.Player1 && d.Side(engine.Player1).Shots < len(attack)-1 {
		if err := d.Shoot(engine.Player1, attack[d.Side(engine.Player1).Shots].Cell()); err != nil {
			return err
		}
	}
	return nil
}

func (d *Duel) stateWithTurn(p engine.Player) engine.State {
	s := d.State
	if s.Phase == engine.Battle {
		s.Turn = p
	}
	return s
}

// Ask returns a player's legal placement or move, through the referee.
func (d *Duel) Ask(ctx context.Context, entry ai.Entry, seat engine.Player, setting ai.Setting) (engine.Move, error) {
	request := referee.Request{
		Entry: entry, Rules: d.Variant.Rules(), State: d.stateWithTurn(seat), Seat: seat,
		Setting: setting, MustPlay: true,
	}
	if _, guesses := d.Variant.(game.Deducer); guesses && d.Phase == engine.Battle {
		if move, concluded, err := referee.Conclude(ctx, request); concluded || err != nil {
			return move, err
		}
	}
	return referee.Move(ctx, request)
}

// AskChances returns Player 2's chance for each of some cells, through the referee.
func (d *Duel) AskChances(ctx context.Context, entry ai.Entry, cells []engine.Cell, s ai.Setting) ([]float64, error) {
	request := referee.Request{
		Entry: entry, Rules: d.Variant.Rules(), State: d.stateWithTurn(engine.Player2), Seat: engine.Player2, Setting: s,
	}
	return referee.Estimate(ctx, request, cells)
}

// Fallback returns a random placement or shot, or with no open cell a resignation.
func (d *Duel) Fallback(ctx context.Context, seat engine.Player, rng *rand.Rand) (engine.Move, error) {
	switch open := d.Side(seat).Seen.Open(); {
	case d.Phase != engine.Battle:
		return d.Variant.RandomPlacement(game.Unpaced(ctx), rng)
	case open.Empty():
		return engine.Move{Kind: engine.Resign}, nil
	default:
		return engine.Move{Kind: engine.Shoot, Cell: game.AnyOf(open, rng)}, nil
	}
}

// Opening returns d as it was before the first shot.
func (d Duel) Opening() Duel {
	for i := range d.Sides {
		d.Sides[i].Seen = engine.Seen{Size: d.Seen().Size}
		d.Sides[i].Shots = 0
	}
	return d
}

// Seen is what the player under test knows of the fleet that it seeks.
func (d *Duel) Seen() engine.Seen { return d.Side(engine.Player2).Seen }

// Hidden is the cells of that fleet.
func (d *Duel) Hidden() engine.CellSet { return d.Side(engine.Player1).Ships }
