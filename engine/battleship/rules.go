// Package battleship holds the rules of classic Battleship and its variants.
// Start at [Params] and [New]. Placing and shooting are shared with Submarine, in engine/internal/fleet.
package battleship

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"periscope/engine"
	"periscope/engine/internal/fleet"
)

// Name is the game's name in requests.
const Name = "battleship"

// Rules implements engine.Rules. Make one with New.
type Rules struct {
	params Params
	spec   fleet.Spec
}

// Game returns Name.
func (Rules) Game() string { return Name }

// Params returns the parameters, with the longest ship first.
func (r Rules) Params() Params {
	p := r.params
	p.Ships = slices.Clone(p.Ships)
	return p
}

// Single reports whether the game is for one player.
func (r Rules) Single() bool { return r.params.Single }

// Size returns the board's size.
func (r Rules) Size() engine.Size { return r.spec.Size }

// ShipCells returns the sum of the ships' lengths.
func (r Rules) ShipCells() int { return r.spec.ShipCells() }

// Pieces returns the size of each ship when horizontal, largest first.
func (r Rules) Pieces() []engine.Size { return slices.Clone(r.spec.Pieces) }

// Afloat returns the lengths of the ships not yet sunk, longest first.
func (r Rules) Afloat(seen engine.Seen) []int {
	afloat := slices.Clone(r.params.Ships)
	for ship := range seen.Sunk.All() {
		if i := slices.Index(afloat, ship.Piece().Width); i >= 0 {
			afloat = slices.Delete(afloat, i, i+1)
		}
	}
	return afloat
}

// List builds the fleet from a list of placements, or returns an error with every fault.
func (r Rules) List(placements []engine.Placement) (engine.Fleet, error) {
	return r.spec.List(placements)
}

// Split divides a drawn board into the fleet's ships. It refuses a board that can be divided
// in several ways, because announcing a sunk ship requires knowing which cells belong to it.
func (r Rules) Split(ships engine.CellSet) (engine.Fleet, error) {
	ways, err := r.spec.Split(ships, 2)
	if err != nil {
		return engine.Fleet{}, err
	}
	if len(ways) == 1 {
		return ways[0], nil
	}
	var unclear engine.CellSet
	for ship := range ways[0].All() {
		if other, _ := ways[1].At(ship.Corner); other != ship {
			unclear = unclear.Union(ship.Cells())
		}
	}
	return engine.Fleet{}, engine.Faulty(engine.InvalidPlacement, []engine.Fault{{
		Path: "board", Code: "ambiguous", Cells: unclear,
		Detail: fmt.Sprintf("the ships that meet at %v can be split in more than one way: "+
			`list them in "placements" instead`, unclear.Nth(0)),
	}})
}

// CheckBoard refuses cells that cannot be split into the fleet.
func (r Rules) CheckBoard(ships engine.CellSet) error {
	_, err := r.spec.Split(ships, 1)
	return err
}

// Apply returns the state after m.
func (r Rules) Apply(s engine.State, m engine.Move) (engine.State, error) {
	shooting := fleet.Shooting{AnnounceSunk: true, ShootAgain: r.params.ShootAgain, Single: r.params.Single}
	return fleet.Apply(r, shooting, s, m)
}

// StartSingle returns the first state of a Single game, or an error if the fleet is illegal.
func (r Rules) StartSingle(hidden engine.Fleet) (engine.State, error) {
	return r.spec.StartSingle(hidden)
}

// TextState writes v under the heading BattleshipGameState.
func (r Rules) TextState(v engine.View) string {
	ownAfloat := r.Afloat(v.Incoming)
	if r.params.Single && v.You == engine.Player1 {
		ownAfloat = nil
	}
	lines := append(fleet.ModeLines(r.params.Single),
		"size: "+r.Size().String(),
		"ships: "+joined(r.params.Ships),
		"touching: "+strconv.FormatBool(r.params.Touching),
		"shoot_again: "+strconv.FormatBool(r.params.ShootAgain),
		"own_ships_afloat: "+joined(ownAfloat),
		"opponent_ships_afloat: "+joined(r.Afloat(v.Seen)))
	return v.TextWithSunk("BattleshipGameState", lines...)
}

func joined(lengths []int) string {
	if len(lengths) == 0 {
		return "none"
	}
	parts := make([]string, len(lengths))
	for i, length := range lengths {
		parts[i] = strconv.Itoa(length)
	}
	return strings.Join(parts, ",")
}
