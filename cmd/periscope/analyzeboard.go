package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"periscope/engine"
)

// The marks that people draw. A board may use only one of waterMarks, because
// a second one probably stands for a miss.
const (
	waterMarks = ".~-_·≈□"
	hitMarks   = "XxHh×✕✗"
	missMarks  = "oOMm○◯〇"
	sunkMarks  = "#Ss■"
)

const (
	// wordLetter is a letter that is not a mark.
	wordLetter = `[^\PL` + hitMarks + missMarks + sunkMarks + `]`
	boxDrawing = `\x{2500}-\x{257F}`
	borderPart = `[\s|+:=_` + boxDrawing + `-]*`
)

var (
	// decoration removes what may surround a cell, and shortens the words that stand for a mark.
	decoration = strings.NewReplacer(
		"[ ]", ".", "[", "", "]", "", `"`, "", "'", "", "“", "", "”", "", "**", "", "`", "",
		"│", "|", "┃", "|", "║", "|", `\#`, "#", "…", "...",
		"hit", "X", "Hit", "X", "HIT", "X",
		"miss", "o", "Miss", "o", "MISS", "o",
		"sunk", "#", "Sunk", "#", "SUNK", "#")
	// axisWord is the word in "row 3:" or "col3".
	axisWord = regexp.MustCompile(`(?i)\b(?:row|col(?:umn)?) *(\d)`)
	// markOrLabel is a number or one other character.
	markOrLabel = regexp.MustCompile(`\d+|[^\s,;:|)]`)
	// prose is a word, a legend's "X =", a date, or a size such as 10x10.
	prose = regexp.MustCompile(wordLetter + `\pL*` + wordLetter + `|\pL *=|\d{4}-|\dx\d`)
	// border is a table's horizontal line.
	border = regexp.MustCompile(`^` + borderPart + `(--|==|__|:-|-:|\+-|[` + boxDrawing + `])` + borderPart + `$`)
	// dashRow shows that a board draws water as dashes, so that a line of onlyDashes is a row.
	dashRow    = regexp.MustCompile(`(?m)^\s*\w{0,2}\s*[-_]*([XxoO#][-_]*)+\s*$`)
	onlyDashes = regexp.MustCompile(`^\s*[-_]+\s*$`)
)

// A boardRow is a line of the file that holds cells. A blank field is the cell "".
type boardRow struct {
	line  int
	cells []string
}

// A boardTable is the part of a file that holds the board.
type boardTable struct {
	rows []boardRow
	// columns is the number of column labels, and firstColumn the field that holds the first.
	columns, firstColumn int
}

// readBoard reads a board as people type or export it: with a title or a legend,
// row and column labels, any usual separator, a table's borders, or blank cells.
func readBoard(text string) (engine.Drawing, error) {
	table, err := findTable(engine.PlainText(text))
	if err != nil {
		return engine.Drawing{}, err
	}
	// Where water has a mark, blank fields are only margins.
	blankIsWater := !slices.ContainsFunc(table.rows, boardRow.hasWaterMark)
	if err := table.removeLabels(); err != nil {
		return engine.Drawing{}, err
	}
	var rows []string
	var water string
	for _, row := range table.rows {
		if !blankIsWater {
			row.cells = slices.DeleteFunc(row.cells, isBlank)
			if len(row.cells) == 0 {
				continue
			}
		} else if table.columns > 0 {
			// Spreadsheets add or drop blank fields at the end of a row.
			row.cells = trimBlankEnd(row.cells)
			row.cells = append(row.cells, make([]string, max(0, table.columns-len(row.cells)))...)
		}
		marks, err := row.marks(&water)
		switch {
		case err != nil:
			return engine.Drawing{}, err
		case table.columns > 0 && len(marks) != table.columns:
			return engine.Drawing{}, fmt.Errorf("line %d has %d cells, but %d columns are labelled",
				row.line, len(marks), table.columns)
		case len(rows) > 0 && len(marks) != len(rows[0]):
			return engine.Drawing{}, fmt.Errorf("line %d has %d cells, but the rows above it have %d",
				row.line, len(marks), len(rows[0]))
		}
		rows = append(rows, marks)
	}
	return engine.ParseDrawing(rows...)
}

