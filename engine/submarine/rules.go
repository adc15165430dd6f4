// Package submarine holds the rules of Submarine, a 7x7 Battleship.
package submarine

import (
	"slices"

	"periscope/engine"
	"periscope/engine/internal/fleet"
)

// The fixed facts of the game.
const (
	Name      = "submarine"
	Side      = 7
	ShipCells = 13
)

var (
	size = engine.Size{Width: Side, Height: Side}
	spec = fleet.Spec{Size: size, Pieces: []engine.Size{
		{Width: 2, Height: 2}, {Width: 3, Height: 1}, {Width: 2, Height: 1}, {Width: 2, Height: 1}, {Width: 1, Height: 1}, {Width: 1, Height: 1},
	}}
)

// Rules implements engine.Rules. Submarine has no parameters.
type Rules struct{}

// Game returns Name.
func (Rules) Game() string { return Name }

// Size returns 7x7.
func (Rules) Size() engine.Size { return size }

// ShipCells returns 13.
func (Rules) ShipCells() int { return ShipCells }

// Pieces returns each ship's size lying across, largest first.
func (Rules) Pieces() []engine.Size { return slices.Clone(spec.Pieces) }

// TextState writes v under the heading SubmarineGameState.
func (Rules) TextState(v engine.View) string { return v.Text("SubmarineGameState") }

// Apply returns the state after m.
func (r Rules) Apply(s engine.State, m engine.Move) (engine.State, error) {
	return fleet.Apply(r, fleet.Shooting{}, s, m)
}
