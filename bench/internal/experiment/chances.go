package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/baseline"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

// closeErrors is the difference in error between the stand-ins that are to be told apart.
const closeErrors = 0.02

// A guesser states the chances of a position's cells.
type guesser func(*position.Position) []float64

// A shortcut is a way to state chances without counting layouts, and how it does on the test set.
type shortcut struct {
	name          string
	error, solved float64
}

func printChances(ctx context.Context, w io.Writer, gameName string, count int) error {
	test, shortcuts, err := tryShortcuts(ctx, gameName, count)
	if err != nil {
		return err
	}
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "%s\terror\tsolved\n", gameName)
	for _, s := range shortcuts {
		fmt.Fprintf(out, "%s\t%.3f\t%.1f%%\n", s.name, s.error, 100*s.solved)
	}
	fmt.Fprintf(out, "\nstand-ins %v apart\terrors\tcalls for each\n", closeErrors)
	printCloseStandIns(ctx, out, test)
	return out.Flush()
}

// tryShortcuts fits a model to count positions of the training set, and scores it and the baselines on as many others.
func tryShortcuts(ctx context.Context, gameName string, count int) ([]*position.Position, []shortcut, error) {
	selection := journal.Selection{Task: journal.Chances, Split: journal.Train, Levels: []int{1, 2, 3, 4, 5, 6}}
	train, err := draw(ctx, gameName, selection, count)
	if err != nil {
		return nil, nil, err
	}
	selection.Split = journal.Test
	test, err := draw(ctx, gameName, selection, count)
	if err != nil {
		return nil, nil, err
	}
	var samples []sample
	for _, p := range train {
		for i, features := range localFeatures(ctx, p) {
			samples = append(samples, sample{features, p.Saved.Chances[i]})
		}
	}
	model := fitForest(samples)
	fitted := func(p *position.Position) (chances []float64) {
		for _, features := range localFeatures(ctx, p) {
			chances = append(chances, model.predict(features))
		}
		return chances
	}
	return test, []shortcut{
		try("constant", baselineGuesser(ctx, "constant"), test),
		try("density", baselineGuesser(ctx, "density"), test),
		try("fitted trees", fitted, test),
	}, nil
}

func try(name string, guess guesser, test []*position.Position) shortcut {
	s := shortcut{name: name}
	for _, p := range test {
		chances := guess(p)
		s.error += p.Saved.ErrorOf(chances) / float64(len(test))
		if p.Solves(chances) {
			s.solved += 1 / float64(len(test))
		}
	}
	return s
}

func baselineGuesser(ctx context.Context, name string) guesser {
	entry, _ := baseline.Roster(journal.Chances).Find(name)
	return func(p *position.Position) []float64 {
		chances, _ := p.Duel.AskChances(ctx, entry, p.Cells(), ai.Setting{}) // A failure scores worst.
		return chances
	}
}

// localFeatures describes each asked cell by the 5x5 cells around it, its lines of hits and of
// open cells, its chance by Density, and the numbers of hits and of open cells on the board.
func localFeatures(ctx context.Context, p *position.Position) (all [][]uint8) {
	seen := p.Duel.Seen()
	density := position.Density(ctx, p.Duel.Variant, seen)
	hits, open := seen.Hits.Minus(seen.Sunk.Cells()), seen.Open()
	mark := func(c engine.Cell) int {
		return 1 + slices.IndexFunc([]engine.CellSet{open, hits}, func(set engine.CellSet) bool { return set.Has(c) })
	}
	for _, c := range p.Cells() {
		values := []int{
			int(density[seen.Size.Index(c)] * featureValues),
			hits.Len(), p.Duel.Variant.Rules().ShipCells() - seen.Hits.Len(), open.Len() / 3,
		}
		for i := range 25 {
			values = append(values, mark(engine.Cell{X: c.X + i%5 - 2, Y: c.Y + i/5 - 2}))
		}
		for _, set := range []engine.CellSet{hits, open} {
			var runs []int
			for _, step := range []engine.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				runs = append(runs, position.Run(set, c, step))
			}
			values = append(values, slices.Sorted(slices.Values(runs))...)
		}
		var features []uint8
		for _, value := range values {
			features = append(features, uint8(min(value, featureValues-1)))
		}
		all = append(all, features)
	}
	return all
}

// printCloseStandIns tunes two stand-ins of each style to errors that are closeErrors apart. They err independently.
func printCloseStandIns(ctx context.Context, out io.Writer, test []*position.Position) {
	density := baselineGuesser(ctx, "density")
	rough := map[*position.Position][]float64{}
	for _, p := range test {
		rough[p] = density(p)
	}
	// Each style returns its errors for a weakness from 0 to 1.
	styles := []struct {
		name   string
		errors func(weakness float64, stream int) []float64
	}{
		{"exact, with noise", func(weakness float64, stream int) (errors []float64) {
			rng := game.Stream(seed, "noise", stream)
			for _, p := range test {
				chances := slices.Clone(p.Saved.Chances)
				for i := range chances {
					chances[i] = min(1, max(0, chances[i]+weakness*rng.NormFloat64()))
				}
				errors = append(errors, p.Saved.ErrorOf(chances))
			}
			return errors
		}},
		{"exact or density, at random", func(weakness float64, stream int) []float64 {
			rng := game.Stream(seed, "mixture", stream)
			errors := make([]float64, len(test))
			for i, p := range test {
				if rng.Float64() < weakness {
					errors[i] = p.Saved.ErrorOf(rough[p])
				}
			}
			return errors
		}},
	}
	for _, style := range styles {
		for _, target := range []float64{0.05, 0.1} {
			var pair [2][]float64
			for i := range pair {
				pair[i] = tune(func(weakness float64) []float64 { return style.errors(weakness, i) },
					target+float64(i)*closeErrors)
			}
			gap, sd := stat.MeanStdDev(floats.SubTo(make([]float64, len(test)), pair[1], pair[0]), nil)
			fmt.Fprintf(out, "%s\t%.3f, %.3f\t%.0f\n",
				style.name, stat.Mean(pair[0], nil), stat.Mean(pair[1], nil), stats.Needed(gap, sd, stats.Alpha))
		}
	}
}

// tune finds by bisection the weakness at which a stand-in's mean error is the target, and returns its errors.
func tune(errorsAt func(weakness float64) []float64, target float64) []float64 {
	weakness := 0.5
	for step := 0.25; step > 1e-4; step /= 2 {
		weakness += math.Copysign(step, target-stat.Mean(errorsAt(weakness), nil))
	}
	return errorsAt(weakness)
}
