package reply

import (
	"regexp"
	"strings"

	"periscope/engine"
	"periscope/internal/answer"
)

const (
	number = `(-?\d+(?:\.\d+)?)`
	// axis is one coordinate by name, as in x=3, row 3 or <x>3.
	axis = `(\b(?:x|y|col|column|row)|[列行])(?:\b ?\(\w+\)|[ -]coordinate)?(?:["']? *[=:>]\s*["']?| is |は| *)` + number
	// label is the name of an answer, in prose or as a JSON key.
	label = `(answer|action|output|response|move|shot|target|attack|query|choice|pick|decision|cell|coordinates?|position|guess|placements?)`
	which = `(my|the|final|next|best|chosen|selected)`
)

// near is how far from a cell its mark may start. Looking no further keeps the work linear.
const near = 64

var (
	pairOf = regexp.MustCompile(`[(\[{] *` + number + ` *[,、] *` + number + ` *[)\]}]`)
	axesOf = regexp.MustCompile(`(?i)` + axis + `(?:[\s,;、|/"'-]|and|of|in|\([^()]{1,12}\)|</\w+>|<(?:parameter=|parameter name=")?)*` + axis)

	markBefore = regexp.MustCompile(`(?i)(\\boxed|<\w+>|\banswer ?:|(次の|最終)?(答え?|回答|解答|答案|座標|攻撃先?|一?手|정답|ответ|réponse|antwort|respuesta) ?[:は是]|` +
		`((?P<opening>[\n.!?#-]) *|\b(` + which + ` )+)` + label + `( to \w+( at)?)?(( is| will be)( at)?| ?[:=—–→-])|` +
		`((?P<opening>[\n.!?:]) *|\b(i|we)('ll|'d| will| shall|'m going to|'m| am)? |\blet('s| me) )(now )?` +
		`(fir(e|ing)|(shoot|attack|target)(ing)?|choose|pick|select|query|ask|use|go (with|for))( at| on| about)?|\blet('s| me) try)` +
		`( the)?( cell| position| coordinates?)?[\s:({]*(\(x, ?y\) ?= ?)?$`)
	markAfter = regexp.MustCompile(`^\)? ?([をに](攻撃|砲撃|質問|発射|選択)|に)(します|する)|^\)? ?[をに](撃ち|狙い|選び)ます`)
	// A numbered item's dot does not end a sentence.
	sentenceStart = regexp.MustCompile(`(\n|\D[.!?] |。)[ ("#>{-]*$`)
	sentenceStop  = regexp.MustCompile(`^[ )"]*[\n.!。]`)
	nextLine      = regexp.MustCompile(`^\)? *\n[ (-]*$`)
)

// cellsIn finds every cell that prose names, and ranks it by its form.
func cellsIn(text string) []candidate {
	var found []candidate
	for _, m := range pairOf.FindAllStringSubmatchIndex(text, -1) {
		c := cellAt(text[m[2]:m[3]], text[m[4]:m[5]])
		c.start, c.end, c.pair = m[0], m[1], true
		found = append(found, c)
	}
	isY := func(name string) bool { return strings.ContainsAny(name, "yYrR行") }
	for _, m := range axesOf.FindAllStringSubmatchIndex(text, -1) {
		x, y := text[m[4]:m[5]], text[m[8]:m[9]]
		if first := isY(text[m[2]:m[3]]); first == isY(text[m[6]:m[7]]) {
			continue
		} else if first {
			x, y = y, x
		}
		c := cellAt(x, y)
		c.start, c.end, c.rank = m[0], m[1], named
		found = append(found, c)
	}
	found = inOrder(found)
	wasAlone := false
	for i, c := range found {
		before, after := text[max(0, c.start-near):c.start], text[c.end:min(len(text), c.end+near)]
		alone := sentenceStop.MatchString(after) && sentenceStart.MatchString(before)
		if alone && wasAlone && found[i-1].differs(c) && nextLine.MatchString(text[min(found[i-1].end, c.start):c.start]) {
			found[i-1].rank, found[i].rank = mentioned, mentioned // They are a list.
		} else if alone || markAfter.MatchString(after) || markBefore.MatchString(before) {
			found[i].rank = stated
		}
		wasAlone = alone
	}
	return found
}

var (
	pieceName       = regexp.MustCompile(`\b\d[x×]\d\b`)
	orientationWord = regexp.MustCompile(`\b[HV]\b|(?i:\b(horizontal(ly)?|vertical(ly)?|across|down)\b)|[横縦]`)
	rowsOfMarks     = regexp.MustCompile(`(?im)(^ *(row ?\d+ ?:|\d+[ :|])?( *[.sxo#]){3,} *\n){3,}`)
	rowLabel        = regexp.MustCompile(`(?im)^ *(row ?\d+ ?:|\d+[ :|])`)
)

// fleetsIn finds runs of lines that each name one piece and one cell, or else
// drawings. A guess is never read from prose, where a drawing may be a sketch.
func fleetsIn(text string, want answer.Kind) []candidate {
	var found []candidate
	at := 0
	for line := range strings.Lines(text) {
		at += len(line)
		pieces, cells, ways := pieceName.FindAllString(line, -1), cellsIn(line), orientationWord.FindAllString(line, -1)
		if want&answer.Ships != 0 && len(pieces) == 1 && len(cells) == 1 && cells[0].err == nil {
			ship := engine.Placement{Piece: pieces[0], Corner: cells[0].Cell}
			for _, way := range ways {
				if !strings.Contains(ship.Orientation, orientation(way)) {
					ship.Orientation += orientation(way)
				}
			}
			listed := answer.Answer{Kind: answer.Ships, Ships: []engine.Placement{ship}}
			found = joinShips(text, found, candidate{Answer: listed, start: at - len(line), end: at, rank: named})
		}
	}
	if found != nil {
		return found
	}
	for _, m := range rowsOfMarks.FindAllStringIndex(text, -1) {
		if c, ok := drawn([]string{rowLabel.ReplaceAllString(text[m[0]:m[1]], "")}); ok && !c.Board.Empty() {
			c.start, c.end, c.rank = m[0], m[1], named
			found = append(found, c)
		}
	}
	return found
}
