// Package submarine defines Submarine: its variant, its posterior and its players.
package submarine

import (
	"context"
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/engine"
	"periscope/engine/submarine"
)

// Definition is the game. It has no parameters, and so one variant.
var Definition = &game.Definition{
	Name: submarine.Name, Title: "Submarine", Players: players,
	New: func(game.Params) (game.Variant, error) { return variant{}, nil },
	Position: func(_ game.Params, board engine.Drawing) (game.Variant, engine.Seen, error) {
		// A ship that is drawn is known to be there.
		board.Hits = board.Hits.Union(board.Ships)
		return variant{}, board.Seen, nil
	},
	Of: func(r engine.Rules) game.Variant {
		if _, ok := r.(rules); ok {
			return variant{}
		}
		return nil
	},
}

type rules = submarine.Rules

type variant struct{ rules }

var _ game.Sinker = variant{}

func (v variant) Rules() engine.Rules       { return v.rules }
func (variant) Params() game.Params         { return nil }
func (variant) Duel() bool                  { return true }
func (variant) Check(context.Context) error { return nil }
func (variant) Cost(game.Work) game.Cost    { return game.Instant }

func (variant) RandomPlacement(_ context.Context, rng *rand.Rand) (engine.Move, error) {
	return engine.Move{Kind: engine.Place, Board: submarine.RandomFleet(rng)}, nil
}

func (variant) Luck(_ context.Context, a game.Analysis, c engine.Cell, after engine.Seen) (float64, error) {
	return Luck(a, c, after.Hits.Has(c)), nil
}

// Luck is game.Sinker's, for a shot that was a hit or a miss.
func Luck(a game.Analysis, c engine.Cell, hit bool) float64 {
	return luck.Of(layouts.PositionOf(a.Seen), layouts.SlotOf(c), hit)
}

func (v variant) Analyze(_ context.Context, seen engine.Seen, _ game.Effort) (game.Analysis, error) {
	size := v.Size()
	if seen.Size != size {
		return game.Analysis{}, engine.Errorf(engine.InvalidParameters, "a Submarine board is %v, and this one is %v", size, seen.Size)
	}
	position := layouts.PositionOf(seen)
	counts, err := count(position)
	if err != nil {
		return game.Analysis{}, err
	}
	figures := make([]float64, 2*size.Area())
	a := game.Analysis{
		Seen: seen, Layouts: float64(counts.Layouts), Exact: true,
		Chance: figures[:size.Area():size.Area()], Worth: figures[size.Area():],
		Best: counts.Best(position.Open()).Cells(),
	}
	var certain layouts.Bits
	for slot := range layouts.Board.All() {
		i := size.Index(layouts.CellAt(slot))
		a.Chance[i] = counts.Chance(slot)
		if position.Open().Has(slot) {
			a.Worth[i] = a.Chance[i]
		}
		if counts.Covering[slot] == counts.Layouts {
			certain |= 1 << slot
		}
	}
	if certain.Len() == submarine.ShipCells {
		a.Solution = certain.Cells()
	}
	return a, nil
}

func count(position layouts.Position) (layouts.Counts, error) {
	counts := layouts.Recall(position)
	if counts.Layouts == 0 {
		return counts, engine.Errorf(engine.InconsistentBoard,
			"no layout of the fleet fits these %d hits and %d misses: check the marks", position.Hits.Len(), position.Misses.Len())
	}
	return counts, nil
}
