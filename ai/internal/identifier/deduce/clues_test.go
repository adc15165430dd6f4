package deduce

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
)

func TestCluesLeaveOneBoardAndNoneCanBeDropped(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, g := range smallGames(t) {
		if len(g.boards) == 0 {
			continue
		}
		board := g.boards[rng.IntN(len(g.boards))]
		clues := solvertest.Must(Clues(game.Unpaced(t.Context()), g.rules, board, rng))
		puzzle := engine.Seen{Size: g.rules.Size(), Misses: clues}
		if p := plainPosterior(g.weights, puzzle); p.Only != board {
			t.Fatalf("%s: %v boards fit\n%v", g.name, p.Boards, puzzle)
		}
		for clue := range clues.All() {
			rest := engine.Seen{Size: puzzle.Size, Misses: clues.Minus(engine.SetOf(clue))}
			if plainPosterior(g.weights, rest).Boards == 1 {
				t.Fatalf("%s: %v is needless in\n%v", g.name, clue, puzzle)
			}
		}
	}
}

func TestMakingAPuzzleStopsWhenCancelled(t *testing.T) {
	board := solvertest.Drawn(`
		# # . . .
		# . . . .
		. . . # .
		. . # # .`).Ships
	rules := solvertest.Identifier(identifier.Spec{Width: 5, Height: 4, Config: "2*3"})
	for looks := range 20 {
		clues, err := Clues(&expiringPacer{looks}, rules, board, rand.New(rand.NewPCG(1, 1)))
		if !errors.Is(err, context.Canceled) || !clues.Empty() {
			t.Fatalf("after %d looks: %d clues, error %v", looks, clues.Len(), err)
		}
	}
}

func TestAPuzzleOutOfStepsIsRefusedAsTooComplex(t *testing.T) {
	rules := solvertest.Identifier(identifier.Spec{Width: 5, Height: 4, Config: "1*3"})
	m := puzzleBuilder{workspace: new(workspace), rules: rules, fleet: fleetOf(rules), spent: puzzleSteps}
	_, err := m.build(game.Unpaced(t.Context()), engine.Size{Width: 3, Height: 1}.Cells(), rand.New(rand.NewPCG(1, 1)))
	if engine.CodeOf(err) != engine.TooComplex {
		t.Errorf("error = %v", err)
	}
}
