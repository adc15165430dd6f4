// Package baseline has the simple players that a position test's scores are read against. Start at Roster.
package baseline

import (
	"context"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/engine"
)

// constantChance is near the median of the exact chances, which makes it the best constant.
const constantChance = 0.4

// Roster returns the baselines that a task adds to the built-in players, or that take their place.
func Roster(task string) ai.Roster {
	entry := func(name, description string, player ai.Player) ai.Entry {
		return ai.Entry{Name: name, Description: description, Games: ai.Games().Names(), Player: player}
	}
	solver, _ := ai.Builtins().Find(game.Solver)
	switch task {
	case journal.Shot:
		return ai.Roster{
			entry("local", "A short rule that knows nothing of the fleet: it extends a line of hits, "+
				"or else picks the cell with most room.", picker{solver.Player, localBest}),
			// The built-in random player names an Identifier board once the solver has proved it.
			entry("random", "Picks any open cell.", picker{solver.Player, openCells}),
		}
	case journal.Chances:
		return ai.Roster{
			entry(game.Solver, "Counts every layout, so its chances are exact.", estimator{solver.Player, exact}),
			entry("density", "Counts where each ship could lie on its own, as if the others were not there.",
				estimator{solver.Player, density}),
			entry("constant", "Says 40% for every cell.", estimator{solver.Player, constant}),
		}
	}
	return nil
}

// Describe says what a baseline or a built-in player does in a task. It returns "" for any other name.
func Describe(task, name string) string {
	entry, _ := slices.Concat(Roster(task), ai.Builtins()).Find(name)
	return entry.Description
}

// An estimator answers from a map of chances, by Size.Index. Its Player is never asked to move.
type estimator struct {
	ai.Player
	chances func(context.Context, game.Variant, engine.Seen) ([]float64, error)
}

func (e estimator) Estimate(ctx context.Context, q ai.Question) (asked []float64, err error) {
	v, err := ai.Games().Of(q.View.Rules)
	if err != nil {
		return nil, err
	}
	all, err := e.chances(ctx, v, q.View.Seen)
	if err != nil {
		return nil, err
	}
	for _, c := range q.Cells {
		asked = append(asked, all[q.View.Seen.Size.Index(c)])
	}
	return asked, nil
}

func exact(ctx context.Context, v game.Variant, seen engine.Seen) ([]float64, error) {
	a, err := position.Count(ctx, v, seen)
	return a.Chance, err
}

func density(ctx context.Context, v game.Variant, seen engine.Seen) ([]float64, error) {
	return position.Density(ctx, v, seen), nil
}

func constant(_ context.Context, _ game.Variant, seen engine.Seen) ([]float64, error) {
	return slices.Repeat([]float64{constantChance}, seen.Size.Area()), nil
}

// A picker shoots any one of its choices, and never names a board. Its Player is never asked to place.
type picker struct {
	ai.Player
	choices func(engine.PublicView) engine.CellSet
}

func (p picker) Move(_ context.Context, turn ai.Turn) (ai.Decision, error) {
	cell := game.AnyOf(p.choices(turn.View.PublicView), turn.Rand)
	return ai.Decision{Move: engine.Move{Kind: engine.Shoot, Cell: cell}}, nil
}

func openCells(view engine.PublicView) engine.CellSet { return view.Seen.Open() }

// localBest scores each cell by the hits and the open cells in line with it.
func localBest(view engine.PublicView) engine.CellSet {
	// A long line of hits is probably a whole ship, unless the game would have said that it had sunk.
	worthOfLine := [...]int{0, 40, 30, 10}
	if _, announces := view.Rules.(interface{ Afloat(engine.Seen) []int }); announces {
		worthOfLine = [...]int{0, 20, 30, 40}
	}
	seen := view.Seen
	hits, open := seen.Hits.Minus(seen.Sunk.Cells()), seen.Open()
	scores := make([]float64, seen.Size.Area())
	for c := range open.All() {
		for _, step := range []engine.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			line, room := position.Run(hits, c, step), position.Run(open, c, step)
			scores[seen.Size.Index(c)] += float64(worthOfLine[min(line, 3)] + min(room, 3) + 2*min(room, 1))
		}
	}
	return position.Highest(seen, scores)
}
