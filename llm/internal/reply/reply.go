// Package reply finds the move in what a model wrote. It accepts any form with
// one clear meaning and never guesses, because a wrong cell played silently is
// worse than asking again.
package reply

import (
	"errors"
	"strings"

	"golang.org/x/text/width"

	"periscope/engine"
)

// A Kind is a sort of answer. Kinds combine with |.
type Kind uint8

// Ships is a listed placement, Board a drawn one, and Guess a drawn board that
// is expressly offered as a guess.
const (
	Cell Kind = 1 << iota
	Ships
	Board
	Guess
)

// An Answer is what a reply means. It may still be illegal.
type Answer struct {
	Kind  Kind
	Cell  engine.Cell
	Ships []engine.Placement
	// Size and Board are the drawing of a Board or a Guess.
	Size  engine.Size
	Board engine.CellSet
}

// The ways in which a reply is unreadable.
var (
	ErrNoAnswer  = errors.New("the reply holds no answer in the required form")
	ErrUndecided = errors.New("the reply does not settle on one answer")
)

// maxAnswer bounds the work of a search that may restart at every bracket.
const maxAnswer = 16 << 10

// A candidate is a stretch of a reply that looks like an answer.
type candidate struct {
	Answer
	err        error
	start, end int
}

// Read returns the one answer of a wanted kind that a reply settles on.
func Read(raw string, want Kind) (Answer, error) {
	text := plain(raw)
	return settle(text, candidates(text, want))
}

// ReadWhole is Read for text that may be unfinished thought, where an answer
// counts only if nothing else is there.
func ReadWhole(raw string, want Kind) (Answer, error) {
	text := plain(raw)
	found := candidates(text, want)
	if len(found) != 1 || !onlyPunctuation(text[:found[0].start]+text[found[0].end:]) {
		return Answer{}, ErrNoAnswer
	}
	return found[0].Answer, found[0].err
}

func plain(raw string) string {
	text := strings.ReplaceAll(width.Fold.String(Final(raw)), "\r\n", "\n")
	text = strings.ReplaceAll(text, "’", "'")
	if !strings.Contains(text, `"`) {
		text = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'").Replace(text)
	}
	// The whole answer may have been sent as one JSON string.
	if v, end, ok := parseValue(text, 0); ok && v.kind == quoted && end == len(text) {
		return v.text
	}
	return text
}

// candidates looks at prose only if there is no JSON answer, which outranks it.
func candidates(text string, want Kind) []candidate {
	if len(text) > maxAnswer {
		return nil
	}
	found, prose := inJSON(text, want)
	if len(found) > 0 {
		return found
	}
	return inProse(prose, want)
}

func onlyPunctuation(text string) bool {
	return strings.Trim(fence.ReplaceAllString(text, ""), " \t\n,.*`。") == ""
}
