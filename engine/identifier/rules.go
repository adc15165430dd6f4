package identifier

import (
	"fmt"
	"slices"

	"periscope/engine"
	"periscope/engine/internal/text"
	"periscope/engine/polyomino"
)

// Rules implements engine.Rules for one choice of parameters and shapes.
type Rules struct {
	Params
	// Shapes has one shape for each group, or none if the fleet is Unknown.
	Shapes []polyomino.Shape
}

// NewRules returns the rules for p and shapes. A Random fleet needs one shape for each
// group, in order. The other fleets need none.
func NewRules(p Params, shapes []polyomino.Shape) (Rules, error) {
	var f engine.Faults
	switch p.Fleet {
	case Standard:
		shapes = standardShapes(&f, p, shapes)
	case Random:
		checkRandomShapes(&f, p, shapes)
		shapes = slices.Clone(shapes)
	default:
		if len(shapes) > 0 {
			f.Add("shapes", "wrong_shape", "an unknown fleet has no given shapes: "+shapesAdvice)
		}
		shapes = nil
	}
	if len(f) > 0 {
		return Rules{}, engine.Faulty(engine.InvalidParameters, f)
	}
	return Rules{p, shapes}, nil
}

const shapesAdvice = `set fleet to "random", or leave shapes out`

// standardShapes returns a straight line for each group. Given shapes are accepted if they are
// those lines, so that a client can send back the shapes from a view.
func standardShapes(f *engine.Faults, p Params, given []polyomino.Shape) []polyomino.Shape {
	lines := make([]polyomino.Shape, len(p.Groups))
	for i, g := range p.Groups {
		lines[i] = polyomino.Line(g.Cells)
	}
	isLine := func(shape polyomino.Shape) bool { return slices.Contains(lines, shape) }
	for i, shape := range given {
		if !slices.ContainsFunc(shape.Orientations(p.Symmetry), isLine) {
			f.Add(shapePath(i), "wrong_shape",
				"shape %d is not a line of the standard fleet %s: %s", i, p.Config(), shapesAdvice)
		}
	}
	return lines
}

func checkRandomShapes(f *engine.Faults, p Params, shapes []polyomino.Shape) {
	if len(shapes) != len(p.Groups) {
		f.Add("shapes", "wrong_shape",
			"a random fleet needs one shape for each group: %s has %s, and shapes lists %d",
			p.Config(), text.Count(len(p.Groups), "group"), len(shapes))
		return
	}
	canonical := make([]polyomino.Shape, len(shapes))
	for i, shape := range shapes {
		canonical[i] = shape.Canonical(p.Symmetry)
		if cells := shape.Cells().Len(); cells != p.Groups[i].Cells {
			f.Add(shapePath(i), "wrong_shape",
				"shape %d has %s, but its group is %v: list shapes in the order of config",
				i, text.Count(cells, "cell"), p.Groups[i])
		} else if j := slices.Index(canonical[:i], canonical[i]); j >= 0 {
			f.Add(shapePath(i), "wrong_shape",
				"shapes %d and %d are alike under symmetry %s: two groups need different shapes", j, i, p.Symmetry)
		}
	}
}

// ParseShapes reads shapes, each drawn in rows with '#' for a cell.
func ParseShapes(drawn [][]string) ([]polyomino.Shape, error) {
	if len(drawn) > maxGroups {
		return nil, engine.Errorf(engine.InvalidParameters,
			"shapes lists %d shapes, and no board holds more than %d", len(drawn), maxGroups)
	}
	var f engine.Faults
	var shapes []polyomino.Shape
	for i, rows := range drawn {
		d, err := engine.ParseDrawing(rows...)
		switch cells := d.Ships.Union(d.Hits); {
		case err != nil:
			f.Add(shapePath(i), "wrong_shape", "shape %d cannot be read: %v", i, err)
		case cells.Empty() || cells.Len() > polyomino.MaxCells:
			f.Add(shapePath(i), "wrong_shape",
				"shape %d has %d cells: draw 1 to %d with '#'", i, cells.Len(), polyomino.MaxCells)
		case len(polyomino.Split(cells)) > 1:
			f.Add(shapePath(i), "wrong_shape", "shape %d is in pieces: its cells must join edge to edge", i)
		default:
			shapes = append(shapes, polyomino.Of(cells))
		}
	}
	if len(f) > 0 {
		return nil, engine.Faulty(engine.InvalidParameters, f)
	}
	return shapes, nil
}

// maxGroups is the most shapes that fit on the largest board without touching.
const maxGroups = (engine.MaxSide + 1) * (engine.MaxSide + 1) / 4

func shapePath(i int) string { return fmt.Sprintf("shapes/%d", i) }

// Game returns Name.
func (Rules) Game() string { return Name }

// Start returns a game's first state. A duel waits for both boards. The other
// modes begin at once, with hidden as Player 2's board and clues as misses.
func (r Rules) Start(hidden, clues engine.CellSet) engine.State {
	s := engine.NewState(r.Size())
	if r.Mode != Duel {
		s.Phase = engine.Battle
		s.Side(engine.Player2).Ships = hidden
		s.Side(engine.Player1).Seen.Misses = clues
	}
	return s
}

// TextState writes v under the heading IdentifierGameState.
func (r Rules) TextState(v engine.View) string {
	lines := []string{
		"mode: " + string(r.Mode),
		"size: " + r.Size().String(),
		"fleet: " + string(r.Fleet),
		"symmetry: " + string(r.Symmetry),
		"config: " + r.Config(),
	}
	if v.Asking {
		lines = append(lines, "pending_query: "+v.Query.String())
	}
	for i, shape := range r.Shapes {
		lines = append(lines, "", fmt.Sprintf("SHAPE %d (%v)", i, r.Groups[i]))
		lines = append(lines, shape.Rows()...)
	}
	return v.Text("IdentifierGameState", lines...)
}
