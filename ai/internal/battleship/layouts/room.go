package layouts

import (
	"periscope/engine"
	"periscope/engine/polyomino"
)

// A Room is where a ship that has not been hit could lie, if it were the only one.
type Room struct {
	Length int
	// Places is the number of its places, and Cells the number that they cover.
	Places, Cells int
	// lines has the cells that they cover in each row, and in each column.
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

// Through returns the number of places that cover a cell, and the number of its
// two runs that would need one shot fewer to search if it were shot.
func (r *Room) Through(c engine.Cell) (places, shortened int) {
	for direction, at := range [...]engine.Cell{across: c, down: {X: c.Y, Y: c.X}} {
		line := r.lines[direction][at.Y]
		if line>>at.X&1 == 0 {
			continue
		}
		start, end := runAround(line, at.X)
		before, after, length := uint8(at.X-start), uint8(end-at.X-1), uint8(r.Length)
		places += int(min(before, length-1) + min(after, length-1) + 2 - length)
		if before%length+after%length+1 >= length {
			shortened++
		}
	}
	return places, shortened
}

// MaxLattices is the most lattices for one length.
const MaxLattices = 2 * MaxLength

// A lattice is every nth diagonal, so a ship of length n has one cell on it. There
// are n that rise and n that fall. For n = 2 both are a chequerboard's colours.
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

// LatticesAt numbers the two lattices that a cell is on.
func (r *Room) LatticesAt(c engine.Cell) [2]int { return latticesAt(c, r.Length) }

// Shots returns the shots on each lattice that are sure to find the ship, and
// the least of them.
func (r *Room) Shots() (shots [MaxLattices]int, least int) {
	least = r.Cells
	for i, lattice := range lattices[r.Length][:2*r.Length] {
		shots[i] = r.cells.and(lattice).len()
		least = min(least, shots[i])
	}
	return shots, least
}

// Cramped returns a length for which the misses plainly leave too little room, or
// else zero: each ship of that length or more needs cells of every lattice.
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
