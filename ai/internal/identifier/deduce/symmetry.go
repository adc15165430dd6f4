package deduce

import (
	"cmp"
	"slices"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// A transform is a reflection or rotation of the whole board.
type transform uint8

const (
	flipAcross transform = 1 << iota
	flipDown
	transpose
)

// transformCount returns n such that transforms 0 to n-1 map legal boards to legal
// boards of the same weight.
func transformCount(rules identifier.Rules) transform {
	switch {
	case rules.Fleet != identifier.Unknown && rules.Symmetry != polyomino.All:
		return 1
	case rules.Width != rules.Height:
		return transpose
	}
	return 2 * transpose
}

func (t transform) cell(size engine.Size, c engine.Cell) engine.Cell {
	if t&flipAcross != 0 {
		c.X = size.Width - 1 - c.X
	}
	if t&flipDown != 0 {
		c.Y = size.Height - 1 - c.Y
	}
	if t&transpose != 0 {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

func (t transform) seen(seen engine.Seen) engine.Seen {
	image := engine.Seen{Size: seen.Size}
	for c := range seen.Known().All() {
		image = image.With(t.cell(seen.Size, c), seen.Hits.Has(c))
	}
	return image
}

// canonical returns the least image of seen, so that symmetric positions share one
// cached result, and every transform that gives it.
func canonical(rules identifier.Rules, seen engine.Seen) (image engine.Seen, by []transform) {
	image, by = seen, []transform{0}
	for t := transform(1); t < transformCount(rules); t++ {
		other := t.seen(seen)
		switch cmp.Or(slices.Compare(other.Hits[:], image.Hits[:]), slices.Compare(other.Misses[:], image.Misses[:])) {
		case -1:
			image, by = other, append(by[:0], t)
		case 0:
			by = append(by, t)
		}
	}
	return image, by
}

// fromCanonical maps p from the canonical position back to the original. Averaging
// over the transforms gives a symmetric position symmetric chances.
func (p Posterior) fromCanonical(size engine.Size, by []transform) Posterior {
	image := p
	p.Chance, p.Only = make([]float64, size.Area()), engine.CellSet{}
	for c := range size.Cells().All() {
		sum := 0.0
		for _, t := range by {
			sum += image.Chance[size.Index(t.cell(size, c))]
		}
		p.Chance[size.Index(c)] = sum / float64(len(by))
		if image.Only.Has(by[0].cell(size, c)) {
			p.Only = p.Only.With(c)
		}
	}
	return p
}
