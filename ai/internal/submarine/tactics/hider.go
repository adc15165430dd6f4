package tactics

import (
	"math/rand/v2"

	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// A Kind is a shape of ship.
type Kind int

// The kinds, and their number.
const (
	Square Kind = iota
	Line
	Domino
	Single
	Kinds
)

// ShipKinds gives the kind of each ship of a Fleet.
var ShipKinds = [...]Kind{Square, Line, Domino, Domino, Single, Single}

// Larger is the number of ships that come before the 1x1 ships.
const Larger = 4

// A Fleet is the cells of each ship.
type Fleet [len(ShipKinds)]layouts.Bits

// Cells returns the cells of all the ships.
func (f Fleet) Cells() layouts.Bits { return f[0] | f[1] | f[2] | f[3] | f[4] | f[5] }

// Singles returns the cells of the 1x1 ships.
func (f Fleet) Singles() layouts.Bits { return f[Larger] | f[Larger+1] }

// Placements lists the positions allowed for each kind of ship.
type Placements [Kinds][]layouts.Bits

// AllPlacements allows every position.
var AllPlacements = Placements{layouts.Squares, layouts.Lines, layouts.Dominoes, layouts.Singles}

// Draw returns a uniformly random legal fleet. It starts again on any overlap,
// because moving only the last ship would bias the result.
func (b *Placements) Draw(rng *rand.Rand) Fleet {
	for {
		var fleet Fleet
		for ship, kind := range ShipKinds {
			fleet[ship] = b[kind][rng.IntN(len(b[kind]))]
		}
		if fleet.Cells().Len() == submarine.ShipCells {
			return fleet
		}
	}
}

// Edge is the board's outer ring.
const Edge = layouts.Board &^ 0x3e3e3e3e3e00

// A Hider is a distribution of layouts. Each field, from 0 to 1, multiplies a
// layout's odds once for each occurrence of its pattern.
type Hider struct {
	// OffEdge is for a larger ship with no cell on the edge.
	OffEdge float64
	// Touching is for two larger ships side by side.
	Touching float64
	// SingleAdjacent is for a 1x1 ship beside a larger one.
	SingleAdjacent float64
}

// MasterHider has three mild preferences and rules no layout out, because an opponent
// who knew a strict rule could exploit it.
var MasterHider = Hider{OffEdge: 0.6, Touching: 0.33, SingleAdjacent: 0.62}

// largerOdds is the factor that the four larger ships give a layout's odds.
func (h Hider) largerOdds(larger []layouts.Bits) float64 {
	odds := 1.0
	for i, ship := range larger {
		if ship&Edge == 0 {
			odds *= h.OffEdge
		}
		for _, other := range larger[:i] {
			if ship.Neighbours()&other != 0 {
				odds *= h.Touching
			}
		}
	}
	return odds
}

// Draw returns a fleet by the hider's odds.
func (h Hider) Draw(rng *rand.Rand) Fleet {
	for {
		fleet := AllPlacements.Draw(rng)
		odds := h.largerOdds(fleet[:Larger])
		adjacent := (fleet.Cells() &^ fleet.Singles()).Neighbours() & fleet.Singles()
		for range adjacent.Len() {
			odds *= h.SingleAdjacent
		}
		if rng.Float64() < odds {
			return fleet
		}
	}
}
