// Package solvertest holds what the tests of the three games' solvers share: reading
// recorded positions, setting up Identifier's rules, and measuring CPU time. Start at [Must].
package solvertest

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// Must returns value, or panics. It is for a test's setup, which is not expected to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Records decodes a JSON Lines file, which must not be empty.
func Records[T any](t testing.TB, path string) (records []T) {
	t.Helper()
	for line := range bytes.Lines(Must(os.ReadFile(path))) {
		var record T
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		records = append(records, record)
	}
	if len(records) == 0 {
		t.Fatalf("%s holds no records", path)
	}
	return records
}

// Drawn parses a drawn board.
func Drawn(rows ...string) engine.Drawing { return Must(engine.ParseDrawing(rows...)) }

// Identifier returns the rules for a spec and any drawn shapes.
func Identifier(spec identifier.Spec, shapes ...[]string) identifier.Rules {
	return Must(identifier.NewRules(Must(spec.Params()), Must(identifier.ParseShapes(shapes))))
}

// Placements lists every position of a shape on the empty board, in plain code.
func Placements(rules identifier.Rules, shape polyomino.Shape) (placements []engine.CellSet) {
	for _, orientation := range shape.Orientations(rules.Symmetry) {
		for y := range rules.Height - orientation.Size().Height + 1 {
			for x := range rules.Width - orientation.Size().Width + 1 {
				var cells engine.CellSet
				for c := range orientation.Cells().All() {
					cells = cells.With(engine.Cell{X: x + c.X, Y: y + c.Y})
				}
				placements = append(placements, cells)
			}
		}
	}
	return placements
}
