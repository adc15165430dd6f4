package reason

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
)

// makePuzzle returns a puzzle's rules, board and clues, and the cost of its costliest step.
func makePuzzle(t testing.TB, p identifier.Params, seed int) (identifier.Rules, engine.CellSet, engine.CellSet, int) {
	pacer := game.Unpaced(t.Context())
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	rules := rulesFor(t, p, rng)
	board, clues, err := Puzzle(pacer, rules, rng)
	cost, solved := solve(rules, clues, costRanges[p.Difficulty].most, newWork(pacer))
	if err != nil || !solved {
		t.Fatalf("%+v, seed %d: solved is %t, and the error is %v", p, seed, solved, err)
	}
	return rules, board, clues, cost
}

func TestAPresetPuzzleHasOneSolutionAndNeedsItsDifficulty(t *testing.T) {
	for _, p := range identifier.Presets() {
		for seed := 0; seed < 2 && p.Difficulty != ""; seed++ {
			rules, board, clues, cost := makePuzzle(t, p, seed)
			puzzle := engine.Seen{Size: p.Size(), Misses: clues}
			if found := solvertest.Must(deduce.Quick(game.Unpaced(t.Context()), rules, puzzle)); found.Only != board {
				t.Errorf("%+v: %v boards fit\n%v", p, found.Boards, puzzle)
			}
			if cost < costRanges[p.Difficulty].least {
				t.Errorf("%+v: this costs only %d\n%v", p, cost, puzzle)
			}
		}
	}
}

func TestAGameTooSmallToBeHardStillGetsAPuzzle(t *testing.T) {
	spec := identifier.Spec{Mode: "puzzle", Width: 3, Height: 3, Config: "1*1", Difficulty: "hard"}
	if _, _, clues, _ := makePuzzle(t, solvertest.Must(spec.Params()), 1); clues.Len() != 8 {
		t.Errorf("%d clues, want 8", clues.Len())
	}
}

func TestMakingAPuzzleStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rules := solvertest.Identifier(identifier.Spec{Mode: "puzzle", Difficulty: "hard"})
	if _, _, err := Puzzle(game.Unpaced(ctx), rules, rand.New(rand.NewPCG(1, 1))); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

// BenchmarkPuzzle reports each graded preset's clues, and the share of puzzles that need their difficulty.
func BenchmarkPuzzle(b *testing.B) {
	for _, p := range identifier.Presets() {
		if p.Difficulty == "" {
			continue
		}
		b.Run(fmt.Sprintf("%s-%v-%s", p.Difficulty, p.Size(), p.Fleet), func(b *testing.B) {
			var clueCount, hardEnough int
			for seed := 0; b.Loop(); seed++ {
				_, _, clues, cost := makePuzzle(b, p, seed)
				clueCount += clues.Len()
				if cost >= costRanges[p.Difficulty].least {
					hardEnough++
				}
			}
			b.ReportMetric(float64(clueCount)/float64(b.N), "clues")
			b.ReportMetric(100*float64(hardEnough)/float64(b.N), "%at-level")
		})
	}
}
