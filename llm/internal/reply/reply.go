// Package reply finds the move in what a language model wrote. docs/models.md
// gives the rules. Start with Read, which works in four steps:
//
//  1. Final removes the model's thinking (thinking.go).
//  2. candidates lists all that looks like an answer, in JSON (json.go, loose.go)
//     and in prose (prose.go), and ranks each by how explicit it is.
//  3. dropAsides removes second choices and later moves (aside.go).
//  4. The last candidate of the highest rank is the answer, unless it is ambiguous.
//
// ReadChances does the same for a list of chances (chances.go). Words prepares
// a model's talk for display.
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

// A rank says how explicit a candidate is. Only those of a reply's highest rank can be its answer.
type rank uint8

const (
	// mentioned is a bare pair inside a sentence, which is never an answer.
	mentioned rank = iota
	// named is axes by name inside a sentence, or a fleet written without JSON.
	named
	// stated is JSON, or a cell that has a marker such as "Answer:", or stands alone.
	stated
)

// A candidate is a stretch of a reply that looks like an answer.
type candidate struct {
	answer.Answer
	err        error
	start, end int
	rank       rank
	// pair says that the cell is two bare numbers, as in (3,4).
	pair bool
}

// at returns c with its place in the text and its rank.
func (c candidate) at(start, end int, r rank) candidate {
	c.start, c.end = start, end
	c.rank = r
	return c
}

func (c candidate) differs(other candidate) bool {
	return !errors.Is(c.err, other.err) || !reflect.DeepEqual(c.Answer, other.Answer)
}

// rowFirst finds talk of (row, column) order. It does not match "each row, column 4".
var rowFirst = regexp.MustCompile(`(?i)\brows?( index)?(, ?|[-/]| [x×] |,? then | before (the )?)col[a-z]*\W(\D|$)|` +
	`\brows?[ -](first|major)|[(\[](y, ?x|r, ?c)[)\]]|行[,、] ?列`)

// Read returns the answer of a wanted kind that a reply settles on. open holds
// the cells that may still be shot.
func Read(raw string, want answer.Kind, open engine.CellSet) (answer.Answer, error) {
	text, found := candidates(raw, want)
	found, err := dropAsides(text, found, open)
	if err != nil {
		return answer.Answer{}, err
	}
	at := lastOfHighestRank(found)
	if at < 0 || found[at].rank == mentioned {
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
	anotherCellFollows := slices.ContainsFunc(found[at+1:], func(c candidate) bool {
		return c.Kind == answer.Cell && c.differs(last) && open.Has(c.Cell)
	})
	axesMayBeSwapped := last.pair && last.Cell.X != last.Cell.Y && rowFirst.MatchString(text)
	if anotherCellFollows || axesMayBeSwapped {
		return answer.Answer{}, ErrUndecided
	}
	return last.Answer, last.err
}

// lastOfHighestRank returns an index into found, or -1 if it is empty.
func lastOfHighestRank(found []candidate) int {
	at := -1
	for i, c := range found {
		if at < 0 || c.rank >= found[at].rank {
			at = i
		}
	}
	return at
}

var (
	sentenceBreak = regexp.MustCompile(`[.!?]\s|[\n。]`)
	// nextItem matches the text between two items of a list.
	nextItem = regexp.MustCompile(`(?i)^\PL*((or|and)\PL*)?$|\n *((\d+|[a-z])[.)]|[-•]|\pL+ (\d+|[a-z]):) *$`)
	// leadIn introduces a conclusion wherever it stands in a sentence.
	leadIn = regexp.MustCompile(`(?i)(:|boxed|<\w+>|answer is|答え?は|答案是|` +
		`\b(so|therefore|thus|hence|actually|instead),?|ので、?|やはり)[\s({]*$`)
)

// replaces reports whether a later answer overrides an earlier one. It must end the reply, in
// a sentence of its own. gap is the text between the two, and tail the text after the later one.
func replaces(gap, tail string) bool {
	// Words before the marker may make it a plan: "Two turns from now I fire at".
	unmarked := markerBefore.ReplaceAllString(gap, "${opening} ")
	ownSentence := leadIn.MatchString(gap) || leadIn.MatchString(unmarked) || sentenceStart.MatchString(unmarked)
	endsReply := wordless(markerAfter.ReplaceAllString(tail, ""))
	return ownSentence && endsReply && sentenceBreak.MatchString(gap) && !nextItem.MatchString(gap)
}

// ReadWhole is Read for text that may be unfinished thinking. It accepts only
// text that is an answer and nothing else.
func ReadWhole(raw string, want answer.Kind) (answer.Answer, error) {
	text, found := candidates(raw, want)
	if len(found) != 1 || !wordless(text[:found[0].start]+text[found[0].end:]) {
		return answer.Answer{}, ErrNoAnswer
	}
	return found[0].Answer, found[0].err
}

// candidates returns a reply as plain text, and what it holds, in order.
func candidates(raw string, want answer.Kind) (string, []candidate) {
	if want == answer.Chances {
		text := plainChances(raw)
		return text, chancesIn(text)
	}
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
	markup = regexp.MustCompile("```[a-zA-Z]*|/\\*[^*]*\\*/|[*`$\r]|" +
		`\b_+|_+\b|(?m:^> )|[「」\p{So}\p{Cf}\x{FE0F}]|` +
		`\\(left|right|text[a-z]*|math[a-z]+|quad|[][(),;! ])`)
	otherSpace = regexp.MustCompile(`[\t\p{Zs}]`)
	escapes    = strings.NewReplacer("&quot;", `"`, `\fbox`, `\boxed`, `\{`, "{", `\}`, "}", "‘", "'", "’", "'")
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
	text = otherSpace.ReplaceAllString(escapes.Replace(text), " ")
	return "\n" + markup.ReplaceAllString(text, "") + "\n"
}

func wordless(text string) bool {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return !strings.ContainsFunc(anyTag.ReplaceAllString(text, ""), inWord)
}
