// Package submarine holds the rules of Submarine, a 7x7 Battleship in which sinkings are not announced.
// Start at [Rules]. Placing and shooting are shared with Battleship, in engine/internal/fleet.
package submarine

import (
	"slices"

	"periscope/engine"
	"periscope/engine/internal/fleet"
)

// The game's name, the side of its board, and the number of ship cells.
const (
	Name      = "submarine"
	Side      = 7
	ShipCells = 13
)

var (
	size = engine.Size{Width: Side, Height: Side}
	spec = fleet.Spec{Size: size, Pieces: []engine.Size{
		{Width: 2, Height: 2}, {Width: 3, Height: 1},
		{Width: 2, Height: 1}, {Width: 2, Height: 1},
		{Width: 1, Height: 1}, {Width: 1, Height: 1},
	}}
)

// Rules implements engine.Rules. The zero value is the duel.
type Rules struct {
	// Single is the game for one player, which begins at StartSingle. Nobody shoots back.
	Single bool
}

// Game returns Name.
func (Rules) Game() string { return Name }

// Size returns 7x7.
func (Rules) Size() engine.Size { return size }

// ShipCells returns 13.
func (Rules) ShipCells() int { return ShipCells }

// Pieces returns the size of each ship when horizontal, largest first.
func (Rules) Pieces() []engine.Size { return slices.Clone(spec.Pieces) }

// List builds the fleet from a list of placements, or returns an error with every fault.
func (Rules) List(placements []engine.Placement) (engine.Fleet, error) { return spec.List(placements) }

// Split returns one way to divide a drawn board into the fleet's ships. Any will do, as
// nobody is told which ship was hit.
func (Rules) Split(ships engine.CellSet) (engine.Fleet, error) {
	ways, err := spec.Split(ships, 1)
	if err != nil {
		return engine.Fleet{}, err
	}
	return ways[0], nil
}

// CheckBoard refuses cells that cannot be split into the fleet.
func (r Rules) CheckBoard(ships engine.CellSet) error {
	_, err := r.Split(ships)
	return err
}

// TextState writes v under the heading SubmarineGameState.
func (r Rules) TextState(v engine.View) string {
	return v.Text("SubmarineGameState", fleet.ModeLines(r.Single)...)
}

// StartSingle returns the first state of a Single game, or an error if the fleet is illegal.
func (Rules) StartSingle(hidden engine.Fleet) (engine.State, error) { return spec.StartSingle(hidden) }

// Apply returns the state after m.
func (r Rules) Apply(s engine.State, m engine.Move) (engine.State, error) {
	return fleet.Apply(r, fleet.Shooting{Single: r.Single}, s, m)
}
