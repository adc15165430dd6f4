package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/ai/internal/battleship"
	"periscope/ai/internal/submarine"
	"periscope/engine"
)

// Boards chooses the games of an experiment on the review.
type Boards struct {
	Game string `default:"classic" enum:"submarine,classic,quick,sea battle,random" help:"One of ${enum}."`
}

// next returns a variant: for "random", Battleship with new parameters each time.
func (b Boards) next(rng *rand.Rand) (*game.Definition, game.Variant, error) {
	d, params := battleship.Definition, game.Params(nil)
	switch b.Game {
	case "submarine":
		d = submarine.Definition
	case "random":
		params = randomBoard(rng)
	default:
		params = d.Presets[slices.IndexFunc(d.Presets, func(p game.Preset) bool { return p.Name == b.Game })].Params
	}
	v, err := d.New(params)
	return d, v, err
}

// movesOf returns a player's moves until it has sunk a uniform fleet.
func movesOf(v game.Variant, seat engine.Player, player game.Strategy, rng *rand.Rand) ([]grade.Move, error) {
	shots, seen, err := seek(v, seekerOf(player, rng), rng)
	moves := make([]grade.Move, len(shots))
	for i, c := range shots {
		moves[i] = grade.Move{Player: seat, Cell: c, Before: seen[i], After: seen[i+1]}
	}
	return moves, err
}

type gradesCommand struct {
	Boards  `embed:""`
	Players []string `default:"master,solver,density,hunt,random" help:"Whose games to review."`
	Games   int      `default:"200" help:"Games for each player."`
}

// Run reviews the built-in players. If par and cost are right, their sum is the mean of the adjusted shots.
func (c gradesCommand) Run(rng *rand.Rand) error {
	for _, name := range c.Players {
		var cost, excess, unexplained, accuracy sample
		var faults, moves float64
		for range c.Games {
			d, v, err := c.next(rng)
			if err != nil {
				return err
			}
			played, err := movesOf(v, engine.Player1, d.Strategy(name), rng)
			if err != nil {
				return err
			}
			review, err := grade.OfGame(unpaced, v, played)
			if err != nil {
				return err
			}
			adjusted := float64(len(played))
			for i, m := range played {
				if shot := review.Shots[i]; shot != nil {
					saved, err := v.(game.Sinker).Luck(unpaced, shot.Before, m.Cell, m.After)
					if err != nil {
						return err
					}
					adjusted += saved
				}
			}
			total := &review.Players[0]
			cost.add(total.Cost)
			excess.add(adjusted - review.Par)
			unexplained.add(adjusted - review.Par - total.Cost)
			if figure, defined := total.Accuracy(); defined {
				accuracy.add(figure)
			}
			faults += float64(total.Marks()[grade.Inaccurate] + total.Marks()[grade.Blunder])
			moves += float64(len(played))
		}
		fmt.Printf("%-8s cost %v; over par %v; unexplained %v (deviation %.2f); accuracy %.0f; inaccurate or worse %.2f%%\n",
			name, cost, excess, unexplained, unexplained.deviation(), accuracy.mean(), 100*faults/moves)
	}
	return nil
}

type winChanceCommand struct {
	Boards `embed:""`
	Games  int `default:"2000" help:"Games of master against master, on uniform fleets."`
}

// Run sorts every shot into ten bands by its win chance, and compares each band's mean with its share of wins.
func (c winChanceCommand) Run(rng *rand.Rand) error {
	var bands [10]struct{ shots, forecast, won float64 }
	for range c.Games {
		d, v, err := c.next(rng)
		if err != nil {
			return err
		}
		moves, err := duel(v, d.Strategy("master"), rng)
		if err != nil {
			return err
		}
		review, err := grade.OfGame(unpaced, v, moves)
		if err != nil {
			return err
		}
		// The last shot wins, so its chance says nothing.
		winner := moves[len(moves)-1].Player
		for i, shot := range review.Shots[:len(moves)-1] {
			if shot == nil || shot.WinChance == nil {
				continue
			}
			band := &bands[min(9, int(*shot.WinChance*10))]
			band.shots++
			band.forecast += *shot.WinChance
			if moves[i].Player == winner {
				band.won++
			}
		}
	}
	worst := 0.0
	for _, band := range bands {
		forecast, won := 100*band.forecast/band.shots, 100*band.won/band.shots
		fmt.Printf("forecast %4.1f%%, won %4.1f%%, in %.0f shots\n", forecast, won, band.shots)
		worst = max(worst, math.Abs(forecast-won))
	}
	fmt.Printf("the largest gap is %.1f points\n", worst)
	return nil
}

// duel returns the moves of a game between equal players.
func duel(v game.Variant, player game.Strategy, rng *rand.Rand) (moves []grade.Move, err error) {
	var searches [2][]grade.Move
	for i, seat := range []engine.Player{engine.Player1, engine.Player2} {
		if searches[i], err = movesOf(v, seat, player, rng); err != nil {
			return nil, err
		}
	}
	shootAgain := game.Get(v.Params(), "shoot_again", false)
	for turn := 0; len(searches[0]) > 0 && len(searches[1]) > 0; {
		m := searches[turn][0]
		searches[turn] = searches[turn][1:]
		moves = append(moves, m)
		if !shootAgain || !m.After.Hits.Has(m.Cell) {
			turn = 1 - turn
		}
	}
	return moves, nil
}
