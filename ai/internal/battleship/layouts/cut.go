package layouts

import "periscope/engine"

// A cutter splits drawn cells into ships.
type cutter struct {
	touching bool
	tried    map[remainder]bool
	// found has one split for each fleet of ships left over.
	found map[Fleet]engine.Fleet
}

// Cut splits cells into some of a fleet's ships. It returns one split for each set of lengths
// that works, but at most two. complete is false if the search reached its limit.
func Cut(cells engine.CellSet, fleet Fleet, touching bool) (splits []engine.Fleet, complete bool) {
	c := cutter{touching, map[remainder]bool{}, map[Fleet]engine.Fleet{}}
	c.cut(remainder{maskOf(cells), fleet}, engine.Fleet{})
	for _, split := range c.found {
		splits = append(splits, split)
	}
	return splits, len(c.tried) < maxCuts
}

// maxCuts limits the search on a solid block of ships to a few milliseconds.
const maxCuts = 30_000

// cut tries each ship at the first cell left, and reports whether to stop.
func (c *cutter) cut(left remainder, split engine.Fleet) bool {
	if left.cells.empty() {
		c.found[left.fleet] = split
		return left.fleet == 0 || len(c.found) > 1
	}
	if c.tried[left] {
		return false
	}
	c.tried[left] = true
	if len(c.tried) >= maxCuts {
		return true
	}
	for length := range left.fleet.Kinds {
		for direction := range ships[length] {
			s := &ships[length][direction][left.cells.first()]
			rest := remainder{left.cells.minus(s.cells), left.fleet.Without(length)}
			fits := s.cells.within(left.cells) && (c.touching || !s.around.meets(rest.cells))
			if fits && c.cut(rest, split.With(s.placed())) {
				return true
			}
		}
	}
	return false
}
