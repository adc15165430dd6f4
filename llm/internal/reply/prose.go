package reply

import (
	"regexp"
	"strings"

	"periscope/engine"
	"periscope/internal/answer"
)

const (
	number = `(-?\d+(?:\.\d+)?)`
	// axis is one coordinate by name, as in x=3, row 3 or <x>3. Its groups are the name and the number.
	axis = `(\b(?:x|y|col|column|row)|[列行])(?:\b ?\(\w+\)|[ -]coordinate)?` +
		`(?:["']? *[=:>]\s*["']?| is |は| *)` + number
	betweenAxes = `(?:[\s,;、|/"'-]|and|of|in|\([^()]{1,12}\)|</\w+>|<(?:parameter=|parameter name=")?)*`
	// label is the name of an answer, in prose or as a JSON key. A qualifier may come before it.
	label = `(answer|action|output|response|move|shot|target|attack|query|choice|pick|decision|` +
		`cell|coordinates?|position|guess|placements?)`
	qualifier = `(my|the|final|next|best|chosen|selected)`
)

// A marker is text that announces an answer. The group "opening" is the punctuation that starts its sentence.
const (
	// tagMarker is \boxed, <answer>, or "Answer:" in several languages.
	tagMarker = `\\boxed|<\w+>|\banswer ?:|` +
		`(次の|最終)?(答え?|回答|解答|答案|座標|攻撃先?|一?手|정답|ответ|réponse|antwort|respuesta) ?[:は是]`
	// labelMarker is "Move:" or "my next shot will be".
	labelMarker = `((?P<opening>[\n.!?#-]) *|\b(` + qualifier + ` )+)` + label +
		`( to \w+( at)?)?(( is| will be)( at)?| ?[:=—–→-])`
	// verbMarker is "I'll fire at" or "let's try".
	verbMarker = `((?P<opening>[\n.!?:]) *|\b(i|we)('ll|'d| will| shall|'m going to|'m| am)? |\blet('s| me) )(now )?` +
		`(fir(e|ing)|(shoot|attack|target)(ing)?|choose|pick|select|query|ask|use|go (with|for))( at| on| about)?|` +
		`\blet('s| me) try`
	// near is how far from a cell its marker may start. Looking no further keeps the work linear.
	near = 64
)

var (
	barePair  = regexp.MustCompile(`[(\[{] *` + number + ` *[,、] *` + number + ` *[)\]}]`)
	namedAxes = regexp.MustCompile(`(?i)` + axis + betweenAxes + axis)

	markerBefore = regexp.MustCompile(`(?i)(` + tagMarker + `|` + labelMarker + `|` + verbMarker + `)` +
		`( the)?( cell| position| coordinates?)?[\s:({]*(\(x, ?y\) ?= ?)?$`)
	// markerAfter is a Japanese verb, which follows its object.
	markerAfter = regexp.MustCompile(`^\)? ?([をに](攻撃|砲撃|質問|発射|選択)|に)(します|する)|` +
		`^\)? ?[をに](撃ち|狙い|選び)ます`)
	// sentenceStart does not take the dot of a numbered item for the end of a sentence.
	sentenceStart = regexp.MustCompile(`(\n|\D[.!?] |。)[ ("#>{-]*$`)
	sentenceStop  = regexp.MustCompile(`^[ )"]*[\n.!。]`)
	nextLine      = regexp.MustCompile(`^\)? *\n[ (-]*$`)
)

// cellsIn finds every cell that prose names, and ranks it by its form.
func cellsIn(text string) []candidate {
	var found []candidate
	for _, m := range barePair.FindAllStringSubmatchIndex(text, -1) {
		c := cellAt(text[m[2]:m[3]], text[m[4]:m[5]])
		c.pair = true
		found = append(found, c.at(m[0], m[1], mentioned))
	}
	isY := func(name string) bool { return strings.ContainsAny(name, "yYrR行") }
	for _, m := range namedAxes.FindAllStringSubmatchIndex(text, -1) {
		firstIsY, secondIsY := isY(text[m[2]:m[3]]), isY(text[m[6]:m[7]])
		if firstIsY == secondIsY {
			continue
		}
		x, y := text[m[4]:m[5]], text[m[8]:m[9]]
		if firstIsY {
			x, y = y, x
		}
		found = append(found, cellAt(x, y).at(m[0], m[1], named))
	}
	found = inOrder(found)
	promoteStated(text, found)
	return found
}

// promoteStated raises the rank of each cell that has a marker, or is a sentence by itself.
func promoteStated(text string, found []candidate) {
	previousAlone := false
	for i, c := range found {
		before := text[max(0, c.start-near):c.start]
		after := text[c.end:min(len(text), c.end+near)]
		alone := sentenceStop.MatchString(after) && sentenceStart.MatchString(before)
		inList := alone && previousAlone && found[i-1].differs(c) &&
			nextLine.MatchString(text[min(found[i-1].end, c.start):c.start])
		if inList {
			found[i-1].rank = mentioned
			found[i].rank = mentioned
		} else if alone || markerAfter.MatchString(after) || markerBefore.MatchString(before) {
			found[i].rank = stated
		}
		previousAlone = alone
	}
}

var (
	pieceName       = regexp.MustCompile(`\b\d[x×]\d\b`)
	orientationWord = regexp.MustCompile(`\b[HV]\b|(?i:\b(horizontal(ly)?|vertical(ly)?|across|down)\b)|[横縦]`)
	rowsOfMarks     = regexp.MustCompile(`(?im)(^ *(row ?\d+ ?:|\d+[ :|])?( *[.sxo#]){3,} *\n){3,}`)
	rowLabel        = regexp.MustCompile(`(?im)^ *(row ?\d+ ?:|\d+[ :|])`)
)

// fleetsIn finds runs of lines that each name one ship, or else drawings.
// A guess is never read from prose, where a drawing may be only a sketch.
func fleetsIn(text string, want answer.Kind) []candidate {
	var found []candidate
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if ship, ok := shipIn(line); ok && want&answer.Ships != 0 {
			c := candidate{Answer: answer.Answer{Kind: answer.Ships, Ships: []engine.Placement{ship}}}
			found = joinShips(text, found, c.at(end-len(line), end, named))
		}
	}
	if found != nil {
		return found
	}
	for _, m := range rowsOfMarks.FindAllStringIndex(text, -1) {
		if c, ok := drawn(rowLabel.ReplaceAllString(text[m[0]:m[1]], "")); ok && !c.Board.Empty() {
			found = append(found, c.at(m[0], m[1], named))
		}
	}
	return found
}

// shipIn reads a line that names one piece and one cell. If it names both
// orientations, the ship gets both, and the rules refuse it.
func shipIn(line string) (engine.Placement, bool) {
	pieces := pieceName.FindAllString(line, -1)
	cells := cellsIn(line)
	if len(pieces) != 1 || len(cells) != 1 || cells[0].err != nil {
		return engine.Placement{}, false
	}
	ship := engine.Placement{Piece: pieces[0], Corner: cells[0].Cell}
	for _, word := range orientationWord.FindAllString(line, -1) {
		if !strings.Contains(ship.Orientation, orientation(word)) {
			ship.Orientation += orientation(word)
		}
	}
	return ship, true
}
