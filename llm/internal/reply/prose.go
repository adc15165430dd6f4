package reply

import (
	"regexp"
	"slices"
	"strings"

	"periscope/engine"
)

// inProse finds answers written without JSON. A guess never is: it cannot be
// told from a board drawn while thinking aloud.
func inProse(text string, want Kind) []candidate {
	var found []candidate
	if want&Cell != 0 {
		found = chosenCells(text)
	}
	if want&Ships != 0 {
		found = listedShips(text)
	}
	if want&Board != 0 && len(found) == 0 {
		found = drawnBoards(text)
	}
	return found
}

const number = `(-?\d+(?:\.\d+)?)`

// cellForms are the notations for a cell, with the groups that hold x and y.
var cellForms = []struct {
	pattern *regexp.Regexp
	x, y    int
	// needsZero marks wording that people count from one as often as from zero.
	needsZero bool
}{
	{regexp.MustCompile(`(?i)\(?\bx"? ?[=:] ?` + number + `(?:[\s,;、]|and)*"?y"? ?[=:] ?` + number + `\)?`), 1, 2, false},
	{regexp.MustCompile(`(?i)\(?\by"? ?[=:] ?` + number + `(?:[\s,;、]|and)*"?x"? ?[=:] ?` + number + `\)?`), 2, 1, false},
	{regexp.MustCompile(`\( ?` + number + ` ?[,、] ?` + number + ` ?\)`), 1, 2, false},
	{regexp.MustCompile(`(?i)\brow[ =:]*` + number + `(?:[\s,]|and)*col(?:umn)?[ =:]*` + number), 2, 1, true},
	{regexp.MustCompile(`(?i)\bcol(?:umn)?[ =:]*` + number + `(?:[\s,]|and)*row[ =:]*` + number), 1, 2, true},
}

func cellsIn(text string) []candidate {
	var found []candidate
	for _, form := range cellForms {
		for _, m := range form.pattern.FindAllStringSubmatchIndex(text, -1) {
			c := cellAt(text[m[2*form.x]:m[2*form.x+1]], text[m[2*form.y]:m[2*form.y+1]])
			if form.needsZero && c.Cell.X != 0 && c.Cell.Y != 0 {
				c.err = ErrNoAnswer
			}
			c.start, c.end = m[0], m[1]
			found = append(found, c)
		}
	}
	return inOrder(found)
}

// inOrder sorts candidates, and drops any that overlaps the one before it.
func inOrder(found []candidate) []candidate {
	slices.SortStableFunc(found, func(a, b candidate) int { return a.start - b.start })
	var kept []candidate
	for _, c := range found {
		if len(kept) == 0 || kept[len(kept)-1].end <= c.start {
			kept = append(kept, c)
		}
	}
	return kept
}

var (
	firingBefore = regexp.MustCompile(`(?i)(\b(i|i'll|i will|let's|let me) (now )?|(^|[.!:\n]) *)` +
		`(fire|shoot|attack|target|choose|pick|query|ask|answer|move|shot|my (next )?(move|shot|answer|query)|final answer)` +
		`( at| on| about| is)?( the)?( cell| position)?[ :*]*$`)
	firingAfter = regexp.MustCompile(`^ ?[をに](攻撃|砲撃|質問|発射)します|^ ?[をに](撃ち|狙い|選び)ます`)
)

func firedAt(before, after string) bool {
	return firingBefore.MatchString(before) || firingAfter.MatchString(after)
}

// chosenCells returns the cells in prose if the last is the whole reply or is
// fired at in so many words. Otherwise they may be about anything.
func chosenCells(text string) []candidate {
	found := cellsIn(text)
	if len(found) == 0 {
		return nil
	}
	last := found[len(found)-1]
	before, after := text[:last.start], text[last.end:]
	if onlyPunctuation(before+after) || firedAt(before, after) {
		return found
	}
	return nil
}

var (
	pieceName       = regexp.MustCompile(`\b\d[x×]\d\b`)
	orientationWord = regexp.MustCompile(`\b[HV]\b|(?i:\b(horizontal(ly)?|vertical(ly)?|across|down)\b)|[横縦]`)
)

// listedShips reads runs of lines that each name one piece and one cell.
func listedShips(text string) []candidate {
	var found []candidate
	at := 0
	for line := range strings.Lines(text) {
		start := at
		at += len(line)
		pieces, cells, ways := pieceName.FindAllString(line, -1), cellsIn(line), orientationWord.FindAllString(line, -1)
		if len(pieces) != 1 || len(cells) != 1 || cells[0].err != nil || len(ways) > 1 {
			continue
		}
		ship := engine.Placement{Piece: pieces[0], Corner: cells[0].Cell, Orientation: orientation(strings.Join(ways, ""))}
		found = joinShips(text, found, candidate{Answer: Answer{Kind: Ships, Ships: []engine.Placement{ship}}, start: start, end: at})
	}
	return found
}

var (
	rowsOfMarks = regexp.MustCompile(`(?im)(^ *(row ?\d+ ?:|\d+[ :|])?( *[.sxo#]){3,} *(\n|\z)){3,}`)
	rowNumber   = regexp.MustCompile(`(?m)^ *(\d+)[ :|]`)
	firstRow    = regexp.MustCompile(`^ *1[ :|]`)
)

func drawnBoards(text string) []candidate {
	var found []candidate
	for _, m := range rowsOfMarks.FindAllStringIndex(text, -1) {
		rows, label := text[m[0]:m[1]], "row$1:"
		if firstRow.MatchString(rows) {
			label = "" // Labels that count from one still show the order.
		}
		if c, ok := drawn([]string{rowNumber.ReplaceAllString(rows, label)}); ok {
			c.start, c.end = m[0], m[1]
			found = append(found, c)
		}
	}
	return found
}
