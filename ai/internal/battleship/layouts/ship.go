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

// A ship is one place for a ship of one length.
type ship struct {
	cells mask
	// around is the cells with their neighbours.
	around              mask
	start, step, length int
}

// ships holds a ship for each length, direction and first slot. One that leaves
// the largest board has every cell, so it fits nowhere.
var ships = func() (all [MaxLength + 1][2][Slots]ship) {
	largest := engine.Size{Width: engine.MaxSide, Height: engine.MaxSide}
	for length := 1; length <= MaxLength; length++ {
		for direction, step := range [...]int{across: 1, down: stride} {
			for start := range Slots {
				s := &all[length][direction][start]
				s.start, s.step, s.length = start, step, length
				placed := s.placed()
				last := engine.Cell{X: placed.Corner.X + placed.Size.Width - 1, Y: placed.Corner.Y + placed.Size.Height - 1}
				if !largest.Contains(last) || length == 1 && direction == down {
					s.cells = mask{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
					continue
				}
				cells := placed.Cells()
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

// credit adds n to each of the ship's cells.
func credit[T int64 | float64](covering *[Slots]T, s *ship, n T) {
	for i, slot := 0, s.start; i < s.length; i, slot = i+1, slot+s.step {
		covering[uint8(slot)] += n
	}
}

// add counts a ship that lies in n layouts.
func (c *Counts) add(s *ship, hits mask, n float64) {
	credit(&c.Covering, s, n)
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

// allows reports whether s may lie on the free cells: it is afloat, and it
// leaves room for a ship on every other hit.
func (b *board) allows(free mask, s *ship) bool {
	return s.cells.within(free) && !s.cells.within(b.hits) && (b.touching || !s.around.minus(s.cells).meets(b.hits))
}

// over appends the ships of a fleet that may cover a slot.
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

// maxOver bounds the ships over one slot: each cell of each length, both ways.
const maxOver = MaxLength * (MaxLength + 1)

// places yields each place where a ship could lie if it were the only one.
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

// Density adds, for each place where a ship afloat could lie if it were the only
// one, a weight to its cells that depends on its length and the hits it covers.
func (p Position) Density(sum *[Slots]float64, weight func(length, hits int) float64) {
	b := p.board()
	for length := range p.Afloat.Kinds {
		var weights [MaxLength]float64
		for hits := range length {
			weights[hits] = weight(length, hits) * float64(p.Afloat.Count(length))
		}
		for s := range b.places(length) {
			credit(sum, s, weights[s.cells.and(b.hits).len()])
		}
	}
}
