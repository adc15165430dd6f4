package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"periscope/engine"
)

// labelRuns are the ways to label up to 15 columns. The last two write only the final digit.
var labelRuns = [][]string{
	strings.Fields("A B C D E F G H I J K L M N O"),
	strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14"),
	strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"),
	strings.Fields("0 1 2 3 4 5 6 7 8 9 0 1 2 3 4"),
	strings.Fields("1 2 3 4 5 6 7 8 9 0 1 2 3 4 5"),
}

const fewestColumns = 3

// countColumnLabels returns how many columns a line labels, or 0. It ignores text in the corner.
func countColumnLabels(cells []string) int {
	text := strings.ToUpper(strings.Join(cells, ""))
	for n := engine.MaxSide; n >= fewestColumns; n-- {
		for _, labels := range labelRuns {
			if strings.HasSuffix(text, strings.Join(labels[:n], "")) {
				return n
			}
		}
	}
	return 0
}

// removeLabels leaves only each row's own cells. It checks row labels, which can show a missing row.
func (t *boardTable) removeLabels() error {
	filled := slices.DeleteFunc(slices.Clone(t.rows), boardRow.blank)
	if len(filled) == 0 || !isFirstLabel(filled[0].label()) {
		for i, row := range t.rows {
			if margin := min(t.firstColumn, len(row.cells)); row.blank() || row.firstFilled() >= margin {
				t.rows[i].cells = row.cells[margin:]
			}
		}
		return nil
	}
	t.rows = filled
	for i, row := range t.rows {
		if want := rowLabel(t.rows, i); row.label() != want {
			return fmt.Errorf("line %d should be row %s, but starts with %q", row.line, want, row.label())
		}
	}
	for i, row := range t.rows {
		label := row.label()
		cells := row.cells[row.firstFilled()+1:]
		rest := trimBlankEnd(cells)
		if t.columns > 0 && len(rest) > t.columns && strings.EqualFold(rest[len(rest)-1], label) {
			cells = rest[:len(rest)-1] // The label is repeated on the right.
		}
		t.rows[i].cells = cells
	}
	return nil
}

// isFirstLabel reports whether a row that starts with this has a label, and not a mark.
func isFirstLabel(cell string) bool {
	_, err := strconv.Atoi(cell)
	return err == nil || cell == "A"
}

// rowLabel returns the label that row i should have. Numbers count up from 0 or 1, or down to 1 or 0.
func rowLabel(rows []boardRow, i int) string {
	first, err := strconv.Atoi(rows[0].label())
	switch {
	case err != nil:
		return string(rune('A' + i))
	case first > 1 && first >= len(rows)-1:
		return strconv.Itoa(first - i)
	}
	return strconv.Itoa(min(first, 1) + i)
}
