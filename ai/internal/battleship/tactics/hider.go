package tactics

import (
	"math/rand/v2"

	"periscope/ai/game"
	"periscope/ai/internal/battleship/layouts"
	"periscope/engine"
)

// These preferences are mild and rule no layout out, because an opponent who
// knew a strict rule could exploit it.
const (
	// offEdge multiplies a layout's odds for each ship with no cell on the edge.
	offEdge = 0.4
	// besideAnother does so for each cell of a ship that is next to another ship.
	besideAnother = 0.6
)

// Hide draws a fleet that tends to be found late: near the edge, and with ships apart,
// so that finishing one ship does not reveal another.
func Hide(pacer game.Pacer, p layouts.Position, rng *rand.Rand) (engine.Fleet, error) {
	innerSize := engine.Size{Width: p.Size.Width - 2, Height: p.Size.Height - 2}
	inner := engine.Ship{Corner: engine.Cell{X: 1, Y: 1}, Size: innerSize}.Cells()
	return layouts.DrawBy(pacer, p, func(ship, others engine.CellSet) float64 {
		odds := 1.0
		if ship.Minus(inner).Empty() {
			odds = offEdge
		}
		for range layouts.Beside(ship).Intersect(others).Len() {
			odds *= besideAnother
		}
		return odds
	}, rng)
}