// findTable splits the lines of a board into cells, and skips the text around it.
func findTable(text string) (boardTable, error) {
	text = axisWord.ReplaceAllString(decoration.Replace(text), "$1")
	separator := findSeparator(text)
	dashIsWater := dashRow.MatchString(text) && !strings.ContainsAny(text, ".~")
	var (
		table   boardTable
		started bool // A row with something in it has been seen.
		endedAt int  // The line of text that came after that, if any.
	)
	for i, line := range strings.Split(text, "\n") {
		if border.MatchString(line) && (!dashIsWater || !onlyDashes.MatchString(line)) {
			if !started && strings.HasPrefix(line, "|") && !strings.Contains(text, "+") {
				table.rows = nil // The blank row above was a Markdown table's header.
			}
			continue
		}
		row := boardRow{i + 1, splitCells(line, separator)}
		columns := countColumnLabels(withoutNotes(row.cells, fewestColumns))
		if table.columns > 0 {
			row.cells = withoutNotes(row.cells, max(1, table.firstColumn)+table.columns)
		}
		switch {
		case len(row.cells) == 1 && row.blank():
		case started && (columns > 0 || row.isText()):
			endedAt = row.line
		case columns > 0:
			table = boardTable{columns: columns, firstColumn: row.firstFilled()}
		case row.isText():
			table.rows = nil // Blank rows above a title are not part of the board.
		case endedAt == 0:
			table.rows = append(table.rows, row)
			started = started || !row.blank()
		case !row.blank():
			return table, fmt.Errorf("line %d is text between rows: give one board, with notes above or below", endedAt)
		}
	}
	if len(table.rows) == 0 {
		return table, errors.New("the board has no rows: draw them with '.', 'X', 'o' and '#', and no words")
	}
	return table, nil
}

// withoutNotes cuts a row at the first words that come after its first n cells.
func withoutNotes(cells []string, n int) []string {
	for i := n; i < len(cells); i++ {
		if prose.MatchString(cells[i]) {
			return cells[:i]
		}
	}
	return cells
}

// findSeparator returns the separator that occurs most often. A board parted by spaces needs none.
func findSeparator(text string) string {
	return slices.MaxFunc([]string{"\t", "|", ",", ";"}, func(a, b string) int {
		return strings.Count(text, a) - strings.Count(text, b)
	})
}

// splitCells returns each mark and label of a line. A field of words stays whole.
func splitCells(line, separator string) (cells []string) {
	if strings.Contains(line, "| ") {
		// A drawn table has a bar on each side as well as between cells.
		line = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	}
	for field := range strings.SplitSeq(line, separator) {
		marks := markOrLabel.FindAllString(field, -1)
		if prose.MatchString(field) {
			marks = []string{strings.TrimSpace(field)}
		} else if marks == nil {
			marks = []string{""}
		}
		cells = append(cells, marks...)
	}
	return cells
}

func isBlank(cell string) bool { return cell == "" }

func trimBlankEnd(cells []string) []string {
	for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// firstFilled returns the index of the first cell that is not blank, or -1.
func (r boardRow) firstFilled() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return !isBlank(cell) })
}

func (r boardRow) blank() bool { return r.firstFilled() < 0 }

// isText reports whether a line is a title or a note. One with plenty of water is a row with a mistake in it.
func (r boardRow) isText() bool {
	text := strings.Join(r.cells, "")
	water := strings.Count(text, ".") + strings.Count(text, "~")
	return water < 4 && slices.ContainsFunc(r.cells, prose.MatchString)
}

func (r boardRow) label() string { return strings.ToUpper(r.cells[r.firstFilled()]) }

func (r boardRow) hasWaterMark() bool {
	return strings.ContainsAny(strings.Join(r.cells, ""), waterMarks)
}

// marks returns a row as engine.ParseDrawing reads it. water holds the board's mark for water, once one is seen.
func (r boardRow) marks(water *string) (string, error) {
	var marks []byte
	for _, cell := range r.cells {
		switch {
		case isBlank(cell) || cell == *water:
			marks = append(marks, '.')
		case strings.Contains(waterMarks, cell) && *water != "":
			return "", fmt.Errorf("line %d: both %q and %q could be water: use one for water, and 'o' for a miss",
				r.line, *water, cell)
		case strings.Contains(waterMarks, cell):
			*water = cell
			marks = append(marks, '.')
		case strings.Contains(hitMarks, cell):
			marks = append(marks, 'X')
		case strings.Contains(missMarks, cell):
			marks = append(marks, 'o')
		case strings.Contains(sunkMarks, cell):
			marks = append(marks, '#')
		default:
			return "", fmt.Errorf("line %d: cell %d is %.8q: use '.' or '~' for water, 'X' for a hit, 'o' for a miss "+
				"and '#' for a sunk ship", r.line, len(marks)+1, cell)
		}
	}
	return string(marks), nil
}
