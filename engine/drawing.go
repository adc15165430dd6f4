package engine

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Drawing is a board as it is written down: ship cells, hits and misses.
type Drawing struct {
	Seen
	Ships CellSet
}

// Rows draws d with 'X' for a hit, 'o' for a miss and 'S' for an unhit ship.
func (d Drawing) Rows() []string { return d.rows('S', CellSet{}) }

func (d Drawing) String() string { return strings.Join(d.Rows(), "\n") }

// SolutionRows draws a whole board with '#' for a ship cell.
func SolutionRows(size Size, ships CellSet) []string {
	return Drawing{Seen{Size: size}, ships}.rows('#', CellSet{})
}

// rows is in every response, so it allocates one string for the whole board.
func (d Drawing) rows(ship byte, sunk CellSet) []string {
	width := d.Size.Width
	var buffer [MaxSide * MaxSide]byte
	marks := buffer[:0]
	for y := range d.Size.Height {
		sunk := sunk.Row(y)
		hits := d.Hits.Row(y)
		misses := d.Misses.Row(y)
		ships := d.Ships.Row(y)
		for x := range width {
			mark := byte('.')
			switch {
			case sunk>>x&1 != 0:
				mark = '#'
			case hits>>x&1 != 0:
				mark = 'X'
			case misses>>x&1 != 0:
				mark = 'o'
			case ships>>x&1 != 0:
				mark = ship
			}
			marks = append(marks, mark)
		}
	}
	text := string(marks)
	rows := make([]string, d.Size.Height)
	for y := range rows {
		rows[y] = text[y*width : (y+1)*width]
	}
	return rows
}

var rowLabel = regexp.MustCompile(`(?i)^row\s*(\d+)\s*:`)

// ParseDrawing reads a board as people type it: as rows or as one multi-line
// string, with or without gaps between cells, blank lines and "row3:" labels.
func ParseDrawing(rows ...string) (Drawing, error) {
	text := PlainText(strings.Join(rows, "\n"))
	var d Drawing
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if err := d.addRow(line); err != nil {
			return Drawing{}, err
		}
	}
	if d.Size.Height == 0 {
		return Drawing{}, Errorf(UnreadableBoard, "the board has no rows")
	}
	return d, nil
}

func (d *Drawing) addRow(line string) error {
	y := d.Size.Height
	if y == MaxSide {
		return Errorf(UnreadableBoard, "the board has more than %d rows", MaxSide)
	}
	if label := rowLabel.FindStringSubmatch(line); label != nil {
		if n, err := strconv.Atoi(label[1]); err != nil || n != y {
			return Errorf(UnreadableBoard, "row %d is labelled row%.8s: rows count from 0, top first", y, label[1])
		}
		line = line[len(label[0]):]
	}
	x := 0
	for _, mark := range line {
		if unicode.IsSpace(mark) || mark == ',' || mark == ';' {
			continue
		}
		if x == MaxSide {
			return Errorf(UnreadableBoard, "row %d has more than %d cells", y, MaxSide)
		}
		switch c := (Cell{x, y}); mark {
		case '.':
		case 'x', 'X':
			d.Hits = d.Hits.With(c)
		case 'o', 'O':
			d.Misses = d.Misses.With(c)
		case 's', 'S', '#':
			d.Ships = d.Ships.With(c)
		default:
			return Errorf(UnreadableBoard, "cell %v is %q: use '.' for empty or unknown, 'X' for a hit, "+
				"'o' for a miss, 'S' or '#' for a ship", c, mark)
		}
		x++
	}
	if x == 0 {
		return Errorf(UnreadableBoard, "row %d has no cells", y)
	}
	if y > 0 && x != d.Size.Width {
		return Errorf(UnreadableBoard, "rows differ in length: row 0 has %d cells and row %d has %d",
			d.Size.Width, y, x)
	}
	d.Size = Size{x, y + 1}
	return nil
}

// PlainText turns full-width characters and odd spaces into ASCII, and drops
// byte-order marks.
func PlainText(text string) string { return strings.Map(plainRune, text) }

func plainRune(r rune) rune {
	switch {
	case r == '\uFEFF' || r == '\u200B':
		return -1
	case r == '\r':
		return '\n'
	case r == '\u3000' || r == '\u00A0':
		return ' '
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	}
	return r
}
