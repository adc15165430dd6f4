//go:build !race

package deduce

import (
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
)

// The race detector would stretch these seconds to minutes.
func TestThoroughCountsLargeFleetsExactly(t *testing.T) {
	for _, want := range solvertest.Records[knownCount](t, knownCounts) {
		rules := solvertest.Identifier(want.Spec, want.Shapes...)
		got, err := Thorough(game.Unpaced(t.Context()), rules, engine.Seen{Size: rules.Size()})
		if err != nil || !got.Exact || got.Boards != want.Layouts {
			t.Errorf("%+v: counted %.0f, exact: %v, error: %v", want, got.Boards, got.Exact, err)
		}
	}
}
