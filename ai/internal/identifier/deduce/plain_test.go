package deduce

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"periscope/ai/internal/solvertest"
	"periscope/engine"
	"periscope/engine/identifier"
	"periscope/engine/polyomino"
)

// plainBoards lists every legal board with its weight: one over the number of
// boards that have the same shapes.
func plainBoards(rules identifier.Rules) map[engine.CellSet]float64 {
	weights := map[engine.CellSet]float64{}
	for _, shapes := range plainChoices(rules, nil) {
		boards := map[engine.CellSet]bool{{}: true}
		for i, g := range rules.Groups {
			places := solvertest.Placements(rules, shapes[i])
			for range g.Copies {
				boards = withOneMore(boards, places)
			}
		}
		for board := range boards {
			weights[board] = 1 / float64(len(boards))
		}
	}
	return weights
}

func withOneMore(boards map[engine.CellSet]bool, places []engine.CellSet) map[engine.CellSet]bool {
	next := map[engine.CellSet]bool{}
	for board := range boards {
		taken := polyomino.Halo(board)
		for _, ship := range places {
			if ship.Intersect(taken).Empty() {
				next[board.Union(ship)] = true
			}
		}
	}
	return next
}

func plainChoices(rules identifier.Rules, chosen []polyomino.Shape) (choices [][]polyomino.Shape) {
	switch {
	case rules.Shapes != nil:
		return [][]polyomino.Shape{rules.Shapes}
	case len(chosen) == len(rules.Groups):
		return [][]polyomino.Shape{chosen}
	}
	for _, shape := range polyomino.Enumerate(rules.Groups[len(chosen)].Cells, rules.Symmetry) {
		if !slices.Contains(chosen, shape) {
			choices = append(choices, plainChoices(rules, append(slices.Clone(chosen), shape))...)
		}
	}
	return choices
}

func fits(board engine.CellSet, seen engine.Seen) bool {
	return seen.Hits.Minus(board).Empty() && seen.Misses.Intersect(board).Empty()
}

func plainPosterior(weights map[engine.CellSet]float64, seen engine.Seen) Posterior {
	p, total := Posterior{Exact: true, Chance: make([]float64, seen.Size.Area())}, 0.0
	for board, weight := range weights {
		if !fits(board, seen) {
			continue
		}
		p.Boards++
		p.Only = board
		total += weight
		for c := range board.All() {
			p.Chance[seen.Size.Index(c)] += weight
		}
	}
	for i := range p.Chance {
		p.Chance[i] /= total
	}
	if p.Boards != 1 {
		p.Only = engine.CellSet{}
	}
	return p
}

// A smallGame has few enough boards to list.
type smallGame struct {
	name    string
	rules   identifier.Rules
	weights map[engine.CellSet]float64
	boards  []engine.CellSet
}

func smallGameOf(rules identifier.Rules) smallGame {
	g := smallGame{rules: rules, weights: plainBoards(rules)}
	g.name = fmt.Sprintf("%v %s %s %s", rules.Size(), rules.Fleet, rules.Symmetry, rules.Config())
	for board := range g.weights {
		g.boards = append(g.boards, board)
	}
	slices.SortFunc(g.boards, func(a, b engine.CellSet) int { return slices.Compare(a[:], b[:]) })
	return g
}

var listedGames []smallGame

// smallGames covers every fleet and symmetry, with groups of equal size, shapes
// with holes, boards that span several words, and fleets that do not fit.
func smallGames(t testing.TB) (games []smallGame) {
	t.Helper()
	if listedGames != nil {
		return listedGames
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, line := range []string{
		"5 4 1*4,1*4", "5 5 2*3,1*3", "3 8 2*3,2*3", "4 5 1*3,1*2,2*1", "5 5 3*4", "4 4 1*8", "3 6 1*7,1*1",
		"3 15 2*4", "15 3 1*3,1*2", "4 4 2*4", "5 5 7*1", "3 7 1*4,1*4,1*2",
	} {
		var spec identifier.Spec
		if _, err := fmt.Sscan(line, &spec.Width, &spec.Height, &spec.Config); err != nil {
			t.Fatal(err)
		}
		symmetries := []polyomino.Symmetry{polyomino.All, polyomino.Rotate, polyomino.Mirror, polyomino.None}
		for _, symmetry := range symmetries {
			spec.Symmetry = string(symmetry)
			unknown := solvertest.Identifier(spec)
			standard := spec
			standard.Fleet = "standard"
			games = append(games, smallGameOf(unknown), smallGameOf(solvertest.Identifier(standard)))
			choices, random := plainChoices(unknown, nil), unknown
			random.Fleet, random.Shapes = identifier.Random, choices[rng.IntN(len(choices))]
			games = append(games, smallGameOf(random))
		}
	}
	triplets := solvertest.Identifier(identifier.Spec{Width: 4, Height: 6, Symmetry: "none", Config: "1*3,1*3,1*3"})
	games = append(games, smallGameOf(triplets))
	listedGames = games
	return games
}

// answers asks some cells of one of the game's boards. One time in four the
// last answer is a lie.
func (g smallGame) answers(rng *rand.Rand) engine.Seen {
	seen := engine.Seen{Size: g.rules.Size()}
	var board engine.CellSet
	if len(g.boards) > 0 {
		board = g.boards[rng.IntN(len(g.boards))]
	}
	for left := rng.IntN(1 + rng.IntN(seen.Size.Area()+1)); left > 0; left-- {
		c := seen.Open().Nth(rng.IntN(seen.Open().Len()))
		seen = seen.With(c, board.Has(c) != (left == 1 && rng.IntN(4) == 0))
	}
	return seen
}
