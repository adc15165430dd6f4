package tactics

import (
	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// Zones is the number of cells that differ under the board's symmetries.
const Zones = 10

// frames holds a set of cells under each symmetry.
type frames [layouts.Symmetries]layouts.Bits

func framesOf(cells layouts.Bits) (f frames) {
	for symmetry := range f {
		f[symmetry] = cells.Image(symmetry)
	}
	return f
}

// facing turns the board to bring a slot as early in reading order as it can
// come, and returns the slot and the cells so turned. Whatever is learnt from
// those holds for all eight symmetries.
func (f *frames) facing(slot int) (home int, cells layouts.Bits) {
	home = layouts.Slots
	for symmetry, turned := range f {
		if image := layouts.Image(slot, symmetry); image < home || image == home && turned < cells {
			home, cells = image, turned
		}
	}
	return home, cells
}

// Zone numbers a slot from 0, a corner, along each ring and inwards to 9.
func Zone(slot int) int {
	c := layouts.CellAt(slot)
	x, y := min(c.X, submarine.Side-1-c.X), min(c.Y, submarine.Side-1-c.Y)
	return [...]int{0, 3, 5, 6}[min(x, y)] + max(x, y)
}
