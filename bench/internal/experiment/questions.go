package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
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

// drawQuestions draws positions as the benchmark does, in the same order.
func drawQuestions(ctx context.Context, count int) (questions, error) {
	return fromGames(ctx, "asked", func(drawn questions, _ int) bool { return len(drawn) >= count }, position.Draw)
}

// allQuestions returns every candidate position of a number of games.
func allQuestions(ctx context.Context, games int) (questions, error) {
	takeAll := func(ctx context.Context, start duel.Duel, rng *rand.Rand) (all []*position.Position, err error) {
		candidates, err := position.Play(ctx, start, rng)
		for _, c := range candidates {
			all = append(all, c.Position())
		}
		return all, err
	}
	return fromGames(ctx, "all", func(_ questions, played int) bool { return played == games }, takeAll)
}

func fromGames(
	ctx context.Context, purpose string, enough func(questions, int) bool,
	take func(context.Context, duel.Duel, *rand.Rand) ([]*position.Position, error),
) (drawn questions, err error) {
	variant, err := ai.Games().New("", nil)
	if err != nil {
		return nil, err
	}
	for number := 0; !enough(drawn, number); number++ {
		rng := game.Stream(seed, purpose, number)
		start, err := duel.Draw(ctx, variant, rng)
		if err != nil {
			return nil, err
		}
		positions, err := take(ctx, start, rng)
		for i := 0; i < len(positions) && err == nil; i++ {
			q := question{Position: positions[i]}
			q.analysis, err = variant.Analyze(game.Unpaced(ctx), q.Duel.Seen(), game.Quick)
			drawn = append(drawn, q)
		}
		if err != nil {
			return nil, err
		}
	}
	return drawn, nil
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

// spread is the standard deviation of a random answer's skill, divided by 100.
func (q question) spread() float64 { return stat.PopStdDev(q.Saved.Rewards, nil) / 100 }

// printWeightings compares ways to weight the choice among the same games' positions.
func printWeightings(ctx context.Context, out io.Writer, field []standin.StandIn, shots []float64, games int) error {
	all, err := allQuestions(ctx, games)
	if err != nil {
		return err
	}
	skills := all.skills(field)
	fmt.Fprintln(out, "\nodds of a position\t"+separationHeaders+"\tsearch positions")
	for _, way := range []struct {
		name string
		odds func(q question, stake float64) float64
	}{
		{"equal", func(question, float64) float64 { return 1 }},
		{"stake", func(_ question, stake float64) float64 { return stake }},
		{"stake^2", func(_ question, stake float64) float64 { return stake * stake }},
		{"stake / spread^4", func(q question, stake float64) float64 { return stake / math.Pow(q.spread(), 4) }},
		{"stake * (open / spread)^2", func(q question, stake float64) float64 {
			return stake * math.Pow(float64(len(q.Saved.Rewards))/q.spread(), 2)
		}},
		{"stake * open^2, boosted (in use)", func(q question, _ float64) float64 {
			return position.Candidate{Analysis: q.analysis, Kind: q.Saved.Kind}.Weight()
		}},
	} {
		weights, searches := make([]float64, len(all)), make([]float64, len(all))
		for i, q := range all {
			weights[i] = way.odds(q, q.analysis.Stake())
			if q.Saved.Kind == position.Search {
				searches[i] = 100
			}
		}
		s := separate(shots, skills, weights, 1, 1)
		fmt.Fprintf(out, "%s\t%v\t%.1f%%\n", way.name, s, stat.Mean(searches, weights))
	}
	return nil
}
