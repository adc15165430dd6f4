package reply

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"periscope/engine"
	"periscope/internal/answer"
)

// inJSON returns the answers in the JSON values of text, and the text with
// those values blanked, so that a cell inside a string is not taken for prose.
func inJSON(text string, want answer.Kind) (found []candidate, prose string) {
	blanked := []byte(text)
	// The search goes on from where a parse stopped, so it is linear.
	for at, end := 0, 0; at < len(text); at = max(end, at+1) {
		if text[at] != '{' && text[at] != '[' {
			continue
		}
		v, stop, whole := parseValue(text, at)
		end = stop
		c, isAnswer := inValue(v, want)
		isObject := objectStart.MatchString(text[at:end])
		if !whole {
			// A broken object may hold only some of its cells, so none of them is played.
			c = candidate{err: ErrNoAnswer}
			isAnswer = isObject && strings.ContainsAny(text[at:end], digits)
		}
		if isAnswer {
			found = joinShips(text, found, c.at(at, end, stated))
		}
		if isAnswer || isObject {
			copy(blanked[at:end], strings.Repeat("~", end-at))
		}
	}
	return found, string(blanked)
}

const digits = "0123456789"

var (
	objectStart = regexp.MustCompile(`^[\s[{]*\{\s*["']?\w+["']?\s*:`)
	labelKey    = regexp.MustCompile(`^(` + qualifier + `[_ ]?)?` + label + `$|^` + qualifier + `$`)
)

// joinShips appends c, as part of the last candidate if ships come one by one.
func joinShips(text string, found []candidate, c candidate) []candidate {
	if len(found) > 0 && len(c.Ships) == 1 {
		if last := &found[len(found)-1]; last.Kind == answer.Ships && wordless(text[last.end:c.start]) {
			last.Ships = append(last.Ships, c.Ships...)
			last.end = c.end
			return found
		}
	}
	return append(found, c)
}

// inValue returns the answer that v is, or the one that it wraps. Among
// several, those under a label such as "move" count, and failing that "next_move".
func inValue(v value, want answer.Kind) (candidate, bool) {
	if v.kind == quoted && strings.HasPrefix(v.text, "{") {
		v, _, _ = parseValue(v.text, 0) // A tool call's arguments.
	}
	own, isAnswer := asAnswer(v, want)
	if isAnswer && own.Kind&(answer.Ships|answer.Board) != 0 {
		return own, true
	}
	var labelled, next, others []candidate
	if isAnswer {
		labelled = append(labelled, own)
	}
	for _, item := range v.items {
		switch c, ok := inValue(item, want); {
		case !ok:
		case !labelKey.MatchString(item.key):
			others = append(others, c)
		case strings.HasPrefix(item.key, "next"):
			next = append(next, c)
		default:
			labelled = append(labelled, c)
		}
	}
	if labelled == nil {
		labelled = next
	}
	if labelled == nil {
		labelled = others
	}
	switch {
	case labelled == nil:
		return candidate{}, false
	case slices.ContainsFunc(labelled, labelled[0].differs):
		return candidate{err: ErrUndecided}, true
	}
	return labelled[0], true
}

func asAnswer(v value, want answer.Kind) (c candidate, ok bool) {
	if want&answer.Cell != 0 {
		c, ok = asCell(v)
	}
	if want&answer.Guess != 0 && !ok {
		c, ok = asGuess(v)
	}
	if want&answer.Ships != 0 && !ok {
		c, ok = asShips(v)
	}
	if want&answer.Board != 0 && !ok {
		c, ok = asBoard(v)
	}
	return c, ok
}

// asCell ignores an object with no number in it, such as an echoed template.
func asCell(v value) (candidate, bool) {
	x, oneX := v.get("x", "col", "column")
	y, oneY := v.get("y", "row")
	switch {
	case !strings.ContainsAny(x.text+y.text, digits):
		return asPair(v)
	case !oneX || !oneY:
		return candidate{err: ErrUndecided}, true
	}
	return cellAt(x.text, y.text), true
}

// asPair reads "move": [3, 4] and "move": "(3, 4)".
func asPair(v value) (candidate, bool) {
	if len(v.items) == 2 && v.kind == array {
		v.text = "(" + v.items[0].text + "," + v.items[1].text + ")"
	}
	if !labelKey.MatchString(v.key) {
		return candidate{}, false
	}
	if cells := cellsIn(v.text); len(cells) == 1 && cells[0].end-cells[0].start == len(v.text) {
		return cells[0], true
	}
	return candidate{}, false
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
	return candidate{Answer: answer.Answer{Kind: answer.Cell, Cell: engine.Cell{X: at[0], Y: at[1]}}}
}

// asGuess requires the word "guess". A player may guess only once, and models
// often repeat the board beside a query.
func asGuess(v value) (c candidate, ok bool) {
	action, _ := v.get("action", "type", "move")
	if v.kind == object && (v.key == "guess" || strings.EqualFold(action.text, "guess")) {
		v, _ = v.get("board", "rows")
	} else if v.key != "guess" {
		return c, false
	}
	c, ok = asBoard(v)
	c.Kind = answer.Guess
	return c, ok
}

func asShips(v value) (candidate, bool) {
	items := v.items
	if v.kind == object {
		items = []value{v}
	}
	fleet := candidate{Answer: answer.Answer{Kind: answer.Ships}}
	for _, item := range items {
		piece, onePiece := item.get("piece")
		if piece.kind == absent {
			piece, onePiece = item.get("ship", "size", "type")
		}
		o, oneO := item.get("o", "orientation", "direction", "dir")
		if at, _ := item.get("position", "pos", "at", "start", "corner", "top_left"); at.kind != absent {
			at.key = "position"
			item = at
		}
		corner, ok := asCell(item)
		switch {
		case !ok || piece.kind == absent:
			return candidate{}, false
		case corner.err != nil:
			return corner, true
		case !onePiece || !oneO:
			return candidate{err: ErrUndecided}, true
		}
		ship := engine.Placement{Piece: piece.text, Corner: corner.Cell, Orientation: orientation(o.text)}
		fleet.Ships = append(fleet.Ships, ship)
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
	return drawn(rows...)
}

// minSide is the shortest side of any board, and tells a board from "...".
const minSide = 3

func drawn(rows ...string) (candidate, bool) {
	d, err := engine.ParseDrawing(rows...)
	if err != nil || d.Size.Width < minSide || d.Size.Height < minSide {
		return candidate{}, false
	}
	return candidate{Answer: answer.Drawn(answer.Board, d)}, true
}
