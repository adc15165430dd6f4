// Package enginetest helps the tests of every game to draw boards and play moves. Start at [Play].
package enginetest

import (
	"errors"
	"testing" //nolint:depguard // Only tests import this package.

	"periscope/engine"
)

// Ships returns the ship cells of a drawn board.
func Ships(t testing.TB, rows ...string) engine.CellSet {
	t.Helper()
	d, err := engine.ParseDrawing(rows...)
	if err != nil {
		t.Fatal(err)
	}
	return d.Ships
}

// Play applies moves that must all be legal.
func Play(t testing.TB, rules engine.Rules, s engine.State, moves ...engine.Move) engine.State {
	t.Helper()
	for i, m := range moves {
		var err error
		if s, err = rules.Apply(s, m); err != nil {
			t.Fatalf("move %d was refused: %v", i, err)
		}
	}
	return s
}

// Faults returns the faults of err, which must be a refusal with that code.
func Faults(t testing.TB, err error, code engine.Code) []engine.Fault {
	t.Helper()
	refusal, ok := errors.AsType[*engine.Error](err)
	if !ok || refusal.Code != code {
		t.Fatalf("got %q (%v), want %q", engine.CodeOf(err), err, code)
	}
	return refusal.Faults
}

// Place returns p's placement.
func Place(p engine.Player, board engine.CellSet) engine.Move {
	return engine.Move{Kind: engine.Place, Player: p, Board: board}
}

// Shoot returns p's shot or query.
func Shoot(p engine.Player, x, y int) engine.Move {
	return engine.Move{Kind: engine.Shoot, Player: p, Cell: engine.Cell{X: x, Y: y}}
}

// Resign returns p's resignation.
func Resign(p engine.Player) engine.Move { return engine.Move{Kind: engine.Resign, Player: p} }
