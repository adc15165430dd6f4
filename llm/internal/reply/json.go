package reply

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"periscope/engine"
)

// inJSON returns the answers in the JSON values of text, and the text with
// those values blanked, so that a cell inside a string is not taken for prose.
func inJSON(text string, want Kind) (found []candidate, prose string) {
	blanked := []byte(text)
	for at := 0; at < len(text); at++ {
		if text[at] != '{' && text[at] != '[' {
			continue
		}
		v, end, ok := parseValue(text, at)
		if !ok {
			// What lies inside a broken object may be one candidate of several.
			if brokenObject.MatchString(text[at:]) {
				end = max(end, at+1)
				found = append(found, candidate{err: ErrNoAnswer, start: at, end: end})
				at = end - 1
			}
			continue
		}
		if c, ok := inValue(v, want); ok {
			c.start, c.end = at, end
			found = joinShips(text, found, c)
		}
		copy(blanked[at:end], strings.Repeat(" ", end-at))
		at = end - 1
	}
	return found, string(blanked)
}

var brokenObject = regexp.MustCompile(`^(\[\s*)?\{\s*["']?\w+["']?\s*:`)

// joinShips appends c, as part of the last candidate if ships come one by one.
func joinShips(text string, found []candidate, c candidate) []candidate {
	if len(found) > 0 && len(c.Ships) == 1 {
		if last := &found[len(found)-1]; last.Kind == Ships && onlyPunctuation(text[last.end:c.start]) {
			last.Ships, last.end = append(last.Ships, c.Ships...), c.end
			return found
		}
	}
	return append(found, c)
}

var (
	// Keys whose value is the choice, and keys whose value is not.
	chosenKey = regexp.MustCompile(`^((final|next|best|chosen|my)_?)?(answer|move|shot|target|attack|query|choice|cell|guess|placements?)$`)
	otherKey  = regexp.MustCompile(`last|prev|avoid|opponent|enemy|your|example|reject|withdr|histor|hits|misses|used|error|` +
		`candidate|option|alternative|consider|maybe|think|thought|^(hit|miss|not)$`)
)

// inValue returns the answer that v is, or the one that it wraps.
func inValue(v value, want Kind) (candidate, bool) {
	own, isAnswer := asAnswer(v, want)
	if isAnswer && own.Kind != Cell {
		return own, true
	}
	var all, chosen []candidate
	for _, item := range v.items {
		if otherKey.MatchString(item.key) {
			continue
		}
		if item.kind == quoted && item.key == "arguments" {
			item, _, _ = parseValue(item.text, 0)
		}
		if c, ok := inValue(item, want); ok {
			all = append(all, c)
			if chosenKey.MatchString(item.key) {
				chosen = append(chosen, c)
			}
		}
	}
	switch {
	case isAnswer && slices.ContainsFunc(chosen, func(c candidate) bool { return c.Kind == Cell && c.Cell != own.Cell }):
		return candidate{err: ErrUndecided}, true
	case isAnswer:
		return own, true
	case len(chosen) == 1:
		return chosen[0], true
	case len(all) == 1:
		return all[0], true
	}
	return candidate{err: ErrUndecided}, len(all) > 0
}

func asAnswer(v value, want Kind) (candidate, bool) {
	if want&Guess != 0 {
		if c, ok := asGuess(v); ok {
			return c, true
		}
	}
	if want&Cell != 0 {
		if c, ok := asCell(v); ok {
			return c, true
		}
	}
	if want&Ships != 0 {
		if c, ok := asShips(v); ok {
			return c, true
		}
	}
	if want&Board != 0 {
		return asBoard(v)
	}
	return candidate{}, false
}

// asCell ignores an object with no number in it, such as an echoed template.
func asCell(v value) (candidate, bool) {
	x, oneX := v.get("x", "col", "column")
	y, oneY := v.get("y", "row")
	if !strings.ContainsAny(x.text+y.text, "0123456789") {
		return candidate{}, false
	}
	if !oneX || !oneY {
		return candidate{err: ErrUndecided}, true
	}
	return cellAt(x.text, y.text), true
}

func cellAt(x, y string) candidate {
	var at [2]int
	for i, text := range []string{x, y} {
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || n != math.Trunc(n) || math.Abs(n) > 1e6 {
			return candidate{err: ErrNoAnswer}
		}
		at[i] = int(n)
	}
	return candidate{Answer: Answer{Kind: Cell, Cell: engine.Cell{X: at[0], Y: at[1]}}}
}

// asGuess needs the word "guess": a player has only one, and a board beside a
// query is only an echo.
func asGuess(v value) (candidate, bool) {
	rows, one := v.get("guess")
	if action, _ := v.get("action", "type", "move"); rows.kind == object {
		rows, one = rows.get("board", "rows")
	} else if strings.EqualFold(action.text, "guess") && rows.kind == absent {
		return guessOf(v.get("board", "rows"))
	}
	c, ok := guessOf(rows, one)
	if _, alsoQuery := asCell(v); ok && alsoQuery {
		return candidate{err: ErrUndecided}, true
	}
	return c, ok
}

func guessOf(rows value, one bool) (candidate, bool) {
	c, ok := asBoard(rows)
	if !one {
		return candidate{err: ErrUndecided}, true
	}
	c.Kind = Guess
	return c, ok
}

func asShips(v value) (candidate, bool) {
	items := v.items
	if v.kind == object {
		items = []value{v}
	}
	fleet := candidate{Answer: Answer{Kind: Ships}}
	for _, item := range items {
		piece, onePiece := item.get("piece")
		if piece.kind == absent {
			piece, onePiece = item.get("ship", "size", "type")
		}
		o, oneO := item.get("o", "orientation", "direction", "dir")
		corner, ok := asCell(item)
		switch {
		case !ok || piece.kind == absent:
			return candidate{}, false
		case corner.err != nil:
			return corner, true
		case !onePiece || !oneO:
			return candidate{err: ErrUndecided}, true
		}
		fleet.Ships = append(fleet.Ships, engine.Placement{Piece: piece.text, Corner: corner.Cell, Orientation: orientation(o.text)})
	}
	return fleet, len(items) > 0
}

func orientation(word string) string {
	switch strings.ToLower(word) {
	case "h", "horizontal", "horizontally", "across", "横":
		return "H"
	case "v", "vertical", "vertically", "down", "縦":
		return "V"
	case "null", "none":
		return ""
	}
	return word
}

// asBoard reads rows, rows of single cells, or one string of several lines.
func asBoard(v value) (candidate, bool) {
	if v.kind == object || slices.ContainsFunc(v.items, func(row value) bool { return row.kind == object }) {
		return candidate{}, false
	}
	rows := []string{v.text}
	for _, row := range v.items {
		for _, cell := range row.items {
			row.text += cell.text
		}
		if strings.Trim(row.text, "01") == "" {
			row.text = strings.NewReplacer("0", ".", "1", "#").Replace(row.text)
		}
		rows = append(rows, row.text)
	}
	return drawn(rows)
}

// minSide is the shortest side of any board, and tells a board from "...".
const minSide = 3

// drawn counts a hit as a ship cell, since models copy the marks they are shown.
func drawn(rows []string) (candidate, bool) {
	d, err := engine.ParseDrawing(rows...)
	if err != nil || d.Size.Width < minSide || d.Size.Height < minSide {
		return candidate{}, false
	}
	return candidate{Answer: Answer{Kind: Board, Size: d.Size, Board: d.Ships.Union(d.Hits)}}, true
}
