package memory

import (
	"math/rand/v2"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/engine/submarine"
)

// uncountable is a variant whose every search gives up.
type uncountable struct{ game.Variant }

func (uncountable) Analyze(game.Pacer, engine.Seen, game.Effort) (game.Analysis, error) {
	return game.Analysis{}, engine.Errorf(engine.TooComplex, "the search reached its limit")
}

type fixedShot struct {
	game.Strategy
	cell engine.Cell
}

func (s fixedShot) Move(game.Pacer, engine.PublicView, *rand.Rand) (engine.Move, error) {
	return engine.Move{Kind: engine.Shoot, Cell: s.cell}, nil
}

func TestWithoutACountTheStrategyPlaysAsUsual(t *testing.T) {
	rules, rng := submarine.Rules{}, rand.New(rand.NewPCG(1, 1))
	fleet, err := rules.Split(submarine.RandomFleet(rng))
	if err != nil {
		t.Fatal(err)
	}
	usual := fixedShot{cell: engine.Cell{X: 3, Y: 5}}
	state := engine.NewState(rules.Size())
	player := Memory{Strategy: usual, Variant: uncountable{}, Fleets: []engine.Fleet{fleet}}
	move, err := player.Move(game.Unpaced(t.Context()), state.View(rules, engine.Player1).PublicView, rng)
	if err != nil || move.Cell != usual.cell {
		t.Errorf("got %v, %v; want the usual shot at %v", move.Cell, err, usual.cell)
	}
}
