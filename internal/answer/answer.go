// Package answer holds what a language model or a bot can answer to a turn, and
// checks an answer against the rules. The two read their replies differently, and
// share everything after that. Start with Answer and Check.
package answer

import (
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// A Kind is a sort of answer. Kinds combine with |.
type Kind uint8

// The kinds of answer.
const (
	Cell    Kind = 1 << iota // a shot or a query
	Ships                    // a placement, as a list of ships
	Board                    // a placement, as a drawing
	Guess                    // a drawing of the opponent's board
	Chances                  // the chance that each of some cells holds a ship
)

// An Answer is what a reply means. It may still be illegal.
type Answer struct {
	Kind  Kind
	Cell  engine.Cell
	Ships []engine.Placement
	// Size and Board are the drawing of a Board or a Guess.
	Size    engine.Size
	Board   engine.CellSet
	Chances []float64
}

// Drawn returns a drawing as a Board or a Guess. A hit counts as a ship cell,
// because players copy the marks that they are shown.
func Drawn(kind Kind, d engine.Drawing) Answer {
	return Answer{Kind: kind, Size: d.Size, Board: d.Ships.Union(d.Hits)}
}

// WantedFleet returns the kinds of answer that are a placement.
func WantedFleet(rules engine.Rules) Kind {
	if Sinker(rules) != nil {
		return Board | Ships
	}
	return Board
}

// WantedMove returns the kinds of answer that are a move.
func WantedMove(view engine.PublicView) (want Kind) {
	if !MustGuess(view) {
		want = Cell
	}
	if Guesses(view.Rules) {
		want |= Guess
	}
	return want
}

// Sinker returns the variant of a game that is won by sinking ships, or nil.
func Sinker(rules engine.Rules) game.Sinker {
	variant, _ := ai.Games().Of(rules)
	sinker, _ := variant.(game.Sinker)
	return sinker
}

// Guesses reports whether a game is won by guessing the board.
func Guesses(rules engine.Rules) bool { return Sinker(rules) == nil }

// MustGuess reports whether a guess is the only legal move.
func MustGuess(view engine.PublicView) bool {
	variant, _ := ai.Games().Of(view.Rules)
	deducer, ok := variant.(game.Deducer)
	return ok && !deducer.CanQuery(view.Seen)
}

// A Mistake is what was wrong with a reply. The zero value means nothing was.
type Mistake struct {
	Kind   MistakeKind
	Cell   engine.Cell // for UsedCell and OffBoard
	Count  int         // for WrongCount
	Detail string      // for BadPlacement
}

// A MistakeKind is a way in which a reply is wrong. The prompt templates use these values.
type MistakeKind string

// The first two make a reply unreadable, and the rest make it illegal.
const (
	NoAnswer     MistakeKind = "no answer"
	Undecided    MistakeKind = "undecided"
	UsedCell     MistakeKind = "used"
	OffBoard     MistakeKind = "off board"
	WrongSize    MistakeKind = "size"
	WrongCount   MistakeKind = "count"
	BadPlacement MistakeKind = "placement"
	BadChances   MistakeKind = "chances"
)

// Category returns the broader name under which an illegal answer is recorded.
func (m Mistake) Category() ai.Mistake {
	switch m.Kind {
	case UsedCell:
		return ai.Repeated
	case OffBoard:
		return ai.OffBoard
	case WrongSize, WrongCount, BadPlacement:
		return ai.BadBoard
	case BadChances:
		return ai.BadChances
	}
	return ""
}

// Check turns an answer into a move, and says what is illegal about it. An illegal
// shot is still returned, so that it can be recorded.
func Check(view engine.PublicView, a Answer) (engine.Move, Mistake) {
	rules := view.Rules
	switch {
	case a.Kind == Cell:
		return engine.Move{Kind: engine.Shoot, Cell: a.Cell}, checkShot(view.Seen, a.Cell)
	case a.Kind == Ships:
		fleet, err := Sinker(rules).List(a.Ships)
		return placement(engine.Move{Board: fleet.Cells(), Fleet: fleet}, err)
	case a.Size != rules.Size():
		return engine.Move{}, Mistake{Kind: WrongSize}
	case a.Board.Len() != rules.ShipCells():
		return engine.Move{}, Mistake{Kind: WrongCount, Count: a.Board.Len()}
	case a.Kind == Board:
		err := rules.CheckBoard(a.Board)
		if sinker := Sinker(rules); err == nil && sinker != nil {
			_, err = sinker.Split(a.Board) // A drawing may leave it unclear which ship is which.
		}
		return placement(engine.Move{Board: a.Board}, err)
	}
	return engine.Move{Kind: engine.Guess, Board: a.Board}, Mistake{}
}

// CheckChances says what is illegal about an answer to a question on some cells.
func CheckChances(a Answer, cells []engine.Cell) Mistake {
	if !game.AreChances(a.Chances, len(cells)) {
		return Mistake{Kind: BadChances}
	}
	return Mistake{}
}

func checkShot(seen engine.Seen, cell engine.Cell) Mistake {
	switch engine.CodeOf(seen.CheckShot(cell)) {
	case engine.OutOfBounds:
		return Mistake{Kind: OffBoard, Cell: cell}
	case engine.AlreadyAttacked:
		return Mistake{Kind: UsedCell, Cell: cell}
	}
	return Mistake{}
}

// maxDetail keeps a retry that quotes the detail within a 4,096-token context.
const maxDetail = 600

func placement(move engine.Move, err error) (engine.Move, Mistake) {
	if err == nil {
		move.Kind = engine.Place
		return move, Mistake{}
	}
	detail := err.Error()
	if len(detail) > maxDetail {
		detail = strings.ToValidUTF8(detail[:maxDetail], "") + "…"
	}
	return engine.Move{}, Mistake{Kind: BadPlacement, Detail: detail}
}
