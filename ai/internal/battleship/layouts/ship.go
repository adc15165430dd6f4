package layouts

import (
	"iter"

	"periscope/engine"
	"periscope/engine/polyomino"
)

// The directions in which a ship lies.
const (
	across = iota
	down
)

// A ship is one placement of one ship.
type ship struct {
	cells mask
	// around is cells and all their neighbours.
	around              mask
	start, step, length int
}

// ships holds every placement, by length, direction and first slot. One that would leave
// the largest board is given every cell, so that it fits nowhere.
var ships = func() (all [MaxLength + 1][2][Slots]ship) {
	for length := 1; length <= MaxLength; length++ {
		for direction, step := range [...]int{across: 1, down: stride} {
			for start := range Slots {
				s := &all[length][direction][start]
				s.start, s.step, s.length = start, step, length
				cells := s.placed().Cells()
				if cells.Len() < length || length == 1 && direction == down {
					s.cells = mask{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
					continue
				}
				s.cells, s.around = maskOf(cells), maskOf(polyomino.Halo(cells))
			}
		}
	}
	return all
}()

func (s *ship) placed() engine.Ship {
	size := engine.Size{Width: s.length, Height: 1}
	if s.step == stride {
		size = engine.Size{Width: 1, Height: s.length}
	}
	return engine.Ship{Corner: cellAt(s.start), Size: size}
}

// addToCells adds n to each of the ship's cells.
func addToCells[T int64 | float64](covering *[Slots]T, s *ship, n T) {
	for i, slot := 0, s.start; i < s.length; i, slot = i+1, slot+s.step {
		covering[uint8(slot)] += n
	}
}

// add counts a ship that lies in n layouts.
func (c *Counts) add(s *ship, hits mask, n float64) {
	addToCells(&c.Covering, s, n)
	if !s.cells.meets(hits) {
		c.Unhit[s.length] += n
	}
}

// A board is a position in the form that the searches use.
type board struct {
	free, hits mask
	touching   bool
}

func (p Position) board() board { return board{maskOf(p.Free), maskOf(p.Hits), p.Touching} }

// after returns the cells that stay free once s is placed.
func (b *board) after(free mask, s *ship) mask {
	if b.touching {
		return free.minus(s.cells)
	}
	return free.minus(s.around)
}

// allows reports whether s may lie on the free cells. It must have a cell that is not hit,
// and, if ships may not touch, lie next to no other ship's hit.
func (b *board) allows(free mask, s *ship) bool {
	return s.cells.within(free) && !s.cells.within(b.hits) &&
		(b.touching || !s.around.minus(s.cells).meets(b.hits))
}

// over appends the placements of the fleet's ships that cover a slot.
func (b *board) over(list []*ship, free mask, fleet Fleet, slot int) []*ship {
	c := cellAt(slot)
	for length := range fleet.Kinds {
		for back := range min(length, c.X+1) {
			if s := &ships[length][across][slot-back]; b.allows(free, s) {
				list = append(list, s)
			}
		}
		for back := range min(length, c.Y+1) {
			if s := &ships[length][down][slot-back*stride]; b.allows(free, s) {
				list = append(list, s)
			}
		}
	}
	return list
}

// maxOver bounds the placements over one slot: each cell of each length, in both directions.
const maxOver = MaxLength * (MaxLength + 1)

// places yields each placement of one length, ignoring the other ships.
func (b *board) places(length int) iter.Seq[*ship] {
	return func(yield func(*ship) bool) {
		first, second := b.free.starts(length)
		for direction, starts := range [...]mask{first, second} {
			for start := range starts.all {
				if s := &ships[length][direction][start]; b.allows(b.free, s) && !yield(s) {
					return
				}
			}
		}
	}
}

// Density adds a weight to the cells of every placement of every ship afloat, ignoring
// the other ships. The weight depends on the ship's length and the hits that it covers.
func (p Position) Density(sum *[Slots]float64, weight func(length, hits int) float64) {
	b := p.board()
	for length := range p.Afloat.Kinds {
		var weights [MaxLength]float64
		for hits := range length {
			weights[hits] = weight(length, hits) * float64(p.Afloat.Count(length))
		}
		for s := range b.places(length) {
			addToCells(sum, s, weights[s.cells.and(b.hits).len()])
		}
	}
}
