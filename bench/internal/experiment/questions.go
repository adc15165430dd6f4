package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"gonum.org/v1/gonum/stat"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
	"periscope/bench/internal/position"
	"periscope/bench/internal/standin"
	"periscope/bench/internal/stats"
	"periscope/engine"
)

const seed = "experiment"

type question struct {
	*position.Position
	analysis game.Analysis
}

type questions []question

// draw returns the first positions of a selection, as the benchmark draws them.
func draw(ctx context.Context, gameName string, s journal.Selection, count int) (drawn []*position.Position, err error) {
	p := &plan.Plan{Run: journal.Run{Mode: journal.Positions, Game: gameName, Seed: seed, Selection: s}}
	if p.Variant, err = ai.Games().New(gameName, nil); err != nil {
		return nil, err
	}
	err = p.DrawPositions(ctx, nil, count, func(each *position.Position) error {
		drawn = append(drawn, each)
		return nil
	})
	return drawn, err
}

func drawQuestions(ctx context.Context, count int) (drawn questions, err error) {
	positions, err := draw(ctx, "submarine", journal.Selection{Task: journal.Shot, Split: journal.Test}, count)
	for i := 0; i < len(positions) && err == nil; i++ {
		q := question{Position: positions[i]}
		q.analysis, err = q.Duel.Variant.Analyze(game.Unpaced(ctx), q.Duel.Seen(), game.Quick)
		drawn = append(drawn, q)
	}
	return drawn, err
}

func (all questions) answers(s standin.StandIn) []engine.Cell {
	rng := game.Stream(seed, s.Name, 0)
	cells := make([]engine.Cell, len(all))
	for i, q := range all {
		cells[i] = s.Choose(q.View(), q.analysis, rng)
	}
	return cells
}

// skills returns each stand-in's skill at each position.
func (all questions) skills(field []standin.StandIn) [][]float64 {
	skills := make([][]float64, len(field))
	for i, s := range field {
		for j, c := range all.answers(s) {
			skills[i] = append(skills[i], all[j].Skill(c))
		}
	}
	return skills
}

// coverage divides a stand-in's skills into runs of the given length, and returns the
// fraction of runs whose interval contains the overall mean.
func (all questions) coverage(skills []float64, length int) float64 {
	truth := stat.Mean(skills, nil)
	runs, covered := len(skills)/length, 0
	for run := range runs {
		var sample stats.Sample
		worst := 0.0
		for i := run * length; i < (run+1)*length; i++ {
			sample.Add(skills[i])
			worst = min(worst, all[i].Worst())
		}
		if interval := sample.Skill(worst).CI95; interval[0] <= truth && truth <= interval[1] {
			covered++
		}
	}
	return float64(covered) / float64(runs)
}

func (all questions) coverages(skills [][]float64, length int) (shares []float64) {
	for _, each := range skills {
		shares = append(shares, all.coverage(each, length))
	}
	return shares
}

func printCoverage(out io.Writer, asked questions, skills [][]float64) {
	fmt.Fprintln(out, "\npositions\truns of each stand-in\tintervals that cover\tfor the worst stand-in")
	for _, length := range []int{30, 300} {
		shares := asked.coverages(skills, length)
		fmt.Fprintf(out, "%d\t%d\t%.1f%%\t%.1f%%\n",
			length, len(asked)/length, 100*stat.Mean(shares, nil), 100*slices.Min(shares))
	}
}
