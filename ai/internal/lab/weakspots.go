package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"periscope/ai/internal/submarine/tactics"
	"periscope/engine"
)

type weakSpotsCommand struct {
	Study       int  `default:"20000" help:"Games from which the critic learns where to start; the regression takes half as many."`
	Generations int  `default:"4" help:"Rounds of moving one ship in each of the worst layouts so far."`
	Games       int  `default:"1000" help:"Fresh games for each finalist."`
	Solver      bool `help:"Search for solver's weak spots instead."`
}

// A suspect is a layout that may be a weak spot, with the games played on it.
type suspect struct {
	fleet tactics.Fleet
	shots sample
}

func (s *suspect) play(seeker policy, games int, rng *rand.Rand) {
	for len(s.shots) < games {
		s.shots.add(search(seeker, s.fleet, rng, nil))
	}
}

// A scout has studied a seeker, and guesses which layouts cost it most.
type scout interface {
	expect(tactics.Fleet) float64
	summit(*rand.Rand) tactics.Fleet
}

// Run searches once with each of two scouts, which find different faults. The
// winners of a search are flattered by its noise, hence the fresh games.
func (c weakSpotsCommand) Run(rng *rand.Rand) error {
	seeker := masterPolicy()
	if c.Solver {
		seeker = solverPolicy
	}
	fmt.Println("| scout | layout, row by row | in the search | on fresh games |\n|---|---|---|---|")
	report := func(name string, guide scout) {
		for _, s := range climb(seeker, guide, c.Generations, rng) {
			fresh := suspect{fleet: s.fleet}
			fresh.play(seeker, c.Games, fork(rng))
			rows := engine.SolutionRows(rules.Size(), s.fleet.Cells().Cells())
			fmt.Printf("| %s | `%s` | %.2f | %v |\n", name, strings.Join(rows, " "), s.shots.mean(), fresh.shots)
		}
	}
	report("critic", study(seeker, c.Study, rng))
	regression, err := studyHabits(seeker, c.Study/2, rng)
	if err != nil {
		return err
	}
	report("regression", regression)
	return nil
}

// climb starts from a scout's costliest layouts and goes on by real games, which
// also find what the scout cannot see.
func climb(seeker policy, guide scout, generations int, rng *rand.Rand) (worst []suspect) {
	const finalists, newcomers = 6, 96
	for generation := range generations {
		field := worst
		for len(field) < newcomers {
			fleet := guide.summit(rng)
			if generation > 1 {
				fleet = mutate(worst[rng.IntN(len(worst))].fleet, guide, rng)
			}
			if !slices.ContainsFunc(field, func(s suspect) bool { return s.fleet.Cells() == fleet.Cells() }) {
				field = append(field, suspect{fleet: fleet})
			}
		}
		worst = race(seeker, field, finalists, rng)
	}
	return worst
}

// study returns an adversary that has watched a seeker on ever harder layouts.
func study(seeker policy, games int, rng *rand.Rand) *adversary {
	const gamesPerStep = 25
	cunning := newAdversary(rng)
	for played := range games {
		fleet := cunning.draw(rng)
		steps, shots := record(seeker, fleet, rng)
		cunning.watch(seeker, fleet, steps, shots, rng)
		if played%gamesPerStep == gamesPerStep-1 {
			cunning.step(0.015*(1.05-float64(played)/float64(games)), criticDecay)
		}
	}
	return cunning
}

// summit cools one of the walks until it stops on a layout that looks costly.
func (a *adversary) summit(rng *rand.Rand) tactics.Fleet {
	fleet := a.draw(rng)
	for _, temperature := range [...]float64{0.15, 0.08, 0.03} {
		fleet = a.walk(fleet, 200, temperature, rng)
	}
	return fleet
}

// mutate moves one ship, passing over most moves that the scout expects to
// lose much.
func mutate(fleet tactics.Fleet, guide scout, rng *rand.Rand) tactics.Fleet {
	for {
		next := moveShip(fleet, rng)
		if guide.expect(fleet)-guide.expect(next) < 0.3*rng.ExpFloat64() {
			return next
		}
	}
}

// race drops the easier half of a field and doubles the games, until few are left.
func race(seeker policy, field []suspect, keep int, rng *rand.Rand) []suspect {
	for games := 32; ; games *= 2 {
		for i := range field {
			field[i].play(seeker, games, rng)
		}
		slices.SortStableFunc(field, func(a, b suspect) int { return cmp.Compare(b.shots.mean(), a.shots.mean()) })
		if len(field) <= keep {
			return field
		}
		field = field[:max(keep, len(field)/2)]
	}
}
