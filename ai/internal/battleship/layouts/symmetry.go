package layouts

import (
	"slices"

	"periscope/engine"
)

// A symmetry is one of the eight turns and flips.
type symmetry struct{ flipX, flipY, transpose bool }

var symmetries = func() (all [8]symmetry) {
	for i := range all {
		all[i] = symmetry{i&1 != 0, i&2 != 0, i&4 != 0}
	}
	return all
}()

func (s symmetry) of(c engine.Cell, size engine.Size) engine.Cell {
	if s.flipX {
		c.X = size.Width - 1 - c.X
	}
	if s.flipY {
		c.Y = size.Height - 1 - c.Y
	}
	if s.transpose {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

func (s symmetry) image(cells engine.CellSet, size engine.Size) (image engine.CellSet) {
	for c := range cells.All() {
		image = image.With(s.of(c, size))
	}
	return image
}

// canonical returns the least of p's images that are no wider than they are
// high, which suits a sweep, and the symmetry that gives it.
func (p Position) canonical() (least Position, turn symmetry) {
	blocked := p.Size.Cells().Minus(p.Free)
	var leastKey []uint64
	least = p
	least.Size = engine.Size{Width: min(p.Size.Width, p.Size.Height), Height: max(p.Size.Width, p.Size.Height)}
	var buffer [8]uint64
	for _, s := range symmetries {
		if p.Size.Width != p.Size.Height && s.transpose != (p.Size.Width > p.Size.Height) {
			continue
		}
		b, h := s.image(blocked, p.Size), s.image(p.Hits, p.Size)
		key := [8]uint64{b[0], b[1], b[2], b[3], h[0], h[1], h[2], h[3]}
		if leastKey == nil || slices.Compare(key[:], leastKey) < 0 {
			buffer, turn = key, s
			leastKey, least.Free, least.Hits = buffer[:], least.Size.Cells().Minus(b), h
		}
	}
	return least, turn
}

// symmetrize averages an estimate over the symmetries that leave p as it is, so
// that cells which are alike tie.
func (p Position) symmetrize(covering *[Slots]float64) {
	var sum [Slots]float64
	images := 0.0
	for _, s := range symmetries {
		if s.transpose && p.Size.Width != p.Size.Height || s.image(p.Free, p.Size) != p.Free || s.image(p.Hits, p.Size) != p.Hits {
			continue
		}
		images++
		for c := range p.Free.All() {
			sum[SlotOf(c)] += covering[SlotOf(s.of(c, p.Size))]
		}
	}
	for slot := range sum {
		covering[slot] = sum[slot] / images
	}
}
