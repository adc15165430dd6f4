package polyomino

import "periscope/engine"

// Split returns the connected parts of cells, joined edge to edge, in the
// reading order of their first cells.
func Split(cells engine.CellSet) []engine.CellSet {
	var parts []engine.CellSet
	for !cells.Empty() {
		var part engine.CellSet
		for grown := engine.SetOf(cells.Nth(0)); grown != part; {
			part = grown
			grown = Beside(part).Intersect(cells)
		}
		parts = append(parts, part)
		cells = cells.Minus(part)
	}
	return parts
}

// Halo returns cells and all their neighbours, including diagonal ones. It may
// reach one cell past the right and bottom of a board.
func Halo(cells engine.CellSet) engine.CellSet { return spreadDown(spreadAcross(cells)) }

// Beside is like Halo, without the cells that meet only at a corner.
func Beside(cells engine.CellSet) engine.CellSet { return spreadAcross(cells).Union(spreadDown(cells)) }

func spreadAcross(s engine.CellSet) engine.CellSet {
	const firstColumn = 0x0001_0001_0001_0001
	for i, word := range s {
		s[i] |= word<<1&^firstColumn | word&^firstColumn>>1
	}
	return s
}

func spreadDown(s engine.CellSet) engine.CellSet {
	return engine.CellSet{
		s[0] | s[0]<<16 | s[0]>>16 | s[1]<<48,
		s[1] | s[1]<<16 | s[1]>>16 | s[2]<<48 | s[0]>>48,
		s[2] | s[2]<<16 | s[2]>>16 | s[3]<<48 | s[1]>>48,
		s[3] | s[3]<<16 | s[3]>>16 | s[2]>>48,
	}
}
