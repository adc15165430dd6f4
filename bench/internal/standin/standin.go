// Package standin holds simple players of known strength and habits, which are used to test
// the benchmark's own statistics. Start at [Chooser] and [Field].
package standin

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// A Chooser names a cell, which may be illegal, given the view and its posterior.
type Chooser func(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell

// A StandIn is a Chooser with a name.
type StandIn struct {
	Name   string
	Choose Chooser
}

// Field returns players of many strengths and styles.
func Field() []StandIn {
	var field []StandIn
	for _, base := range []struct {
		name   string
		shares []float64
	}{
		{"solver", []float64{0, 0.1, 0.25, 0.5, 0.75}},
		{"density", []float64{0, 0.25, 0.5}},
		{"hunt", []float64{0, 0.25, 0.5}},
	} {
		for _, share := range base.shares {
			name := fmt.Sprintf("%s, %.0f%% random", base.name, 100*share)
			field = append(field, StandIn{name, Sometimes(share, Random, BuiltIn(base.name))})
		}
	}
	for _, temperature := range []float64{0.05, 0.1, 0.2} {
		field = append(field, StandIn{fmt.Sprint("soft-max at ", temperature), SoftMax(temperature)})
	}
	return append(field,
		StandIn{"random", Random}, StandIn{"solver, x and y swapped", Swapped(Solver)},
		StandIn{"row sweeper", Sweeper}, StandIn{"row sweeper, half solver", Sometimes(0.5, Solver, Sweeper)})
}

// Solver takes a best cell.
func Solver(_ engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
	return game.AnyOf(a.Best, rng)
}

// Random takes any open cell.
func Random(view engine.View, _ game.Analysis, rng *rand.Rand) engine.Cell {
	return game.AnyOf(view.Seen.Open(), rng)
}

// Sweeper takes the first open cell in reading order.
func Sweeper(view engine.View, _ game.Analysis, _ *rand.Rand) engine.Cell {
	return view.Seen.Open().Nth(0)
}

// BuiltIn chooses as a built-in player does. It panics if that player fails.
func BuiltIn(name string) Chooser {
	entry, _ := ai.Builtins().Find(name)
	return func(view engine.View, _ game.Analysis, rng *rand.Rand) engine.Cell {
		decision, err := entry.Player.Move(context.Background(), ai.Turn{View: view, Setting: ai.Setting{Rand: rng}})
		if err != nil {
			panic(err)
		}
		return decision.Move.Cell
	}
}

// SoftMax takes an open cell with odds that grow exponentially with its worth.
func SoftMax(temperature float64) Chooser {
	return func(view engine.View, a game.Analysis, rng *rand.Rand) (chosen engine.Cell) {
		total := 0.0
		for c := range view.Seen.Open().All() {
			odds := math.Exp(a.Worth[view.Seen.Size.Index(c)] / temperature)
			total += odds
			if rng.Float64()*total < odds {
				chosen = c
			}
		}
		return chosen
	}
}

// Sometimes chooses one way for a share of moves, and otherwise another.
func Sometimes(share float64, then, otherwise Chooser) Chooser {
	return func(view engine.View, a game.Analysis, rng *rand.Rand) engine.Cell {
		if rng.Float64() < share {
			return then(view, a, rng)
		}
		return otherwise(view, a, rng)
	}
}

// Entry offers s as a player, which places its fleet as the solver does.
func (s StandIn) Entry() ai.Entry {
	solver, _ := ai.Builtins().Find(game.Solver)
	return ai.Entry{Name: s.Name, Games: solver.Games, Player: player{solver.Player, s.Choose}}
}

type player struct {
	ai.Player
	choose Chooser
}

func (p player) Move(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	a, err := ai.Analyze(ctx, turn.View.Rules, turn.View.Seen, game.Quick)
	if err != nil {
		return ai.Decision{}, err
	}
	return ai.Decision{Move: engine.Move{Kind: engine.Shoot, Cell: p.choose(turn.View, a, turn.Rand)}}, nil
}
