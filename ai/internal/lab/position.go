package main

import (
	"context"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/ai/internal/battleship/luck"
	"periscope/ai/internal/battleship/tactics"
	sublayouts "periscope/ai/internal/submarine/layouts"
	subluck "periscope/ai/internal/submarine/luck"
	"periscope/engine"
	"periscope/engine/battleship"
	"periscope/engine/submarine"
)

var unpaced = game.Unpaced(context.Background())

// A position of either game, as the review's estimates see it. It is what fitting and rollouts work on.
type position struct {
	layouts float64
	sunk    bool
	// needed is the estimate of the shots still needed, and terms are its features.
	needed float64
	terms  []float64
	// best returns the cells that best known play would shoot.
	best func() engine.CellSet
	// costTerms returns the features of a shot's cost.
	costTerms func(engine.Cell) []float64
	// results returns the positions that a shot could lead to. Some may have no layouts.
	results func(engine.Cell) []position
}

func positionOf(v game.Variant, seen engine.Seen) position {
	if rules, ok := v.Rules().(battleship.Rules); ok {
		return battleshipPosition(layouts.PositionOf(rules, seen))
	}
	return submarinePosition(sublayouts.PositionOf(seen))
}

// battleshipPosition treats a position that is too complex to count as having no layouts.
func battleshipPosition(p layouts.Position) position {
	counts, err := layouts.CachedCount(unpaced, p, game.Quick)
	if err != nil || counts.Layouts == 0 {
		return position{}
	}
	terms := luck.Describe(&p, counts)
	return position{
		layouts: counts.Layouts, sunk: p.Afloat == 0, needed: terms.Shots(p.Touching), terms: terms[:],
		best: func() engine.CellSet { return tactics.MasterBy(p, p.Free.Minus(p.Hits), counts) },
		costTerms: func(c engine.Cell) []float64 {
			terms := luck.NewChoices(&p, counts).Terms(c)
			return terms[:]
		},
		results: func(c engine.Cell) (all []position) {
			for _, result := range p.Results(c) {
				all = append(all, battleshipPosition(result))
			}
			return all
		},
	}
}

func submarinePosition(p sublayouts.Position) position {
	counts := sublayouts.CachedCount(p)
	terms := subluck.Describe(p, &counts)
	return position{
		layouts: float64(counts.Layouts), sunk: p.Hits.Len() == submarine.ShipCells,
		needed: terms.Shots(), terms: terms[:],
		best: func() engine.CellSet { return counts.Best(p.Open()).Cells() },
		costTerms: func(c engine.Cell) []float64 {
			terms := subluck.DescribeShot(p, &counts, sublayouts.SlotOf(c))
			return terms[:]
		},
		results: func(c engine.Cell) []position {
			slot := sublayouts.SlotOf(c)
			return []position{submarinePosition(p.With(slot, false)), submarinePosition(p.With(slot, true))}
		},
	}
}

func totalLayouts(positions []position) (total float64) {
	for _, p := range positions {
		total += p.layouts
	}
	return total
}
