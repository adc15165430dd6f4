package identifier

import (
	"strings"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/identifier"
)

func TestAGoalOutOfStepsIsRefusedAsTooComplex(t *testing.T) {
	params, err := identifier.Spec{Mode: "single", Width: 6, Height: 5, Config: "2*4"}.Params()
	if err != nil {
		t.Fatal(err)
	}
	rules := identifier.Rules{Params: params}
	deal, err := variant{rules}.Deal(game.Unpaced(t.Context()), "goal")
	if err != nil {
		t.Fatal(err)
	}
	goal, err := goalFor(game.Unpaced(t.Context()), rules, deal.Hidden, "goal", 1)
	if goal != 0 || engine.CodeOf(err) != engine.TooComplex || !strings.Contains(err.Error(), "a smaller board") {
		t.Errorf("goal = %d, error = %v", goal, err)
	}
}
