// Package reply finds the move in what a model wrote. It reads by form: words
// may mark an answer, and never veto one. docs/models.md gives the rule.
package reply

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"periscope/engine"
	"periscope/internal/answer"
)

// The ways in which a reply is unreadable.
var (
	ErrNoAnswer  = errors.New("the reply holds no answer in the required form")
	ErrUndecided = errors.New("the reply does not settle on one answer")
)

// maxRead is how much of a reply's end is searched for an answer.
const maxRead = 32 << 10

// A rank says how far a candidate's form makes it an answer. Those of the
// highest rank in a reply are its answers.
type rank uint8

const (
	// mentioned is a bare pair inside a sentence, which is never an answer.
	mentioned rank = iota
	// named is axes by name inside a sentence, or a fleet written without JSON.
	named
	// stated is JSON, or a cell that is marked or stands alone.
	stated
)

// A candidate is a stretch of a reply that looks like an answer.
type candidate struct {
	answer.Answer
	err        error
	start, end int
	rank       rank
	// pair says that the axes are told apart only by their order.
	pair bool
}

func (c candidate) differs(other candidate) bool {
	return !errors.Is(c.err, other.err) || !reflect.DeepEqual(c.Answer, other.Answer)
}

// rowFirst does not match "each row, column 4", which names a column.
var rowFirst = regexp.MustCompile(`(?i)\brows?( index)?(, ?|[-/]| [x×] |,? then | before (the )?)col[a-z]*\W(\D|$)|` +
	`\brows?[ -](first|major)|[(\[](y, ?x|r, ?c)[)\]]|行[,、] ?列`)

// Read returns the answer of a wanted kind that a reply settles on. Open holds
// the cells that may still be shot.
func Read(raw string, want answer.Kind, open engine.CellSet) (answer.Answer, error) {
	text, found := candidates(raw, want)
	found, err := dropAsides(text, found, open)
	if err != nil {
		return answer.Answer{}, err
	}
	at := -1
	for i, c := range found {
		if c.rank > mentioned && (at < 0 || c.rank >= found[at].rank) {
			at = i
		}
	}
	if at < 0 {
		return answer.Answer{}, ErrNoAnswer
	}
	last := found[at]
	for _, earlier := range slices.Backward(found[:at]) {
		if earlier.rank == last.rank && earlier.differs(last) {
			if !replaces(text[earlier.end:last.start], text[last.end:]) {
				return answer.Answer{}, ErrUndecided
			}
			break
		}
	}
	anotherOpen := func(c candidate) bool { return c.Kind == answer.Cell && c.differs(last) && open.Has(c.Cell) }
	if slices.ContainsFunc(found[at+1:], anotherOpen) || last.pair && last.Cell.X != last.Cell.Y && rowFirst.MatchString(text) {
		return answer.Answer{}, ErrUndecided
	}
	return last.Answer, last.err
}

var (
	sentenceBreak = regexp.MustCompile(`[.!?]\s|[\n。]`)
	// nextItem is what parts two items of a list.
	nextItem = regexp.MustCompile(`(?i)^\PL*((or|and)\PL*)?$|\n *((\d+|[a-z])[.)]|[-•]|\pL+ (\d+|[a-z]):) *$`)
	// leadIn introduces a conclusion wherever it stands in a sentence.
	leadIn = regexp.MustCompile(`(?i)(:|boxed|<\w+>|answer is|答え?は|答案是|\b(so|therefore|thus|hence|actually|instead),?|ので、?|やはり)[\s({]*$`)
)

// replaces reports whether an answer ends the reply in a sentence of its own,
// but for a mark or a lead-in. The gap is what lies between it and the answer
// that it would replace.
func replaces(gap, tail string) bool {
	// Other words before the mark may make it a plan: "If that misses, I fire at".
	unmarked := markBefore.ReplaceAllString(gap, "${opening} ")
	ownSentence := leadIn.MatchString(gap) || leadIn.MatchString(unmarked) || sentenceStart.MatchString(unmarked)
	return ownSentence && sentenceBreak.MatchString(gap) && !nextItem.MatchString(gap) && wordless(markAfter.ReplaceAllString(tail, ""))
}

// ReadWhole is Read for text that may be unfinished thought, where an answer
// counts only if nothing else is there.
func ReadWhole(raw string, want answer.Kind) (answer.Answer, error) {
	text, found := candidates(raw, want)
	if len(found) != 1 || !wordless(text[:found[0].start]+text[found[0].end:]) {
		return answer.Answer{}, ErrNoAnswer
	}
	return found[0].Answer, found[0].err
}

// candidates returns a reply as plain text, and what it holds, in order.
func candidates(raw string, want answer.Kind) (string, []candidate) {
	text := plain(raw)
	found, prose := inJSON(text, want)
	if want&answer.Cell != 0 {
		found = append(found, cellsIn(prose)...)
	}
	if want&answer.Board != 0 {
		found = append(found, fleetsIn(prose, want)...)
	}
	return text, inOrder(found)
}

func inOrder(found []candidate) []candidate {
	slices.SortStableFunc(found, func(a, b candidate) int { return a.start - b.start })
	return found
}

var (
	// markup is Markdown, LaTeX's delimiters and spacing, block comments, emoji
	// and invisible characters.
	markup = regexp.MustCompile("```[a-zA-Z]*|/\\*[^*]*\\*/|[*`$\r]|" + `\b_+|_+\b|(?m:^> )|[「」\p{So}\p{Cf}\x{FE0F}]|` +
		`\\(left|right|text[a-z]*|math[a-z]+|quad|[][(),;! ])`)
	otherSpace = regexp.MustCompile(`[\t\p{Zs}]`)
)

// plain returns a reply's final text without markup, between line breaks.
func plain(raw string) string {
	text := Final(raw)
	text = width.Fold.String(text[max(0, len(text)-maxRead):])
	if !strings.Contains(text, `"`) {
		text = strings.NewReplacer("“", `"`, "”", `"`).Replace(text)
	}
	// With at most an outer pair of quotes unescaped, the JSON was sent as a string.
	if escaped := strings.Count(text, `\"`); escaped > 0 && strings.Count(text, `"`) <= escaped+2 {
		text = strings.NewReplacer(`\"`, `"`, `\n`, "\n").Replace(text)
	}
	text = strings.NewReplacer("&quot;", `"`, `\fbox`, `\boxed`, `\{`, "{", `\}`, "}", "‘", "'", "’", "'").Replace(text)
	return "\n" + markup.ReplaceAllString(otherSpace.ReplaceAllString(text, " "), "") + "\n"
}

func wordless(text string) bool {
	return !strings.ContainsFunc(anyTag.ReplaceAllString(text, ""), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
