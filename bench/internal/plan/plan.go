// Package plan describes a benchmark run once its settings have been checked:
// who plays, on which boards or positions, and within what limits. Start at Plan.
package plan

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/llm"
)

// A Plan is a run to be played.
type Plan struct {
	journal.Run
	// Length is the number of games or of positions.
	Length int
	// Variant is that of drawn boards, or of the first listed one.
	Variant game.Variant
	// Listed holds the boards of a boards file. If it is nil, boards are drawn.
	Listed []journal.Board
	// Players includes Solver, which is nil only in a position test that leaves it out.
	Players []*Player
	Solver  *Player
	// SamePlayers says that no player has changed, where the journal cannot tell.
	SamePlayers bool

	// Zero is no limit on Concurrency or on a budget.
	Concurrency int
	TokenBudget int
	CostBudget  float64
	OutageWait  time.Duration
}

// AsksPositions reports whether the run is a position test, and not whole games.
func (p *Plan) AsksPositions() bool { return p.Mode == journal.Positions }

// Unit is what the run consists of: "games" or "positions".
func (p *Plan) Unit() string { return cmp.Or(p.Mode, journal.Games) }

// Prompted returns a model as it takes this run's test.
func (p *Plan) Prompted(m llm.Model) llm.Model {
	m.Test = journal.Games
	if p.AsksPositions() {
		m.Test = cmp.Or(p.Task, journal.Shot)
	}
	if p.PromptVersion == 0 {
		m.Wording = cmp.Or(m.Wording, llm.LiveWording)
	}
	return m
}

// TypicalMoves is a rough length of a game, or 1 for a position.
func (p *Plan) TypicalMoves() int {
	if p.AsksPositions() {
		return 1
	}
	return p.Variant.Rules().Size().Area() * 6 / 7
}

// Workers lowers a number of workers to the run's limit.
func (p *Plan) Workers(wanted int) int { return min(wanted, cmp.Or(p.Concurrency, math.MaxInt)) }

// Cores is the number of workers for computing.
func (p *Plan) Cores() int { return p.Workers(runtime.GOMAXPROCS(0)) }

// Find returns the player with a name, or nil.
func (p *Plan) Find(name string) *Player {
	if i := slices.IndexFunc(p.Players, func(who *Player) bool { return who.Name == name }); i >= 0 {
		return p.Players[i]
	}
	return nil
}

// Names lists the players.
func (p *Plan) Names() (names []string) {
	for _, who := range p.Players {
		names = append(names, who.Name)
	}
	return names
}

// HasModel reports whether a language model plays.
func (p *Plan) HasModel() bool {
	return slices.ContainsFunc(p.Players, func(who *Player) bool { return who.Model != nil })
}

// Left lists the games or positions that a player has yet to finish. The journal may be nil.
func (p *Plan) Left(saved *journal.Journal, who *Player) (numbers []int) {
	for number := 1; number <= p.Length; number++ {
		if saved == nil || !saved.Finished(who.Key(number)) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// Board returns a game's board. Listed boards are repeated if there are too few.
func (p *Plan) Board(ctx context.Context, number int) (journal.Board, error) {
	return p.board(ctx, number, game.Stream(p.Seed, "board", number))
}

func (p *Plan) board(ctx context.Context, number int, rng *rand.Rand) (journal.Board, error) {
	if p.Listed != nil {
		return p.Listed[(number-1)%len(p.Listed)], nil
	}
	d, err := duel.Draw(ctx, p.Variant, rng)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return journal.Board{}, err
	}
	return d.Board(), nil
}
