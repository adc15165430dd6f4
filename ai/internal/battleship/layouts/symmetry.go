package layouts

import (
	"slices"

	"periscope/engine"
)

// canonical returns one representative of p's rotations and reflections, and the transform
// that gives it. The result is no wider than it is high, which makes a sweep cheaper.
func (p Position) canonical() (least Position, by engine.Transform) {
	blocked := p.Size.Cells().Minus(p.Free)
	least = p
	least.Size = engine.Size{Width: min(p.Size.Width, p.Size.Height), Height: max(p.Size.Width, p.Size.Height)}
	var leastKey [8]uint64
	found := false
	for t := range engine.Transforms {
		transposes := t&engine.Transpose != 0
		if p.Size.Width != p.Size.Height && transposes != (p.Size.Width > p.Size.Height) {
			continue
		}
		b, h := t.Cells(blocked, p.Size), t.Cells(p.Hits, p.Size)
		key := [8]uint64{b[0], b[1], b[2], b[3], h[0], h[1], h[2], h[3]}
		if !found || slices.Compare(key[:], leastKey[:]) < 0 {
			found, leastKey, by = true, key, t
			least.Free, least.Hits = least.Size.Cells().Minus(b), h
		}
	}
	return least, by
}

// symmetrize averages an estimate over the transforms that leave p unchanged, so
// that symmetric cells tie.
func (p Position) symmetrize(covering *[Slots]float64) {
	var sum [Slots]float64
	images := 0.0
	for t := range p.Size.Transforms() {
		if t.Cells(p.Free, p.Size) != p.Free || t.Cells(p.Hits, p.Size) != p.Hits {
			continue
		}
		images++
		for c := range p.Free.All() {
			sum[SlotOf(c)] += covering[SlotOf(t.Cell(c, p.Size))]
		}
	}
	for slot := range sum {
		covering[slot] = sum[slot] / images
	}
}
