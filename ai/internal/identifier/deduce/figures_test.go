//go:build unix

package deduce_test

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"
	"strconv"
	"testing"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/internal/identifier/deduce"
	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
)

var files = flag.String("boards", "", "an absolute glob of JSON Lines files of boards or puzzles to measure")

// A record is a line of such a file, in the format of bench --boards. A line that is not 8x8 also
// needs width and height, and a puzzle has clues and solution in place of board.
type record struct {
	identifier.Spec
	Shapes                 [][]string
	Board, Clues, Solution []string
	rules                  identifier.Rules
}

// eachFile measures the records of each file that has the wanted kind.
func eachFile(b *testing.B, wanted func(record) bool, measure func(*testing.B, []record)) {
	for _, path := range solvertest.Must(filepath.Glob(*files)) {
		var records []record
		for _, r := range solvertest.Records[record](b, path) {
			if wanted(r) {
				r.rules = solvertest.Identifier(r.Spec, r.Shapes...)
				records = append(records, r)
			}
		}
		if len(records) > 0 {
			b.Run(filepath.Base(path), func(b *testing.B) { measure(b, records) })
		}
	}
}

// report runs a batch of jobs from empty caches, and reports the CPU time and
// the result of an average one.
func report(b *testing.B, jobs int, unit string, run func(job int) int) {
	sum := 0
	seconds := solvertest.CPUSeconds(func() {
		for b.Loop() {
			deduce.ClearCaches()
			for job := range jobs {
				sum += run(job)
			}
		}
	})
	b.ReportMetric(1e3*seconds/float64(b.N*jobs), "cpu-ms")
	b.ReportMetric(float64(sum)/float64(b.N*jobs), unit)
}

func solverQueries(ctx context.Context, rules identifier.Rules, board engine.CellSet, seed string) int {
	solver, _ := ai.Builtins().Find("solver")
	view := engine.PublicView{Rules: rules, Seen: engine.Seen{Size: rules.Size()}}
	for ; ; view.Shots++ {
		setting := ai.Setting{Rand: game.Stream(seed, "move2", view.Shots)}
		turn := ai.Turn{View: engine.View{PublicView: view}, Setting: setting}
		move := solvertest.Must(solver.Player.Move(ctx, turn)).Move
		if move.Kind != engine.Shoot {
			if move.Board != board {
				panic(fmt.Sprintf("the solver is wrong about\n%v", view.Seen))
			}
			return view.Shots
		}
		view.Seen = view.Seen.With(move.Cell, board.Has(move.Cell))
	}
}

// BenchmarkPlay plays each file once from an empty cache, so its games share only their openings.
func BenchmarkPlay(b *testing.B) {
	eachFile(b, func(r record) bool { return r.Board != nil }, func(b *testing.B, records []record) {
		report(b, len(records), "queries", func(i int) int {
			board := solvertest.Drawn(records[i].Board...).Ships
			return solverQueries(b.Context(), records[i].rules, board, strconv.Itoa(i))
		})
	})
}

// BenchmarkSolvePuzzle fails unless a quick analysis solves every puzzle, as it does the original's 56.
func BenchmarkSolvePuzzle(b *testing.B) {
	eachFile(b, func(r record) bool { return r.Clues != nil }, func(b *testing.B, records []record) {
		report(b, len(records), "clues", func(i int) int {
			clues := solvertest.Drawn(records[i].Clues...).Seen
			solution := solvertest.Drawn(records[i].Solution...).Ships
			if solvertest.Must(ai.Analyze(b.Context(), records[i].rules, clues, game.Quick)).Solution != solution {
				b.Errorf("puzzle %d is not solved", i+1)
			}
			return clues.Misses.Len()
		})
	})
}

func deal(ctx context.Context, p identifier.Params, seed string) (game.Deal, error) {
	return solvertest.Must(ai.Games().Of(identifier.Rules{Params: p})).(game.Dealer).Deal(game.Unpaced(ctx), seed)
}

// BenchmarkMakePuzzle makes ten puzzles for each preset, including their boards. The solver's page
// has the figures for unknown fleets. These are for random ones, on an AMD EPYC:
//
//	board  the original (puzzles)   ours
//	8x8    0.23 s (10), 10.9 clues  1.7 ms, 5.3 clues
//	10x10  2.5 s (5), 15.4 clues    42 ms, 8.4 clues
//	12x12  11 s (3), 31.5 clues     0.89 s, 18.5 clues
func BenchmarkMakePuzzle(b *testing.B) {
	for _, p := range identifier.Presets() {
		if p.Mode == identifier.Puzzle && p.Difficulty == "" {
			b.Run(fmt.Sprintf("%v-%s", p.Size(), p.Fleet), func(b *testing.B) {
				clues := func(i int) int { return solvertest.Must(deal(b.Context(), p, strconv.Itoa(i))).Clues.Len() }
				report(b, 10, "clues", clues)
			})
		}
	}
}

// BenchmarkCorners sets one goal, which takes a whole game, and makes one puzzle for each of the
// hardest unknown fleets on 15x15. On an AMD EPYC, with -benchtime 1x -cpu 1:
//
//	config     goal        puzzle
//	1*12       1.6 s, 32   1.7 s, 80 clues
//	3*12       2.6 s, 40   1.5 s, 64 clues
//	9*12       3.4 s, 39   5.4 s, 70 clues
//	1*12,1*11  2.5 s, 80   2.4 s, 84 clues
//	21*4       4.9 s, 52   3.6 s, 62 clues
//	40*1       4.0 s, 112  5.4 s, 151 clues
//	60*1       3.2 s, 34   6.5 s, 94 clues
func BenchmarkCorners(b *testing.B) {
	for _, config := range []string{"1*12", "3*12", "1*12,1*11", "40*1", "60*1", "9*12", "21*4"} {
		for _, mode := range []string{"single", "puzzle"} {
			b.Run(config+"-"+mode, func(b *testing.B) {
				p := solvertest.Must(identifier.Spec{Mode: mode, Width: 15, Height: 15, Config: config}.Params())
				report(b, 1, "goal-or-clues", func(int) int {
					deal, err := deal(b.Context(), p, "0")
					if err != nil {
						b.Log(err)
					}
					return deal.Goal + deal.Clues.Len()
				})
			})
		}
	}
}

// BenchmarkFullCount counts all 165,067,188 boards of the default game: 6.5 s of CPU on an AMD EPYC.
func BenchmarkFullCount(b *testing.B) {
	rules := solvertest.Identifier(identifier.Spec{})
	report(b, 1, "boards", func(int) int {
		empty := engine.Seen{Size: rules.Size()}
		return int(solvertest.Must(ai.Analyze(b.Context(), rules, empty, game.Thorough)).Layouts)
	})
}
