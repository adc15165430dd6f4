package deduce

import (
	"cmp"
	"slices"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// A turn is one of the ways to flip or rotate a whole board.
type turn uint8

const (
	flipAcross turn = 1 << iota
	flipDown
	transpose
)

// turnsOf returns the number of turns, counted from zero, that take legal
// boards to legal boards of the same weight.
func turnsOf(rules identifier.Rules) turn {
	switch {
	case rules.Fleet != identifier.Unknown && rules.Symmetry != polyomino.All:
		return 1
	case rules.Width != rules.Height:
		return transpose
	}
	return 2 * transpose
}

func (t turn) cell(size engine.Size, c engine.Cell) engine.Cell {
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

func (t turn) seen(seen engine.Seen) engine.Seen {
	image := engine.Seen{Size: seen.Size}
	for c := range seen.Known().All() {
		image = image.With(t.cell(seen.Size, c), seen.Hits.Has(c))
	}
	return image
}

// upright returns the image that stands for all turns of some answers, so that
// they share one result, and every turn that gives it.
func upright(rules identifier.Rules, seen engine.Seen) (image engine.Seen, by []turn) {
	image, by = seen, []turn{0}
	for t := turn(1); t < turnsOf(rules); t++ {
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

// turnedBack returns the posterior of the answers whose upright image has p.
// The mean over the turns gives a symmetric position symmetric chances.
func (p Posterior) turnedBack(size engine.Size, by []turn) Posterior {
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
