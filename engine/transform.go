package engine

// A Transform is one of the eight rotations and reflections of a board, as a set of flags.
// The zero value changes nothing.
type Transform uint8

// The flags, in the order in which they apply. Range over Transforms to visit all eight.
const (
	FlipX Transform = 1 << iota
	FlipY
	Transpose
	Transforms
)

// Cell returns where t takes a cell of the board.
func (t Transform) Cell(c Cell, board Size) Cell {
	if t&FlipX != 0 {
		c.X = board.Width - 1 - c.X
	}
	if t&FlipY != 0 {
		c.Y = board.Height - 1 - c.Y
	}
	if t&Transpose != 0 {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

// Cells returns where t takes a set of cells.
func (t Transform) Cells(cells CellSet, board Size) (image CellSet) {
	for c := range cells.All() {
		image = image.With(t.Cell(c, board))
	}
	return image
}

// Ship returns where t takes a ship.
func (t Transform) Ship(s Ship, board Size) Ship {
	first := t.Cell(s.Corner, board)
	last := t.Cell(Cell{s.Corner.X + s.Size.Width - 1, s.Corner.Y + s.Size.Height - 1}, board)
	if t&Transpose != 0 {
		s.Size = s.Size.Transposed()
	}
	return Ship{Cell{min(first.X, last.X), min(first.Y, last.Y)}, s.Size}
}

// Transforms returns n such that transforms 0 to n-1 keep the board's size: 8 if it is square, or else 4.
func (s Size) Transforms() Transform {
	if s.Width == s.Height {
		return Transforms
	}
	return Transpose
}
