package submarine

import "periscope/engine"

// A Ship is one entry of a listed placement, as its author wrote it.
type Ship engine.Placement

// Board returns the cells of a listed placement, or an error with every fault.
func Board(ships []Ship) (engine.CellSet, error) {
	placements := make([]engine.Placement, len(ships))
	for i, ship := range ships {
		placements[i] = engine.Placement(ship)
	}
	fleet, err := spec.List(placements)
	return fleet.Cells(), err
}

// List returns the fleet of a listed placement, or an error with every fault.
func (Rules) List(placements []engine.Placement) (engine.Fleet, error) { return spec.List(placements) }

// Split returns one way to cut a drawn board into the fleet. Any will do, as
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
