// Package submarine connects Submarine's rules and solver to the shared code. Start at [Definition].
//
// Below it, layouts counts the fleets that fit a position, tactics has each player's way to shoot and to hide,
// and luck estimates the shots still needed.
package submarine

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/submarine/layouts"
	"periscope/ai/internal/submarine/luck"
	"periscope/engine"
	"periscope/engine/submarine"
)

// Definition describes the game.
var Definition = &game.Definition{
	Name:         submarine.Name,
	Title:        title,
	Players:      players,
	Parameters:   []game.Parameter{game.SinkerMode()},
	NewVariant:   newVariant,
	ReadPosition: readPosition,
	VariantOf: func(r engine.Rules) game.Variant {
		if own, ok := r.(rules); ok {
			return withMode(own)
		}
		return nil
	},
}

const title = "Submarine"

func newVariant(p game.Params) (game.Variant, error) {
	alone, err := game.IsSingle(p)
	return withMode(rules{Single: alone}), err
}

// readPosition treats a cell drawn as a ship as a hit.
func readPosition(p game.Params, board engine.Drawing) (game.Variant, engine.Seen, error) {
	board.Hits = board.Hits.Union(board.Ships)
	v, err := newVariant(p)
	return v, board.Seen, err
}

type rules = submarine.Rules

type variant struct{ rules }

var _ game.Sinker = variant{}

// A single is the variant for one player, who seeks a fleet that is dealt.
type single struct {
	variant
	game.FleetDealer
}

// withMode returns the variant that has these rules: a duel or a single.
func withMode(r rules) game.Variant {
	if duel := (variant{r}); duel.Duel() {
		return duel
	}
	v := &single{variant: variant{r}}
	v.Of = v
	return v
}

func (v variant) Params() game.Params {
	if v.Single {
		return game.Params{"mode": "single"}
	}
	return nil
}

func (v variant) Rules() engine.Rules       { return v.rules }
func (variant) Describe(engine.Seen) string { return title }
func (v variant) Duel() bool                { return !v.Single }
func (variant) Check(game.Pacer) error      { return nil }
func (variant) Cost(game.Work) game.Cost    { return game.Instant }

func (variant) RandomPlacement(_ game.Pacer, rng *rand.Rand) (engine.Move, error) {
	return engine.Move{Kind: engine.Place, Board: submarine.RandomFleet(rng)}, nil
}

func (variant) Luck(_ game.Pacer, a game.Analysis, c engine.Cell, after engine.Seen) (float64, error) {
	return luck.Of(layouts.PositionOf(a.Seen), layouts.SlotOf(c), after.Hits.Has(c)), nil
}

func (variant) Outlook(_ game.Pacer, seen engine.Seen) (game.Outlook, error) {
	return luck.Outlook(layouts.PositionOf(seen)), nil
}

func (v variant) Analyze(_ game.Pacer, seen engine.Seen, _ game.Effort) (game.Analysis, error) {
	size := v.Size()
	if seen.Size != size {
		return game.Analysis{}, engine.Errorf(engine.InvalidParameters,
			"a Submarine board is %v, and this one is %v", size, seen.Size)
	}
	position := layouts.PositionOf(seen)
	counts := layouts.CachedCount(position)
	if counts.Layouts == 0 {
		return game.Analysis{}, engine.Errorf(engine.InconsistentBoard,
			"no layout of the fleet fits these %d hits and %d misses: check the marks",
			position.Hits.Len(), position.Misses.Len())
	}
	// Chance and Worth share one allocation.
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
