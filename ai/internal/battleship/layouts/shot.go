package layouts

import (
	"periscope/engine"
	"periscope/engine/polyomino"
)

// Results lists the positions that a shot at an open cell could lead to: a miss,
// a hit, and each sinking. Some may have no layout.
func (p Position) Results(c engine.Cell) []Position {
	miss, hit := p, p
	miss.Free = p.Free.Minus(engine.SetOf(c))
	hit.Hits = p.Hits.With(c)
	results := append(make([]Position, 0, 4), miss, hit)
	b := p.board()
	var buffer [maxOver]*ship
	for _, s := range b.over(buffer[:0], b.free, p.Afloat, SlotOf(c)) {
		if s.cells.within(maskOf(hit.Hits)) {
			sunk := p
			sunk.Afloat = p.Afloat.Without(s.length)
			sunk.Free = b.after(b.free, s).cells()
			sunk.Hits = b.hits.minus(s.cells).cells()
			results = append(results, sunk)
		}
	}
	return results
}

// After returns the position after a shot at c, where the ships lie as in fleet.
func (p Position) After(c engine.Cell, fleet engine.Fleet) Position {
	ship, hit := fleet.At(c)
	cells := ship.Cells()
	switch {
	case !hit:
		p.Free = p.Free.Minus(engine.SetOf(c))
	case cells.Minus(p.Hits).Len() > 1:
		p.Hits = p.Hits.With(c)
	default:
		if !p.Touching {
			cells = polyomino.Halo(cells)
		}
		p.Free, p.Hits = p.Free.Minus(cells), p.Hits.Minus(cells)
		p.Afloat = p.Afloat.Without(ship.Piece().Width)
	}
	return p
}
