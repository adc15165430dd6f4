package tactics

import (
	"periscope/ai/internal/submarine/layouts"
	"periscope/engine/submarine"
)

// zoneCount is the number of classes of cells that the board's symmetries cannot map to each other.
const zoneCount = 10

// images holds a set of cells under each symmetry.
type images [layouts.Symmetries]layouts.Bits

func imagesOf(cells layouts.Bits) (f images) {
	for symmetry := range f {
		f[symmetry] = cells.Image(symmetry)
	}
	return f
}

// canonical returns a slot and the cells under the symmetry that maps the slot
// lowest. Features computed from those are the same for all eight symmetries.
func (f *images) canonical(slot int) (least int, cells layouts.Bits) {
	least = layouts.Slots
	for symmetry, turned := range f {
		if image := layouts.Image(slot, symmetry); image < least || image == least && turned < cells {
			least, cells = image, turned
		}
	}
	return least, cells
}

// zoneOf returns a slot's class: 0 for a corner, rising along each ring and inwards to 9 for the centre.
func zoneOf(slot int) int {
	c := layouts.CellAt(slot)
	x, y := min(c.X, submarine.Side-1-c.X), min(c.Y, submarine.Side-1-c.Y)
	return [...]int{0, 3, 5, 6}[min(x, y)] + max(x, y)
}
