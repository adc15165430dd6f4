package deduce

import (
	"cmp"
	"slices"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// transformCount returns n such that transforms 0 to n-1 map legal boards to legal
// boards of the same weight.
func transformCount(rules identifier.Rules) engine.Transform {
	if rules.Fleet != identifier.Unknown && rules.Symmetry != polyomino.All {
		return 1
	}
	return rules.Size().Transforms()
}

// canonical returns one representative of the rotations and reflections of seen, and every
// transform that gives it. Symmetric positions then share one cached result.
func canonical(rules identifier.Rules, seen engine.Seen) (image engine.Seen, by []engine.Transform) {
	image, by = seen, []engine.Transform{0}
	for t := engine.Transform(1); t < transformCount(rules); t++ {
		other := engine.Seen{Size: seen.Size}
		other.Hits, other.Misses = t.Cells(seen.Hits, seen.Size), t.Cells(seen.Misses, seen.Size)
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
func (p Posterior) fromCanonical(size engine.Size, by []engine.Transform) Posterior {
	image := p
	p.Chance, p.Only = make([]float64, size.Area()), engine.CellSet{}
	for c := range size.Cells().All() {
		sum := 0.0
		for _, t := range by {
			sum += image.Chance[size.Index(t.Cell(c, size))]
		}
		p.Chance[size.Index(c)] = sum / float64(len(by))
		if image.Only.Has(by[0].Cell(c, size)) {
			p.Only = p.Only.With(c)
		}
	}
	return p
}
