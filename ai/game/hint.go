package game

import "periscope/engine"

// A Hinter is a variant that can suggest a next step, and say why.
type Hinter interface {
	// Hint returns the step with the shortest argument. marks holds the player's notes on open cells, with
	// ships as hits and empty cells as misses. They may be wrong.
	Hint(pacer Pacer, seen, marks engine.Seen) (Hint, error)
}

// A Reason names the argument of a hint. openapi.yaml states each one.
type Reason string

// These arguments prove that cells are ships, or empty.
const (
	Apart  Reason = "apart"
	Exit   Reason = "exit"
	NoRoom Reason = "no_room"
	Grow   Reason = "grow"
	Cover  Reason = "cover"
	Area   Reason = "area"
	Needed Reason = "needed"
	Blocks Reason = "blocks"
	Search Reason = "search"
)

// These hints prove nothing new.
const (
	Mistake Reason = "mistake"
	Query   Reason = "query"
	Solved  Reason = "solved"
)

// A Hint is a conclusion about some cells, and the facts that its Reason rests on.
type Hint struct {
	Reason Reason
	// Cells are ships if Ship is true, and empty otherwise. In a Mistake they are the wrong marks, and in a
	// Query the one cell to ask.
	Cells engine.CellSet
	Ship  bool
	// From holds the known ship cells that the argument starts from.
	From engine.CellSet
	// Places are the positions of a ship that the argument considers.
	Places []engine.CellSet
	// Group is the index of the group that a Cover, Area or Needed is about, and Missing counts the ships
	// of that kind that are not finished.
	Group, Missing int
	// Models holds the finished ships that the missing ones were taken to be copies of.
	Models engine.CellSet
	// Shapes, unless empty, are the only shapes of which all the copies of group ShapesGroup fit. The
	// argument considers no others.
	Shapes      [][]string
	ShapesGroup int
	// Chance is a Query's chance of a hit.
	Chance float64
}
