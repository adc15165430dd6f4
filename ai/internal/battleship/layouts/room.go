package layouts

import (
	"periscope/engine"
	"periscope/engine/polyomino"
)

// A Room describes where a ship with no hit could lie, ignoring the other ships.
type Room struct {
	Length int
	// Places is the number of its placements, and Cells the number of cells that they cover.
	Places, Cells int
	// lines holds the covered cells by row, and by column.
	lines [2][stride]uint16
	cells mask
}

// Room returns the room for a ship of one length.
func (p *Position) Room(length int) Room {
	hits := p.Hits
	if !p.Touching {
		hits = polyomino.Halo(hits)
	}
	first, second := maskOf(p.Free.Minus(hits)).starts(length)
	places := first.len() + second.len()
	for range length - 1 {
		first, second = first.or(first.right()), second.or(second.below())
	}
	cells := first.or(second)
	return Room{length, places, cells.len(), [2][stride]uint16{first.rows(), second.transposed().rows()}, cells}
}

// Through returns the number of placements that cover a cell. shortened counts the cell's
// two runs, horizontal and vertical, that would take one shot fewer to search after a shot there.
func (r *Room) Through(c engine.Cell) (places, shortened int) {
	for direction, at := range [...]engine.Cell{across: c, down: {X: c.Y, Y: c.X}} {
		line := r.lines[direction][at.Y]
		if line>>at.X&1 == 0 {
			continue
		}
		start, end := runAround(line, at.X)
		before, after := uint8(at.X-start), uint8(end-at.X-1)
		length := uint8(r.Length)
		places += int(min(before, length-1) + min(after, length-1) + 2 - length)
		if before%length+after%length+1 >= length {
			shortened++
		}
	}
	return places, shortened
}

// MaxLattices is the most lattices for one length.
const MaxLattices = 2 * MaxLength

// A lattice is every nth diagonal, so any ship of length n has one cell on it. There are n rising
// lattices and n falling ones. For n = 2 they are the colours of a chequerboard.
var lattices = func() (all [MaxLength + 1][MaxLattices]mask) {
	for length := 1; length <= MaxLength; length++ {
		for c := range (engine.Size{Width: engine.MaxSide, Height: engine.MaxSide}).Cells().All() {
			for _, i := range latticesAt(c, length) {
				all[length][i] = all[length][i].or(maskOf(engine.SetOf(c)))
			}
		}
	}
	return all
}()

func latticesAt(c engine.Cell, length int) [2]int {
	return [2]int{int(uint8(c.X+c.Y) % uint8(length)), length + int(uint8(c.X+stride-c.Y)%uint8(length))}
}

// LatticesAt returns the indexes of the two lattices through a cell.
func (r *Room) LatticesAt(c engine.Cell) [2]int { return latticesAt(c, r.Length) }

// Shots returns, for each lattice, the number of shots on it that are sure to find the ship,
// and the smallest of those numbers.
func (r *Room) Shots() (shots [MaxLattices]int, least int) {
	least = r.Cells
	for i, lattice := range lattices[r.Length][:2*r.Length] {
		shots[i] = r.cells.and(lattice).len()
		least = min(least, shots[i])
	}
	return shots, least
}

// Cramped returns a ship length for which the misses leave too little room, or 0 if this quick
// test finds none. It uses the fact that every ship of length n or more needs a cell of each lattice.
func (p Position) Cramped() int {
	p.Hits = engine.CellSet{}
	for length := range p.Afloat.Kinds {
		room, needed := p.Room(length), 0
		for other := range p.Afloat.Kinds {
			needed += other / length * p.Afloat.Count(other)
		}
		if _, least := room.Shots(); least < needed {
			return length
		}
	}
	return 0
}
